//! Every shape, constraint and format.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::NonZeroI8;
use std::time::Duration;

use indexmap::{IndexMap, IndexSet};
use jiff::{SignedDuration, Timestamp, civil};
use rust_decimal::Decimal;
use typefence::codec::{AsText, Base64Url, Hex, HumanDuration, UnixMillis};
use typefence::prelude::*;
use typefence::schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use typefence::serde_json::{Number, Value, json};
use typefence::types::{Bytes, Change, Email, FileUrl, HttpUrl, IdnEmail, Patch, Regex};

#[pattern(r"[A-Z]{3}-\d+", trim, uppercase, max_length = 12)]
pub struct Sku(String);

#[boundary(ge = 1, le = 9000)]
pub struct Port(u16);

#[boundary(max_length = 4, each(le = 9))]
pub struct Digits(Vec<u8>);

#[closed_enum(rename_all = "lowercase", ignore_case)]
pub enum Size {
    /// Fits a hand.
    Small,
    #[variant(alias = "mid")]
    Medium,
    Large,
}

#[closed_enum(integer)]
pub enum Level {
    Low = 1,
    High = 5,
}

#[closed_enum]
pub enum Colour {
    #[variant(alias = "Crimson")]
    Red,
    Green,
}

#[closed_enum]
pub enum Region {
    North,
    #[variant(other)]
    Unknown,
}

#[boundary(rename_all = "camelCase", removed(price = "ask the catalogue"))]
pub struct Line {
    pub sku: Sku,
    #[field(ge = 1, le = 500, default = 1, alias = "count")]
    pub unit_count: u32,
    pub size: Option<Size>,
}

#[boundary(computed(area: u32 = |spot: &SpotFields| u32::from(spot.x) * u32::from(spot.y)))]
#[rule(forbids(is_hidden), when = x == 0)]
pub struct Spot {
    pub x: u8,
    pub y: u8,
    #[field(default, omit_default)]
    pub is_hidden: bool,
}

#[boundary]
pub struct Texts {
    #[field(trim, min_length = 2, max_length = 5)]
    pub trimmed: String,
    #[field(lowercase, min_length = 1, max_length = 3, omit_none)]
    pub lower: Option<String>,
    #[field(uppercase, min_bytes = 2, max_bytes = 6)]
    pub upper: String,
    #[field(pattern = r"(?=.*\d)\p{L}+/[^/]\d", required)]
    pub path: Option<String>,
    #[field(max_length = 8, pattern = "[A-T].*")]
    pub sku: Sku,
    #[field(min_length = 4)]
    pub password: Secret,
    #[field(write_only(stored), default = "changeme")]
    pub token: String,
    pub enums: (Size, Level, Colour, Region),
}

#[boundary]
pub struct Numbers {
    #[field(gt = -7, lt = 1_000_000)]
    pub open: i64,
    #[field(ge = 10, le = 1000, multiple_of = 7)]
    pub weeks: u16,
    #[field(gt = 0, le = 0.1)]
    pub share: f32,
    #[field(ge = 0.1, lt = 50, multiple_of = 0.05)]
    pub price: f64,
    #[field(ge = "0.01", lt = "99.99")]
    pub money: Decimal,
    #[field(multiple_of = 0.25, ge = -100, le = 100)]
    pub quarters: Decimal,
    #[field(lt = 1024)]
    pub port: Option<Port>,
    pub free: (f32, f64, NonZeroI8, i32, u32, Decimal),
}

#[boundary]
pub struct Wide {
    pub all: (u64, i64, Number),
    #[field(
        gt = 9_007_199_254_740_992,
        lt = 9_007_199_254_741_001,
        multiple_of = 3
    )]
    pub narrow: u64,
    #[field(default = u64::MAX)]
    pub limit: u64,
}

