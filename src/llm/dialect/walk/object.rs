//! Structs and maps.

use serde_json::{Map, Value, json};

use super::Walker;
use super::report::SchemaStep;
use crate::dialect::limits::Measure;
use crate::dialect::node::SchemaNode;
use crate::dialect::subset::Properties;
use crate::schema::{OPTIONAL_GROUP_COMMENT, PARTIAL_COMMENT, PATCH_COMMENT};

impl Walker<'_> {
    pub(super) fn object(&mut self, node: &mut SchemaNode, adapted: &mut SchemaNode) {
        self.report
            .reach(Measure::Depth, self.report.path.len() + 1);
        if self.subset.lists_keys {
            list_keys(node);
        }
        // Beside fields, further keys are never needed, so an encoding does without them.
        let may_close = self.encodes && !self.subset.maps;
        let values = take_map_values(node).filter(|_| !may_close);
        if values.is_none() || node.has("properties") || node.has("required") {
            self.properties(node, adapted);
        }
        match values {
            // A struct that ignores extra keys is closed too: no value of it has any.
            None => {
                node.take("propertyNames");
                adapted.set("additionalProperties", false);
            }
            Some(values) if self.subset.maps => {
                let values = self.inside(SchemaStep::Key("*".into()), &values);
                adapted.set("additionalProperties", values);
            }
            Some(_) => self.refuse("a map", "use a list of structs with a key and a value"),
        }
    }

    fn properties(&mut self, node: &mut SchemaNode, adapted: &mut SchemaNode) {
        let declared = node.take_list("required").unwrap_or_default();
        let mut properties = SchemaNode::of(&node.take("properties").unwrap_or_default()).0;
        for name in declared.iter().filter_map(Value::as_str) {
            properties.entry(name).or_insert(Value::Bool(true));
        }
        let order = &self.subset.properties;
        let is_required =
            |name: &String| *order == Properties::AllRequired || declared.iter().any(|n| n == name);
        let mut properties = Vec::from_iter(properties);
        if *order == Properties::RequiredFirst {
            properties.sort_by_key(|(name, _)| !is_required(name));
        }

        let mut schemas = Map::new();
        for (name, schema) in properties {
            self.report.path.push(SchemaStep::Key(name.clone()));
            self.check_property(&name, &schema);
            let optional = usize::from(!is_required(&name));
            self.report.add(Measure::OptionalProperties, optional);
            schemas.insert(name, self.schema(&schema).into());
            self.report.path.pop();
        }
        let required = Vec::from_iter(schemas.keys().filter(|name| is_required(name)).cloned());
        adapted.set("properties", schemas);
        adapted.set("required", required);
    }

    fn check_property(&mut self, name: &str, schema: &Value) {
        self.report.add(Measure::Properties, 1);
        self.report.add(Measure::Characters, name.chars().count());
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
        let is_plain = (1..=64).contains(&name.len()) && name.chars().all(is_plain);
        if self.subset.plain_names && !is_plain {
            let fix = "rename it to at most 64 ASCII letters, digits, `_`, `.` and `-`";
            self.refuse("this name", fix);
        }
        if self.subset.properties == Properties::AllRequired {
            if schema["$comment"] == PATCH_COMMENT {
                let what = "a `Patch`, since no field may be left out";
                self.refuse(what, "use an enum with a variant that keeps the value");
            }
            if schema["$comment"] == PARTIAL_COMMENT {
                let what = "a field of a partial type, since no field may be left out";
                self.refuse(what, "ask for the whole type");
            }
            if schema["$comment"] == OPTIONAL_GROUP_COMMENT {
                let what = "a flattened `Option`, since no field may be left out";
                self.refuse(what, "remove `flatten`");
            }
        }
    }
}

/// The schema of the values under keys that `properties` does not list. `None` for a struct.
fn take_map_values(node: &mut SchemaNode) -> Option<Value> {
    let unevaluated = node.take("unevaluatedProperties");
    let others = node.take("additionalProperties").or(unevaluated);
    let Some(Value::Object(by_pattern)) = node.take("patternProperties") else {
        let unstated = || Value::Bool(!node.has("properties"));
        return Some(others.unwrap_or_else(unstated)).filter(|values| *values != false);
    };
    let others = others.unwrap_or(Value::Bool(true));
    let values = Value::from_iter(by_pattern.values().chain([&others]).cloned());
    // Which key has which value becomes a condition, and so is relaxed.
    let condition = json!({ "patternProperties": by_pattern, "additionalProperties": others });
    *node = std::mem::take(node).and(SchemaNode::of(&json!({ "allOf": [condition] })));
    Some(json!({ "anyOf": values }))
}

/// Makes a map whose keys are an enum into a struct whose fields may all be left out.
fn list_keys(node: &mut SchemaNode) {
    /// Each key repeats the schema of the values.
    const MOST_KEYS: usize = 100;

    let keys = node
        .0
        .get("propertyNames")
        .and_then(|names| names["enum"].as_array());
    let Some(keys) = keys else { return };
    let Some(values) = node.0.get("additionalProperties") else {
        return;
    };
    if keys.len() <= MOST_KEYS && !node.has("properties") {
        let keys = keys.iter().filter_map(Value::as_str);
        let properties = Map::from_iter(keys.map(|key| (key.to_owned(), values.clone())));
        node.set("properties", properties);
        node.set("additionalProperties", false);
    }
}
