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

pub use coded::{Codec, ViaCodec};
pub use containers::{Container, Item, ValueTraits, ViaEach};
pub use foreign::ViaSerde;
pub use limits::{compare, compare_with, show_bound};
pub use map::Map;
pub use present::ViaPartial;
pub use ways::{ViaLenient, ViaSkip, read_forgiving};
pub use wrappers::write_some;
