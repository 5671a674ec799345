//! The facts about one value.

use serde_json::{Value, json};

use crate::compat::annotation;
use crate::echo::MASK;
use crate::model::{Constraint, Field, Kind, Omit, Type};

/// What `constraints` and the type itself do to a value, beyond their keywords.
pub(super) fn facts(ty: Type, constraints: &[Constraint]) -> [(&'static str, Value); 8] {
    let normalizers = |only_forgives: bool| {
        let all = constraints.iter().filter(|constraint| {
            let names = ["trim", "lowercase", "uppercase", "normalize"];
            names.contains(&constraint.name()) && constraint.only_forgives() == only_forgives
        });
        all.map(|constraint| constraint.name()).collect()
    };
    let is_f32 = ty
        .float_range()
        .is_some_and(|range| *range.end() < f64::MAX);
    [
        (annotation::NORMALIZERS, normalizers(false)),
        (annotation::FORGIVES, normalizers(true)),
        (annotation::BOUNDS, unstated_bounds(ty, constraints)),
        (
            annotation::CHECKS,
            (checks(constraints) + usize::from(ty.has_codec())).into(),
        ),
        (
            annotation::CODEC,
            ty.codec_name().map(without_modules).into(),
        ),
        (annotation::LENIENT, ty.is_lenient().into()),
        (annotation::LIMITS, ty.format_limits().into()),
        (annotation::SINGLE_PRECISION, is_f32.into()),
    ]
}

fn unstated_bounds(ty: Type, constraints: &[Constraint]) -> Value {
    let is_unstated = |constraint: &&Constraint| match constraint.name() {
        "min_bytes" | "max_bytes" => true,
        // A decimal may come as text, which the keywords for numbers pass over.
        "ge" | "gt" | "le" | "lt" | "multiple_of" => {
            constraint.value().is_string() || ty.kind() == Kind::Text
        }
        _ => false,
    };
    let text = |constraint: &Constraint| match constraint.value() {
        Value::String(text) => format!("{} = {text}", constraint.name()),
        number => format!("{} = {number}", constraint.name()),
    };
    constraints.iter().filter(is_unstated).map(text).collect()
}

pub(super) fn checks(constraints: &[Constraint]) -> usize {
    let names = constraints.iter().map(|constraint| constraint.name());
    names.filter(|&name| name == "check").count()
}

pub(super) fn aliases<'a>(all: impl Iterator<Item = (&'a str, &'a [&'a str])>) -> Value {
    all.filter(|(_, aliases)| !aliases.is_empty()).collect()
}

/// The name in Rust of each variant, by what stands for it on the wire.
pub(super) fn rust_names(ty: Type) -> Value {
    let known = ty.variants().filter(|variant| !variant.is_other());
    known
        .map(|it| (annotation::key_of(&it.value()), it.rust_name()))
        .collect()
}

/// A type's name with no module in it, since moving a codec does not change it.
fn without_modules(name: &str) -> String {
    let (paths, last) = name.rsplit_once("::").unwrap_or(("", name));
    let is_in_name = |c: char| c.is_alphanumeric() || "_{}".contains(c);
    let kept = paths.split("::").map(|it| it.trim_end_matches(is_in_name));
    kept.chain([last]).collect()
}

pub(super) fn hidden_default(field: Field) -> Option<&'static str> {
    let default = field.default()?;
    if default.is_computed() {
        Some(annotation::COMPUTED)
    } else {
        default.value().is_none().then_some(MASK)
    }
}

pub(super) fn omission(field: Field) -> Option<&'static str> {
    match field.omit() {
        Omit::Never => None,
        Omit::None => Some("none"),
        Omit::Default => Some(annotation::WHEN_DEFAULT),
        _ => Some("always"),
    }
}

/// The schema that an integer key would have as a number.
pub(super) fn integer_schema(key: Type) -> Option<Value> {
    let range = key
        .integer_range()
        .filter(|_| key.kind() == Kind::Integer)?;
    let mut all = vec![json!({ "minimum": range.start(), "maximum": range.end() })];
    if key.is_non_zero() {
        all.push(json!({ "not": { "const": 0 } }));
    }
    all.extend(key.constraints().into_iter().filter_map(|constraint| {
        let keyword = match constraint.name() {
            "ge" => "minimum",
            "gt" => "exclusiveMinimum",
            "le" => "maximum",
            "lt" => "exclusiveMaximum",
            "multiple_of" => "multipleOf",
            _ => return None,
        };
        Some(json!({ keyword: constraint.value() }))
    }));
    Some(json!({ "type": "integer", "allOf": all }))
}
