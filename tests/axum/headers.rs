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
    call_as::<Caller>(headers).await
}

async fn call_as<T: Boundary + Send>(headers: &[(&str, &[u8])]) -> (u16, Value) {
    let router = Router::new().route("/", get(async |Headers(caller): Headers<T>| Json(caller)));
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

#[tokio::test]
async fn quotes_keep_their_commas_and_cookies_are_joined() {
    #[boundary]
    struct Browser {
        if_match: Vec<String>,
        link: Vec<String>,
        cookie: String,
    }
    let answer = call_as::<Browser>(&[
        ("if-match", br#""a,b", W/"c""#),
        ("link", br#"</a,b>; title="\",x", </c>"#),
        ("cookie", b"a=1"),
        ("cookie", b"b=2,3"),
    ])
    .await;
    let expected = json!({
        "if_match": [r#""a,b""#, r#"W/"c""#],
        "link": [r#"</a,b>; title="\",x""#, "</c>"],
        "cookie": "a=1; b=2,3",
    });
    assert_eq!(answer, (200, expected));
}

#[tokio::test]
async fn an_enum_reads_the_headers_of_the_variant_that_is_named() {
    #[boundary(tag = "x_scheme", rename_all = "lowercase")]
    enum Scheme {
        #[variant(alias = "apikey")]
        Key {
            x_key: String,
        },
        User {
            x_user: String,
        },
    }
    #[boundary]
    struct Login {
        #[field(flatten)]
        scheme: Option<Scheme>,
    }
    let both: [(&str, &[u8]); 3] = [("x-scheme", b"apikey"), ("x-key", b"k"), ("x-user", b"u")];
    assert_eq!(
        call_as::<Login>(&both).await,
        (200, json!({"x_scheme": "key", "x_key": "k"}))
    );
    assert_eq!(
        summary(call_as::<Login>(&both[1..]).await),
        "422 x-scheme:missing"
    );
    assert_eq!(call_as::<Login>(&[]).await, (200, json!({})));
}
