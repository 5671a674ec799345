//! Extractors for axum that answer a bad request with all of its problems.
//! Needs the feature `axum`.
//!
//! See [the manual](crate::manual::axum).
//!
//! ```
//! use axum::{Router, routing::post};
//! use typefence::axum::{Json, Query};
//! use typefence::prelude::*;
//!
//! #[boundary]
//! pub struct Options {
//!     #[field(default = 10, le = 100)]
//!     pub limit: usize,
//! }
//!
//! async fn first(Query(options): Query<Options>, Json(mut ids): Json<Vec<u32>>) -> Json<Vec<u32>> {
//!     ids.truncate(options.limit);
//!     Json(ids)
//! }
//!
//! let app: Router = Router::new().route("/first", post(first));
//! ```

mod body;
mod form;
mod headers;
mod json;
mod keys;
mod path;
mod problem;
mod query;
mod rejection;
mod urlencoded;

pub use form::Form;
pub use headers::Headers;
pub use json::Json;
pub use path::Path;
pub use problem::problem_details;
pub use query::Query;
pub use rejection::Rejection;

macro_rules! wrapper {
    ($extractor:ident) => {
        impl<T> From<T> for $extractor<T> {
            fn from(value: T) -> Self {
                Self(value)
            }
        }

        impl<T> std::ops::Deref for $extractor<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.0
            }
        }

        impl<T> std::ops::DerefMut for $extractor<T> {
            fn deref_mut(&mut self) -> &mut T {
                &mut self.0
            }
        }
    };
}

wrapper!(Form);
wrapper!(Headers);
wrapper!(Json);
wrapper!(Path);
wrapper!(Query);
