use axum::Router;
use axum::body::Body;
use axum::extract::DefaultBodyLimit;
use axum::http::Request;
use axum::routing::any;
use typefence::axum::{Form, Json};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};

use crate::{send, summary};

const FORM: &str = "application/x-www-form-urlencoded; charset=UTF-8";

#[boundary]
struct Signup {
    #[field(min_length = 1)]
    name: String,
    #[field(default)]
    news: bool,
    #[field(default)]
    team: Vec<u8>,
}

async fn call(request: Request<Body>) -> (u16, Value) {
    let router = Router::new().route("/", any(async |Form(signup): Form<Signup>| Json(signup)));
    send(router.layer(DefaultBodyLimit::max(100)), request).await
}

async fn post(content_type: &str, body: impl Into<Body>) -> (u16, Value) {
    let request = Request::post("/").header("content-type", content_type);
    call(request.body(body.into()).unwrap()).await
}

#[tokio::test]
async fn a_form_comes_from_the_body_or_the_query_of_a_get() {
    let form = "name=a+%C3%A9&news=on&team=1&team=2";
    let expected = (200, json!({"name": "a é", "news": true, "team": [1, 2]}));
    assert_eq!(post(FORM, form).await, expected);
    let get = Request::get(format!("/?{form}")).body(Body::empty());
    assert_eq!(call(get.unwrap()).await, expected);
}

#[tokio::test]
async fn a_bad_form_is_refused_as_json_is() {
    assert_eq!(
        summary(post(FORM, "team=1&team=256&nmae=a").await),
        "422 team[1]:range nmae:unknown_field name:missing"
    );
    assert_eq!(
        summary(post(FORM, &b"name=\xe9"[..]).await),
        "400 name:syntax"
    );
    assert_eq!(summary(post(FORM, "a".repeat(101)).await), "413 :limit");
    assert_eq!(
        summary(post("application/json", "name=a").await),
        "415 :type"
    );
}
