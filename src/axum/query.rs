use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::{Rejection, urlencoded};
use crate::Boundary;

/// A query string, read in [`Mode::Text`](crate::Mode::Text). A repeated key makes a list.
///
/// A query that is not a valid `T` gets a 422, and one that does not decode to UTF-8 a 400.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Query<T>(pub T);

impl<T: Boundary, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Rejection> {
        urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()).map(Self)
    }
}
