use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroI8;
use std::time::Duration;

use jiff::{Timestamp, civil};
use rust_decimal::Decimal;
use typefence::codec::{AsText, Hex, HumanDuration, Seconds, UnixMillis};
use typefence::prelude::*;
use typefence::serde_json::Value;
use typefence::types::{Bytes, Email, FileUrl, HttpUrl, Patch, Regex};
use typefence::{Error, Errors};

#[pattern(r"^[A-Z]{3}-\d+$", max_length = 12)]
pub struct Sku(String);

#[closed_enum(rename_all = "lowercase")]
pub enum Size {
    Small,
    Medium,
    Large,
}

#[boundary(rename_all = "camelCase")]
pub struct Line {
    pub sku: Sku,
    #[field(ge = 1, le = 500)]
    pub unit_count: u32,
    pub size: Option<Size>,
}

#[boundary(tag = "kind", rename_all = "lowercase")]
pub enum Payment {
    Cash,
    Card {
        last: u16,
    },
    Goods(Line),
    #[variant(other)]
    Unknown(Value),
}

#[boundary(partial)]
#[rule(when = gift, requires(message))]
pub struct Order {
    #[field(min_length = 1, max_length = 10)]
    pub lines: Vec<Line>,
    #[field(default)]
    pub gift: bool,
    #[field(trim, min_length = 2, max_length = 40)]
    pub message: Option<String>,
    #[field(default, unique)]
    pub sizes: Vec<Size>,
}

#[boundary]
pub struct Numbers {
    #[field(gt = -7, lt = 1_000_000)]
    pub open: i64,
    #[field(ge = 10, le = 1000, multiple_of = 7)]
    pub weeks: u16,
    #[field(gt = 0, le = 1)]
    pub share: f32,
    #[field(ge = 0.1, lt = 50, multiple_of = 0.05)]
    pub price: f64,
    #[field(ge = "0.01", le = "99.99")]
    pub money: Decimal,
    pub free: f64,
    pub non_zero: NonZeroI8,
    pub wide: i128,
}

#[boundary]
pub struct Formats {
    #[field(ge = "2020-01-01", lt = "2020-02-01")]
    pub day: civil::Date,
    #[field(ge = "2024-05-01T00:00:00+02:00", le = "2024-05-01T00:00:05+02:00")]
    pub at: Timestamp,
    #[field(ge = "09:00:00", le = "17:00:00")]
    pub time: civil::Time,
    #[field(ge = "PT1M", le = "P2D")]
    pub every: Duration,
    #[field(min_bytes = 4, max_bytes = 8)]
    pub key: Bytes,
    #[field(min_length = 8)]
    pub password: Secret,
    pub free: (Timestamp, civil::DateTime, civil::Date, Duration, char),
    pub addresses: (IpAddr, SocketAddr, Email, HttpUrl, FileUrl),
    pub others: (uuid::Uuid, Regex, Value, (), [u8; 3]),
}

#[boundary]
pub struct Coded {
    #[field(with = AsText, ge = 100, le = 105)]
    pub id: u64,
    #[field(with = AsText, example = "192.0.2.1")]
    pub host: IpAddr,
    #[field(with = UnixMillis, ge = "2020-01-01T00:00:00Z", le = "2020-01-02T00:00:00Z")]
    pub at: Timestamp,
    #[field(with = Seconds, ge = "59m", le = "1h")]
    pub idle: Duration,
    #[field(with = HumanDuration, le = "500ms")]
    pub timeout: Duration,
    #[field(with = Hex)]
    pub digest: Vec<u8>,
}

#[boundary]
pub enum Expression {
    Sum(Box<Expression>, Box<Expression>),
    Call { arguments: Vec<Expression> },
    Number(u8),
}

#[boundary(untagged)]
pub enum Loose {
    Nothing,
    Size(Size),
    Line(Line),
}

#[boundary(tag = "t", content = "c")]
pub enum Event {
    Ping,
    Sizes(BTreeSet<Size>),
}

#[boundary]
pub enum Switch {
    Off,
    On(u8),
}

#[boundary]
pub struct Open {
    pub a: Patch<u8>,
    #[field(flatten)]
    pub line: Option<Line>,
    #[field(flatten)]
    pub event: Event,
    #[field(flatten)]
    pub switch: Switch,
    #[field(min_length = 2, keys(le = 3))]
    pub by_number: BTreeMap<u8, Loose>,
    #[field(rest, keys(pattern = "[a-c]"))]
    pub rest: BTreeMap<String, bool>,
}

fn within_budget(trip: &RulesFields) -> Result<(), Errors> {
    let over = (0..trip.costs.len()).filter(|&at| trip.costs[at] > trip.budget);
    Errors::collect(over.map(|at| Error::custom("is over budget").at_index(at).at("costs")))
}

#[boundary]
#[rule(exactly_one(a, b, c, d, e, f))]
#[rule(holds = low < middle && middle < high)]
#[rule(holds = password == again)]
#[rule(with = within_budget)]
pub struct Rules {
    pub a: Option<u8>,
    pub b: Option<u8>,
    pub c: Option<u8>,
    pub d: Option<u8>,
    pub e: Option<u8>,
    pub f: Option<u8>,
    pub low: u32,
    pub middle: u32,
    pub high: u32,
    #[field(min_length = 8)]
    pub password: String,
    pub again: String,
    pub budget: u16,
    #[field(min_length = 1, each(ge = 1))]
    pub costs: Vec<u16>,
}
