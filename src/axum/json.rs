use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{FromRequest, OptionalFromRequest, Request};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};

use super::rejection::{Rejection, respond};
use crate::{Boundary, Code, Error, Parser};

/// A JSON body, as an extractor and as a response.
///
/// | Request | Status |
/// |---|---|
/// | its `Content-Type` is not JSON | 415 |
/// | its body is over axum's `DefaultBodyLimit` | 413 |
/// | its body is not JSON | 400 |
/// | its body is not a valid `T` | 422 |
///
/// `Option<Json<T>>` is `None` for a request with no `Content-Type`. A response masks secrets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Json<T>(pub T);

/// The router's body limit is the only one.
const PARSER: Parser = Parser::new().max_bytes(usize::MAX);

impl<T: Boundary, S: Send + Sync> FromRequest<S> for Json<T> {
    type Rejection = Rejection;

    async fn from_request(request: Request, state: &S) -> Result<Self, Rejection> {
        if !request.headers().get(CONTENT_TYPE).is_some_and(is_json) {
            let error = Error::new(Code::Type, "the Content-Type must be application/json");
            return Err(Rejection::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, error));
        }
        let body = Bytes::from_request(request, state).await.map_err(unread)?;
        PARSER.json_bytes(&body).map(Self).map_err(|errors| {
            if errors.iter().any(is_malformed) {
                return Rejection::new(StatusCode::BAD_REQUEST, errors);
            }
            errors.into()
        })
    }
}

impl<T: Boundary, S: Send + Sync> OptionalFromRequest<S> for Json<T> {
    type Rejection = Rejection;

    async fn from_request(request: Request, state: &S) -> Result<Option<Self>, Rejection> {
        if !request.headers().contains_key(CONTENT_TYPE) {
            return Ok(None);
        }
        let json = <Self as FromRequest<S>>::from_request(request, state);
        json.await.map(Some)
    }
}

impl<T: Boundary> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        match self.0.to_json() {
            Ok(json) => respond(StatusCode::OK, json),
            Err(errors) => {
                Rejection::new(StatusCode::INTERNAL_SERVER_ERROR, errors).into_response()
            }
        }
    }
}

fn is_json(content_type: &HeaderValue) -> bool {
    let media_type = content_type
        .to_str()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let essence = media_type.split(';').next().unwrap_or_default().trim();
    (essence.strip_prefix("application/"))
        .is_some_and(|subtype| subtype == "json" || subtype.ends_with("+json"))
}

fn unread(rejection: BytesRejection) -> Rejection {
    let code = match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Code::Limit,
        _ => Code::Truncated,
    };
    Rejection::new(rejection.status(), Error::new(code, rejection.body_text()))
}

/// A syntax error with a path is about a string inside a well-formed body.
fn is_malformed(error: &Error) -> bool {
    matches!(error.code(), Code::Syntax | Code::Truncated) && error.path().is_root()
}
