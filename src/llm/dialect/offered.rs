//! The part of a schema that a model is asked to write.

use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::Value;

/// The schema without its computed properties, which the parser would ignore.
pub(crate) fn offered(schema: &Schema) -> Schema {
    let mut schema = schema.clone();
    let mut drop_computed = RecursiveTransform(|object: &mut Schema| {
        let required = object.get("required").and_then(Value::as_array);
        let required = required.cloned().unwrap_or_default();
        if let Some(Value::Object(properties)) = object.get_mut("properties") {
            properties.retain(|name, property| {
                property["readOnly"] != true || required.iter().any(|required| required == name)
            });
        }
    });
    drop_computed.transform(&mut schema);
    schema
}
