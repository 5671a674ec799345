//! Types of many shapes, and the law that a database must keep for each: what is stored comes back,
//! or the write is an error. The tests of the sqlx adapter share this file.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use chrono::{DateTime, FixedOffset, NaiveDate, TimeDelta, Utc};
use jiff::{SignedDuration, Timestamp, civil};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rust_decimal::Decimal;
use typefence::codec::{AsText, Hex, HumanDuration, Millis, UnixSeconds};
use typefence::prelude::*;
use typefence::serde_json::Value;
use typefence::types::{Bytes, Email, HttpUrl, Patch};
use uuid::Uuid;

const CASES: usize = 48;

/// The same values on every run.
pub fn values<T: Boundary>() -> Vec<T> {
    let mut runner = TestRunner::deterministic();
    let strategy = typefence_proptest::any::<T>();
    let draw = |_| strategy.new_tree(&mut runner).unwrap().current();
    (0..CASES).map(draw).collect()
}

/// How many values of a type must be written, so that the law is not kept by refusing them all.
#[derive(Clone, Copy, PartialEq)]
pub enum Writes {
    All,
    Part,
}

/// What became of one value: the error of its write, or the result of its read.
pub type Outcome<T> = Result<Result<T, String>, String>;

pub fn assert_law<T: Boundary>(writes: Writes, outcomes: &[(T, Outcome<T>)]) {
    let name = std::any::type_name::<T>();
    let mut written = 0;
    for (value, outcome) in outcomes {
        match outcome {
            Ok(read) => {
                assert_eq!(read.as_ref(), Ok(value), "{name}");
                written += 1;
            }
            // A real database refuses these, whatever the type.
            Err(error) if error.contains("U+0000") || error.contains("in UTC") => {}
            Err(error) => assert!(writes == Writes::Part, "{value:?}: {error}"),
        }
    }
    assert!(written > CASES / 8, "only {written} of {name} were written");
}

#[pattern("[A-Z]{3}", uppercase)]
#[derive(PartialOrd, Ord)]
pub struct Sku(String);

#[closed_enum(rename_all = "lowercase")]
pub enum Colour {
    Red,
    Null,
}

#[closed_enum(integer)]
#[repr(i64)]
pub enum Flag {
    Low = 1,
    High = 1 << 40,
}

#[boundary(ge = "-PT99999H", le = "PT99999H")]
pub struct Skew(SignedDuration);

#[boundary(rename_all = "camelCase")]
pub struct Scalars {
    is_on: bool,
    small: i8,
    wide: u32,
    ratio: f32,
    weight: f64,
    price: Decimal,
    name: String,
    letter: char,
    sku: Option<Sku>,
    colour: Colour,
    flag: Flag,
    data: Bytes,
    id: Uuid,
    address: IpAddr,
    socket: SocketAddr,
    site: HttpUrl,
    mail: Email,
    key: Secret,
}

#[boundary]
pub struct Times {
    #[field(max_length = 27)]
    at: Timestamp,
    utc: Option<DateTime<Utc>>,
    local: DateTime<FixedOffset>,
    day: NaiveDate,
    clock: civil::Time,
    civil: civil::DateTime,
    #[field(le = "PT99999H")]
    took: Duration,
    skew: Skew,
    #[field(ge = "-PT1H", le = "PT1H")]
    delta: TimeDelta,
}

#[boundary]
pub struct Lists {
    names: Vec<Option<String>>,
    numbers: Vec<u128>,
    floats: Vec<f64>,
    flags: [bool; 2],
    skus: BTreeSet<Sku>,
    colours: Vec<Colour>,
    blobs: Vec<Bytes>,
    times: Vec<Timestamp>,
    skews: Vec<Skew>,
    addresses: Vec<IpAddr>,
    prices: Vec<Decimal>,
    nested: Vec<Vec<u8>>,
    pair: (Skew, bool),
    map: BTreeMap<String, Timestamp>,
    any: Value,
}

#[boundary(computed(double: u32 = |options| u32::from(options.tries) * 2))]
pub struct Options {
    #[field(with = AsText)]
    id: u64,
    #[field(with = UnixSeconds, ge = "1900-01-01", le = "2100-01-01")]
    paid: Option<Timestamp>,
    #[field(with = Millis, le = "1h")]
    wait: Duration,
    #[field(with = HumanDuration)]
    every: Duration,
    #[field(with = Hex)]
    digest: Vec<u8>,
    #[field(default = 3, omit_default)]
    tries: u8,
    #[field(default = 5)]
    limit: Option<u8>,
    #[field(omit_none, rename = "remark")]
    note: Option<String>,
    #[field(write_only(stored))]
    password: String,
}

