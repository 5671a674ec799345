use axum::extract::{FromRequest, Request};
use axum::http::Method;

use super::{Rejection, body, urlencoded};
use crate::Boundary;

const MEDIA_TYPE: &str = "application/x-www-form-urlencoded";

/// An HTML form, read as a [`Query`](super::Query) is.
///
/// It comes from the body, or from the query string of a `GET` or a `HEAD`. A body gets a 415 unless
/// it is `application/x-www-form-urlencoded`, and a 413 if it is over axum's `DefaultBodyLimit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Form<T>(pub T);

impl<T: Boundary, S: Send + Sync> FromRequest<S> for Form<T> {
    type Rejection = Rejection;

    async fn from_request(request: Request, _: &S) -> Result<Self, Rejection> {
        if matches!(*request.method(), Method::GET | Method::HEAD) {
            let query = request.uri().query().unwrap_or_default();
            return urlencoded::parse(query.as_bytes()).map(Self);
        }
        if body::media_type(&request) != MEDIA_TYPE {
            return Err(body::wrong_media_type(MEDIA_TYPE));
        }
        urlencoded::parse(&body::read(request).await?).map(Self)
    }
}
