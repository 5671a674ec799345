//! `Wire` for the types of the standard library and of other crates.

mod coded;
mod containers;
#[cfg(feature = "decimal")]
mod decimal;
mod foreign;
pub mod formats;
mod json;
mod limits;
mod list;
mod map;
mod number;
mod present;
mod probe;
mod text;
mod tuple;
mod unique;
mod ways;
mod wide;
mod wrappers;

pub use coded::{Codec, With};
pub use containers::{Container, Inside, Item, Plain};
pub use foreign::Serde;
pub use limits::{compare, compare_with, show_bound};
pub use map::Map;
pub use present::Present;
pub use ways::{Leniently, Skipped, read_forgiving};
pub use wrappers::write_some;
