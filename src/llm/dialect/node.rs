//! One schema object, and the operations on it that are the same in every dialect.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

/// The keywords that constrain nothing.
const ANNOTATIONS: [&str; 12] = [
    "title",
    "description",
    "default",
    "examples",
    "deprecated",
    "readOnly",
    "writeOnly",
    "$comment",
    "$schema",
    "$id",
    "$defs",
    "definitions",
];

#[derive(Clone, Default)]
pub(super) struct SchemaNode(pub Map<String, Value>);

impl SchemaNode {
    /// A boolean schema gives an empty node.
    pub(super) fn of(schema: &Value) -> Self {
        Self(schema.as_object().cloned().unwrap_or_default())
    }

    pub(super) fn has(&self, keyword: &str) -> bool {
        self.0.contains_key(keyword)
    }

    pub(super) fn set(&mut self, keyword: &str, value: impl Into<Value>) {
        self.0.insert(keyword.into(), value.into());
    }

    pub(super) fn take(&mut self, keyword: &str) -> Option<Value> {
        self.0.shift_remove(keyword)
    }

    pub(super) fn take_list(&mut self, keyword: &str) -> Option<Vec<Value>> {
        self.take(keyword).map(list)
    }

    pub(super) fn take_annotations(&mut self) -> Self {
        let take = |keyword| self.0.shift_remove_entry(keyword);
        Self(ANNOTATIONS.into_iter().filter_map(take).collect())
    }

    /// Adds a paragraph to the description, unless it is there already.
    pub(super) fn describe(&mut self, paragraph: &str) {
        let description = match self.0.get("description").and_then(Value::as_str) {
            Some(old) if old.split("\n\n").any(|old| old == paragraph) => return,
            Some(old) => format!("{old}\n\n{paragraph}"),
            None => paragraph.to_owned(),
        };
        self.set("description", description);
    }

    /// Takes a member of `allOf` that gives the value its shape. The others are conditions.
    pub(super) fn take_part(&mut self) -> Option<Self> {
        let members = self.0.get_mut("allOf")?.as_array_mut()?;
        let part = members.remove(members.iter().position(has_shape)?);
        Some(Self::of(&part))
    }

    /// A node that says what both say. Where both annotate, `self` comes first.
    pub(super) fn and(mut self, other: Self) -> Self {
        for (keyword, new) in other.0 {
            let Some(old) = self.0.get_mut(&keyword) else {
                self.set(&keyword, new);
                continue;
            };
            match (keyword.as_str(), old, new) {
                (_, old, new) if *old == new => {}
                ("description", _, Value::String(new)) => self.describe(&new),
                (keyword, ..) if ANNOTATIONS.contains(&keyword) => {}
                ("required" | "allOf", Value::Array(old), Value::Array(new)) => old.extend(new),
                ("properties", Value::Object(old), Value::Object(new)) => {
                    for (name, schema) in new {
                        let old = old.entry(name).or_insert_with(|| json!({}));
                        *old = Self::of(old).and(Self::of(&schema)).into();
                    }
                }
                ("type", old, new) => *old = common_types(&list(old.take()), &list(new)).into(),
                (keyword, Value::Number(old), Value::Number(new)) if is_bound(keyword) => {
                    let is_lower = keyword.starts_with("min") || keyword == "exclusiveMinimum";
                    if (new.as_f64() > old.as_f64()) == is_lower {
                        *old = new;
                    }
                }
                (keyword, _, new) => {
                    let mut conditions = self.take_list("allOf").unwrap_or_default();
                    conditions.push(json!({ keyword: new }));
                    self.set("allOf", conditions);
                }
            }
        }
        self
    }

    /// One node for each type that the value can have. `None` if it can be any value.
    pub(super) fn by_type(&self) -> Option<Vec<(String, Self)>> {
        let mut rest = self.clone();
        let constant = rest.take("const").map(|constant| vec![constant]);
        let values = constant.or(rest.take_list("enum"));
        let mut types = match (rest.take_list("type"), &values) {
            (Some(types), _) => types,
            (None, Some(values)) => values.iter().map(|value| type_of(value).into()).collect(),
            (None, None) => return None,
        };
        let mut seen = BTreeSet::new();
        types.retain(|ty| seen.insert(ty.to_string()));
        let narrow = |ty: &str| {
            let mut node = rest.clone();
            node.0.retain(|keyword, _| applies(keyword, ty));
            if let Some(values) = &values {
                let fits = |value: &&Value| is_within(type_of(value), ty);
                let values: Vec<_> = values.iter().filter(fits).cloned().collect();
                values.first()?;
                node.set("enum", values);
            }
            Some((ty.to_owned(), node))
        };
        Some(
            types
                .iter()
                .filter_map(Value::as_str)
                .filter_map(narrow)
                .collect(),
        )
    }
}

impl From<SchemaNode> for Value {
    fn from(node: SchemaNode) -> Self {
        node.0.into()
    }
}

fn list(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items,
        single => vec![single],
    }
}

fn is_bound(keyword: &str) -> bool {
    ["min", "max", "exclusive"]
        .iter()
        .any(|start| keyword.starts_with(start))
}

fn has_shape(schema: &Value) -> bool {
    let branches = schema.get("oneOf").or(schema.get("anyOf"));
    match branches.and_then(Value::as_array) {
        Some(branches) => branches.iter().all(has_shape),
        None => schema.get("type").or(schema.get("$ref")).is_some(),
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.as_i128().is_some() => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

fn is_within(narrow: &str, wide: &str) -> bool {
    narrow == wide || (narrow, wide) == ("integer", "number")
}

fn common_types(left: &[Value], right: &[Value]) -> Vec<Value> {
    let is_among = |ty: &Value, types: &[Value]| {
        let mut types = types.iter().filter_map(Value::as_str);
        types.any(|wide| ty.as_str().is_some_and(|ty| is_within(ty, wide)))
    };
    let is_common = |ty: &&Value| is_among(ty, left) && is_among(ty, right);
    left.iter()
        .chain(right)
        .filter(is_common)
        .cloned()
        .collect()
}

/// Whether a keyword says anything about values of the type.
fn applies(keyword: &str, ty: &str) -> bool {
    match keyword {
        "minLength" | "maxLength" | "pattern" | "format" | "contentEncoding"
        | "contentMediaType" | "contentSchema" => ty == "string",
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => {
            is_within(ty, "number")
        }
        "items" | "prefixItems" | "minItems" | "maxItems" | "uniqueItems" | "contains"
        | "minContains" | "maxContains" | "unevaluatedItems" => ty == "array",
        "properties"
        | "required"
        | "additionalProperties"
        | "patternProperties"
        | "propertyNames"
        | "minProperties"
        | "maxProperties"
        | "unevaluatedProperties"
        | "dependentRequired"
        | "dependentSchemas" => ty == "object",
        "allOf" | "not" | "if" | "then" | "else" => ty != "null",
        // A validator ignores any other keyword, such as a vendor's own.
        _ => false,
    }
}
