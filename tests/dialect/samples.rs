//! Types that between them use every shape and option.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroI8;

use serde_json::Value;
use typefence::codec::{AsText, Hex, Millis};
use typefence::prelude::*;
use typefence::types::{Bytes, Patch};

/// An incident's identifier.
#[pattern(r"^INC-\d{1,6}$", trim, uppercase, example = "INC-002")]
pub struct IncidentId(String);

#[pattern(r"^[a-z]{1,4}(?:-[a-z0-9]{1,3}){0,2}$")]
pub struct Slug(String);

#[closed_enum(rename_all = "lowercase")]
pub enum Level {
    /// Can wait.
    Low,
    High,
}

#[closed_enum(integer)]
pub enum Priority {
    First = 1,
    Second = 2,
}

/// One line of an order.
#[boundary]
pub struct Line {
    pub sku: Slug,
    #[field(ge = 1, le = 99)]
    pub quantity: u8,
}

#[boundary(min_length = 1, max_length = 3)]
pub struct Lines(Vec<Line>);

#[boundary]
pub struct Scalars {
    pub id: IncidentId,
    pub level: Level,
    pub priority: Priority,
    pub flag: bool,
    pub letter: char,
    pub step: NonZeroI8,
    pub wide: i64,
    pub huge: u64,
    #[field(gt = 0, lt = 100, multiple_of = 5)]
    pub percent: i32,
    #[field(gt = 0.0, le = 1.0)]
    pub ratio: f64,
    #[field(min_length = 2, max_length = 8)]
    pub title: String,
    #[field(pattern = "^(?:abc|x)+$", max_length = 3)]
    pub code: String,
}

#[boundary(extra = "ignore", removed(old = "use `note`"))]
pub struct Defaults {
    #[field(default = 3, le = 10)]
    pub retries: u8,
    #[field(max_length = 8)]
    pub note: Option<String>,
    #[field(required)]
    pub level: Option<Level>,
    #[field(default = "high")]
    pub fallback: Option<Level>,
    pub line: Option<Line>,
    #[field(default, max_length = 2)]
    pub tags: Vec<Slug>,
    pub id: IncidentId,
}

#[boundary]
pub struct Lists {
    #[field(max_length = 2)]
    pub lines: Lines,
    #[field(min_length = 2, max_length = 3, unique, each(ge = 1))]
    pub counts: Vec<u8>,
    #[field(max_length = 2)]
    pub levels: BTreeSet<Level>,
    pub corners: [[bool; 2]; 2],
    pub point: (f64, f64),
}

#[boundary]
#[rule(when = level == Level::High && !quiet, requires(pager))]
#[rule(at_most_one(pager, tags))]
#[rule(when = line.is_some(), forbids(tags))]
pub struct Ruled {
    pub level: Level,
    #[field(default)]
    pub quiet: bool,
    pub pager: Option<IncidentId>,
    #[field(default, max_length = 2)]
    pub tags: Vec<Slug>,
    pub line: Option<Line>,
}

#[boundary]
pub enum External {
    Stop,
    Order(Line),
    Move(i8, i8),
    Close { id: IncidentId },
}

#[boundary(tag = "kind")]
pub enum Internal {
    /// Do nothing.
    Stop,
    Order(Line),
    Close {
        id: Option<IncidentId>,
    },
}

#[boundary(tag = "kind", content = "with")]
pub enum Adjacent {
    Stop,
    Order(Line),
    Wait(u8),
}

#[boundary(untagged)]
pub enum Untagged {
    Count(u8),
    Id(IncidentId),
    Order(Line),
}

#[boundary]
pub struct Unions {
    pub external: External,
    pub internal: Option<Internal>,
    pub adjacent: Adjacent,
    pub untagged: Untagged,
}

#[boundary]
pub struct Pair {
    pub pair: (String, u8),
}

#[boundary]
pub struct Maps {
    #[field(max_length = 2)]
    pub by_slug: BTreeMap<Slug, u8>,
    pub by_level: BTreeMap<Level, Line>,
    pub by_number: BTreeMap<u8, bool>,
}

#[boundary]
pub struct Anything {
    pub extra: Value,
}

