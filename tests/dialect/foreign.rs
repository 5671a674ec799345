//! The schemas that `#[field(serde)]` brings in, derived or written by hand.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use typefence::Errors;
use typefence::dialect::Adapted;
use typefence::dialect::Dialect::{self, Anthropic, Gemini, LlamaCpp, OpenAi};
use typefence::prelude::*;

use crate::laws::check;

thread_local!(static SCHEMA: RefCell<Value> = RefCell::default());

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handwritten;

impl JsonSchema for Handwritten {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Handwritten".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        SCHEMA.take().try_into().unwrap()
    }
}

#[boundary]
pub struct Wrapper {
    #[field(serde)]
    pub value: Handwritten,
}

/// Adapts a struct whose one field, `value`, has the schema.
pub fn adapt(dialect: Dialect, schema: Value) -> Result<Adapted, Errors> {
    SCHEMA.set(schema);
    dialect.schema::<Wrapper>()
}

fn field(dialect: Dialect, schema: Value) -> Value {
    adapt(dialect, schema).unwrap().into_value()["properties"]["value"].take()
}

fn refusal(dialect: Dialect, schema: Value) -> String {
    let errors = adapt(dialect, schema).unwrap_err();
    errors.iter().next().unwrap().to_string()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Circle {
    radius: u8,
    label: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "shape")]
pub enum Shape {
    Dot,
    Circle(Circle),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Colour {
    /// Like grass.
    Green,
    Grey(u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "op")]
pub enum Chain {
    End,
    Link(Link),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Link {
    next: Box<Chain>,
}

#[test]
fn derived_schemas_keep_the_laws() {
    #[boundary]
    pub struct Drawing {
        #[field(serde)]
        pub shapes: Vec<Shape>,
        #[field(serde)]
        pub colour: Option<Colour>,
    }
    #[boundary]
    pub struct Chained {
        #[field(serde)]
        pub chain: Chain,
    }
    #[boundary]
    pub struct Indexed {
        #[field(serde)]
        pub flags: BTreeMap<u8, bool>,
    }
    check::<Drawing>(&[]);
    check::<Chained>(&[Anthropic, Gemini]);
    check::<Indexed>(&[OpenAi, Anthropic]);
}

#[test]
fn shared_properties_go_into_each_variant() {
    let variant = |name: &str| json!({ "type": "object", "required": [name], "properties": { name: { "type": "boolean" } } });
    let flattened = json!({
        "type": "object",
        "properties": { "id": { "type": "string" } },
        "required": ["id"],
        "allOf": [{ "oneOf": [variant("a"), variant("b")] }],
    });
    let variants = &field(Anthropic, flattened)["anyOf"];
    assert_eq!(variants[0]["required"], json!(["a", "id"]));
    assert_eq!(variants[1]["required"], json!(["b", "id"]));
}

#[test]
fn the_parts_of_all_of_are_merged() {
    let parts = json!({ "title": "Outer", "minimum": 1, "multipleOf": 2, "allOf": [
        { "type": "number", "title": "Inner", "minimum": 3, "multipleOf": 3 },
        { "type": ["integer", "null"], "minimum": 2 },
    ] });
    let merged = json!({
        "type": "integer", "minimum": 3, "multipleOf": 2,
        "title": "Outer", "description": "Must be a multiple of 3.",
    });
    assert_eq!(field(OpenAi, parts), merged);
}

#[test]
fn an_enum_is_split_by_type() {
    let variants = json!([
        { "type": "string", "enum": ["a", "b"] },
        { "type": "number", "enum": [0.5] },
        { "type": "boolean", "description": "Must be one of [true]." },
        { "type": "null" },
    ]);
    let mixed = json!({ "enum": ["a", 0.5, "b", true, null] });
    assert_eq!(field(Gemini, mixed)["anyOf"], variants);
    assert_eq!(field(Gemini, json!({ "const": [1] }))["type"], "array");
    assert_eq!(field(Gemini, json!({ "const": {} }))["type"], "object");
}

#[test]
fn any_other_constraint_is_quoted() {
    let list = json!({
        "type": "array", "items": { "type": "string" }, "uniqueItems": false, "x-vendor": 1,
        "contains": { "const": "a" }, "allOf": [{ "minItems": 1, "maxItems": 2 }],
    });
    assert_eq!(
        field(OpenAi, list)["description"],
        "Must be valid under {\"contains\":{\"const\":\"a\"}}.\n\n\
         Must be valid under {\"minItems\":1,\"maxItems\":2}.",
    );
    let untyped = json!({ "minimum": 1 });
    assert_eq!(
        field(Gemini, untyped),
        json!({ "description": "Must be at least 1." })
    );
}

#[test]
fn a_tuple_may_be_open_or_closed() {
    let tuple =
        |rest| json!({ "type": "array", "prefixItems": [{ "type": "string" }], "items": rest });
    let closed = json!({ "type": "array", "items": { "type": "string" }, "maxItems": 1 });
    assert_eq!(field(LlamaCpp, tuple(json!(false))), closed);
    let open = tuple(json!({ "type": "boolean" }));
    assert_eq!(field(Gemini, open.clone()), open);
}

#[test]
fn what_cannot_be_written_out_is_refused() {
    assert_eq!(
        refusal(
            Gemini,
            json!({ "type": "object", "properties": { "never": false } })
        ),
        "value.never: Gemini cannot express a type with no values; remove it",
    );
    for reference in ["https://example.com/schema.json", "#/$defs/Missing"] {
        let refusal = refusal(Gemini, json!({ "$ref": reference }));
        assert!(
            refusal.starts_with("value: Gemini cannot express a reference"),
            "{refusal}"
        );
    }
    let endless = json!({ "$ref": "#/properties/value", "properties": {} });
    assert_eq!(
        refusal(Gemini, endless),
        "value: makes the schema too large to write out"
    );
}
