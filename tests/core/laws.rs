//! The four laws: what is stored comes back, a patch is RFC 7396, forgiving modes only add, and a
//! schema depends on its declaration alone.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use typefence::codec::{AsText, Seconds};
use typefence::prelude::*;
use typefence::serde_json::{self, Value, json};
use typefence::tree::Tree;
use typefence::types::Patch;
use typefence::{Errors, Exposed, Mode};

use crate::mutation::mutated;
use crate::support::{in_mode, seeded};
use crate::zoo::{self, for_each_type};

#[boundary(untagged, extra = "ignore")]
enum Overlapping {
    Nothing,
    Number(u8),
    Flag(bool),
    Text(String),
    List(Vec<Overlapping>),
    A { a: Option<u8> },
    Both { a: Option<u8>, b: Option<String> },
}

/// The shapes in which more than one reading is possible, and the fields that output hides.
#[boundary(extra = "ignore")]
struct Ambiguous {
    #[field(default = 1)]
    a: Overlapping,
    b: Option<zoo::Shade>,
    c: Option<zoo::Name>,
    #[field(serde)]
    e: Option<String>,
    #[field(serde, default = json!(1))]
    f: Value,
    j: Option<Value>,
    #[field(write_only(stored), default = 3)]
    m: u8,
    #[field(write_only)]
    n: Option<Secret>,
    #[field(omit_default, default = 3)]
    p: Option<u8>,
    #[field(omit_none)]
    v: Option<Vec<Overlapping>>,
    x: Patch<Secret>,
}

const AMBIGUOUS: &[&str] = &[
    r#"{"a":"007","b":"RED","c":"{}","e":"","f":null,"j":[1],"m":1,"p":null,"x":"a"}"#,
    r#"{"a":null,"b":"","c":"A","n":"a","v":[{"b":"a"},{"a":1},"true",["1"]]}"#,
    r#"{"a":{"a":1,"b":null},"v":[{"a":null,"b":"1"}],"x":null}"#,
];

/// Checks a law on inputs near the samples. It says whether it applied, as it must to many.
fn holds(samples: &[&str], law: impl Fn(&str) -> bool) {
    let applied = Cell::new(samples.iter().filter(|sample| law(sample)).count());
    let verdict = TestRunner::new(seeded(900)).run(&mutated(samples), |value| {
        applied.set(applied.get() + usize::from(law(&value.to_string())));
        Ok(())
    });
    verdict.unwrap();
    assert!(applied.get() >= 20, "{applied:?} near {samples:?}");
}

#[test]
fn what_is_stored_comes_back() {
    fn check<T: Boundary>(samples: &[&str]) {
        holds(samples, |json| {
            let Ok(value) = T::from_json(json) else {
                return false;
            };
            let stored = serde_json::to_string(&Exposed(&value));
            stored.is_ok_and(|stored| {
                assert_eq!(T::from_json(&stored), Ok(value), "{json} as {stored}");
                true
            })
        });
    }
    for_each_type!(check);
    check::<Ambiguous>(AMBIGUOUS);
}

#[test]
fn forgiving_modes_only_add() {
    fn check<T: Boundary>(samples: &[&str]) {
        holds(samples, |json| {
            T::from_json(json).is_ok_and(|strict| {
                assert_eq!(in_mode(Mode::Lenient, json), Ok(strict), "{json}");
                true
            })
        });
    }
    for_each_type!(check);
    check::<Ambiguous>(AMBIGUOUS);
}

#[boundary]
#[derive(Default)]
struct Plain {
    #[field(default = 1, omit_default)]
    a: u8,
    #[field(omit_none)]
    b: Option<String>,
    #[field(default)]
    m: BTreeMap<String, u8>,
}

#[boundary]
struct Counts(BTreeMap<String, Plain>);

#[boundary(tag = "t", content = "v", rename_all = "lowercase")]
enum Wrapped {
    A(Plain),
    B(BTreeMap<String, u8>),
}

#[derive(
    Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(default)]
struct Foreign {
    a: u8,
    b: Option<bool>,
}

/// Every way for a field to hold an object.
#[boundary(partial)]
struct Nested {
    #[field(default)]
    a: Plain,
    b: Option<Box<Plain>>,
    c: Option<Counts>,
    #[field(default, each(with = Seconds))]
    e: BTreeMap<String, Duration>,
    #[field(default, keys(with = AsText))]
    f: BTreeMap<u8, Plain>,
    #[field(default)]
    j: Value,
    #[field(default)]
    m: BTreeMap<String, Plain>,
    #[field(default = 3, write_only)]
    n: u8,
    p: Patch<BTreeMap<String, u8>>,
    #[field(serde, default)]
    t: Foreign,
    #[field(default)]
    v: Vec<Plain>,
    x: Option<Box<Nested>>,
}

#[boundary(untagged, extra = "ignore")]
enum Growing {
    Number(u8),
    A {
        #[field(default)]
        a: u8,
    },
    Both {
        #[field(default)]
        a: u8,
        b: String,
    },
}

#[boundary(partial)]
struct Variants {
    a: Option<Wrapped>,
    b: Option<zoo::Event>,
    c: Option<zoo::External>,
    e: Option<Growing>,
}

#[boundary(partial)]
struct Shared {
    #[field(flatten)]
    plain: Plain,
    #[field(flatten)]
    event: zoo::Flagged,
    #[field(rest)]
    rest: BTreeMap<String, Plain>,
}

/// Every field in clear. A `Patch` tells a null from no key, which the RFC cannot.
fn in_clear<T: Boundary>(value: &T) -> Value {
    fn drop_null_patches(json: &mut Value) {
        if let Value::Object(entries) = json {
            entries.retain(|key, value| key != "p" || !value.is_null());
            entries.values_mut().for_each(drop_null_patches);
        }
    }
    let mut json = Tree::whole(value).unwrap().into_json();
    drop_null_patches(&mut json);
    json
}

