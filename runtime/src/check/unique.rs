//! Finding a repeated item in linear time, among values that need not be `Hash`.

use std::collections::HashSet;

use serde_json::Value;

use crate::decode::Context;
use crate::encode::{self, Secrets};
use crate::error::{Found, Problem};
use crate::model::Number;
use crate::wire::Wire;

/// Up to here, comparing every pair is cheaper than hashing, and allocates nothing.
const FEW: usize = 32;

/// Whether the items all differ. The first repeat is reported, by its index unless invalid items
/// have left gaps.
#[inline]
pub(crate) fn passes<T: Wire>(items: &[T], has_gaps: bool, cx: &mut Context) -> bool {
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
pub(crate) fn report<T: Wire>(item: &T, index: Option<usize>, cx: &mut Context) {
    let found = match encode::to_value(item, Secrets::Masked) {
        _ if T::WIRE_TYPE.secret => Found::Concealed,
        Ok(Value::String(text)) => cx.echo_text(&text),
        Ok(scalar @ (Value::Number(_) | Value::Bool(_) | Value::Null)) => cx.echo(&scalar),
        _ => Found::Concealed,
    };
    cx.report(Problem::Unique(found, index));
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
    let mut value = encode::to_value(item, Secrets::Exposed).ok()?;
    value.sort_all_objects();
    settle_numbers(&mut value);
    Some(value.to_string())
}
