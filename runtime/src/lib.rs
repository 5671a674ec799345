//! The errors, the decoder and the schema writer behind `typefence`.
//!
//! Depend on `typefence`, which re-exports what is public here. The hidden modules serve its
//! macros and its boundaries, and may change in any release.

mod adapters;
mod boundary;
mod check;
mod error;
mod impls;
mod parser;
pub mod types;

#[doc(hidden)]
pub mod declared;
#[doc(hidden)]
pub mod decode;
#[doc(hidden)]
pub mod encode;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod schema;
#[doc(hidden)]
pub mod wire;

pub use adapters::{FromText, Lenient};
pub use boundary::Boundary;
pub use error::{Code, Error, Errors, Path, Segment};
pub use parser::{Mode, Parser};

/// Everything that generated code and the boundaries name, under one path.
#[doc(hidden)]
pub mod __private {
    pub use crate::check::custom::{
        call_with, run_check, run_normalizer, run_text_check, run_with,
    };
    pub use crate::declared::union::{
        self, Union, Variants, adjacent, external, internal, untagged,
    };
    pub use crate::declared::{
        Choice, Draft, Flat, Flatten, Member, Native, Newtype, Seal, Sealed, Serde, Slot, Struct,
        choice, debug, newtype, record,
    };
    pub use crate::decode::{Context, Decoded, Entries, Input, Node};
    pub use crate::encode::{self, Parts, Secrets, Sink};
    pub use crate::error::{MASK, echo, suggest};
    pub use crate::model::{self, *};
    pub use crate::schema;
    pub use crate::wire::{Keyed, Listed, Wire};
    pub use crate::{__number as number, __wire_impls as wire_impls};
    pub use compact_str::CompactString;
    pub use std::string::String;
    pub use {schemars, serde, serde_json};
}