/// The names of the variants in a value.
fn variants(value: &impl std::fmt::Debug) -> Vec<String> {
    let text = format!("{value:?}");
    let words = text.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| word.starts_with(char::is_uppercase))
        .map(str::to_owned)
        .collect()
}

fn patches_as_the_rfc_does<T: Boundary, P: Boundary>(
    apply: fn(&mut T, P) -> Result<(), Errors>,
    old: &str,
    patches: &[&str],
) {
    let old = T::from_json(old).unwrap();
    let applied = |patch: &str| {
        let mut value = old.clone();
        apply(&mut value, P::from_json(patch).ok()?)
            .ok()
            .map(|()| value)
    };
    assert!(patches.iter().all(|patch| applied(patch).is_some()));
    holds(patches, |patch| {
        let Some(ours) = applied(patch) else {
            return false;
        };
        let mut merged = in_clear(&old);
        json_patch::merge(&mut merged, &patch.parse().unwrap());
        match T::from_value(&merged) {
            Ok(theirs) => assert_eq!(in_clear(&ours), in_clear(&theirs), "{patch}"),
            // The RFC would leave the keys of a former variant behind, and so can only fail.
            Err(errors) => assert_ne!(variants(&ours), variants(&old), "{patch}: {errors}"),
        }
        // A change that is passed on says the same.
        if let Ok(again) = serde_json::to_string(&Exposed(&P::from_json(patch).unwrap())) {
            assert_eq!(applied(&again), Some(ours), "{patch} as {again}");
        }
        true
    });
}

#[test]
fn a_patch_is_rfc_7396() {
    let plain = r#"{"a":3,"b":"b","m":{"a":1,"b":3}}"#;
    let nested = format!(
        r#"{{"a":{plain},"b":{plain},"c":{{"a":{plain}}},"e":{{"a":1}},"f":{{"1":{plain}}},"j":{{"a":{{"b":1}}}},
        "m":{{"a":{plain}}},"n":1,"p":{{"a":1}},"t":{{"a":1,"b":true}},"v":[{plain}],"x":{{"a":{plain}}}}}"#
    );
    let patches = [
        r#"{"a":{"a":1,"m":{"a":null}},"b":{"b":null},"c":{"a":{"a":null},"b":{}}}"#,
        r#"{"e":{"b":3},"f":{"1":{"b":"a"}},"p":{"b":1},"t":{"a":3}}"#,
        r#"{"j":{"a":{"c":1}},"m":{"a":{"m":null}},"v":[{}],"x":{"a":{"a":0}}}"#,
        r#"{"a":null,"e":null,"m":null,"n":null,"v":null}"#,
    ];
    patches_as_the_rfc_does(Nested::apply, &nested, &patches);

    let old = format!(
        r#"{{"a":{{"t":"a","v":{plain}}},"b":{{"t":"a","n":1}},"c":{{"n":{{"x":1}}}},"e":{{"a":1,"b":"b"}}}}"#
    );
    let patches = [
        r#"{"a":{"t":"a","v":{"a":1}},"b":{"t":"a"},"c":{"n":{"x":3}},"e":{"a":3}}"#,
        r#"{"b":{"t":"b","x":true,"n":"a"},"c":{"b":1},"e":1}"#,
        r#"{"b":{"n":null},"c":{"n":null,"b":3},"e":{"a":null}}"#,
    ];
    patches_as_the_rfc_does(Variants::apply, &old, &patches);

    let old = format!(r#"{{"a":3,"b":"b","m":{{"a":1}},"f":true,"p":1,"x":{plain}}}"#);
    let patches = [
        r#"{"a":0,"x":{"b":"a"}}"#,
        r#"{"m":{"b":1},"f":true,"p":3,"x":null}"#,
        r#"{"a":null,"b":null,"z":{}}"#,
    ];
    patches_as_the_rfc_does(Shared::apply, &old, &patches);
}

thread_local!(static CLOCK: Cell<u32> = const { Cell::new(0) });

fn now() -> u32 {
    CLOCK.get()
}

/// The schemas of a type that has this secret, and reads the clock, wherever a declaration can.
macro_rules! schemas_with {
    ($text:literal, $number:literal) => {{
        #[boundary(default = now())]
        struct Stamp(u32);
        #[boundary(partial)]
        #[rule(when = a == $text && b != $number, requires(e))]
        #[rule(when = b > $number, holds = c.expose() != $text)]
        #[rule(when = f == 0 || j, forbids(e))]
        #[rule(with = |all| if all.b == $number { Err("no") } else { Ok(()) })]
        struct Everything {
            #[field(sensitive, default = $text, example = $text)]
            a: String,
            #[field(write_only, default = $number)]
            b: u32,
            #[field(default = $text)]
            c: Secret,
            #[field(default = Some(now()), example = Some(now() + 1))]
            e: Option<u32>,
            #[field(default = now() / 86_400, omit_default)]
            f: u32,
            #[field(sensitive, default = $number > 5000)]
            j: bool,
            #[field(default)]
            m: (Stamp, u8),
            #[field(with = Seconds, le = Duration::from_secs(now().into()))]
            t: Option<Duration>,
        }
        [
            Everything::schema(),
            EverythingPartial::schema(),
            typefence::output_schema::<Everything>(),
        ]
    }};
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_schema_depends_on_the_declaration_alone(time in any::<u32>()) {
        CLOCK.set(0);
        let before = schemas_with!("hunter2", 4821);
        CLOCK.set(time);
        prop_assert_eq!(schemas_with!("", 9999), before);
    }
}
