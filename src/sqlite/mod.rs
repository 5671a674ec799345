//! Reads SQLite rows into boundary types, and binds those types as parameters.
//! Needs the feature `sqlite` or `sqlite-bundled`.
//!
//! See [the manual](crate::manual::sqlite).
//!
//! Rows are read by column name in [`Mode::Exact`](crate::Mode::Exact): an id that a normalizer
//! changed would not find its row again.

mod bind;
mod calendar;
mod cell;
mod columns;
mod dates;
mod error;
mod impls;
mod row;
mod sortable;
mod stored;
mod walk;

pub use bind::{to_sortable_value, to_value};
pub use cell::from_value;
pub use error::QueryError;
pub use row::{from_row, query};
pub use rusqlite;
