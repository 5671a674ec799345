//! A side that two contracts call safe is safe: the types' own parsers find no value against it.
//!
//! The types of a family share their keys and values, and each is held against every other.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use typefence::compat::{self, contract};
use typefence::schemars::Schema;
use typefence::types::Patch;
use typefence::{Boundary, boundary, closed_enum, pattern};

use crate::{lines, verdict};

struct Member {
    source: &'static str,
    contract: Schema,
    /// What the type writes for a text that it parses.
    rewrite: fn(&str) -> Option<String>,
}

fn member<T: Boundary>(source: &'static str) -> Member {
    Member {
        source,
        contract: contract::<T>(),
        rewrite: |text| Some(T::from_json(text).ok()?.to_json().unwrap()),
    }
}

/// Each block declares a `T`. The first family has them as they are, and the second in unique lists.
macro_rules! families {
    ($({$($item:item)*})*) => {{
        let pairs = [$({
            $($item)*
            #[boundary(unique)]
            struct Unique(Vec<T>);
            let source = stringify!($($item)*);
            (member::<T>(source), member::<Unique>(source))
        }),*];
        pairs.into_iter().unzip()
    }};
}

fn scalars(all: Value) -> BoxedStrategy<Value> {
    select(all.as_array().unwrap().clone()).boxed()
}

fn objects(keys: &'static [&str], values: BoxedStrategy<Value>) -> BoxedStrategy<Value> {
    (btree_map(select(keys), values, 0..=2).prop_map(|entries| json!(entries))).boxed()
}

fn assert_sound((plain, unique): (Vec<Member>, Vec<Member>), values: BoxedStrategy<Value>) {
    let mut runner = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(11),
        ..Config::default()
    });
    let values = vec(values, 400).new_tree(&mut runner).unwrap().current();
    let texts: BTreeSet<_> = values.iter().map(Value::to_string).collect();
    // Lists are made of what the old type takes, or few would be valid.
    let lists = |old: &Member| {
        let taken = texts.iter().filter(|text| (old.rewrite)(text).is_some());
        let taken: Vec<_> = taken.take(24).collect();
        let pairs = (0..taken.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let pairs = pairs.map(|(a, b)| format!("[{},{}]", taken[a], taken[b]));
        BTreeSet::from_iter(pairs.chain(taken.iter().map(|one| format!("[{one}]"))))
    };
    let mut safe = 0;
    for (index, item) in plain.iter().enumerate() {
        safe += safe_changes(item, &plain, &texts);
        safe += safe_changes(&unique[index], &unique, &lists(item));
    }
    // Calling everything breaking would be sound too. Each type is safe against itself.
    assert!(safe > 3 * plain.len(), "only {safe}");
}

/// Holds each verdict on `one` to the parsers, and counts the changes that are safe for senders.
fn safe_changes(one: &Member, family: &[Member], texts: &BTreeSet<String>) -> usize {
    let taken = |text| Some((text, (one.rewrite)(text)?));
    let taken: Vec<_> = texts.iter().map(String::as_str).filter_map(taken).collect();
    assert!(!taken.is_empty(), "no value for {}", one.source);
    let mut safe = 0;
    for other in family {
        let forth = compat::diff(&one.contract, &other.contract);
        let back = compat::diff(&other.contract, &one.contract);
        safe += usize::from(!verdict(&forth).0);
        for (sent, written) in &taken {
            for (breaks, text, changes) in [
                (verdict(&forth).0, *sent, &forth),
                (verdict(&back).1, written, &back),
            ] {
                assert!(
                    breaks || (other.rewrite)(text).is_some(),
                    "{text}\nof: {}\nrefused by: {}\n{:#?}",
                    one.source,
                    other.source,
                    lines(changes),
                );
            }
        }
    }
    safe
}

