//! Each provider's limits, at the limit and one past it.

use serde_json::{Map, Value, json};
use typefence::Code;
use typefence::dialect::Dialect::{self, Anthropic, Gemini, OpenAi};

use crate::foreign::adapt;

fn check(dialect: Dialect, most: usize, schema: impl Fn(usize) -> Value, expected: &str) {
    adapt(dialect, schema(most)).unwrap();
    let errors = adapt(dialect, schema(most + 1)).unwrap_err();
    let found: Vec<_> = errors
        .iter()
        .map(|it| (it.code(), it.to_string()))
        .collect();
    assert_eq!(found, [(Code::Limit, expected.to_owned())]);
}

fn object(count: usize, property: &Value) -> Value {
    let properties = (0..count).map(|index| (format!("p{index}"), property.clone()));
    json!({ "type": "object", "properties": Map::from_iter(properties) })
}

fn choices(count: usize, width: usize) -> Value {
    json!({ "enum": Value::from_iter((0..count).map(|index| format!("{index:0width$}"))) })
}

#[test]
fn openai_caps_properties() {
    let schema = |count| object(count, &json!({ "type": "boolean" }));
    check(
        OpenAi,
        4_999,
        schema,
        "value.p4999: is past OpenAI's limit of 5000 properties",
    );
}

#[test]
fn openai_caps_depth() {
    let nest = |inner, _| json!({ "type": "array", "items": inner });
    let schema = |depth| (0..depth).fold(json!({ "type": "boolean" }), nest);
    let expected = format!(
        "value{}: is past OpenAI's limit of 10 levels of nesting",
        "[0]".repeat(9)
    );
    check(OpenAi, 9, schema, &expected);
}

#[test]
fn openai_caps_enums() {
    let limit = |text| format!("value: is past OpenAI's limit of {text}");
    check(
        OpenAi,
        1_000,
        |count| choices(count, 4),
        &limit("1000 enum values"),
    );
    let long = limit("15000 characters in an enum of more than 250 values");
    check(OpenAi, 250, |count| choices(count, 100), &long);
    check(OpenAi, 300, |count| choices(count, 50), &long);
    let text = |length| json!({ "const": "é".repeat(length) });
    let all = limit("120000 characters in names and enum values");
    check(OpenAi, 120_000 - "value".len(), text, &all);
}

#[test]
fn anthropic_caps_optional_properties_and_unions() {
    let optional = |count| object(count, &json!({ "type": "boolean" }));
    check(
        Anthropic,
        24,
        optional,
        "value.p24: is past Anthropic's limit of 24 optional properties",
    );
    let nullable = |count| object(count, &json!({ "type": ["boolean", "null"] }));
    let expected = "value.p16: is past Anthropic's limit of 16 unions and nullable values";
    check(Anthropic, 16, nullable, expected);
}

#[test]
fn definitions_that_double_are_refused_not_written_out() {
    let level = |index: usize| {
        let next = json!({ "$ref": format!("#/properties/value/$defs/{}", index + 1) });
        (
            index.to_string(),
            if index < 40 {
                object(2, &next)
            } else {
                json!({})
            },
        )
    };
    let definitions = Map::from_iter((0..=40).map(level));
    let schema = json!({ "$ref": "#/properties/value/$defs/0", "$defs": definitions });
    let errors = adapt(Gemini, schema).unwrap_err();
    assert_eq!(errors.len(), 1);
    assert!(
        errors
            .to_string()
            .ends_with("makes the schema too large to write out")
    );
}

#[test]
fn problems_past_the_first_hundred_are_counted() {
    let errors = adapt(OpenAi, object(120, &json!({}))).unwrap_err();
    assert_eq!((errors.len(), errors.omitted()), (100, 20));
}
