//! Schemas on which a naive comparison would not end.

use serde_json::{Map, Value, json};

use crate::{diff, lines, verdict};

const GAVE_UP: &str =
    "the schemas cannot be compared: they have too many combinations (breaks senders and readers)";

/// Definitions that each use the next, down to a number of at most `max`.
fn chain(length: usize, max: u8, link: fn(Value) -> Value) -> Value {
    let definition = |n: usize| link(json!({"$ref": format!("#/$defs/{}", n + 1)}));
    let mut all: Map<_, _> = (0..length)
        .map(|n| (n.to_string(), definition(n)))
        .collect();
    all.insert(
        length.to_string(),
        json!({"type": "number", "maximum": max}),
    );
    json!({"$ref": "#/$defs/0", "$defs": all})
}

#[test]
fn a_definition_on_many_paths_is_visited_once() {
    let link = |next| json!({"type": "object", "properties": {"a": next, "b": next}});
    let changes = diff(&chain(500, 2, link), &chain(500, 1, link));
    let path = ["a"; 500].join(".");
    assert_eq!(
        lines(&changes),
        [format!(
            "{path}: maximum changed from 2 to 1 (breaks senders)"
        )]
    );
}

#[test]
fn unions_that_multiply_are_given_up() {
    let links: [fn(Value) -> Value; 2] = [
        |next| json!({"anyOf": [next, next]}),
        |next| json!({"allOf": [next, next]}),
    ];
    for link in links {
        assert_eq!(
            lines(&diff(&chain(30, 2, link), &chain(30, 1, link))),
            [GAVE_UP]
        );
    }
}

#[test]
fn a_wide_recursive_union_is_matched_by_tag() {
    let union = |tags: &mut dyn Iterator<Item = u32>| {
        let variant = |tag| {
            let right = json!({"anyOf": [{"$ref": "#"}, {"type": "null"}]});
            let properties = json!({"op": {"const": tag}, "left": {"$ref": "#"}, "right": right});
            json!({"type": "object", "properties": properties, "required": ["op"]})
        };
        json!({"oneOf": tags.map(variant).collect::<Value>()})
    };
    let changes = diff(&union(&mut (0..3000)), &union(&mut (0..3001).rev()));
    assert_eq!(lines(&changes), ["variant 3000 was added (breaks readers)"]);
}

#[test]
fn a_wide_untagged_union_is_matched_in_order() {
    let union = |first: u32| {
        let range = |n| json!({"type": "integer", "minimum": n * 10, "maximum": n * 10 + 5});
        json!({"anyOf": (first..2000).map(range).collect::<Value>()})
    };
    assert_eq!(verdict(&diff(&union(1), &union(0))), (false, true));
}

#[test]
fn a_struct_is_not_given_up_for_its_size() {
    let record = |max: u8| {
        let field = |n| (format!("f{n}"), json!({"type": "integer", "maximum": max}));
        let rule = |n| json!({"if": {"required": [format!("f{n}")]}, "then": {"required": ["f0"]}});
        let fields = Map::from_iter((0..500).map(field));
        let rules = Value::from_iter((1..200).map(rule));
        json!({"type": "object", "properties": fields, "allOf": rules})
    };
    let changes = diff(&record(2), &record(1));
    assert_eq!((changes.len(), verdict(&changes)), (500, (true, false)));
}

#[test]
fn a_long_enum_is_matched_by_value() {
    let values = |first: u32| json!({"enum": (first..20_000).collect::<Value>()});
    let changes = diff(&values(0), &values(1));
    assert_eq!(lines(&changes), ["value 0 was removed (breaks senders)"]);
}