#[test]
fn text_and_enums() {
    let families = families! {
        { type T = String; }
        { #[boundary(trim)] struct T(String); }
        { #[boundary(max_length = 1)] struct T(String); }
        { #[boundary(trim, max_length = 1)] struct T(String); }
        { #[pattern("[ab]")] struct T(String); }
        { #[pattern("[ab]", trim)] struct T(String); }
        { #[pattern("[ab]", trim, lowercase)] struct T(String); }
        { #[closed_enum(rename_all = "lowercase")] enum T { A, B } }
        { #[closed_enum(rename_all = "lowercase", ignore_case)] enum T { B, A } }
        { #[closed_enum(rename_all = "lowercase")] enum T { #[variant(alias = "cc")] A, B } }
        { #[closed_enum(rename_all = "lowercase")] enum T { #[variant(alias = "b")] A, Cc } }
        { #[closed_enum(rename_all = "lowercase")] enum T { A, B, Cc } }
    };
    assert_sound(
        families,
        scalars(json!([
            "a", "b", "A", "B", " a", "b ", " A", "cc", "CC", ""
        ])),
    );
}

#[test]
fn numbers() {
    let families = families! {
        { type T = u8; }
        { type T = u32; }
        { type T = u64; }
        { type T = f32; }
        { type T = f64; }
        { #[boundary(gt = 0.0, le = 1.0)] struct T(f64); }
        { #[boundary(gt = 0.0, le = 1.0)] struct T(f32); }
        { #[boundary(ge = 0.0, le = 1.0)] struct T(f32); }
    };
    let large = [1 << 24, (1 << 24) + 1, u64::MAX - 1, u64::MAX];
    let values = json!([
        0,
        1,
        0.5,
        0.500_000_000_1,
        1e-60,
        large[0],
        large[1],
        large[2],
        large[3]
    ]);
    assert_sound(families, scalars(values));
}

#[test]
fn fields() {
    let families = families! {
        { #[boundary] struct T { a: Option<u8> } }
        { #[boundary] struct T { a: Patch<u8> } }
        { #[boundary] struct T { #[field(default = 1)] a: u8 } }
        { #[boundary] struct T { #[field(alias = "b")] a: Option<u8> } }
        { #[boundary] struct T { #[field(alias = "a")] b: Option<u8> } }
        { #[boundary] struct T { a: Option<u8>, b: Option<u8> } }
        { #[boundary] struct T { #[field(alias = "c")] a: Option<u8>, b: Option<u8> } }
        { #[boundary] struct T { #[field(alias = "a", alias = "b")] c: Option<u8> } }
        { #[boundary(extra = "ignore")] struct T { a: Option<u8> } }
        { #[boundary(extra = "ignore")] struct T { a: Option<u8>, b: Option<u8> } }
        { #[boundary(extra = "ignore")] struct T { #[field(alias = "a")] b: Option<u8> } }
        { #[boundary(extra = "ignore")] struct T { #[field(alias = "b")] a: Option<u8> } }
        { type T = BTreeMap<String, Option<u8>>; }
    };
    assert_sound(
        families,
        objects(&["a", "b", "c"], scalars(json!([null, 1, 2, "x"]))),
    );
}

#[test]
fn rules() {
    let families = families! {
        { #[closed_enum] enum E { X, Y, Z } #[boundary] struct T { a: E, #[field(default = "Y")] b: E } }
        { #[closed_enum] enum E { X, Y } #[boundary] #[rule(holds = a <= b, message = "m")] struct T { a: E, b: E } }
        { #[closed_enum] enum E { X, Y } #[boundary] #[rule(holds = a < b, message = "m")] struct T { a: E, b: E } }
        { #[closed_enum] enum E { Y, X } #[boundary] #[rule(holds = a <= b)] struct T { a: E, b: E } }
        { #[closed_enum] enum E { X, Z, Y } #[boundary] #[rule(holds = a <= b)] struct T { a: E, b: E } }
        { #[boundary] #[rule(holds = a <= b)] struct T { a: String, b: String } }
        { #[closed_enum] enum E { X, Y, Z } #[boundary] #[rule(holds = a != b)] struct T { a: E, b: E } }
        { #[closed_enum] enum E { X, #[variant(alias = "Z")] Y } #[boundary] #[rule(holds = a != b)] struct T { a: E, b: E } }
        { #[closed_enum] enum E { X, Y } #[boundary] #[rule(holds = a as u8 + b as u8 <= 1)] struct T { a: E, b: E } }
        { #[closed_enum] enum E { X, Z, Y } #[boundary] #[rule(holds = a as u8 + b as u8 <= 1)] struct T { a: E, b: E } }
        { #[closed_enum] enum E { X, Y } #[boundary] #[rule(holds = a <= b)] struct T { a: E, #[field(default = "Y")] b: E } }
        { #[closed_enum] enum E { X, Y } #[boundary] #[rule(holds = a <= b)] struct T { a: E, #[field(default = "X")] b: E } }
    };
    assert_sound(
        families,
        objects(&["a", "b"], scalars(json!(["X", "Y", "Z"]))),
    );
}

#[test]
fn variants() {
    let families = families! {
        { #[boundary(tag = "t")] enum T { X { a: Option<u8> }, Y } }
        { #[boundary(tag = "t")] enum T { #[variant(alias = "Z")] X { a: Option<u8> }, Y } }
        { #[boundary(tag = "t")] enum T { #[variant(alias = "X")] Z { a: Option<u8> }, Y } }
        { #[boundary(tag = "t")] enum T { X { a: Option<u8> }, #[variant(alias = "Z")] Y } }
        { #[boundary(tag = "t")] enum T { #[variant(alias = "Y")] X { a: Option<u8> }, Z } }
        { #[boundary(tag = "t", extra = "ignore")] enum T { X, Y } }
        { #[boundary(tag = "t", content = "a")] enum T { #[variant(alias = "Z")] X(u8), Y } }
        { #[boundary] enum T { X(u8), Y(u8) } }
        { #[boundary] enum T { #[variant(alias = "Y")] X(u8), Z(u8) } }
        { #[boundary] enum T { #[variant(alias = "X", alias = "Y")] Z(u8) } }
    };
    let tagged = (
        scalars(json!(["X", "Y", "Z"])),
        objects(&["a"], scalars(json!([1, 2]))),
    );
    let tagged = tagged.prop_map(|(tag, mut object)| {
        object["t"] = tag;
        object
    });
    let external = objects(&["X", "Y", "Z"], scalars(json!([1, 2])));
    assert_sound(families, prop_oneof![tagged, external].boxed());
}
