//! Reads SQLite rows into boundary types, and binds those types as parameters.
//! Needs the feature `sqlite` or `sqlite-bundled`.
//!
//! See [the manual](crate::manual::sqlite).
//!
//! Rows are read by column name in [`Mode::Exact`](crate::Mode::Exact): an id that a normalizer
//! changed would not find its row again.

mod convert;
mod error;
mod impls;
mod row;
mod value;

pub use convert::convert_column;
pub use error::QueryError;
pub use row::{from_row, query};
pub use rusqlite;
pub use value::{field, from_value, to_sortable_value, to_value};