#[boundary]
pub struct Tree {
    pub name: Slug,
    /// The subtrees.
    #[field(default, max_length = 2)]
    pub children: Vec<Tree>,
    pub next: Option<Box<Tree>>,
}

#[boundary(tag = "op")]
pub enum Sum {
    Number { value: u8 },
    Negate { inner: Box<Sum> },
}

#[boundary]
pub struct Formula {
    /// What to compute.
    pub sum: Sum,
}

#[boundary]
pub struct Flat {
    pub id: IncidentId,
    #[field(flatten)]
    pub ruled: Ruled,
}

#[boundary]
pub struct MaybeFlat {
    pub id: IncidentId,
    #[field(flatten)]
    pub line: Option<Line>,
}

#[boundary]
pub struct Update {
    pub owner: Patch<Slug>,
}

#[boundary]
pub struct Secrets {
    #[field(min_length = 2, max_length = 12)]
    pub token: Secret,
    pub key: Option<Secret<Bytes>>,
}

#[boundary]
pub struct Addresses {
    pub four: Ipv4Addr,
    pub either: Option<IpAddr>,
    pub timeout: std::time::Duration,
}

#[cfg(feature = "full")]
#[boundary]
pub struct Formats {
    pub day: jiff::civil::Date,
    pub at: jiff::Timestamp,
    pub clock: Option<jiff::civil::Time>,
    pub id: uuid::Uuid,
    pub mail: typefence::types::Email,
    pub link: typefence::types::HttpUrl,
}

#[boundary(tag = "kind")]
pub enum Cell {
    Counts { of: BTreeMap<Level, u8> },
    Lines { of: Vec<Line> },
    Pair { of: (Slug, bool) },
}

#[boundary(untagged)]
pub enum Either {
    Lines(Vec<Line>),
    Flags(BTreeMap<Level, bool>),
    Pair((u8, bool)),
    Line(Line),
}

#[boundary]
pub struct Nested {
    pub cells: BTreeMap<Slug, Vec<Cell>>,
    pub either: Option<Either>,
    pub external: BTreeMap<Level, External>,
}

#[boundary]
pub struct Coded {
    #[field(with = Millis)]
    pub timeout: std::time::Duration,
    #[field(with = AsText)]
    pub name: Option<String>,
    #[field(with = Hex)]
    pub digest: Vec<u8>,
}

#[boundary]
pub struct Wide {
    pub signed: i128,
    pub unsigned: u128,
}

#[cfg(feature = "decimal")]
#[boundary]
pub struct Money {
    pub amount: rust_decimal::Decimal,
    pub tip: Option<rust_decimal::Decimal>,
}

#[boundary]
pub struct Event {
    pub incident: IncidentId,
    #[field(flatten)]
    pub action: Internal,
}

#[boundary]
pub struct Open {
    pub id: IncidentId,
    #[field(rest)]
    pub others: BTreeMap<String, u8>,
}

#[boundary(rename_all = "lowercase")]
pub enum Colour {
    Red,
    #[variant(other)]
    Other(String),
}

#[boundary(tag = "kind", rename_all = "lowercase")]
pub enum Hook {
    Low(Line),
    #[variant(other)]
    Unknown(Value),
}

#[boundary(rename_all = "lowercase")]
pub enum Signal {
    Low(Line),
    #[variant(other)]
    Unknown(Value),
}

#[boundary(tag = "method")]
pub enum Login {
    #[variant(default)]
    Name {
        name: Slug,
    },
    Guest,
}

#[boundary(tag = "version")]
pub enum Versioned {
    #[variant(rename = 1)]
    One(Line),
    #[variant(rename = 2)]
    Two { id: IncidentId },
}

#[boundary(tag = "ok")]
pub enum Verdict {
    #[variant(rename = true)]
    Yes(Line),
    #[variant(rename = false)]
    No { id: IncidentId },
}

#[boundary]
pub struct Tags {
    pub versioned: Versioned,
    pub verdict: Verdict,
}

#[boundary(partial)]
pub struct Order {
    pub id: IncidentId,
    pub note: Option<Slug>,
    #[field(default = 3)]
    pub tries: u8,
}
