//! Types that between them use every constraint whose schema is exact, and the law that they must
//! keep. The fuzzer shares this file.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;
use std::num::NonZero;
use std::time::Duration;

use typefence::codec::{AsText, Hex, Millis, Seconds};
use typefence::prelude::*;
use typefence::serde_json::{self, Value};
use typefence::types::{Bytes, Patch};
use typefence::{Mode, Parser};

#[pattern(r"^[a-c]\d?$", trim, lowercase)]
pub struct Code(String);

#[closed_enum(rename_all = "lowercase")]
pub enum Colour {
    Red,
    #[variant(alias = "b")]
    Blue,
}

#[closed_enum(integer)]
pub enum Level {
    Low = 1,
    High = 3,
}

#[boundary(ge = 1, le = 100)]
#[derive(Eq, PartialOrd, Ord)]
pub struct Percent(u8);

#[boundary(min_length = 1, max_length = 3, each(le = 3))]
pub struct Few(Vec<u8>);

#[boundary]
pub struct Scalars {
    #[field(min_length = 1, max_length = 2, alias = "b")]
    a: String,
    #[field(gt = -2, lt = 100, multiple_of = 3, default = 3)]
    n: i8,
    #[field(gt = 0, le = 2.5)]
    x: Option<f64>,
    #[field(ge = 0.5)]
    y: Option<f32>,
    #[field(le = 3)]
    p: Option<Percent>,
    z: Option<NonZero<i8>>,
    #[field(max_length = 1)]
    c: Option<Code>,
    e: Option<Level>,
    t: Option<(char, Bytes, IpAddr)>,
}

#[boundary(extra = "ignore", removed(z = "use `a`"))]
pub struct Containers {
    #[field(default, unique, max_length = 3, each(pattern = "a|b1|"))]
    a: Vec<String>,
    #[field(default)]
    b: BTreeSet<Percent>,
    #[field(default, max_length = 2, keys(max_length = 1), each(ge = 1))]
    m: HashMap<String, u8>,
    #[field(unique)]
    v: Option<Vec<Value>>,
    k: Option<BTreeMap<Colour, Option<bool>>>,
    l: Option<BTreeMap<Level, Few>>,
    t: Option<[bool; 2]>,
    p: Patch<Colour>,
}

#[boundary]
#[rule(when = c == Colour::Red, requires(a))]
#[rule(when = c != Colour::Red && f, forbids(v))]
#[rule(when = n == 3 || !p.is_some(), at_most_one(a, f, v))]
#[rule(when = matches!(p, Some(1 | 3)), help = "words only", at_least_one(c, n))]
#[rule(when = p == Some(0), exactly_one(m, j, f))]
pub struct Ruled {
    #[field(default = "red")]
    c: Colour,
    a: Option<String>,
    #[field(default = true)]
    f: bool,
    #[field(default)]
    v: Vec<u8>,
    #[field(default = 1)]
    n: u8,
    p: Option<u8>,
    m: Option<BTreeMap<String, u8>>,
    j: Option<Value>,
}

#[boundary]
#[rule(when = f, requires(b))]
pub struct Inner {
    n: Percent,
    #[field(default)]
    f: bool,
    b: Option<Code>,
}

#[boundary]
pub struct Flattened {
    #[field(required)]
    a: Option<Colour>,
    #[field(flatten)]
    inner: Option<Inner>,
}

#[boundary(rename_all = "lowercase")]
pub enum External {
    A,
    B(Percent),
    C(bool, Code),
    N { x: f64 },
}

#[boundary(tag = "t", rename_all = "lowercase")]
pub enum Internal {
    A,
    B(Inner),
    C { v: Vec<Internal> },
}

#[boundary(tag = "t", content = "v", rename_all = "lowercase")]
pub enum Adjacent {
    A,
    B(Option<Percent>),
    C { n: u8 },
}

#[boundary(untagged)]
pub enum Untagged {
    Nothing,
    Number(Percent),
    Name(Code),
    List(Vec<Untagged>),
    Pair { a: Box<Untagged>, b: bool },
    Other { a: Box<Untagged>, n: u8 },
}

#[boundary]
pub struct Tree<T> {
    v: T,
    #[field(default, max_length = 2)]
    c: Vec<Tree<T>>,
}

#[boundary(omit_none)]
#[rule(when = n == 3, requires(a))]
pub struct Sparse {
    a: Option<Code>,
    #[field(required)]
    b: Option<bool>,
    #[field(default = 3)]
    p: Option<Percent>,
    #[field(omit_default, default = 1, lenient)]
    n: u8,
    #[field(omit_default, default)]
    v: Vec<u8>,
    #[field(skip, default = 7)]
    z: u128,
}

