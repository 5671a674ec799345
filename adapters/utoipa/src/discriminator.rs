//! The `discriminator` of an enum with a tag, from which a client generator makes its own enum.

use std::collections::BTreeSet;
use std::mem;

use typefence::serde_json::{Map, Value, json};

use crate::{keywords, names};

/// A discriminator can name only components, so this moves each variant out and returns them. It
/// does nothing unless every variant requires one key, with text of its own.
pub fn add(name: &str, schema: &mut Value) -> Vec<(String, Value)> {
    let Some(Value::Array(variants)) = schema.get_mut("oneOf") else {
        return Vec::new();
    };
    let Some((key, names)) = find_tag(name, variants) else {
        return Vec::new();
    };
    let mut mapping = Map::new();
    let mut moved = Vec::new();
    for (variant, name) in variants.iter_mut().zip(names) {
        let tag = variant["properties"][&key]["const"].as_str();
        let reference = keywords::reference(&name);
        mapping.insert(tag.unwrap_or_default().into(), reference.clone().into());
        moved.push((name, mem::replace(variant, json!({ "$ref": reference }))));
    }
    schema["discriminator"] = json!({ "propertyName": key, "mapping": mapping });
    moved
}

/// The key of the tag, and the name of each variant's component.
fn find_tag(owner: &str, variants: &[Value]) -> Option<(String, Vec<String>)> {
    let required = variants.first()?["required"].as_array()?;
    required.iter().find_map(|key| {
        let name = |variant: &Value| {
            let is_required = variant["required"].as_array()?.contains(key);
            let tag = &variant["properties"][key.as_str()?]["const"];
            names::of_variant(owner, tag).filter(|_| is_required)
        };
        let names: Vec<_> = variants.iter().map(name).collect::<Option<_>>()?;
        let are_distinct = BTreeSet::from_iter(&names).len() == names.len();
        are_distinct.then_some((key.as_str()?.into(), names))
    })
}
