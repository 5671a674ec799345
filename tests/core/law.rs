//! In `Exact` mode, parser and schema give the same verdict, and what is written parses back.

use std::cell::Cell;
use std::mem::discriminant;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use typefence::Boundary;
use typefence::serde_json::{self, Value, json};

use crate::support::seeded;
use crate::zoo::{for_each_type, keeps_the_law};

const KEYS: &[&str] = &[
    "a", "b", "c", "e", "f", "j", "m", "n", "p", "t", "v", "x", "z", "red", "1", "01", "ab",
];

fn any_json() -> impl Strategy<Value = Value> {
    let scalars = json!([
        null, true, false, 0, 1, 3, -1, -2, 99, 100, 101, 256, 1.0, 3.0, 0.5, 2.5, 2.6, -0.0, 1e40,
        "", " ", "a", "b", "c", "A", " a", "b1", "abc", "💩💩", "red", "blue", "1", "aGk=", "aGl=",
        "\u{2003}",
    ]);
    select(scalars.as_array().unwrap().clone()).prop_recursive(2, 8, 3, |inner| {
        let entries = prop::collection::vec((select(KEYS), inner.clone()), 0..3);
        prop_oneof![
            prop::collection::vec(inner, 0..4).prop_map(Value::from),
            entries.prop_map(Value::from_iter),
        ]
    })
}

fn pointers(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..)
            .map(|index: usize| index.to_string())
            .zip(items)
            .collect(),
        Value::Object(entries) => entries
            .iter()
            .map(|(key, value)| (key.clone(), value))
            .collect(),
        _ => Vec::new(),
    };
    let inner = children
        .iter()
        .flat_map(|(step, child)| pointers(child, &format!("{at}/{step}")));
    inner.chain([at.to_owned()]).collect()
}

/// Replaces, adds to or takes from one place in the value.
fn mutate(value: &mut Value, (place, kind, key, offers): (Index, u8, &str, Vec<Value>)) {
    let new = offers[0].clone();
    let pointer = place.get(&pointers(value, "")).clone();
    match (value.pointer_mut(&pointer).unwrap(), kind) {
        (Value::Object(entries), 0 | 1) => drop(entries.insert(key.into(), new)),
        (Value::Object(entries), 2) => {
            let gone = entries
                .keys()
                .nth(place.index(entries.len().max(1)))
                .cloned();
            entries.retain(|key, _| Some(key) != gone.as_ref());
        }
        (Value::Array(items), 0) => items.push(new),
        (Value::Array(items), 1) => items.extend(items.first().cloned()),
        (Value::Array(items), 2) => drop(items.pop()),
        (other, 3) => *other = new,
        // A value of the same JSON type gets past the type check, to the constraints.
        (other, _) => {
            let is_alike = |offer: &Value| discriminant(offer) == discriminant(other);
            *other = offers.into_iter().find(is_alike).unwrap_or(Value::Null);
        }
    }
}

fn check<T: Boundary + schemars::JsonSchema>(samples: &[&str]) {
    let schema = T::schema().to_value();
    jsonschema::meta::validate(&schema).unwrap();
    let oracle = jsonschema::options()
        .should_validate_formats(true)
        .build(&schema)
        .unwrap();
    // What frameworks forward must say the same, and what is written must fit its own schema.
    let build = |schema: Value| {
        jsonschema::options()
            .should_validate_formats(true)
            .build(&schema)
            .unwrap()
    };
    let portable = build(schemars::schema_for!(T).to_value());
    let output = build(typefence::output_schema::<T>().to_value());
    let agrees = |value: &Value| {
        let is_valid = keeps_the_law::<T>(value, |value| oracle.is_valid(value));
        if is_valid {
            let written = T::from_value(value).unwrap().to_json().unwrap();
            assert!(output.is_valid(&written.parse().unwrap()), "{written}");
        }
        // Only there does no keyword bound an integer of 64 bits.
        let is_huge = value.to_string().contains("e+40");
        assert!(portable.is_valid(value) == is_valid || is_huge, "{value}");
        is_valid
    };
    let samples: Vec<Value> = samples
        .iter()
        .map(|json| serde_json::from_str(json).unwrap())
        .collect();
    for sample in &samples {
        assert!(agrees(sample), "{sample}");
    }
    let changes = prop::collection::vec(
        (
            any::<Index>(),
            0..4_u8,
            select(KEYS),
            prop::collection::vec(any_json(), 6),
        ),
        1..3,
    );
    let (valid, cases) = (Cell::new(0), 1500);
    let verdict =
        TestRunner::new(seeded(cases)).run(&(select(samples), changes), |(mut value, changes)| {
            changes
                .into_iter()
                .for_each(|change| mutate(&mut value, change));
            let is_valid = agrees(&value);
            valid.set(valid.get() + u32::from(is_valid));
            Ok(())
        });
    verdict.unwrap();
    assert!(
        (40..cases - 40).contains(&valid.get()),
        "both verdicts must be common: {valid:?}"
    );
}

#[test]
fn parser_and_schema_agree() {
    #[typefence::boundary]
    struct Wide {
        #[field(ge = -1, le = 100)]
        n: i128,
        #[field(default, unique, each(le = 100))]
        v: Vec<u128>,
    }
    for_each_type!(check);
    check::<Wide>(&[r#"{"n":-1}"#, r#"{"n":3,"v":[1,99]}"#]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn floats_parse_back_equal(double in any::<f64>(), single in any::<f32>()) {
        let pair = (double, single);
        prop_assert_eq!(<(f64, f32)>::from_json(&pair.to_json().unwrap()), Ok(pair));
    }
}
