//! Finding a repeated item in linear time, among values that need not be `Hash`.

use std::collections::HashSet;

use serde_json::Value;

use crate::check::Context;
use crate::encode::{self, Secrets};
use crate::model::{Constraint, Constraints, Number};
use crate::problem::{Cause, Found};
use crate::wire::{Wire, Written};

/// Up to here, comparing every pair is cheaper than hashing, and allocates nothing.
const FEW: usize = 32;

/// Whether the items all differ. The first repeat is reported, by its index unless invalid items
/// have left gaps.
#[inline]
pub(super) fn check<T: Wire>(items: &[T], has_gaps: bool, cx: &mut Context) -> bool {
    let repeat = if items.len() < 2 || (items.len() <= FEW && T::WIRE_TYPE.is_scalar()) {
        (1..items.len()).find(|&at| items[..at].contains(&items[at]))
    } else {
        let mut seen = HashSet::new();
        let mut keys = items.iter().map(identity);
        keys.position(|key| key.is_some_and(|key| !seen.insert(key)))
    };
    repeat
        .inspect(|&at| report(&items[at], (!has_gaps).then_some(at), cx))
        .is_none()
}

#[cold]
pub(super) fn report<T: Wire>(item: &T, index: Option<usize>, cx: &mut Context) {
    let is_shown = !(cx.conceals || T::WIRE_TYPE.holds_secret());
    let value = encode::to_value(&Written::new(item, Secrets::Masked));
    let found = match value.ok().filter(|_| is_shown) {
        Some(Value::Null) => Found::Null,
        Some(Value::Bool(boolean)) => Found::Boolean(boolean),
        Some(Value::Number(number)) => Found::digits(&number.to_string()),
        Some(Value::String(text)) => Found::text(&text),
        _ => index.map_or(Found::Nothing, Found::Index),
    };
    cx.report(Cause::Broken(Constraint::Unique, Constraints::NONE), found);
}

/// Text that two items share exactly when JSON Schema calls them equal.
fn identity<T: Wire>(item: &T) -> Option<String> {
    fn settle_numbers(value: &mut Value) {
        match value {
            Value::Number(number) if number.is_f64() => {
                if let Some(int) = number
                    .as_f64()
                    .and_then(|float| Number::Float(float).as_integer())
                {
                    *value = Number::Int(int).to_json();
                }
            }
            Value::Array(items) => items.iter_mut().for_each(settle_numbers),
            Value::Object(entries) => entries.values_mut().for_each(settle_numbers),
            _ => {}
        }
    }
    let mut value = encode::to_value(&Written::new(item, Secrets::Exposed)).ok()?;
    value.sort_all_objects();
    settle_numbers(&mut value);
    Some(value.to_string())
}
