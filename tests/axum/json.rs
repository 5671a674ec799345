use axum::Router;
use axum::body::Body;
use axum::extract::DefaultBodyLimit;
use axum::http::Request;
use axum::routing::post;
use typefence::axum::{Json, Rejection};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::{Errors, Lenient};

use crate::{send, summary};

const JSON: Option<&str> = Some("application/json");

#[boundary]
struct Signup {
    #[field(trim, min_length = 1)]
    name: String,
    #[field(default)]
    teams: Vec<u8>,
    password: Option<Secret>,
}

async fn rename(Json(mut signup): Json<Signup>) -> Result<Json<Signup>, Rejection> {
    signup.update(|fields| fields.name.clear())?;
    Ok(signup.into())
}

async fn call(path: &str, content_type: Option<&str>, body: impl Into<Body>) -> (u16, Value) {
    let router = Router::new()
        .route("/", post(async |signup: Json<Signup>| signup))
        .route(
            "/lenient",
            post(async |signup: Json<Lenient<Signup>>| signup),
        )
        .route(
            "/optional",
            post(async |count: Option<Json<u8>>| Json(count.map(|count| *count))),
        )
        .route("/rename", post(rename))
        .route("/nan", post(async || Json(f64::NAN)))
        .layer(DefaultBodyLimit::max(100));
    let mut request = Request::post(path);
    if let Some(content_type) = content_type {
        request = request.header("content-type", content_type);
    }
    send(router, request.body(body.into()).unwrap()).await
}

#[tokio::test]
async fn a_valid_body_arrives_normalized_and_leaves_masked() {
    let answer = call(
        "/",
        JSON,
        "\u{feff}{\"name\": \" ops \", \"password\": \"hunter2\"}",
    )
    .await;
    assert_eq!(
        answer,
        (
            200,
            json!({"name": "ops", "teams": [], "password": "**********"})
        )
    );
}

#[tokio::test]
async fn an_invalid_body_gets_all_its_problems() {
    let body = r#"{"teams": [1, 256], "nmae": "ops", "password": 123456789}"#;
    let answer = call("/", JSON, body).await;
    assert_eq!(answer.1, json!(Signup::from_json(body).unwrap_err()));
    assert!(!answer.1.to_string().contains("123456789"));
    assert_eq!(
        summary(answer),
        "422 teams[1]:range nmae:unknown_field password:type name:missing"
    );
}

#[tokio::test]
async fn what_is_not_json_is_a_400() {
    for (body, expected) in [
        (&b""[..], "400 :truncated"),
        (br#"{"name": 1, "#, "400 :truncated"),
        (b"{name}", "400 :syntax"),
        (br#"{"name": "a"} x"#, "400 :syntax"),
        (b"{\"name\": \"\xff\"}", "400 :syntax"),
    ] {
        assert_eq!(summary(call("/", JSON, body).await), expected);
    }
    let inner = call("/lenient", JSON, r#"{"name": "a", "teams": "[1"}"#).await;
    assert_eq!(summary(inner), "422 teams:syntax");
}

#[tokio::test]
async fn the_content_type_must_be_json() {
    for accepted in [
        "Application/JSON",
        "application/json ; charset=utf-8",
        "application/merge-patch+json",
    ] {
        assert_eq!(call("/", Some(accepted), r#"{"name": "a"}"#).await.0, 200);
    }
    for refused in [
        None,
        Some("text/json"),
        Some("application/jsonl"),
        Some("text/plain; a=application/json"),
    ] {
        assert_eq!(
            summary(call("/", refused, r#"{"name": "a"}"#).await),
            "415 :type"
        );
    }
}

#[tokio::test]
async fn the_routers_body_limit_holds() {
    assert_eq!(
        summary(call("/", JSON, " ".repeat(101)).await),
        "413 :limit"
    );
}

#[tokio::test]
async fn an_optional_body_may_be_absent_but_not_wrong() {
    assert_eq!(call("/optional", None, "").await, (200, Value::Null));
    assert_eq!(call("/optional", JSON, "3").await, (200, json!(3)));
    assert_eq!(summary(call("/optional", JSON, "-3").await), "422 :range");
}

#[tokio::test]
async fn a_handlers_own_errors() {
    assert_eq!(
        summary(call("/rename", JSON, r#"{"name": "a"}"#).await),
        "422 name:length"
    );
    assert_eq!(call("/nan", None, "").await.0, 500);
}

#[test]
fn a_rejection_gives_its_errors_back() {
    let errors = Errors::custom("is taken");
    let rejection = Rejection::from(errors.clone());
    assert_eq!(
        (rejection.status().as_u16(), rejection.errors()),
        (422, &errors)
    );
    assert_eq!(rejection.to_string(), errors.to_string());
    assert_eq!(rejection.into_errors(), errors);
}
