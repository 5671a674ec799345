use std::fmt;

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};

use crate::Errors;

/// A refused request. As a response, it is its status and the serialized [`Errors`].
///
/// `Errors` converts into a 422, so a handler that returns this error can use `?` on a constructor.
/// The response keeps the rejection among its extensions, for middleware to log or to reword.
///
/// ```
/// use typefence::{Errors, axum::Rejection};
///
/// let rejection = Rejection::from(Errors::custom("is already taken").at("name"));
/// assert_eq!(rejection.status(), 422);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    status: StatusCode,
    errors: Errors,
}

impl Rejection {
    /// A refusal with a status of your choice, such as 404 or 409.
    pub fn new(status: StatusCode, errors: impl Into<Errors>) -> Self {
        let errors = errors.into();
        Self { status, errors }
    }

    /// The status of the response.
    #[must_use]
    pub fn status(&self) -> StatusCode {
        self.status
    }

    /// What is wrong with the request.
    #[must_use]
    pub fn errors(&self) -> &Errors {
        &self.errors
    }

    /// Unwraps what is wrong with the request.
    #[must_use]
    pub fn into_errors(self) -> Errors {
        self.errors
    }
}

impl From<Errors> for Rejection {
    fn from(errors: Errors) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, errors)
    }
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let mut response = respond(self.status, serde_json::json!(self.errors).to_string());
        response.extensions_mut().insert(self);
        response
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.errors.fmt(f)
    }
}

impl std::error::Error for Rejection {}

pub(super) fn respond(status: StatusCode, json: String) -> Response {
    (status, [(CONTENT_TYPE, "application/json")], json).into_response()
}
