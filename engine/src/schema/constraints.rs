//! A value's options as keywords, or in words where no keyword says the same.

use serde_json::Value;

use super::Keywords;
use crate::model::{Bound, Case, Constraint, Constraints, Kind, Number, Type};

pub(super) fn add(schema: &mut Keywords, ty: &Type, constraints: &Constraints) {
    let (min, max) = match ty.kind {
        Kind::List { .. } => ("minItems", "maxItems"),
        Kind::Map { .. } => ("minProperties", "maxProperties"),
        _ => ("minLength", "maxLength"),
    };
    let length = |keyword| schema.get(keyword).and_then(Value::as_u64);
    let old_min = length(min).unwrap_or(0);
    let old_max = length(max).unwrap_or(u64::MAX);
    if constraints.min_length as u64 > old_min {
        schema.set(min, constraints.min_length);
    }
    if constraints.max_length < usize::MAX && (constraints.max_length as u64) < old_max {
        schema.set(max, constraints.max_length);
    }
    for bound in [constraints.lower, constraints.upper].into_iter().flatten() {
        add_bound(schema, bound);
    }
    for constraint in Constraint::ALL {
        if let (Some(keyword), Some(argument)) =
            (constraint.keyword(), constraint.argument(constraints))
        {
            schema.require(keyword, argument);
        }
    }
    schema.add_description(&bounds_in_words(ty, constraints));
    schema.add_description(&words(constraints));
}

pub(super) fn add_samples(schema: &mut Keywords, constraints: &'static Constraints) {
    // A default of null says nothing that leaving the field out of `required` does not.
    let default = constraints
        .default
        .and_then(|default| default.shown(constraints));
    match default.filter(|default| !default.is_null()) {
        Some(default) => schema.set("default", default),
        None => schema.remove("default"),
    }
    let examples = constraints.examples.iter();
    let examples: Vec<_> = examples
        .filter_map(|example| example.shown(constraints))
        .collect();
    if !examples.is_empty() {
        schema.set("examples", examples);
    }
}

/// Keeps whichever is tighter of the bound and the one that the schema has on that side.
fn add_bound(schema: &mut Keywords, bound: Bound) {
    let keywords = if bound.is_lower {
        ["minimum", "exclusiveMinimum"]
    } else {
        ["maximum", "exclusiveMaximum"]
    };
    let is_tighter = |(keyword, is_exclusive): (&str, bool)| {
        let Some(Value::Number(old)) = schema.get(keyword) else {
            return false;
        };
        let float = || Number::Float(old.as_f64().unwrap_or_default());
        let order = old
            .as_i128()
            .map_or_else(float, Number::Int)
            .compare(bound.limit);
        let is_inside = if bound.is_lower {
            order.is_gt()
        } else {
            order.is_lt()
        };
        is_inside || (order.is_eq() && is_exclusive)
    };
    if !keywords.into_iter().zip([false, true]).any(is_tighter) {
        schema.remove(keywords[usize::from(!bound.is_exclusive)]);
        schema.set(
            keywords[usize::from(bound.is_exclusive)],
            bound.limit.to_json(),
        );
    }
}

/// The bounds that no keyword states, or that one states only for a number.
fn bounds_in_words(ty: &Type, constraints: &Constraints) -> String {
    let sentence = |constraint: &Constraint| {
        let argument = constraint.argument(constraints)?;
        let is_stated = argument.is_number() && !ty.is_decimal();
        let argument = argument
            .as_str()
            .map_or_else(|| argument.to_string(), str::to_owned);
        Some(match constraint {
            Constraint::MinBytes => format!("At least {argument} bytes."),
            Constraint::MaxBytes => format!("At most {argument} bytes."),
            _ if is_stated => return None,
            Constraint::Ge => format!("At least {argument}."),
            Constraint::Gt => format!("Greater than {argument}."),
            Constraint::Le => format!("At most {argument}."),
            Constraint::Lt => format!("Less than {argument}."),
            Constraint::MultipleOf => format!("A multiple of {argument}."),
            _ => return None,
        })
    };
    Vec::from_iter(Constraint::ALL.iter().filter_map(sentence)).join(" ")
}

fn words(constraints: &Constraints) -> String {
    // Where every match of the pattern is already normal, the pattern says it all.
    let normalizes = !(constraints.pattern.is_some() && constraints.pattern_is_normalized);
    let sentences = [
        (
            normalizes && constraints.trim,
            "White space at either end is trimmed.",
        ),
        (
            normalizes && constraints.case == Some(Case::Lower),
            "Read in lower case.",
        ),
        (
            normalizes && constraints.case == Some(Case::Upper),
            "Read in upper case.",
        ),
        (constraints.normalize.is_some(), "Normalized when read."),
        (constraints.check.is_some(), "A further check applies."),
    ];
    let sentences = sentences
        .into_iter()
        .filter_map(|(applies, text)| applies.then_some(text));
    sentences.collect::<Vec<_>>().join(" ")
}