#[boundary(tag = "kind", rename_all = "lowercase")]
pub enum Internal {
    #[variant(default)]
    Idle,
    Toggle {
        value: bool,
        at: Option<Timestamp>,
    },
    Count {
        value: u32,
        size: u8,
    },
    Name {
        value: String,
        size: i64,
    },
    Blob {
        value: Bytes,
    },
    Wait {
        value: Skew,
    },
}

#[boundary(tag = "type", content = "data")]
pub enum Adjacent {
    Ping,
    Note(String),
    Maybe(Option<u8>),
    Seen { at: Timestamp },
    Lines(Vec<bool>),
    Skewed(Skew),
}

#[boundary(rename_all = "lowercase")]
pub enum External {
    Cash,
    Phone(u32),
    Names(Vec<String>),
    Since(Option<Timestamp>),
}

#[boundary(tag = "ok")]
pub enum Verdict {
    #[variant(rename = true)]
    Passed { score: f64 },
    #[variant(rename = false)]
    Failed { why: String },
}

#[boundary(untagged)]
pub enum Loose {
    Flag(bool),
    Count(i32),
    Ratio(f64),
    Text(String),
    List(Vec<u8>),
}

#[boundary(untagged)]
pub enum Shapes {
    Seen { at: Timestamp, is_new: bool },
    Note { at: String, more: Option<u8> },
    Many { at: Vec<u8> },
    Port { port: u16, is_new: bool },
}

#[boundary]
pub struct Remark {
    author: Option<String>,
    stars: Option<u8>,
}

#[boundary]
pub struct Joined {
    id: u8,
    #[field(flatten)]
    internal: Internal,
    #[field(flatten)]
    adjacent: Option<Adjacent>,
    #[field(flatten)]
    verdict: Option<Verdict>,
}

#[boundary(unsealed)]
pub struct Tagless {
    id: u8,
    #[field(flatten)]
    shapes: Shapes,
}

/// Each field has a value that a row cannot tell from another.
#[boundary]
pub struct Ambiguous {
    #[field(flatten)]
    remark: Option<Remark>,
    #[field(flatten)]
    external: Option<External>,
    patch: Patch<u8>,
    any: Option<Value>,
}

#[boundary]
pub struct Open {
    at: Timestamp,
    #[field(rest)]
    rest: BTreeMap<String, Skew>,
}

#[boundary(untagged)]
pub enum Nested {
    Leaf(Timestamp),
    Pair(Skew, Colour),
    Branch {
        at: Timestamp,
        children: Vec<Nested>,
    },
    Named(BTreeMap<String, Skew>),
}

#[boundary(tag = "op", extra = "ignore", rename_all_fields = "camelCase")]
pub enum Operation {
    #[variant(rename = 1)]
    Remark(Remark),
    #[variant(rename = 2)]
    Rate {
        ratio: f32,
        next_step: Option<External>,
    },
    #[variant(rename = 3)]
    Weigh { ratio: f64, next_step: Loose },
}

#[boundary(partial)]
pub struct Profile {
    name: String,
    age: u8,
}

/// Calls `$cell!(type, writes)` for each type that is stored in one column, and
/// `$row!(type, writes, columns)` for each that is stored as a row.
macro_rules! each_type {
    ($cell:ident, $row:ident) => {{
        use crate::zoo::{Writes::*, *};
        $cell!(Scalars, All);
        $cell!(Times, All);
        $cell!(Lists, All);
        $cell!(Options, All);
        $cell!(Joined, All);
        $cell!(Open, All);
        $cell!(External, All);
        $cell!(Ambiguous, Part);
        $cell!(Loose, Part);
        $cell!(Shapes, Part);
        $cell!(Nested, All);
        $cell!(Operation, All);
        $cell!(u64, Part);
        $cell!(i128, Part);
        $row!(
            Scalars,
            All,
            "is_on small wide ratio weight price name letter sku colour flag data id address socket site mail key"
        );
        $row!(Times, All, "at utc local day clock civil took skew delta");
        $row!(
            Lists,
            All,
            "names numbers floats flags skus colours blobs times skews addresses prices nested pair map any"
        );
        $row!(Options, All, "id paid wait every digest tries limit note password double");
        $row!(Internal, All, "kind value at size");
        $row!(Adjacent, All, "type data");
        $row!(Joined, All, "id kind value at size type data ok score why");
        $row!(ProfilePartial, All, "name age");
        $row!(External, Part, "cash phone names since");
        $row!(Operation, Part, "op author stars ratio next_step");
        $row!(Shapes, Part, "at is_new more port");
        $row!(Tagless, Part, "id at is_new more port");
        $row!(Ambiguous, Part, "author stars cash phone names since patch any");
    }};
}
pub(crate) use each_type;
