//! Walking a JSON Schema, and its references.

use typefence::schemars::generate::SchemaSettings;
use typefence::schemars::{Schema, transform};
use typefence::serde_json::{Map, Value};

const COMPONENTS: &str = "#/components/schemas/";

/// OpenAPI 3.1 takes this draft of JSON Schema whole.
pub fn settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().with(|settings| {
        settings.definitions_path = "/components/schemas".into();
    })
}

/// Calls `visit` on the schema and on each one inside it, but not on a default or an example.
pub fn walk(schema: &mut Value, visit: &mut dyn FnMut(&mut Map<String, Value>)) {
    fn descend(schema: &mut Schema, visit: &mut dyn FnMut(&mut Map<String, Value>)) {
        if let Some(keywords) = schema.as_object_mut() {
            visit(keywords);
        }
        transform::transform_subschemas(&mut |inner: &mut Schema| descend(inner, visit), schema);
    }
    if let Ok(schema) = schema.try_into() {
        descend(schema, visit);
    }
}

pub fn reference(name: &str) -> String {
    format!("{COMPONENTS}{name}")
}

/// The component that a schema refers to.
pub fn target(schema: &Value) -> Option<String> {
    name_in(schema.get("$ref")?)
}

fn name_in(reference: &Value) -> Option<String> {
    let encoded = reference.as_str()?.strip_prefix(COMPONENTS)?;
    let name = percent_encoding::percent_decode_str(encoded).decode_utf8_lossy();
    Some(name.replace("~1", "/").replace("~0", "~"))
}

/// The components that a schema refers to, at any depth.
pub fn targets(schema: &Value) -> Vec<String> {
    let mut all = Vec::new();
    walk(&mut schema.clone(), &mut |keywords| {
        all.extend(keywords.get("$ref").and_then(name_in));
    });
    all
}

pub fn rename_targets(schema: &mut Value, rename: &dyn Fn(&str) -> String) {
    walk(schema, &mut |keywords| {
        if let Some(name) = keywords.get("$ref").and_then(name_in) {
            keywords.insert("$ref".into(), reference(&rename(&name)).into());
        }
    });
}

/// The `JsonSchema` impl leaves the range of a 64-bit integer to its `format`, which no validator
/// enforces.
pub fn state_integer_ranges(schema: &mut Value) {
    walk(schema, &mut |keywords| {
        let (min, max): (Value, Value) = match keywords.get("format").and_then(Value::as_str) {
            Some("int64") => (i64::MIN.into(), i64::MAX.into()),
            Some("uint64") => (0.into(), u64::MAX.into()),
            _ => return,
        };
        for (keyword, exclusive, bound) in [
            ("minimum", "exclusiveMinimum", min),
            ("maximum", "exclusiveMaximum", max),
        ] {
            if !keywords.contains_key(exclusive) {
                keywords.entry(keyword).or_insert(bound);
            }
        }
    });
}
