//! Keywords in words, for a model to read.

use serde_json::{Value, json};

use crate::Code;
use crate::schema::NOT_BLANK;

/// Stands for the constraint of a map that became a list, for which JSON Schema has no keyword.
pub(super) const UNIQUE_KEYS: &str = "uniqueKeys";

/// What a keyword asks of a value, as in "must be at least 1".
pub(super) fn demand(keyword: &str, value: &Value) -> (Code, String) {
    let text = value.as_str().unwrap_or_default();
    let count = |side, unit| {
        let plural = if *value == 1 { "" } else { "s" };
        let words = format!("must have at {side} {value} {unit}{plural}");
        (Code::Length, words)
    };
    let bound = |relation| (Code::Range, format!("must be {relation} {value}"));
    match keyword {
        "minLength" => count("least", "character"),
        "maxLength" => count("most", "character"),
        "minItems" => count("least", "item"),
        "maxItems" => count("most", "item"),
        "minProperties" => count("least", "key"),
        "maxProperties" => count("most", "key"),
        "minimum" => bound("at least"),
        "maximum" => bound("at most"),
        "exclusiveMinimum" => bound("greater than"),
        "exclusiveMaximum" => bound("less than"),
        "multipleOf" => (Code::MultipleOf, format!("must be a multiple of {value}")),
        "uniqueItems" => (Code::Unique, "must not repeat an item".into()),
        UNIQUE_KEYS => (Code::DuplicateKey, "must not repeat a key".into()),
        "pattern" => (Code::Pattern, format!("must match {text}")),
        "format" => (Code::Format, format!("must be in the format {text}")),
        "enum" => (Code::Enum, format!("must be one of {value}")),
        "propertyNames" => (Code::Pattern, keys(value)),
        "not" if value.get("const").is_some() => {
            (Code::Range, format!("must not be {}", value["const"]))
        }
        "not" if value.get("enum").is_some() => {
            (Code::Enum, format!("must not be one of {}", value["enum"]))
        }
        "allOf" => match (only_keyword(value), condition(value)) {
            (_, Some(rule)) => (Code::Rule, format!("must follow the rule that {rule}")),
            (Some((keyword, value)), None) => demand(keyword, value),
            (None, None) => (Code::Rule, format!("must be valid under {value}")),
        },
        _ => {
            let words = format!("must be valid under {}", json!({ keyword: value }));
            (Code::Rule, words)
        }
    }
}

/// What a keyword asks, as a sentence of a description.
pub(super) fn sentence(keyword: &str, value: &Value) -> String {
    let (_, demand) = demand(keyword, value);
    let mut letters = demand.chars();
    let first = letters.next().unwrap_or_default().to_ascii_uppercase();
    // After a regex, a full stop would read as a part of it.
    let stop = if quotes_regex(keyword, value) {
        ""
    } else {
        "."
    };
    format!("{first}{}{stop}", letters.as_str())
}

fn quotes_regex(keyword: &str, value: &Value) -> bool {
    let mut inner = value.as_object().into_iter().flatten();
    match keyword {
        "pattern" => true,
        "propertyNames" => inner.any(|(keyword, value)| quotes_regex(keyword, value)),
        "allOf" => only_keyword(value).is_some_and(|(keyword, value)| quotes_regex(keyword, value)),
        _ => false,
    }
}

fn keys(schema: &Value) -> String {
    let keywords = schema.as_object().into_iter().flatten();
    let demands = keywords.filter_map(|(keyword, value)| match keyword.as_str() {
        "type" | "title" | "examples" => None,
        "description" => Some(format!("is described as {value}")),
        _ => Some(demand(keyword, value).1),
    });
    format!("each key {}", demands.collect::<Vec<_>>().join(" and "))
}

fn only_keyword(schema: &Value) -> Option<(&str, &Value)> {
    let mut keywords = schema.as_object()?.iter();
    let (keyword, value) = keywords.next()?;
    keywords.next().is_none().then_some((keyword, value))
}

/// A `#[rule]` read back from its keywords. `None` for any other schema.
fn condition(schema: &Value) -> Option<String> {
    let keywords: Vec<_> = schema.as_object()?.keys().map(String::as_str).collect();
    let joined = |keyword: &str, joint| join(schema[keyword].as_array()?, joint);
    match keywords[..] {
        ["if", "then"] => {
            let when = condition(&schema["if"])?;
            let then = condition(&schema["then"])?;
            Some(format!("if {when}, then {then}"))
        }
        ["allOf"] => joined("allOf", " and "),
        ["anyOf"] => joined("anyOf", " or "),
        ["oneOf"] => one_of(schema["oneOf"].as_array()?),
        ["not"] => Some(format!("not ({})", condition(&schema["not"])?)),
        ["required"] => given(&schema["required"]),
        ["required", "allOf"] => {
            let given = given(&schema["required"])?;
            let rules = joined("allOf", " and ")?;
            Some(format!("{given} and {rules}"))
        }
        ["properties", "required"] => test(&schema["properties"]),
        ["properties"] => Some(format!("{} or left out", test(&schema["properties"])?)),
        _ => None,
    }
}

fn one_of(cases: &[Value]) -> Option<String> {
    let (last, others) = cases.split_last()?;
    Some(if *last == json!({ "not": { "anyOf": others } }) {
        format!("at most one holds of: {}", join(others, "; ")?)
    } else {
        format!("exactly one holds of: {}", join(cases, "; ")?)
    })
}

fn join(conditions: &[Value], joint: &str) -> Option<String> {
    let all: Option<Vec<_>> = conditions.iter().map(operand).collect();
    Some(all?.join(joint))
}

/// A condition inside another, in brackets unless it is a single test.
fn operand(schema: &Value) -> Option<String> {
    let words = condition(schema)?;
    let is_bracketed = schema.get("not").is_some();
    Some(if is_compound(schema) && !is_bracketed {
        format!("({words})")
    } else {
        words
    })
}

/// Whether [`condition`] joins several tests for this schema.
fn is_compound(schema: &Value) -> bool {
    let list = |keyword: &str| schema[keyword].as_array().map_or(&[][..], Vec::as_slice);
    let joins = |keyword| list(keyword).len() > 1 || list(keyword).iter().any(is_compound);
    let has = |keyword| schema.get(keyword).is_some();
    has("if")
        || joins("allOf")
        || joins("anyOf")
        || list("oneOf").iter().any(is_compound)
        || schema.get("not").is_some_and(is_compound)
        || list("required").len() > 1
        || (has("required") && has("allOf"))
        || (has("properties") && !has("required"))
}

fn given(names: &Value) -> Option<String> {
    let given = |name: &Value| Some(format!("{} is given", name.as_str()?));
    let all: Option<Vec<_>> = names.as_array()?.iter().map(given).collect();
    Some(all?.join(" and "))
}

/// What a rule asks of one field: a value, or to be set.
fn test(properties: &Value) -> Option<String> {
    let (name, schema) = only_keyword(properties)?;
    let is_blank_test = schema["pattern"] == NOT_BLANK;
    let is_empty_test = schema["minItems"] == 1 || schema["minProperties"] == 1;
    let is_null_test = *schema == json!({ "not": { "type": "null" } }) || *schema == json!({});
    match schema.get("const") {
        Some(value) => Some(format!("{name} is {value}")),
        None => (is_blank_test || is_empty_test || is_null_test).then(|| format!("{name} is set")),
    }
}
