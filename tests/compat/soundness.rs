//! A side that `diff` calls safe is safe: the `jsonschema` crate finds no value against it.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Map, Value, json};

use crate::{diff, lines, verdict};

// Schemas and values draw on the same few keys and scalars, so that they often meet.
const KEYS: &[&str] = &["a", "b", "c"];
const TYPES: &[&str] = &[
    "object", "array", "string", "number", "integer", "boolean", "null",
];

fn scalar() -> impl Strategy<Value = Value> + Clone {
    let scalars = json!([
        null, true, false, -1, 0, 1, 1.0, 1.5, 2, 3, 4, "", "a", "b", "ab", "abc"
    ]);
    select(scalars.as_array().unwrap().clone())
}

fn object(values: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    btree_map(select(KEYS), values, 0..=3).prop_map(|entries| json!(entries))
}

fn value() -> impl Strategy<Value = Value> {
    scalar().prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..=3).prop_map(Value::from),
            object(inner)
        ]
    })
}

fn keyword(
    names: &'static [&'static str],
    values: impl Strategy<Value: Into<Value>> + 'static,
) -> BoxedStrategy<Value> {
    let entry = |(name, value): (&str, _)| json!({ name: Into::<Value>::into(value) });
    (select(names), values).prop_map(entry).boxed()
}

fn plain_keyword() -> BoxedStrategy<Value> {
    let bounds = &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
    let sizes = &[
        "minLength",
        "maxLength",
        "minItems",
        "maxItems",
        "minProperties",
        "maxProperties",
    ];
    prop_oneof![
        3 => keyword(&["type"], subsequence(TYPES, 1..=2)),
        2 => keyword(bounds, select(&[0.0, 1.0, 1.5, 2.0, 3.0][..])),
        2 => keyword(sizes, 0..3),
        1 => keyword(&["multipleOf"], select(&[0.5, 1.0, 2.0, 4.0][..])),
        1 => keyword(&["pattern"], select(&["^a", "b$"][..])),
        1 => keyword(&["uniqueItems"], any::<bool>()),
        1 => keyword(&["const", "default"], value()),
        1 => keyword(&["enum"], vec(scalar(), 1..4)),
        1 => keyword(&["required"], subsequence(KEYS, 1..=2)),
    ]
    .boxed()
}

fn merge(objects: Vec<Value>) -> Value {
    let entries = objects.iter().filter_map(Value::as_object).flatten();
    Map::from_iter(entries.map(|(key, value)| (key.clone(), value.clone()))).into()
}

/// References stand only inside a container, since a schema that is its own arm has no meaning.
fn schema() -> BoxedStrategy<Value> {
    let leaf = prop_oneof![
        1 => any::<bool>().prop_map(Value::from),
        6 => vec(plain_keyword(), 0..3).prop_map(merge),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        let reference = || keyword(&["$ref"], select(&["#", "#/$defs/d"][..]));
        let member = prop_oneof![
            6 => inner.clone(),
            1 => reference(),
            1 => reference().prop_map(|to| json!({"anyOf": [to, {"type": "null"}]})),
            1 => (reference(), plain_keyword()).prop_map(|(to, more)| merge(vec![to, more])),
        ]
        .boxed();
        let variant = (select(KEYS), scalar(), member.clone(), any::<[bool; 3]>()).prop_map(
            |(key, tag, content, [is_tagged, is_open, is_typed])| {
                let properties = if is_tagged {
                    json!({"b": content, "a": {"const": tag}})
                } else {
                    json!({ key: content })
                };
                json!({
                    "type": if is_typed { json!("object") } else { json!(["object", "null"]) },
                    "properties": properties,
                    "required": [if is_tagged { "a" } else { key }],
                    "additionalProperties": is_open,
                })
            },
        );
        let for_members = &["items", "additionalProperties", "propertyNames", "contains"];
        let rare = &["not", "if", "then", "else", "unevaluatedProperties"];
        let any_keyword = prop_oneof![
            4 => plain_keyword(),
            3 => keyword(&["properties"], object(member.clone())),
            3 => keyword(for_members, member.clone()),
            1 => keyword(&["prefixItems"], vec(member, 1..3)),
            3 => keyword(&["anyOf", "oneOf", "allOf"], vec(inner.clone(), 1..4)),
            2 => keyword(&["anyOf", "oneOf"], vec(variant, 1..4)),
            1 => keyword(rare, inner.clone()),
            1 => (inner.clone(), inner).prop_map(|(a, b)| json!({"if": a, "then": b})),
        ];
        vec(any_keyword, 1..4).prop_map(merge)
    })
    .boxed()
}

