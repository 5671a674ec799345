use axum::extract::{FromRequest, OptionalFromRequest, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};

use super::body;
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

    async fn from_request(request: Request, _: &S) -> Result<Self, Rejection> {
        if !is_json(&body::media_type(&request)) {
            return Err(body::wrong_media_type("application/json"));
        }
        let body = body::read(request).await?;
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

fn is_json(media_type: &str) -> bool {
    media_type
        .strip_prefix("application/")
        .is_some_and(|subtype| subtype == "json" || subtype.ends_with("+json"))
}

/// A syntax error with a path is about a string inside a well-formed body.
fn is_malformed(error: &Error) -> bool {
    matches!(error.code(), Code::Syntax | Code::Truncated) && error.path().is_root()
}
