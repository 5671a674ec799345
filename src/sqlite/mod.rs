//! Reads SQLite rows into boundary types, and binds those types as parameters.
//!
//! Rows are read by column name in [`Mode::Exact`](crate::Mode::Exact): a key that a normalizer
//! changed on the way out would miss its row on the way back.

mod bind;
mod cell;
mod error;
mod row;

pub use bind::to_value;
#[doc(hidden)]
pub use bind::{__from_sql, __to_sql};
pub use error::QueryError;
pub use row::{from_row, query};
pub use rusqlite;
