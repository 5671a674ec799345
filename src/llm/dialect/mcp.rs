//! The schemas of an MCP tool.
//!
//! The protocol takes any schema, but its clients pass them on to a provider. One that refuses a
//! schema refuses the whole request, with every other tool in it.

use schemars::Schema;
use serde_json::{Map, Value, json};

use super::bounds::without_large_bounds;
use super::node::SchemaNode;
use super::words;

/// The schema of a tool's arguments. What providers refuse at its root is said in words.
pub(crate) fn mcp_input(schema: Schema) -> Schema {
    let mut root = SchemaNode::of(without_large_bounds(schema).as_value());
    describe_rules(&mut root);
    for keyword in ["oneOf", "anyOf"] {
        if let Some(forms) = root.take_list(keyword) {
            join_forms(&mut root, &forms);
        }
    }
    root.0.into()
}

fn describe_rules(object: &mut SchemaNode) {
    for rule in object.take_list("allOf").unwrap_or_default() {
        object.describe(&words::sentence("allOf", &rule));
    }
}

/// Gives the object the properties of all its forms, and says in words which belong together.
fn join_forms(object: &mut SchemaNode, forms: &[Value]) {
    let mut properties = Map::new();
    for (key, schema) in forms.iter().flat_map(properties_of) {
        let choices = properties.entry(key).or_insert_with(|| json!([]));
        if let Value::Array(choices) = choices
            && !choices.contains(schema)
        {
            choices.push(schema.clone());
        }
    }
    let required = properties
        .keys()
        .filter(|key| forms.iter().all(|form| requires(form, key)));
    let required = Value::from_iter(required.cloned());
    for choices in properties.values_mut() {
        *choices = match choices.as_array().map(Vec::as_slice) {
            Some([only]) => only.clone(),
            _ => json!({ "anyOf": choices }),
        };
    }
    let joined = json!({ "properties": properties, "required": required });
    *object = std::mem::take(object).and(SchemaNode::of(&joined));
    let lines = Vec::from_iter(forms.iter().map(form_in_words));
    object.describe(&format!(
        "Must have one of these forms:\n{}",
        lines.join("\n")
    ));
}

/// A line such as `- kind = "move", metres, note (optional)`, and then the form's description.
fn form_in_words(form: &Value) -> String {
    let keys = Vec::from_iter(properties_of(form).map(|(key, schema)| {
        let value = schema.get("const").map(|value| format!(" = {value}"));
        let note = if requires(form, key) {
            ""
        } else {
            " (optional)"
        };
        format!("{key}{}{note}", value.unwrap_or_default())
    }));
    let mut form = SchemaNode::of(form);
    describe_rules(&mut form);
    match form.0.get("description").and_then(Value::as_str) {
        Some(text) => format!(
            "- {}: {}",
            keys.join(", "),
            text.replace("\n\n", " ").replace('\n', " ")
        ),
        None => format!("- {}", keys.join(", ")),
    }
}

fn properties_of(form: &Value) -> impl Iterator<Item = (&String, &Value)> {
    form["properties"].as_object().into_iter().flatten()
}

fn requires(form: &Value, key: &str) -> bool {
    let mut required = form["required"].as_array().into_iter().flatten();
    required.any(|required| required == key)
}
