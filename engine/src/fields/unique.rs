//! Finding a repeated item in linear time, among values that need not be `Hash`.

use std::collections::HashSet;
use std::fmt::{self, Write};

use super::probe::{Stop, probe};
use crate::check::Context;
use crate::decode::InputNode;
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
        // `==` finds the candidates, but calls some values equal that differ on the wire.
        let is_same = |a: &T, b: &T| a == b && identity(a) == identity(b);
        (1..items.len()).find(|&at| {
            items[..at]
                .iter()
                .any(|earlier| is_same(earlier, &items[at]))
        })
    } else {
        let mut seen = HashSet::new();
        let largest = largest_by_far(items);
        let mut keys = items
            .iter()
            .enumerate()
            .map(|(at, item)| (Some(at) != largest).then(|| identity(item))?);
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
        Some(value) if !(value.is_array() || value.is_object()) => Found::scalar(&value),
        _ => index.map_or(Found::Nothing, Found::Index),
    };
    cx.report(Cause::Broken(Constraint::Unique, Constraints::NONE), found);
}

/// The item that is much larger than all others, and so equals none of them. If it were not
/// skipped, a recursive type would be written out once for each of its levels.
fn largest_by_far<T: Wire>(items: &[T]) -> Option<usize> {
    if T::WIRE_TYPE.is_scalar() {
        return None;
    }
    let mut larger = Vec::from_iter(0..items.len());
    let mut size = 16_usize;
    while larger.len() > 1 {
        let written = |at: usize| Written::new(&items[at], Secrets::Whole);
        larger.retain(|&at| probe(&written(at), usize::MAX, size) == Err(Stop::TooLarge));
        size = size.saturating_mul(4);
    }
    larger.pop()
}

/// Text that two items share exactly when JSON Schema calls them equal.
#[inline(never)]
fn identity<T: Wire>(item: &T) -> Option<String> {
    let json = encode::to_json(&Written::new(item, Secrets::Whole)).ok()?;
    let mut text = String::new();
    write_identity(&mut InputNode::of_json(&json, usize::MAX).ok()?, &mut text)
        .ok()
        .map(|()| text)
}

fn write_identity(node: &mut InputNode<'_>, out: &mut String) -> fmt::Result {
    match node {
        InputNode::Integer(int) => write_number(&int.to_string(), out),
        InputNode::Rounded(_, digits) => write_number(digits, out),
        InputNode::Digits(digits) => write_number(digits, out),
        InputNode::Array(items) => {
            write!(out, "[{}", items.len())?;
            items
                .iter_mut()
                .try_for_each(|item| write_identity(item, out))
        }
        InputNode::Object(entries) => {
            write!(out, "{{{}", entries.len())?;
            entries.sort_by(|(a, _), (b, _)| a.cmp(b));
            entries.iter_mut().try_for_each(|(key, value)| {
                write!(out, "'{}:{key}", key.len())?;
                write_identity(value, out)
            })
        }
        InputNode::Text(text) => write!(out, "'{}:{text}", text.len()),
        InputNode::Boolean(boolean) => write!(out, "{boolean}"),
        _ => write!(out, "null"),
    }
}

/// Writes the significant digits and their power of ten, which `1.10` and `11e-1` share.
fn write_number(digits: &str, out: &mut String) -> fmt::Result {
    // A large float prints rounded, so its exact digits are taken where it is an integer.
    let float = digits
        .contains(['.', 'e'])
        .then(|| digits.parse::<f64>().ok())
        .flatten();
    let float = float.filter(|&float| {
        serde_json::Number::from_f64(float).is_some_and(|number| number.to_string() == digits)
    });
    let whole = float.and_then(|float| Number::Float(float).as_integer());
    let text = whole.map_or_else(|| digits.to_owned(), |int| int.to_string());
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let significant = digits.trim_end_matches('0');
    let shift = (digits.len() - significant.len()) as i128 - fraction.len() as i128;
    let sign = if text.starts_with('-') { "-" } else { "" };
    match (
        significant.trim_start_matches(['-', '0']),
        exponent.parse::<i64>(),
    ) {
        ("", _) => write!(out, "#0"),
        (digits, Ok(exponent)) => write!(out, "#{sign}{digits}e{}", i128::from(exponent) + shift),
        (_, Err(_)) => write!(out, "#{text}"),
    }
}
