//! Generated code raises no lint. CI also runs clippy on this file.

#![deny(
    warnings,
    missing_docs,
    missing_debug_implementations,
    rust_2018_idioms
)]
#![deny(
    unused_qualifications,
    unused_results,
    trivial_casts,
    trivial_numeric_casts
)]
#![deny(clippy::pedantic, clippy::nursery)]
#![forbid(unsafe_code)]

use serde::{Deserialize, Serialize};
use typefence::prelude::*;

/// A name.
#[pattern(r"\p{L}{1,64}", trim, normalize = str::to_lowercase, example = "a", safe_as(path_segment))]
#[derive(Debug, Clone, Eq, Hash)]
pub struct Name(String);

/// A level.
#[closed_enum(integer)]
#[derive(Copy, Clone, Serialize, Deserialize)]
pub enum Level {
    /// Low.
    Low = 1,
    /// High.
    High = 2,
}

const HALF: f32 = 0.5;
const MOST: u64 = 1 << 40;

/// A share.
#[boundary(ge = HALF, default = 1, display)]
#[derive(Copy, PartialOrd)]
pub struct Share(f32);

const fn is_fine(_: &RecordFields) -> Result<(), &'static str> {
    Err("is never fine")
}

/// A record.
#[boundary]
#[derive(Debug, PartialEq, schemars::JsonSchema)]
#[rule(when = level == Level::High && !a, requires(name))]
#[rule(holds = count <= 1_000_000 || b)]
#[rule(when = c, with = is_fine)]
pub struct Record {
    /// Its name.
    pub name: Option<Name>,
    /// Its level.
    pub level: Level,
    /// Its count.
    #[field(le = MOST, default = 1_000_000)]
    pub count: u64,
    /// Its share.
    pub share: Share,
    a: bool,
    b: bool,
    c: bool,
    r#type: Private,
    _unused: Secret,
    foo: u8,
    d: u8,
    e: u8,
}

#[boundary]
#[derive(Copy, Eq, Hash, Default)]
struct Private {
    #[field(default = 3)]
    n: u8,
}

/// An event.
#[boundary(tag = "kind")]
#[non_exhaustive]
pub enum Event {
    /// With a record.
    Made(Record),
    /// With fields.
    Moved {
        /// How far.
        by: f64,
    },
    /// With nothing.
    Gone,
}

#[boundary(untagged)]
#[derive(Eq, Hash, Default)]
enum Either {
    Pair(u8, u8),
    #[default]
    Neither,
}

fn main() {
    assert_eq!(Either::from_json("null"), Ok(Either::default()));
    assert_eq!(Private::default().n, 3);
    assert!(Event::from_json(r#"{"kind": "Gone"}"#).is_ok());
}
