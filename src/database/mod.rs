//! What every database driver shares, for those who write an adapter. Needs the feature `database`.
//!
//! To use a database, see [the manual](crate::manual::sqlite) for rusqlite, or the crate
//! `typefence-sqlx`. Both are built on this module.
//!
//! A driver says what one stored value stands for, by implementing [`Row`]. [`parse_row`] then
//! decides which type each column has, and what its NULLs mean. For SQLite, [`Cell`] is that part too.
//!
//! ```
//! use typefence::database::{self, Cell, Row};
//! use typefence::{model::Type, prelude::*, tree::Node};
//!
//! struct Pairs(Vec<(&'static str, Cell<'static>)>);
//!
//! impl Row for Pairs {
//!     fn names(&self) -> Vec<&str> {
//!         self.0.iter().map(|(name, _)| *name).collect()
//!     }
//!
//!     fn is_null(&self, index: usize) -> bool {
//!         self.0[index].1 == Cell::Null
//!     }
//!
//!     fn read(&self, index: usize, ty: Type) -> Node {
//!         self.0[index].1.read(ty)
//!     }
//! }
//!
//! #[boundary(tag = "kind")]
//! enum Switch {
//!     Toggle { on: bool },
//!     Dimmer { level: u8 },
//! }
//!
//! let kind = Cell::Text(b"Toggle".into());
//! let row = Pairs(vec![("kind", kind), ("on", Cell::Integer(1)), ("level", Cell::Null)]);
//! assert_eq!(database::parse_row(&row), Ok(Switch::Toggle { on: true }));
//! # Ok::<(), typefence::Errors>(())
//! ```

mod cell;
mod column;
mod conversion;
mod fault;
mod layout;
mod restate;
mod row;
mod sortable;
mod value;
mod walk;

pub use cell::Cell;
pub use column::{Column, column, column_types};
pub use conversion::Conversion;
pub use row::{Row, parse_row};
pub use sortable::in_utc;
pub use value::{
    parse_value, read_bytes, read_json, read_text, read_utf8, take_apart, to_bytes, to_json,
};
