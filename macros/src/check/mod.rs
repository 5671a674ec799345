//! Builds the model, and notes every fault that can be seen without knowing types. The runtime
//! finds the other faults when the compiler evaluates its constants.

mod claims;
mod computed;
mod condition;
mod constraints;
mod enums;
mod field;
mod item;
mod mirror;
mod names;
mod newtype;
mod partial;
mod rule;
mod scope;
mod structure;
mod tags;
mod via;
mod wording;

pub use enums::{closed_enum, union};
pub use newtype::{newtype, pattern};
pub use structure::structure;
