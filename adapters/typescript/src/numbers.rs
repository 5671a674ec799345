//! Where a JavaScript number stops being exact.

use std::ops::RangeInclusive;

use typefence::model::Type;
use typefence::serde_json::Value;

/// `Number.MAX_SAFE_INTEGER`.
const MAX_SAFE: u128 = (1 << 53) - 1;

pub fn is_safe(integer: i128) -> bool {
    integer.unsigned_abs() <= MAX_SAFE
}

/// Whether it is an integer type with a value that JavaScript would round.
pub fn is_wide(ty: Type) -> bool {
    allowed(ty).is_some_and(|range| !is_safe(*range.start()) || !is_safe(*range.end()))
}

/// Whether the JSON has an integer that JavaScript would round.
pub fn would_round(json: &Value) -> bool {
    match json {
        Value::Number(number) => number.as_i128().is_some_and(|integer| !is_safe(integer)),
        Value::Array(items) => items.iter().any(would_round),
        Value::Object(entries) => entries.values().any(would_round),
        _ => false,
    }
}

/// The integers that both the Rust type and its bounds let in.
pub fn allowed(ty: Type) -> Option<RangeInclusive<i128>> {
    let (mut min, mut max) = ty.integer_range()?.into_inner();
    for constraint in ty.constraints() {
        let bound = constraint.value();
        match (
            constraint.name(),
            bound.as_number().and_then(|bound| bound.as_i128()),
        ) {
            ("ge", Some(bound)) => min = min.max(bound),
            ("gt", Some(bound)) => min = min.max(bound.saturating_add(1)),
            ("le", Some(bound)) => max = max.min(bound),
            ("lt", Some(bound)) => max = max.min(bound.saturating_sub(1)),
            _ => {}
        }
    }
    Some(min..=max)
}
