//! The work that `diff` does on overlapping unions, counted in allocations and so not by its own
//! budget. It is a binary of its own because counting slows every allocation.

#![cfg(feature = "compat")]

use serde_json::{Value, json};
use typefence::compat::{self, Change};

/// Unions beside unions, whose arms overlap and lead back to each other.
fn tangle(tag: Value) -> Value {
    let optional = |to| json!({"anyOf": [{"$ref": to}, {"type": "null"}]});
    let variant = |properties: Value, key: &str, is_open: bool| {
        json!({
            "type": "object",
            "properties": properties,
            "required": [key],
            "additionalProperties": is_open,
        })
    };
    let inner = [
        variant(json!({"c": false}), "c", false),
        variant(
            json!({"b": {"pattern": "^a"}, "a": {"const": "abc"}}),
            "a",
            false,
        ),
        variant(json!({"b": {}, "a": tag}), "a", false),
    ];
    let loose = json!({"a": {"multipleOf": 1}, "b": optional("#"), "c": {}});
    json!({
        "oneOf": [
            variant(json!({"b": optional("#/$defs/d"), "a": {"const": ""}}), "a", true),
            variant(json!({"b": {}, "a": {"const": 1.5}}), "a", false),
            variant(json!({"b": {"type": ["string", "null"]}}), "b", false),
        ],
        "anyOf": [{"properties": loose}, {"maximum": 3}],
        "$defs": {"d": {"oneOf": [{"anyOf": inner}], "additionalProperties": {"$ref": "#"}}},
    })
}

/// A large rule at the end of very many paths.
fn funnel(tag: Value) -> Value {
    let values = Value::from_iter(0..5000);
    let mut schema = json!({"$ref": "#/$defs/0", "$defs": {}});
    for n in 0..30 {
        let next = json!({"$ref": format!("#/$defs/{}", n + 1)});
        schema["$defs"][n.to_string()] = json!({"allOf": [next, next]});
    }
    schema["$defs"]["30"] = json!({"allOf": [{"oneOf": [tag, {"enum": values}]}]});
    schema
}

#[test]
fn overlapping_unions_take_bounded_work_and_count_as_breaking() {
    for schema in [tangle, funnel] {
        let [old, new] =
            [json!({}), json!({"const": 1.5})].map(|tag| schema(tag).try_into().unwrap());
        let mut changes = Vec::new();
        let work = allocation_counter::measure(|| changes = compat::diff(&old, &new));
        assert!(work.count_total < 150_000, "{work:?}");
        assert!(changes.iter().any(Change::breaks_senders));
        assert!(changes.iter().any(Change::breaks_readers));
    }
}
