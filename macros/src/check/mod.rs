//! From syntax to the model, noting every fault that can be seen without knowing types. Those that
//! depend on a type are the runtime's to find, in constants.

mod computed;
mod condition;
mod constraints;
mod enums;
mod field;
mod item;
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