/// The pointers of the schema objects in a schema.
fn places(schema: &Value, at: String, found: &mut Vec<String>) {
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        match (keyword.as_str(), value) {
            ("const" | "default" | "enum", _) => {}
            ("properties" | "$defs", Value::Object(all)) => {
                for (key, inner) in all {
                    places(inner, format!("{at}/{keyword}/{key}"), found);
                }
            }
            (_, Value::Array(all)) => {
                for (index, inner) in all.iter().enumerate() {
                    places(inner, format!("{at}/{keyword}/{index}"), found);
                }
            }
            _ => places(value, format!("{at}/{keyword}"), found),
        }
    }
    found.extend(schema.is_object().then_some(at));
}

/// One edit: a keyword is set, or is dropped, or loses a member.
fn edited(old: &Value, [place, key]: [Index; 2], addition: Option<Value>) -> Value {
    let mut new = old.clone();
    let mut found = Vec::new();
    places(old, String::new(), &mut found);
    let target = new.pointer_mut(place.get::<String>(&found)).unwrap();
    let keys = target.as_object().unwrap().keys();
    let keys: Vec<_> = keys.filter(|key| *key != "$defs").cloned().collect();
    match addition {
        Some(addition) => *target = merge(vec![target.take(), addition]),
        None if keys.is_empty() => {}
        None => match &mut target[key.get(&keys)] {
            Value::Array(all) if all.len() > 1 => drop(all.remove(place.index(all.len()))),
            Value::Object(all) if all.contains_key("b") => drop(all.remove("b")),
            _ => drop(target.as_object_mut().unwrap().remove(key.get(&keys))),
        },
    }
    new
}

fn pair() -> impl Strategy<Value = (Value, Value)> {
    let document = (schema(), schema())
        .prop_map(|(root, d)| merge(vec![root, json!({"$defs": {"d": d}})]))
        .boxed();
    let addition = proptest::option::of(prop_oneof![2 => plain_keyword(), 1 => schema()]);
    let edit = (document.clone(), any::<[Index; 2]>(), addition);
    prop_oneof![
        6 => edit.prop_map(|(old, at, addition)| (edited(&old, at, addition), old)),
        1 => (document.clone(), document),
    ]
}

#[test]
fn no_value_breaks_a_side_that_is_called_safe() {
    let mut runner = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(5),
        ..Config::default()
    });
    let values = vec(value(), 600).new_tree(&mut runner).unwrap().current();
    // `PROPTEST_CASES` lengthens the run.
    let pairs = pair();
    let cases = runner.config().cases * 8;
    let mut one_sided = 0;
    for _ in 0..cases {
        let (a, b) = pairs.new_tree(&mut runner).unwrap().current();
        let accepted = |schema| {
            let validator = jsonschema::validator_for(schema).unwrap();
            Vec::from_iter(values.iter().map(|value| validator.is_valid(value)))
        };
        let by_a = accepted(&a);
        let by_b = accepted(&b);
        for (old, new, by_old, by_new) in [(&a, &b, &by_a, &by_b), (&b, &a, &by_b, &by_a)] {
            let changes = diff(old, new);
            let (senders, readers) = verdict(&changes);
            one_sided += u32::from(by_old != by_new && senders != readers);
            for ((value, &was), &is) in values.iter().zip(by_old).zip(by_new) {
                assert!(
                    was == is || if was { senders } else { readers },
                    "old: {old}\nnew: {new}\nvalue: {value}\n{:#?}",
                    lines(&changes),
                );
            }
        }
    }
    // Calling everything breaking would be sound too.
    assert!(one_sided > cases / 5, "only {one_sided} of {cases}");
}
