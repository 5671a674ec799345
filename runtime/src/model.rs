//! A read-only view of all that a declaration says.
//!
//! The same description drives a type's checks, its errors and its schema. With it and a
//! [`Tree`](crate::tree::Tree), any crate can add a boundary of its own.
//!
//! ```
//! use typefence::model::{self, Kind};
//! use typefence::prelude::*;
//!
//! #[boundary]
//! struct Order {
//!     /// How many to send.
//!     #[field(ge = 1)]
//!     quantity: u32,
//!     note: Option<String>,
//! }
//!
//! let order = model::of::<Order>();
//! let required: Vec<_> = order.fields().filter(|field| field.is_required()).collect();
//! assert_eq!(required[0].key(), "quantity");
//! assert_eq!(required[0].ty().kind(), Kind::Integer);
//! assert_eq!(required[0].ty().constraint("ge"), Some(1.into()));
//! ```

use typefence_engine::view;
pub use typefence_engine::view::{
    Condition, Constraint, Field, Format, Kind, Omit, Rule, Sample, Tagging, Type, Variant,
};

use crate::boundary::Boundary;

/// The description of `T`.
#[must_use]
pub fn of<T: Boundary>() -> Type {
    view::of(T::WIRE_TYPE)
}
