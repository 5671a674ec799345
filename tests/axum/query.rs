use axum::Router;
use axum::body::Body;
use axum::http::Request;
use axum::routing::get;
use typefence::axum::{Json, Query};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};

use crate::{send, summary};

#[boundary]
struct Search {
    #[field(default)]
    text: String,
    #[field(default = 10, le = 100)]
    limit: u8,
    open: Option<bool>,
    #[field(default)]
    id: Vec<u32>,
    tag: Option<Vec<String>>,
}

async fn search(query: &str) -> (u16, Value) {
    let router = Router::new().route("/", get(async |Query(search): Query<Search>| Json(search)));
    let request = Request::get(format!("/{query}")).body(Body::empty());
    send(router, request.unwrap()).await
}

#[tokio::test]
async fn text_is_read_by_the_fields_type() {
    let expected = json!({"text": "0042", "limit": 5, "open": true, "id": [], "tag": null});
    assert_eq!(search("?text=0042&limit=5&open=on").await, (200, expected));
    assert_eq!(
        search("?text=a+b%2B%26=%C3%A9%25").await.1["text"],
        "a b+&=é%"
    );
}

#[tokio::test]
async fn nothing_sent_is_the_default() {
    let expected = json!({"text": "", "limit": 10, "open": null, "id": [], "tag": null});
    for query in ["", "?", "?&&", "?limit=&open=&text"] {
        assert_eq!(search(query).await, (200, expected.clone()));
    }
}

#[tokio::test]
async fn lists_are_repeated_keys_or_commas() {
    assert_eq!(
        search("?id=1&limit=5&id=2&id=3").await.1["id"],
        json!([1, 2, 3])
    );
    assert_eq!(search("?id=1").await.1["id"], json!([1]));
    assert_eq!(search("?id=1,2").await.1["id"], json!([1, 2]));
    assert_eq!(
        search("?tag=Smith%2C+John").await.1["tag"],
        json!(["Smith, John"])
    );
    assert_eq!(search("?tag=a,b&tag=c").await.1["tag"], json!(["a,b", "c"]));
}

#[tokio::test]
async fn an_invalid_query_gets_all_its_problems() {
    assert_eq!(
        summary(search("?limit=101&id=1&id=x&txet=a&open=1&open=0").await),
        "422 limit:range id[1]:type txet:unknown_field open:duplicate_key"
    );
}

#[tokio::test]
async fn invalid_utf8_is_not_replaced() {
    assert_eq!(summary(search("?text=caf%E9").await), "400 text:syntax");
    let (status, body) = search("?%FF=1").await;
    assert_eq!(status, 400);
    assert!(
        body["problems"][0]["path"]
            .as_str()
            .unwrap()
            .contains("%FF")
    );
}

#[tokio::test]
async fn a_key_alone_switches_a_boolean_on() {
    assert_eq!(search("?open&limit").await.1["open"], true);
    assert_eq!(search("?open=0&open=1").await.1["open"], true);
    assert_eq!(search("?open=").await.1["open"], Value::Null);
}
