//! The extractors, through a real router.
#![cfg(feature = "axum")]

mod form;
mod headers;
mod json;
mod path;
mod problem;
mod query;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use tower::ServiceExt;
use typefence::serde_json::{self, Value};

/// The status and the body of the answer, which is always JSON.
async fn send(router: Router, request: Request<Body>) -> (u16, Value) {
    let (head, body) = router.oneshot(request).await.unwrap().into_parts();
    assert_eq!(head.headers["content-type"], "application/json");
    let body = to_bytes(body, usize::MAX).await.unwrap();
    (head.status.as_u16(), serde_json::from_slice(&body).unwrap())
}

/// The status, and then each problem as `path:code`.
fn summary((status, body): (u16, Value)) -> String {
    let problems = body["problems"].as_array().unwrap().iter();
    problems.fold(status.to_string(), |summary, problem| {
        let [path, code] = ["path", "code"].map(|key| problem[key].as_str().unwrap());
        format!("{summary} {path}:{code}")
    })
}
