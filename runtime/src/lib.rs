//! The errors, the parser and the field types of `typefence`.
//!
//! Depend on `typefence`, which re-exports what is public here. The work is done by
//! `typefence-engine`, and this crate gives it a public face and puts its problems in words.

mod boundary;
pub mod echo;
mod error;
mod generated;
pub mod model;
mod modes;
mod output;
mod parser;
mod read;
pub mod schema;
pub mod tree;
pub mod types;
mod wording;
mod write;

pub use boundary::Boundary;
pub use error::{Error, Errors};
pub use modes::{FromText, Lenient};
pub use output::{Exposed, output_schema};
pub use parser::Parser;
pub use typefence_engine::{Code, Mode, Path, Segment};

/// Everything that generated code names, under one path. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::__wire_impls as wire_impls;
    pub use crate::generated::*;
    pub use std::string::String;
    pub use typefence_engine::check::Context;
    pub use typefence_engine::declared::union::{
        self, Union, Variants, adjacent, external, internal, untagged,
    };
    pub use typefence_engine::declared::{
        Choice, Draft, Flat, Flatten, Masked, Newtype, Permit, Seal, Sealed, Struct, choice,
        constant, debug, newtype, record,
    };
    pub use typefence_engine::decode::{Decoded, Entries, Input};
    pub use typefence_engine::encode::{Parts, Secrets, Sink};
    pub use typefence_engine::fields::{Leniently, Serde, Skipped};
    pub use typefence_engine::model::*;
    pub use typefence_engine::wire::{Keyed, Listed, Member, Native, Slot, Wire, run_normalizer};
    pub use typefence_engine::{__number as number, CompactString, schema};
    pub use {schemars, serde, serde_json};
}
