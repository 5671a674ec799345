//! `Wire` for the types of the standard library and of other crates.

mod coded;
mod containers;
#[cfg(feature = "decimal")]
mod decimal;
mod foreign;
pub mod formats;
mod json;
mod json_number;
mod key_order;
mod lenient;
mod limits;
mod list;
mod map;
mod number;
mod present;
mod probe;
mod serde_impls;
mod skipped;
mod text;
mod tuple;
mod unique;
mod wide;
mod wrappers;

pub use coded::{Codec, ViaCodec};
pub use containers::{Container, Item, ValueTraits, ViaEach};
pub use foreign::ViaSerde;
pub use lenient::{ViaLenient, read_forgiving};
pub use limits::{compare, compare_with, show_bound};
pub use map::Map;
pub use present::ViaPartial;
pub use serde_impls::{OwnImpls, SchemaAs, SerdeFunctions};
pub use skipped::ViaSkip;
pub use wrappers::write_some;
