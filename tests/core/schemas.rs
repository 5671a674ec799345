use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::serde_json::json;

use crate::domain::{Incident, Slug};
use crate::support::schema;
use crate::zoo::{Percent, Tree};

#[test]
fn it_holds_every_constraint_default_example_and_description() {
    /// A request.
    ///
    /// In two paragraphs.
    #[boundary(title = "Scale request")]
    struct Scale {
        /// What to scale.
        service: Slug,
        #[field(gt = 0, le = 50, multiple_of = 2, default = 2, example = 4)]
        replicas: Percent,
        #[field(trim, uppercase, max_length = 9, check = |_| Ok::<(), &str>(()))]
        note: Option<String>,
    }

    let expected = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Scale request",
        "description": "A request.\n\nIn two paragraphs.",
        "type": "object",
        "properties": {
            "service": {
                "type": "string",
                "pattern": "^[a-z0-9]+(?:-[a-z0-9]+)*$",
                "examples": ["api-gateway"],
                "description": "What to scale.\n\nA name that is safe in a path, a URL or a query.",
            },
            "replicas": {"type": "integer", "minimum": 1, "maximum": 50, "multipleOf": 2, "default": 2, "examples": [4]},
            "note": {
                "type": ["string", "null"],
                "maxLength": 9,
                "description": "White space at either end is trimmed. Read in upper case. A further check applies.",
            },
        },
        "required": ["service"],
        "additionalProperties": false,
    });
    assert_eq!(Scale::schema().to_value(), expected);
}

#[test]
fn properties_keep_their_declared_order_only_on_request() {
    let schema = schema::<Incident>();
    let keys: Vec<_> = schema["properties"]
        .as_object()
        .unwrap()
        .keys()
        .take(3)
        .collect();
    if cfg!(feature = "preserve_order") {
        assert_eq!(keys, ["id", "service", "title"]);
    } else {
        assert_eq!(keys, ["id", "opened_at", "resolved_at"]);
    }
}

#[test]
fn a_second_pattern_adds_to_the_first() {
    #[boundary(pattern = "a.*")]
    struct FromA(Slug);

    assert_eq!(schema::<FromA>()["pattern"], Slug::PATTERN);
    assert!(
        schema::<FromA>()["allOf"][0]["pattern"]
            .as_str()
            .unwrap()
            .starts_with("^a")
    );
}

#[test]
fn named_types_are_defined_once_each() {
    assert_eq!(
        schema::<Tree<u8>>()["properties"]["c"]["items"],
        json!({"$ref": "#"})
    );
    let both = schema::<(Tree<u8>, Option<Tree<bool>>, Tree<u8>)>();
    assert_eq!(both["$defs"].as_object().unwrap().len(), 2);
    assert_eq!(
        both["prefixItems"][1],
        json!({"anyOf": [{"$ref": "#/$defs/Tree2"}, {"type": "null"}]})
    );
}

#[test]
fn integer_keys_are_described_as_text() {
    assert_eq!(
        schema::<BTreeMap<i8, bool>>()["propertyNames"]["pattern"],
        "^(?:0|-?[1-9][0-9]*)$"
    );
}

#[test]
fn a_plain_schemars_type_can_hold_ours() {
    #[derive(schemars::JsonSchema)]
    #[expect(dead_code, reason = "only its schema is used")]
    struct Envelope {
        incident: Incident,
        name: Slug,
    }

    let schema = schemars::schema_for!(Envelope).to_value();
    assert_eq!(schema["properties"]["name"]["pattern"], Slug::PATTERN);
    assert_eq!(schema["$defs"]["Incident"]["required"][0], "id");
}
