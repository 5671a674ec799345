//! Reading the body of a request.

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;

use super::Rejection;
use crate::{Code, Error};

/// The request's `Content-Type` in lower case, without its parameters. It is empty if there is none.
pub(super) fn media_type(request: &Request) -> String {
    let header = request.headers().get(CONTENT_TYPE);
    let text = header.and_then(|header| header.to_str().ok());
    let essence = text.and_then(|text| text.split(';').next());
    essence.unwrap_or_default().trim().to_ascii_lowercase()
}

pub(super) fn wrong_media_type(expected: &str) -> Rejection {
    let error = Error::new(Code::Type, format!("the Content-Type must be {expected}"));
    Rejection::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, error)
}

/// The whole body, within the router's limit.
pub(super) async fn read(request: Request) -> Result<Bytes, Rejection> {
    Bytes::from_request(request, &())
        .await
        .map_err(|rejection| {
            let code = match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => Code::Limit,
                _ => Code::Truncated,
            };
            Rejection::new(rejection.status(), Error::new(code, rejection.body_text()))
        })
}
