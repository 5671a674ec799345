//! The model, the checks, the decoder and the schema writer behind `typefence`.
//!
//! Depend on `typefence`, not on this crate. The items that it does not re-export serve its macros
//! and may change in any release.
//!
//! The modules are layers, and each uses only those that are declared before it. A problem leaves
//! this crate as plain data, and `typefence-runtime` puts it in words.

// What a type is, what a format is, and how input may be shown.
#[doc(hidden)]
pub mod echo;

#[doc(hidden)]
pub mod json;
#[doc(hidden)]
pub mod model;
mod serde_format;

// What can be wrong with a value.
#[doc(hidden)]
pub mod problem;

// Whether a value meets its constraints.
#[doc(hidden)]
pub mod check;

// Reading and writing, for no type in particular.
#[doc(hidden)]
pub mod decode;
#[doc(hidden)]
pub mod encode;

// What a type must do to be read, checked and written.
#[doc(hidden)]
pub mod wire;

// The types that do it.
#[doc(hidden)]
pub mod declared;
#[doc(hidden)]
pub mod fields;

// Other forms on the wire.
pub mod codec;

// What is made from the model alone.
#[doc(hidden)]
pub mod schema;

// What generated code expands to.
mod impls;

// The model as users see it.
pub mod view;

pub use check::Mode;
#[doc(hidden)]
pub use compact_str::CompactString;
pub use model::Code;
pub use problem::{Path, Segment};
pub use serde_format::SerdeFormat;
#[doc(hidden)]
pub use {schemars, serde};