#[closed_enum(rename_all = "lowercase")]
pub enum Shade {
    #[variant(alias = "c")]
    Red,
    #[variant(other)]
    Blue,
}

#[boundary]
pub struct Coded {
    #[field(with = Seconds)]
    a: Option<Duration>,
    #[field(with = Hex, max_length = 4)]
    b: Vec<u8>,
    #[field(default, max_length = 2, each(with = Millis))]
    v: Vec<Duration>,
    #[field(with = AsText)]
    p: Patch<String>,
    #[field(ge = -1, le = 100)]
    n: Option<i64>,
    e: Option<Shade>,
}

#[boundary(computed(x: usize = |all| all.rest.len()), removed(z = "use `a`"))]
pub struct Open {
    #[field(alias = "b")]
    a: bool,
    #[field(rest, keys(max_length = 1), each(le = 3))]
    rest: BTreeMap<String, u8>,
}

#[boundary(tag = "t", rename_all = "lowercase")]
pub enum Event {
    #[variant(default)]
    A { n: Option<Percent> },
    #[variant(alias = "red")]
    B { x: bool, n: Code },
    #[variant(other)]
    Unknown(Value),
}

#[boundary(tag = "e", content = "v")]
pub enum Numbered {
    #[variant(rename = 1)]
    One,
    #[variant(rename = 3)]
    Three(Code),
    #[variant(rename = 0, other)]
    Unknown,
}

#[boundary(tag = "f")]
pub enum Flagged {
    #[variant(rename = true)]
    Yes { p: u8 },
    #[variant(rename = false)]
    No,
}

#[boundary(rename_all = "lowercase")]
pub enum Named {
    A,
    #[variant(alias = "c")]
    B(u8),
    #[variant(other)]
    Unknown(Value),
}

#[boundary(rename_all = "lowercase")]
pub enum Name {
    A,
    #[variant(other)]
    Unknown(String),
}

#[boundary]
pub struct Envelope {
    #[field(alias = "b")]
    a: Option<Name>,
    #[field(flatten)]
    event: Event,
    #[field(flatten)]
    flagged: Option<Flagged>,
}

#[boundary]
pub struct Keyed {
    #[field(flatten)]
    external: Option<External>,
    #[field(flatten)]
    numbered: Numbered,
    #[field(rest)]
    rest: BTreeMap<String, bool>,
}

#[boundary(tag = "j", rename_all = "lowercase")]
pub enum Layered {
    A(Flagged),
    B(Open),
}

#[boundary(untagged)]
pub enum Either {
    A { a: Percent },
    Both { a: u8, b: Option<bool> },
    Tagged(Flagged),
}

#[boundary(unsealed, extra = "ignore")]
pub struct Beside {
    c: Option<Code>,
    #[field(flatten)]
    either: Option<Either>,
}

#[boundary(untagged, extra = "ignore")]
pub enum Forgiving {
    N { n: Percent },
    X { x: bool, v: Option<u8> },
}

#[boundary]
pub struct Strictly {
    #[field(flatten)]
    forgiving: Forgiving,
}

#[boundary(partial)]
#[rule(when = f, requires(c))]
pub struct Whole {
    #[field(min_length = 1, alias = "b")]
    a: String,
    #[field(default)]
    f: bool,
    c: Option<Code>,
    #[field(min_length = 1, each(le = 3))]
    m: BTreeMap<String, u8>,
    p: Option<Box<Whole>>,
    #[field(with = Seconds)]
    t: Option<Duration>,
}

