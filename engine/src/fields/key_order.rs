//! Putting the keys of a `Value` back in the order of the input. Without `preserve_order`, a
//! `Value` sorts them.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::decode::InputNode;

/// The JSON of `value`, which was made from `node`, if their keys differ in order.
pub(super) fn restored(node: &InputNode<'_>, value: &Value) -> Option<String> {
    if is_kept(node, value) {
        return None;
    }
    serde_json::to_string(&InOrder { node, value }).ok()
}

fn is_kept(node: &InputNode<'_>, value: &Value) -> bool {
    match (node.resolved(), value) {
        (InputNode::Array(nodes), Value::Array(values)) => {
            (nodes.iter().zip(values)).all(|(node, value)| is_kept(node, value))
        }
        (InputNode::Object(nodes), Value::Object(values)) => (nodes.iter().zip(values))
            .all(|((sent, node), (key, value))| sent == key && is_kept(node, value)),
        _ => true,
    }
}

struct InOrder<'a> {
    node: &'a InputNode<'a>,
    value: &'a Value,
}

impl Serialize for InOrder<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (self.node.resolved(), self.value) {
            (InputNode::Array(nodes), Value::Array(values)) => out
                .collect_seq((nodes.iter().zip(values)).map(|(node, value)| Self { node, value })),
            (InputNode::Object(nodes), object) => {
                out.collect_map(nodes.iter().map(|(key, node)| {
                    let value = &object[key.as_ref()];
                    (key, Self { node, value })
                }))
            }
            (_, scalar) => scalar.serialize(out),
        }
    }
}
