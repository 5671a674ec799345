//! Inputs that are near to valid ones, for the tests of the laws.

use std::mem::discriminant;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use typefence::serde_json::{self, Value, json};

const KEYS: &[&str] = &[
    "a", "b", "c", "e", "f", "j", "m", "n", "p", "t", "v", "x", "z", "red", "1", "01", "ab",
];

fn any_json() -> impl Strategy<Value = Value> {
    let scalars = json!([
        null, true, false, 0, 1, 3, -1, -2, 99, 100, 101, 256, 1.0, 3.0, 0.5, 2.5, 2.6, -0.0, 1e40,
        "", " ", "a", "b", "c", "A", " a", "b1", "abc", "💩💩", "red", "blue", "1", "aGk=", "aGl=",
        "\u{2003}", "RED", "007", "{}",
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

/// One of the samples, with one or two changes.
pub fn mutated(samples: &[&str]) -> impl Strategy<Value = Value> + use<> {
    let samples = samples
        .iter()
        .map(|json| serde_json::from_str(json).unwrap());
    let offers = prop::collection::vec(any_json(), 6);
    let changes = prop::collection::vec((any::<Index>(), 0..4_u8, select(KEYS), offers), 1..3);
    (select(Vec::from_iter(samples)), changes).prop_map(|(mut value, changes)| {
        for change in changes {
            mutate(&mut value, change);
        }
        value
    })
}
