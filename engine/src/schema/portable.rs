//! Where the `JsonSchema` impl differs from `T::schema()`.
//!
//! Frameworks forward that impl to model providers, and rewrite it on the way. The portable form
//! means the same, and survives both steps.

use schemars::generate::SchemaSettings;
use schemars::transform::Transform;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value};

use super::Keywords;
use crate::model::Number;

/// Marks the generator of `T::schema()`. The mark reaches our types even inside foreign ones.
#[derive(Clone)]
struct PlainSchemaMark;

impl Transform for PlainSchemaMark {
    fn transform(&mut self, _: &mut Schema) {}
}

/// The settings of `T::schema()`, under which the portable form is not used.
pub(super) fn plain_settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().with_transform(PlainSchemaMark)
}

pub(super) fn applies(generator: &SchemaGenerator) -> bool {
    !generator
        .settings()
        .transforms
        .iter()
        .any(|transform| transform.is::<PlainSchemaMark>())
}

/// An integer and the range of its type. Providers refuse a bound that a float cannot hold, so a
/// format stands for such a one.
pub(super) fn integer(min: i128, max: i128, generator: &SchemaGenerator) -> Keywords {
    let is_portable =
        |bound: i128| bound.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS || !applies(generator);
    let mut schema = Keywords::typed("integer");
    if !is_portable(max) {
        let sign = if min < 0 { "" } else { "u" };
        let bits = if max == i128::MAX { 128 } else { 64 };
        schema.set("format", format!("{sign}int{bits}"));
    }
    if is_portable(min) {
        schema.set("minimum", Number::Int(min).to_json());
    }
    if is_portable(max) {
        let max = if max == i128::MAX && min >= 0 {
            Number::Float(u128::MAX as f64)
        } else {
            Number::Int(max)
        };
        schema.set("maximum", max.to_json());
    }
    schema
}

/// The keywords beside a choice of objects. rig and genai close whatever has `type: "object"`,
/// which here would leave no key allowed. MCP needs that type at the root, so there it is said to
/// be open.
pub(super) fn around_objects(generator: &SchemaGenerator) -> Keywords {
    // schemars holds the place of a definition with `false` while it is being written.
    let is_definition = || {
        generator
            .definitions()
            .values()
            .any(|schema| *schema == false)
    };
    if !applies(generator) {
        Keywords::typed("object")
    } else if is_definition() {
        Keywords::default()
    } else {
        Keywords::typed("object").with("additionalProperties", true)
    }
}

/// Replaces `properties` in a rule by `patternProperties`. Frameworks forbid the keys that
/// `properties` does not list, and a rule lists only some.
pub(super) fn use_pattern_properties(condition: &mut Value) {
    match condition {
        Value::Array(conditions) => conditions.iter_mut().for_each(use_pattern_properties),
        Value::Object(keywords) => {
            let nested = keywords
                .iter_mut()
                .filter(|(keyword, _)| *keyword != "properties");
            nested.for_each(|(_, inner)| use_pattern_properties(inner));
            if let Some(Value::Object(properties)) = super::keywords::take(keywords, "properties") {
                let patterns: Map<_, _> = properties
                    .into_iter()
                    .map(|(key, schema)| (only(&key), schema))
                    .collect();
                keywords.insert("patternProperties".into(), patterns.into());
            }
        }
        _ => {}
    }
}

/// A pattern that matches this key alone.
fn only(key: &str) -> String {
    let escape = |c: char| {
        r"^$\.*+?()[]{}|/"
            .contains(c)
            .then_some('\\')
            .into_iter()
            .chain([c])
    };
    format!("^{}$", key.chars().flat_map(escape).collect::<String>())
}