#[boundary]
pub struct Times {
    #[field(ge = "2020-01-01", lt = "2020-03-01")]
    pub day: civil::Date,
    #[field(gt = "2024-05-01T00:00:00+02:00", le = "2024-05-01T00:00:05+02:00")]
    pub at: Timestamp,
    #[field(ge = "09:00:00", le = "17:00:00")]
    pub time: civil::Time,
    #[field(ge = "1999-12-31T23:59:59.5")]
    pub local: civil::DateTime,
    #[field(ge = "90s", le = "P2D")]
    pub every: Duration,
    #[field(gt = "-1h", lt = "500ms")]
    pub shift: SignedDuration,
    #[field(ge = "2020-01-01", lt = jiff::Timestamp::constant(1_600_000_000, 0))]
    pub since: Timestamp,
    pub free: (Timestamp, civil::Date, Duration),
}

#[boundary]
pub struct Formats {
    #[field(min_bytes = 4, max_bytes = 8)]
    pub key: Bytes,
    #[field(with = Hex, max_bytes = 3)]
    pub digest: Vec<u8>,
    #[field(with = Base64Url, max_bytes = 5)]
    pub token: Vec<u8>,
    pub addresses: (
        IpAddr,
        Ipv4Addr,
        Ipv6Addr,
        SocketAddr,
        SocketAddrV4,
        SocketAddrV6,
    ),
    #[field(trim, lowercase, max_length = 60)]
    pub contact: Option<Email>,
    pub web: (Email, HttpUrl, FileUrl),
    pub others: (uuid::Uuid, char),
}

#[boundary]
pub struct Containers {
    #[field(min_length = 1, max_length = 3, unique)]
    pub lines: Vec<Line>,
    #[field(default = [1, 2], each(ge = 1))]
    pub counts: Vec<Option<u8>>,
    pub sizes: BTreeSet<Size>,
    #[field(min_length = 2)]
    pub digits: Digits,
    pub fixed: [bool; 2],
    #[field(min_length = 1, max_length = 3, keys(le = 3))]
    pub by_number: BTreeMap<u8, ()>,
    #[field(keys(lowercase, max_length = 9))]
    pub by_name: IndexMap<String, Port>,
    pub by_enum: (BTreeMap<Colour, bool>, BTreeMap<Level, bool>),
    pub patch: Patch<Vec<u8>>,
    pub page: Page<Spot>,
    pub any: Value,
}

#[boundary(extra = "ignore", removed(cursor = "use next"))]
pub struct Page<T> {
    pub items: Vec<T>,
    pub next: Option<u8>,
}

#[boundary]
pub enum External {
    /// Does nothing.
    #[variant(alias = "Idle")]
    Wait,
    Stop,
    /// Adds two.
    Sum(Box<External>, Box<External>),
    #[variant(alias = "Run")]
    Call {
        arguments: Vec<External>,
    },
    Number(u8),
}

#[boundary]
pub enum OpenExternal {
    Off,
    On(u8),
    #[variant(other)]
    Unknown(Value),
}

#[boundary(tag = "kind", rename_all = "lowercase")]
pub enum Internal {
    Cash,
    Card {
        last: u16,
        inner: Option<Box<Internal>>,
    },
    Spot(Spot),
}

#[boundary(tag = "kind", rename_all = "lowercase", extra = "ignore")]
pub enum OpenInternal {
    #[variant(default)]
    Memory { limit: Option<u8> },
    #[variant(alias = "wares")]
    Goods(Line),
    #[variant(other)]
    Unknown(Value),
}

#[boundary(tag = "version")]
pub enum Versioned {
    #[variant(rename = 1)]
    First { name: String },
    #[variant(rename = 2)]
    Second { names: Vec<String> },
}

#[boundary(tag = "t", content = "c")]
pub enum Adjacent {
    Ping,
    Sizes(IndexSet<Size>),
    Move { to: Spot },
}

#[boundary(tag = "type")]
pub enum Named {
    Paid {
        cents: u32,
    },
    #[variant(other)]
    Unknown(String),
}

#[boundary(untagged)]
pub enum Untagged {
    Nothing,
    Size(Size),
    Line(Line),
    Socket { host: String, port: Port },
    Many(Vec<Untagged>),
}

#[boundary]
pub enum Switch {
    Off,
    On(u8),
}