/// Calls `$visit::<Type>($first, valid samples)` for each type.
macro_rules! for_each_type {
    ($visit:ident $(, $first:expr)?) => {
        $visit::<$crate::zoo::Scalars>($($first,)? &[
            r#"{"a":"a"}"#,
            r#"{"a":"ab","n":99,"x":2.5,"y":0.5,"p":3,"z":-1,"c":"a","e":3,"t":["a","aGk=","::1"]}"#,
        ]);
        $visit::<$crate::zoo::Containers>($($first,)? &[
            r#"{"a":["a","b1"],"b":[1,3],"m":{"a":1,"b":3},"v":[1,{"a":1},[]],"p":null}"#,
            r#"{"k":{"red":null,"blue":true},"l":{"1":[1,3]},"t":[true,false],"p":"red"}"#,
        ]);
        $visit::<$crate::zoo::Ruled>($($first,)? &[
            r#"{"a":"a","f":false}"#,
            r#"{"c":"blue","f":false,"v":[1],"n":3,"p":0,"m":{"a":1}}"#,
            r#"{"c":"blue","p":1,"j":" "}"#,
        ]);
        $visit::<$crate::zoo::Flattened>($($first,)? &[r#"{"a":null}"#, r#"{"a":"red","n":1,"f":true,"b":"a"}"#]);
        $visit::<Vec<$crate::zoo::External>>($($first,)? &[r#"["a",{"b":1}]"#, r#"[{"c":[true,"a"]},{"n":{"x":1}}]"#]);
        $visit::<$crate::zoo::Internal>($($first,)? &[r#"{"n":1,"t":"b"}"#, r#"{"t":"c","v":[{"t":"a"}]}"#]);
        $visit::<Vec<$crate::zoo::Adjacent>>($($first,)? &[r#"[{"t":"a"},{"v":null,"t":"b"}]"#, r#"[{"t":"c","v":{"n":1}}]"#]);
        $visit::<$crate::zoo::Untagged>($($first,)? &[r#"[1,"a",null,[[3]]]"#, r#"{"a":{"a":1,"b":true},"n":1}"#]);
        $visit::<$crate::zoo::Sparse>($($first,)? &[r#"{"b":null,"p":null}"#, r#"{"a":"a","b":true,"n":3,"v":[1]}"#]);
        $visit::<$crate::zoo::Coded>($($first,)? &[r#"{"b":"","e":"x"}"#, r#"{"a":1,"b":"b1","v":[1,3],"p":"a","n":-1,"e":"red"}"#]);
        $visit::<$crate::zoo::Open>($($first,)? &[r#"{"a":true}"#, r#"{"n":1,"a":false,"x":"a","v":3}"#]);
        $visit::<Vec<$crate::zoo::Event>>($($first,)? &[r#"[{"n":1},{"x":true,"n":"a","t":"b"}]"#, r#"[{"t":"c","v":[1]},{"n":0,"t":"1"}]"#]);
        $visit::<Vec<$crate::zoo::Numbered>>($($first,)? &[r#"[{"e":1},{"v":"a","e":3}]"#, r#"[{"e":99,"v":[]}]"#]);
        $visit::<Vec<$crate::zoo::Named>>($($first,)? &[r#"["a",{"b":1}]"#, r#"["red",{"x":[1]}]"#]);
        $visit::<$crate::zoo::Envelope>($($first,)? &[r#"{"a":"red","n":1}"#, r#"{"x":true,"f":true,"n":"a","p":1,"t":"b"}"#, r#"{"t":"c","a":"a","v":[],"f":false}"#]);
        $visit::<$crate::zoo::Keyed>($($first,)? &[r#"{"e":1,"a":null,"v":true}"#, r#"{"n":{"x":1},"v":"a","e":3}"#, r#"{"e":99,"f":true}"#]);
        $visit::<$crate::zoo::Layered>($($first,)? &[r#"{"p":1,"f":true,"j":"a"}"#, r#"{"j":"b","a":true,"n":1}"#]);
        $visit::<$crate::zoo::Beside>($($first,)? &[r#"{"a":1,"c":"a"}"#, r#"{"b":true,"a":3,"x":1}"#, r#"{"p":1,"f":true}"#]);
        $visit::<Vec<$crate::zoo::Strictly>>($($first,)? &[r#"[{"n":1}]"#, r#"[{"v":3,"x":true}]"#]);
        $visit::<$crate::zoo::WholePartial>($($first,)? &[r#"{"c":null,"m":{"a":null,"b":3}}"#, r#"{"a":"a","f":true,"p":{"p":null},"t":1}"#]);
        $visit::<$crate::zoo::Tree<$crate::zoo::Few>>($($first,)? &[r#"{"v":[1],"c":[{"v":[0,3],"c":[]}]}"#]);
    };
}
pub(crate) use for_each_type;

/// Checks the law on one value, and says whether the value is valid.
pub fn keeps_the_law<T: Boundary>(value: &Value, schema_accepts: impl Fn(&Value) -> bool) -> bool {
    let parsed = Parser::new()
        .mode(Mode::Exact)
        .json::<T>(&value.to_string());
    assert_eq!(
        parsed.is_ok(),
        schema_accepts(value),
        "{value} gave {parsed:?}"
    );
    assert_eq!(
        parsed,
        Parser::new().mode(Mode::Exact).value::<T>(value),
        "{value}"
    );
    let Ok(parsed) = parsed else {
        return false;
    };
    let written = parsed.to_json().unwrap();
    assert!(
        schema_accepts(&serde_json::from_str(&written).unwrap()),
        "{written}"
    );
    assert_eq!(T::from_json(&written).as_ref(), Ok(&parsed), "{written}");
    true
}
