//! Finds the definitions that lead back to themselves.

use std::collections::BTreeSet;

use schemars::Schema;
use serde_json::Value;

/// Which properties a cycle may pass through.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Through {
    AnyProperty,
    RequiredProperties,
}

pub(super) fn is_recursive(root: &Schema, reference: &str, through: Through) -> bool {
    let mut followed = BTreeSet::new();
    let mut pending = Vec::from_iter(root.pointer(reference));
    while let Some(schema) = pending.pop() {
        match schema.get("$ref").and_then(Value::as_str) {
            Some(next) if next == reference => return true,
            Some(next) if followed.insert(next) => pending.extend(root.pointer(next)),
            _ => {}
        }
        pending.extend(parts(schema, through));
    }
    false
}

/// The schemas that give shape to a value or to what it holds.
fn parts(schema: &Value, through: Through) -> impl Iterator<Item = &Value> {
    let list = |keyword| schema[keyword].as_array().into_iter().flatten();
    let entries = |keyword| schema[keyword].as_object().into_iter().flatten();
    let counts = move |(name, _): &(&String, _)| {
        through == Through::AnyProperty || list("required").any(|required| required == *name)
    };
    let properties = entries("properties").filter(counts);
    let named = properties.chain(entries("patternProperties"));
    let lists = ["anyOf", "oneOf", "allOf", "prefixItems"].map(list);
    let singles = ["items", "additionalProperties", "unevaluatedProperties"];
    named
        .map(|(_, schema)| schema)
        .chain(lists.into_iter().flatten())
        .chain(
            singles
                .into_iter()
                .filter_map(|keyword| schema.get(keyword)),
        )
}
