use axum::Router;
use axum::body::Body;
use axum::http::Request;
use axum::routing::get;
use typefence::axum::{Headers, Json};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};

use crate::{send, summary};

#[boundary]
struct Caller {
    #[field(
        rename = "X-Api-Key",
        alias = "x_api_key",
        alias = "api-key",
        min_length = 8
    )]
    key: Secret,
    #[field(default = 3, le = 9)]
    max_forwards: u8,
    #[field(default)]
    via: Vec<String>,
    #[field(default, split = false)]
    note: Vec<String>,
}

async fn call(headers: &[(&str, &[u8])]) -> (u16, Value) {
    let router = Router::new().route(
        "/",
        get(async |Headers(caller): Headers<Caller>| Json(caller)),
    );
    let request = (headers.iter()).fold(Request::get("/"), |request, &(name, value)| {
        request.header(name, value)
    });
    send(router, request.body(Body::empty()).unwrap()).await
}

#[tokio::test]
async fn fields_read_their_own_headers() {
    let answer = call(&[
        ("x-api-key", b"hunter222"),
        ("Max-Forwards", b"5"),
        ("via", b"a, b,,"),
        ("via", b"c"),
        ("note", "é, f".as_bytes()),
        ("user-agent", b"\xff"),
    ])
    .await;
    let expected = json!({"X-Api-Key": "**********", "max_forwards": 5, "via": ["a", "b", "c"], "note": ["é, f"]});
    assert_eq!(answer, (200, expected));
}

#[tokio::test]
async fn a_problem_has_the_name_of_its_header_and_no_secret() {
    let answer = call(&[("api-key", b"hunter2"), ("max-forwards", b"10")]).await;
    assert!(!answer.1.to_string().contains("hunter2"));
    assert_eq!(summary(answer), "422 x-api-key:length max-forwards:range");
    assert_eq!(
        summary(call(&[("max-forwards", b"1"), ("max-forwards", b"2")]).await),
        "422 max-forwards:duplicate_key x-api-key:missing",
    );
    assert_eq!(summary(call(&[("via", b"\xff")]).await), "400 via:syntax");
}