#[boundary]
#[rule(when = line.is_some(), requires(note))]
pub struct Flat {
    pub note: Option<bool>,
    #[field(flatten)]
    pub spot: Spot,
    #[field(flatten)]
    pub line: Option<Line>,
    #[field(flatten)]
    pub event: Option<Adjacent>,
}

#[boundary]
pub struct Open {
    pub id: u8,
    #[field(flatten)]
    pub switch: Switch,
    #[field(flatten)]
    pub event: Named,
    #[field(rest, keys(pattern = "[a-c]+"), max_length = 2)]
    pub rest: BTreeMap<String, bool>,
}

#[boundary(untagged)]
pub enum Socket {
    Tcp { port: Port, host: Option<String> },
    Spot(Spot),
    Versioned(Versioned),
}

#[boundary]
pub struct Server {
    #[field(default = 1)]
    pub id: u8,
    #[field(flatten)]
    pub socket: Socket,
}

#[boundary(extra = "ignore")]
pub struct Client {
    pub id: u8,
    #[field(flatten)]
    pub socket: Option<Socket>,
}

#[boundary]
pub struct Tree {
    #[field(flatten)]
    pub spot: Spot,
    #[field(max_length = 2)]
    pub children: Forest,
    #[field(max_length = 1)]
    pub named: BTreeMap<u8, Tree>,
}

#[boundary]
pub struct Forest(Vec<Tree>);

#[boundary]
#[rule(exactly_one(a, b, c))]
#[rule(at_most_one(d, e), when = !tls)]
#[rule(at_least_one(d, e, f), when = tls && matches!(size, Size::Small | Size::Large))]
#[rule(requires(d, f), when = colour == Some(Colour::Red) || (a.is_some() && !tls))]
#[rule(forbids(e), when = size != Size::Medium && colour.is_none())]
pub struct Rules {
    pub a: Option<u8>,
    pub b: Option<String>,
    #[field(default)]
    pub c: Vec<u8>,
    pub d: Option<Page<u8>>,
    pub e: Option<bool>,
    #[field(default = "x")]
    pub f: String,
    #[field(default = true)]
    pub tls: bool,
    #[field(default = "small")]
    pub size: Size,
    pub colour: Option<Colour>,
}

#[boundary(partial)]
pub struct Theme {
    #[field(default = "Red")]
    pub colour: Colour,
    pub font: Option<Sku>,
}

#[boundary(partial, extra = "ignore")]
pub struct Profile {
    #[field(read_only)]
    pub id: u8,
    #[field(min_length = 1)]
    pub name: String,
    #[field(default = 20)]
    pub page_size: u8,
    #[field(flatten)]
    pub flat: Theme,
    pub theme: Theme,
    pub line: Option<Line>,
    pub payment: Internal,
    #[field(default)]
    pub labels: BTreeMap<String, u8>,
    pub lines: BTreeMap<String, Line>,
    pub seat: Seat,
}

#[boundary]
pub struct Seat {
    #[field(read_only, default = 7)]
    pub number: u8,
    #[field(default = true)]
    pub is_free: bool,
}

/// Holds changes, but is no partial type.
#[boundary]
pub struct Edits {
    pub line: Change<Line>,
    pub payments: Vec<Option<Change<Internal>>>,
}

