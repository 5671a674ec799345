//! The errors, the parser and the field types of `typefence`.
//!
//! Depend on `typefence`, which re-exports what is public here. The work is done by
//! `typefence-engine`, and this crate gives it a public face and puts its problems in words.

mod boundary;
pub mod codec;
pub mod echo;
mod error;
mod facts;
mod generated;
mod masking;
pub mod model;
mod modes;
mod output;
mod parser;
mod read;
pub mod schema;
pub mod tree;
pub mod types;
mod verify;
mod wording;
mod write;

pub use boundary::Boundary;
pub use error::{Error, Errors};
pub use modes::{FromText, Lenient};
pub use output::{Exposed, output_schema};
pub use parser::Parser;
pub use typefence_engine::{Code, Mode, Path, Segment, SerdeFormat};
pub use verify::{Verified, verify, verify_all};

/// Everything that generated code names, under one path. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::__wire_impls as wire_impls;
    pub use crate::generated::*;
    pub use crate::types::SecretValue;
    pub use std::string::String;
    pub use typefence_engine::check::{Context, Verifier};
    pub use typefence_engine::declared::union::{
        self, FlattenedEnumDraft, OtherContent, OtherPayload, ReadPayload, Union,
    };
    pub use typefence_engine::declared::*;
    pub use typefence_engine::decode::{Decoded, Entries, Input};
    pub use typefence_engine::encode::{PutFields, Sink};
    pub use typefence_engine::fields::*;
    pub use typefence_engine::model::*;
    pub use typefence_engine::wire::{
        ChangeOf, ChangeVia, FieldCodec, HasItems, HasKeys, Merge, MergeKind, OrNull, Overlay,
        OwnPartial, PartialOf, Replace, Slot, Suits, ViaWire, Wire, named, run_normalizer,
    };
    pub use typefence_engine::{
        __json_schema as json_schema, __number as number, __wire as wire, CompactString, schema,
    };
    pub use {schemars, serde, serde_json};
}
