//! Writes a shape that the provider lacks as one that it has, and marks it for the way back.

use serde_json::{Map, Value, json};

use super::Walker;
use crate::dialect::layout::{KEY, MARK, Mark, VALUE};
use crate::dialect::node::SchemaNode;
use crate::dialect::words::UNIQUE_KEYS;

impl Walker<'_> {
    /// The root as the one field of an object.
    pub(super) fn wrapped_root(&mut self) -> SchemaNode {
        let mut root = self.source.as_value().clone();
        let title = root
            .as_object_mut()
            .and_then(|root| root.shift_remove("title"));
        let mut wrapper = SchemaNode::of(&object([(VALUE.into(), root)]));
        wrapper.0.extend(title.map(|title| ("title".into(), title)));
        marked(self.node(wrapper), Mark::Wrapper)
    }

    /// The encoded node, or `None` if it needs no encoding or has none.
    pub(super) fn encoded(&mut self, ty: &str, node: &mut SchemaNode) -> Option<SchemaNode> {
        match ty {
            "object" if self.encodes && !self.subset.maps => self.map_as_list(node),
            "array" if self.encodes && !self.subset.tuples => self.tuple_as_object(node),
            _ => None,
        }
    }

    /// Whether a branch is the object that an unknown variant with an external tag may come as. No
    /// shape expresses that, and the branch beside it still takes the bare name.
    pub(super) fn can_do_without(&self, branch: &Value) -> bool {
        let is_unknown_variant = branch["propertyNames"]["not"]["enum"].is_array()
            && branch["maxProperties"] == 1
            && branch["additionalProperties"] == true;
        self.encodes && !self.subset.maps && is_unknown_variant
    }

    fn map_as_list(&mut self, map: &mut SchemaNode) -> Option<SchemaNode> {
        if map.has("properties") || map.has("required") {
            return None;
        }
        let mut key = SchemaNode::of(map.0.get("propertyNames").unwrap_or(&Value::Null));
        let others = map.0.get("additionalProperties");
        let by_pattern = map.0.get("patternProperties").and_then(Value::as_object);
        let value = match (
            &Vec::from_iter(by_pattern.into_iter().flatten())[..],
            others,
        ) {
            ([], Some(Value::Bool(false))) => return None,
            ([], others) => others.cloned().unwrap_or(Value::Bool(true)),
            // This is how schemars writes a map with integer keys.
            ([(pattern, value)], Some(Value::Bool(false))) => {
                key.set("pattern", pattern.as_str());
                (*value).clone()
            }
            _ => return None,
        };
        key.set("type", "string");

        let mut list = SchemaNode::default();
        let entry = object([(KEY.into(), key.into()), (VALUE.into(), value)]);
        list.set("items", entry);
        for (keyword, value) in std::mem::take(&mut map.0) {
            match keyword.as_str() {
                "propertyNames" | "additionalProperties" | "patternProperties" => {}
                "minProperties" => list.set("minItems", value),
                "maxProperties" => list.set("maxItems", value),
                _ => list.set(&keyword, value),
            }
        }
        let mut adapted = self.typed("array", list);
        self.relax(UNIQUE_KEYS, true.into(), &mut adapted);
        Some(marked(adapted, Mark::Map))
    }

    fn tuple_as_object(&mut self, tuple: &mut SchemaNode) -> Option<SchemaNode> {
        let members = tuple.0.get("prefixItems")?.as_array()?;
        let is_closed = tuple.0.get("items") == Some(&Value::Bool(false))
            || tuple.0.get("maxItems") == Some(&members.len().into());
        if !is_closed || members.iter().all(|member| *member == members[0]) {
            return None;
        }
        let positions = (0_usize..).map(|position| position.to_string());
        let mut fields = SchemaNode::of(&object(positions.zip(members.iter().cloned())));
        for keyword in ["prefixItems", "items", "minItems", "maxItems"] {
            tuple.take(keyword);
        }
        fields.take("type");
        let mut adapted = self.typed("object", fields);
        self.relax_all(std::mem::take(tuple), &mut adapted);
        Some(marked(adapted, Mark::Tuple))
    }
}

fn object(properties: impl IntoIterator<Item = (String, Value)>) -> Value {
    let properties = Map::from_iter(properties);
    let required = Vec::from_iter(properties.keys());
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}

fn marked(mut node: SchemaNode, mark: Mark) -> SchemaNode {
    node.set(MARK, mark.as_str());
    node
}
