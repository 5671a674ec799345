//! Schemas that no declaration of ours gives.

use serde_json::{Value, json};

use crate::{diff, lines, verdict};

const SAFE: (bool, bool) = (false, false);
const SENDERS: (bool, bool) = (true, false);
const BOTH: (bool, bool) = (true, true);

#[track_caller]
fn expect(expected: (bool, bool), old: Value, new: Value) {
    assert_eq!(
        verdict(&diff(&old, &new)),
        expected,
        "{:?}",
        lines(&diff(&old, &new))
    );
    assert_eq!(verdict(&diff(&new, &old)), (expected.1, expected.0));
    assert_eq!(diff(&old, &old), []);
}

#[test]
fn other_spellings_are_safe() {
    for [old, new] in [
        [json!(true), json!({"uniqueItems": false, "minLength": 0})],
        [
            json!({"enum": [1.0, {"a": 1, "b": [2]}]}),
            json!({"enum": [{"b": [2.0], "a": 1}, 1]}),
        ],
        [
            json!({"type": ["string", "null"]}),
            json!({"oneOf": [{"const": null}, {"type": "string"}]}),
        ],
        [
            json!({"minimum": 1, "maximum": 2}),
            json!({"allOf": [{"maximum": 2.0}, {"minimum": 1}, {"minimum": 0}]}),
        ],
        [
            json!({"enum": [1, 2], "const": 2}),
            json!({"const": 2, "type": "integer", "multipleOf": 2}),
        ],
    ] {
        expect(SAFE, old, new);
    }
}

#[test]
fn a_new_demand_breaks_senders() {
    expect(SENDERS, json!(true), json!(false));
    for demand in [
        json!({"not": {"const": 1}}),
        json!({"contains": {"const": 1}, "maxContains": 2}),
        json!({"dependentRequired": {"a": ["b"]}}),
        json!({"format": "date"}),
        json!({"required": ["a"]}),
        json!({"patternProperties": {"^a": false}}),
        json!({"$ref": "other.json"}),
        json!({"minimum": "three"}),
        json!({"properties": {"a": 3}}),
    ] {
        expect(SENDERS, json!({}), demand);
    }
}

#[test]
fn a_declared_key_is_compared_with_what_others_had_to_be() {
    let others = json!({"type": "integer"});
    let with = |a| json!({"properties": {"a": a}, "additionalProperties": others});
    let map = json!({"additionalProperties": others});
    expect(SAFE, map.clone(), with(others.clone()));
    expect(SENDERS, map, with(json!({"const": 1})));
}

#[test]
fn an_arm_that_overlaps_makes_one_of_refuse_more() {
    let one_of = |arms| json!({ "oneOf": arms });
    let text = json!({"type": "string"});
    let short = json!({"maxLength": 1});
    expect(BOTH, one_of(json!([text])), one_of(json!([text, short])));
}

#[test]
fn keywords_that_bend_their_siblings_are_not_compared_apart() {
    let closed = json!({"additionalProperties": false});
    let patterned = json!({"additionalProperties": false, "patternProperties": {"^a": true}});
    assert!(verdict(&diff(&patterned, &closed)).0);

    let sealed =
        |key: &str| json!({"allOf": [{"properties": {key: true}}], "unevaluatedProperties": false});
    expect(BOTH, sealed("a"), sealed("b"));
    expect(BOTH, json!({"nullable": true}), json!({}));
}

#[test]
fn a_condition_changes_with_what_it_refers_to() {
    let schema = |reference, max| {
        let b = json!({"$anchor": "b", "maximum": max});
        json!({"not": {"$ref": reference}, "$defs": {"a": {"$ref": "#/$defs/b"}, "b": b}})
    };
    for reference in ["#/$defs/a", "#b"] {
        expect(BOTH, schema(reference, 1), schema(reference, 2));
    }
    expect(SAFE, schema("other.json", 1), schema("other.json", 2));
}

#[test]
fn older_drafts_keep_their_own_meaning() {
    let draft_7 = |property| {
        json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "properties": {"a": property},
            "definitions": {"any": {}},
        })
    };
    let limited = draft_7(json!({"maximum": 1}));
    expect(SENDERS, draft_7(json!({"maximum": 2})), limited.clone());
    let ignored = draft_7(json!({"$ref": "#/definitions/any", "maximum": 1}));
    assert!(verdict(&diff(&ignored, &limited)).0);
    let tuple = |ty| draft_7(json!({"items": [{"type": ty}]}));
    expect(BOTH, tuple("string"), tuple("null"));
}

#[test]
fn what_cannot_be_compared_breaks_both_sides() {
    let draft_4 = json!("http://json-schema.org/draft-04/schema#");
    for (old, new, reason) in [
        (
            json!({}),
            json!({"$schema": draft_4}),
            "they are of different drafts",
        ),
        (
            json!({"$schema": draft_4}),
            json!({"$schema": draft_4, "title": "T"}),
            "their draft is unknown or older than 6",
        ),
        (
            json!({}),
            json!({"items": {"$id": "item"}}),
            "one has a nested $id",
        ),
        (
            json!({}),
            json!({"$dynamicRef": "#a"}),
            "one has a dynamic reference",
        ),
        (
            json!({}),
            json!({"$ref": "#"}),
            "one nests unions and references too deeply",
        ),
    ] {
        let line = format!("the schemas cannot be compared: {reason} (breaks senders and readers)");
        assert_eq!(lines(&diff(&old, &new)), [line]);
    }
}

#[test]
fn a_change_is_one_line_whatever_the_schema_holds() {
    let schema = |value| json!({"properties": {"a\nb": {"enum": ["x", value]}}});
    assert_eq!(
        lines(&diff(&schema("x"), &schema("\u{202e}\n"))),
        [r#"["a\nb"]: value "\u{202e}\n" was added (breaks readers)"#],
    );
}
