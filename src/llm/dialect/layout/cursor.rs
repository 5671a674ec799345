//! Follows a value through a marked schema.
//!
//! The walker writes each node as one type, an `anyOf` or a lone `$ref`, which keeps this short.

use serde_json::{Map, Value};

use crate::Segment;
use crate::tree::{Node, Tree};

/// The keyword that holds a [`Mark`]. It is never sent.
pub(crate) const MARK: &str = "$typefence:encoded";
pub(crate) const KEY: &str = "key";
pub(crate) const VALUE: &str = "value";

/// What a node of an encoded schema stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    /// An object around the root.
    Wrapper,
    /// A list of entries.
    Map,
    /// An object whose keys are positions.
    Tuple,
}

impl Mark {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Wrapper => "wrapper",
            Self::Map => "map",
            Self::Tuple => "tuple",
        }
    }
}

pub(crate) fn has_marks(schema: &Map<String, Value>) -> bool {
    fn is_marked(value: &Value) -> bool {
        match value {
            Value::Object(object) => has_marks(object),
            Value::Array(items) => items.iter().any(is_marked),
            _ => false,
        }
    }
    schema.contains_key(MARK) || schema.values().any(is_marked)
}

pub(super) fn remove_marks(schema: &mut Value) {
    match schema {
        Value::Object(object) => {
            object.shift_remove(MARK);
            object.values_mut().for_each(remove_marks);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_marks),
        _ => {}
    }
}

/// One place in a marked schema. Where the value does not follow the schema, the place is null and
/// has no mark.
#[derive(Clone, Copy)]
pub(super) struct SchemaCursor<'a> {
    root: &'a Value,
    schema: &'a Value,
}

impl<'a> SchemaCursor<'a> {
    pub fn new(root: &'a Value) -> Self {
        Self { root, schema: root }
    }

    /// The branch that the value is nearest to, with references followed. The first wins a tie.
    pub fn choose(self, value: &Tree) -> Self {
        let mut best = (0, self.at(&Value::Null));
        let mut pending = vec![self.schema];
        let mut followed = Vec::new();
        while let Some(schema) = pending.pop() {
            if let Some(reference) = schema["$ref"].as_str() {
                if !followed.contains(&reference) {
                    followed.push(reference);
                    pending.extend(self.root.pointer(reference.trim_start_matches('#')));
                }
            } else if let Some(branches) = schema["anyOf"].as_array() {
                pending.extend(branches.iter().rev());
            } else if match_score(schema, value, 2) > best.0 {
                best = (match_score(schema, value, 2), self.at(schema));
            }
        }
        best.1
    }

    pub fn mark(self) -> Option<Mark> {
        let marks = [Mark::Wrapper, Mark::Map, Mark::Tuple];
        marks
            .into_iter()
            .find(|mark| self.schema[MARK] == mark.as_str())
    }

    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        let properties = self.schema["properties"].as_object();
        properties
            .into_iter()
            .flat_map(Map::keys)
            .map(String::as_str)
    }

    pub fn inside(self, step: Segment<'_>) -> Self {
        let schema = self.schema;
        self.at(match step {
            Segment::Index(index) => schema["prefixItems"].get(index).unwrap_or(&schema["items"]),
            Segment::Key(key) => schema["properties"]
                .get(key)
                .unwrap_or(&schema["additionalProperties"]),
            _ => &Value::Null,
        })
    }

    pub fn at(self, schema: &'a Value) -> Self {
        Self { schema, ..self }
    }
}

const FULL_MATCH: u8 = 4;

/// How well a value fits a schema, from 0 for another type to [`FULL_MATCH`]. It looks only `depth`
/// levels down, so that choosing at every level stays linear.
fn match_score(schema: &Value, value: &Tree, depth: usize) -> u8 {
    let Some(ty) = schema["type"].as_str() else {
        return FULL_MATCH;
    };
    let is_among = |value: Value| {
        schema["enum"]
            .as_array()
            .is_none_or(|all| all.contains(&value))
    };
    let fits_inside =
        |schema, value| depth == 0 || match_score(schema, value, depth - 1) == FULL_MATCH;
    let is_alike = match (ty, value.node()) {
        ("object", Node::Object(entries)) => {
            let property = |key: &str| schema["properties"].get(key);
            let is_wrong_tag = |(key, value): &(String, Tree)| {
                property(key).is_some_and(|tag| {
                    tag["enum"].as_array().is_some_and(|all| all.len() == 1)
                        && match_score(tag, value, 0) != FULL_MATCH
                })
            };
            if entries.iter().any(is_wrong_tag) {
                return 1;
            }
            let is_closed = schema["additionalProperties"] == false;
            if is_closed && entries.iter().any(|(key, _)| property(key).is_none()) {
                return 2;
            }
            let mut required = schema["required"].as_array().into_iter().flatten();
            required.all(|name| entries.iter().any(|(key, _)| name == key))
                && entries
                    .iter()
                    .all(|(key, value)| property(key).is_none_or(|it| fits_inside(it, value)))
        }
        ("array", Node::List(items)) => items
            .first()
            .is_none_or(|first| fits_inside(&schema["items"], first)),
        ("string", Node::Text(text)) => schema["enum"].is_null() || is_among(text.as_str().into()),
        ("integer" | "number", Node::Integer(_) | Node::Float(_) | Node::Digits(_))
        | ("boolean", Node::Boolean(_)) => is_among(value.clone().into_json()),
        ("null", Node::Null) => true,
        _ => return 0,
    };
    FULL_MATCH - u8::from(!is_alike)
}