#[boundary(unsealed, rename_all = "camelCase")]
pub struct Position {
    pub line_number: u32,
    /// Counts from one.
    #[deprecated = "use lineNumber"]
    pub row: Option<Port>,
    pub words: Box<[Cow<'static, str>]>,
    pub event: Event,
    #[field(rest)]
    pub rest: IndexMap<String, Size>,
}

#[boundary(tag = "event")]
pub enum Event {
    #[deprecated]
    Tap,
    Click {
        button: u8,
        #[field(rest)]
        rest: BTreeMap<String, Value>,
    },
}

#[boundary(partial)]
pub struct Placed {
    pub id: u8,
    #[field(flatten)]
    pub line: Line,
}

#[boundary(partial)]
pub struct Unplaced {
    pub id: u8,
    #[field(flatten)]
    pub line: Option<Line>,
}

/// Ends a comment: */ export const broken = 1; /*
/// @ts-expect-error
#[boundary(title = "class")]
#[rule(requires(quote), when = __proto__ == 1, message = "a \"quote\"\n`${{x}}` */")]
#[rule(forbids(quote), when = new)]
pub struct Hostile {
    #[doc = "A line\u{2028} */ @ts-ignore"]
    #[field(rename = "a\"b\\'\n\u{2028}", default = "*/ `${x}` </script>")]
    pub quote: String,
    #[field(default = 2, le = 9)]
    pub __proto__: u8,
    #[field(alias = "valueOf")]
    pub constructor: Option<u8>,
    pub new: bool,
    #[deprecated = "*/ broken\n@ts-expect-error"]
    pub old: Option<bool>,
    #[field(pattern = "a/[/]\\/\\\\/\n\u{2028}")]
    pub slashes: String,
    #[field(default = BTreeMap::from([("__proto__".to_owned(), 1)]))]
    pub map: BTreeMap<String, u8>,
    pub globals: (Record, Map, Option<Object>),
}

#[boundary]
pub struct Record {}

#[boundary(tag = "__proto__")]
pub enum Map {
    #[variant(rename = "\"")]
    Quote,
}

#[boundary]
pub enum Object {
    #[variant(rename = "__proto__")]
    Proto(u8),
    #[variant(rename = "toString")]
    Text(u8),
}

fn is_even(number: &u8) -> Result<(), &'static str> {
    number.is_multiple_of(2).then_some(()).ok_or("must be even")
}

fn without_dashes(text: &str) -> String {
    text.replace('-', "")
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(tag = "shape")]
pub enum Figure {
    Dot,
    Polygon {
        corners: Vec<(u8, u8)>,
        name: Option<String>,
    },
}

impl JsonSchema for Figure {
    fn schema_name() -> Cow<'static, str> {
        "Figure".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let dot = json!({"shape": {"const": "Dot"}});
        let polygon = json!({
            "shape": {"enum": ["Polygon"]},
            "corners": generator.subschema_for::<Vec<(u8, u8)>>(),
            "name": generator.subschema_for::<Option<String>>(),
        });
        json_schema!({"oneOf": [
            {"type": "object", "properties": dot, "required": ["shape"]},
            {"type": "object", "properties": polygon, "required": ["shape", "corners"]},
        ]})
    }
}

/// What the browser cannot check in full.
#[boundary]
#[rule(holds = low <= even)]
#[rule(requires(digits), when = pin.is_some())]
pub struct ServerOnly {
    pub low: u8,
    #[field(check = is_even)]
    pub even: u8,
    #[field(normalize = without_dashes, pattern = "[0-9]{4}")]
    pub digits: String,
    #[field(with = AsText, ge = 100)]
    pub id: u64,
    #[field(with = UnixMillis, ge = "2020-01-01T00:00:00Z")]
    pub at: Timestamp,
    #[field(with = HumanDuration, le = "500ms")]
    pub timeout: Duration,
    #[field(default = "hunter2")]
    pub pin: Option<Secret>,
    #[field(lenient, default = 3, le = 9)]
    pub tries: u8,
    pub regex: Regex,
    pub email: IdnEmail,
}

/// It has no impl of serde or of schemars.
#[derive(Clone, Debug, PartialEq)]
pub struct Ink(u32);

mod hex {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Ink;

    pub fn serialize<S: Serializer>(ink: &Ink, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&format_args!("{:06x}", ink.0))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Ink, D::Error> {
        let number = u32::from_str_radix(&String::deserialize(source)?, 16);
        number.map(Ink).map_err(D::Error::custom)
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Undescribed(u8, bool);

#[boundary(partial)]
pub struct Drawing {
    #[field(serde, example = Figure::Dot)]
    pub figure: Figure,
    #[field(serde = hex, schema = String, default = Ink(255))]
    pub ink: Ink,
    #[field(default, max_length = 2, each(serde = hex, example = Ink(1)))]
    pub spare_inks: Vec<Ink>,
    #[field(serde, schema = (u8, bool), example = Some(Undescribed(1, true)))]
    pub pen: Option<Undescribed>,
}
