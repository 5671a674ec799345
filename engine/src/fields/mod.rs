//! `Wire` for the types of the standard library and of other crates.

mod foreign;
pub mod formats;
mod json;
mod list;
mod map;
mod number;
mod probe;
mod text;
mod tuple;
mod unique;
mod ways;
mod wrappers;

pub use foreign::Serde;
pub use ways::{Leniently, Skipped};
