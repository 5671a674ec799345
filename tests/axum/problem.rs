use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{Request, StatusCode};
use axum::middleware::map_response;
use axum::routing::get;
use tower::ServiceExt;
use typefence::Errors;
use typefence::axum::{Json, Path, Rejection, problem_details};
use typefence::serde_json::{self, Value, json};

use crate::send;

fn router() -> Router {
    let taken = async || {
        let rejection = Rejection::new(StatusCode::CONFLICT, Errors::custom("is taken"));
        ([("retry-after", "5")], rejection)
    };
    Router::new()
        .route(
            "/{number}",
            get(async |Path(number): Path<u8>| Json(number)),
        )
        .route("/taken", get(taken))
        .layer(map_response(problem_details))
}

fn request(path: &str) -> Request<Body> {
    Request::get(path).body(Body::empty()).unwrap()
}

#[tokio::test]
async fn every_rejection_becomes_problem_details() {
    for (path, status, title) in [
        ("/256", 422, "Unprocessable Content"),
        ("/taken", 409, "Conflict"),
    ] {
        let (head, body) = router().oneshot(request(path)).await.unwrap().into_parts();
        let body = to_bytes(body, usize::MAX).await.unwrap();
        assert_eq!(head.status, status);
        assert_eq!(head.headers["content-type"], "application/problem+json");
        assert_eq!(head.headers["content-length"], body.len().to_string());
        assert_eq!(head.headers.contains_key("retry-after"), status == 409);
        let details: Value = serde_json::from_slice(&body).unwrap();
        assert_eq!(
            (&details["status"], &details["title"]),
            (&json!(status), &json!(title))
        );
    }
}

#[tokio::test]
async fn other_responses_pass() {
    assert_eq!(send(router(), request("/7")).await, (200, json!(7)));
}

#[test]
fn the_title_is_the_phrase_of_the_status() {
    for status in (400..600).map(|code| StatusCode::from_u16(code).unwrap()) {
        // RFC 9110 has newer phrases for these than the `http` crate.
        let phrase = match status.as_u16() {
            413 => Some("Content Too Large"),
            422 => Some("Unprocessable Content"),
            _ => status.canonical_reason(),
        };
        if let Some(phrase) = phrase {
            let details = Errors::custom("no").problem_details(status.as_u16());
            assert_eq!(details["title"], phrase);
        }
    }
}
