//! Limits a field to values that are known only at run time, in the schema and in the parsed
//! answer.

use std::collections::HashSet;

use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::{Value, json};

use crate::tree::Tree;
use crate::{Boundary, Code, Error, Errors, echo};

/// In a path, every value of a map.
const ANY_KEY: &str = "*";
/// How many of the values an error lists.
const LISTED: usize = 20;

pub(super) struct Allowed {
    /// The keys that lead to the field. Lists, options and unions take no step.
    path: Vec<String>,
    values: Vec<Value>,
    index: HashSet<Value>,
}

impl Allowed {
    pub fn new(path: &str, values: impl Iterator<Item = Value>) -> Self {
        let mut index = HashSet::new();
        Self {
            path: path.split_terminator('.').map(String::from).collect(),
            values: values.filter(|value| index.insert(value.clone())).collect(),
            index,
        }
    }

    /// Adds the values to the schema of this one field. Other uses of the field's type stay as they
    /// are.
    pub fn narrow(&self, schema: &mut Schema) -> Result<(), Error> {
        detach_root(schema);
        let source = schema.clone();
        let mut root = std::mem::take(schema).to_value();
        let mut fits = HashSet::new();
        let places = self.narrow_in(&source, &mut root, &self.path, &mut Vec::new(), &mut fits);
        *schema = root.try_into().unwrap_or_default();

        let unmatched = self.values.iter().find(|value| !fits.contains(value));
        let message = match unmatched {
            _ if places == 0 => "is no field that holds text, a number or a boolean; a path has the keys on the wire, between dots, and no step for a list".into(),
            _ if self.values.is_empty() => "must be allowed at least one value".into(),
            Some(value) => format!("is never written as {}", show(value)),
            None => return Ok(()),
        };
        let error = Error::new(Code::Enum, message);
        Err(self.path.iter().rfold(error, |error, key| error.at(key)))
    }

    /// Gives the number of places that were narrowed, and adds the values that they take to `fits`.
    fn narrow_in<'v>(
        &'v self,
        source: &Schema,
        schema: &mut Value,
        path: &[String],
        open_references: &mut Vec<(String, usize)>,
        fits: &mut HashSet<&'v Value>,
    ) -> usize {
        let Some(keywords) = schema.as_object_mut() else {
            return 0;
        };
        let mut places = 0;
        if let Some(reference) = keywords.get("$ref").and_then(Value::as_str) {
            let visit = (reference.to_owned(), path.len());
            let target = source.pointer(reference).and_then(Value::as_object);
            if let Some(copy) = target
                .filter(|_| !open_references.contains(&visit))
                .cloned()
            {
                let mut copy = Value::Object(copy);
                open_references.push(visit);
                places += self.narrow_in(source, &mut copy, path, open_references, fits);
                open_references.pop();
                if places > 0 {
                    keywords.shift_remove("$ref");
                    if let Value::Array(parts) = keywords.entry("allOf").or_insert(json!([])) {
                        parts.push(copy);
                    }
                    forbid_if_unsatisfiable(schema);
                    return places;
                }
            }
        }
        // The conditions of a rule have no type, and are left alone.
        let is_typed = keywords.contains_key("type");
        for (keyword, inner) in keywords.iter_mut() {
            let inner: Vec<(&mut Value, &[String])> = match (keyword.as_str(), inner, path) {
                ("anyOf" | "oneOf" | "allOf", Value::Array(all), _) => {
                    all.iter_mut().map(|one| (one, path)).collect()
                }
                ("items", items, _) => vec![(items, path)],
                ("properties", properties, [key, rest @ ..]) if is_typed => {
                    Vec::from_iter(properties.get_mut(key).map(|field| (field, rest)))
                }
                ("additionalProperties", values, [key, rest @ ..]) if key == ANY_KEY => {
                    vec![(values, rest)]
                }
                _ => Vec::new(),
            };
            for (inner, path) in inner {
                places += self.narrow_in(source, inner, path, open_references, fits);
            }
        }
        if places > 0 {
            forbid_if_unsatisfiable(schema);
        }
        places + usize::from(path.is_empty() && self.narrow_scalar(schema, fits))
    }

    fn narrow_scalar<'v>(&'v self, schema: &mut Value, fits: &mut HashSet<&'v Value>) -> bool {
        let has_type = |ty: &str| match &schema["type"] {
            Value::Array(types) => types.iter().any(|it| it == ty),
            only => only == ty,
        };
        if !["string", "integer", "number", "boolean"]
            .into_iter()
            .any(has_type)
        {
            return false;
        }
        let declared = schema.get("const").map(std::slice::from_ref);
        let declared = declared.or(schema["enum"].as_array().map(Vec::as_slice));
        let declared = declared.map(HashSet::<&Value>::from_iter);
        let takes = |value: &&Value| {
            let has_type = match value {
                Value::String(_) => has_type("string"),
                Value::Bool(_) => has_type("boolean"),
                // A decimal reads a number, but is written as text and so would never equal one.
                Value::Number(_) if schema["format"] == "decimal" => false,
                Value::Number(it) => has_type("number") || (has_type("integer") && !it.is_f64()),
                _ => false,
            };
            has_type && declared.as_ref().is_none_or(|all| all.contains(value))
        };
        let taken = Vec::from_iter(self.values.iter().filter(takes));
        let null = has_type("null").then_some(&Value::Null);
        let values = Value::from_iter(taken.iter().copied().chain(null).cloned());
        fits.extend(&taken);
        if taken.is_empty() && null.is_none() {
            // Another variant of a union may take them, and this one is then never valid.
            *schema = false.into();
        } else if let Some(keywords) = schema.as_object_mut() {
            // Samples from before the values were known would mislead.
            keywords.retain(|keyword, _| !matches!(keyword.as_str(), "default" | "examples"));
            keywords.insert("enum".into(), values);
        }
        true
    }

    fn check_in(&self, value: &Value, path: &[String]) -> Vec<Error> {
        match (value, path) {
            (Value::Array(items), _) => items
                .iter()
                .enumerate()
                .flat_map(|(index, item)| {
                    let problems = self.check_in(item, path).into_iter();
                    problems.map(move |error| error.at_index(index))
                })
                .collect(),
            (Value::Object(members), [wanted, rest @ ..]) => members
                .iter()
                .filter(|(key, _)| wanted == ANY_KEY || *key == wanted)
                .flat_map(|(key, member)| {
                    let problems = self.check_in(member, rest).into_iter();
                    problems.map(|error| error.at(key))
                })
                .collect(),
            (Value::Null | Value::Object(_), _) | (_, [_, ..]) => Vec::new(),
            (scalar, []) if self.has(scalar) => Vec::new(),
            (_, []) => {
                let mut listed = Vec::from_iter(self.values.iter().take(LISTED).map(show));
                listed.extend((self.values.len() > LISTED).then(|| "…".into()));
                let message = format!("must be one of {}", listed.join(", "));
                vec![Error::new(Code::Enum, message)]
            }
        }
    }

    fn has(&self, value: &Value) -> bool {
        // A float field writes the integer 1 as `1.0`.
        let is_same_float = |allowed: &Value| allowed.as_f64() == value.as_f64();
        self.index.contains(value) || (value.is_f64() && self.values.iter().any(is_same_float))
    }
}

/// Drops the variants that no value fits. If a required part has no values, the whole schema
/// becomes `false`.
fn forbid_if_unsatisfiable(schema: &mut Value) {
    let is_empty = |part: &Value| *part == false;
    for keyword in ["anyOf", "oneOf"] {
        if let Some(Value::Array(branches)) = schema.get_mut(keyword) {
            branches.retain(|branch| !is_empty(branch));
        }
    }
    let list = |keyword: &str| schema[keyword].as_array();
    let has_no_branch = |keyword| list(keyword).is_some_and(Vec::is_empty);
    if schema["properties"]
        .as_object()
        .is_some_and(|all| all.values().any(is_empty))
        || list("allOf").is_some_and(|all| all.iter().any(is_empty))
        || has_no_branch("anyOf")
        || has_no_branch("oneOf")
    {
        *schema = false.into();
    }
}

/// Makes a type that holds itself refer to a copy of the root, which then stays as it is.
fn detach_root(schema: &mut Schema) {
    const COPY: &str = "TheWholeAnswer";

    let mut is_recursive = false;
    let mut redirect = RecursiveTransform(|schema: &mut Schema| {
        if let Some(reference) = schema.get_mut("$ref").filter(|to| **to == "#") {
            *reference = format!("#/$defs/{COPY}").into();
            is_recursive = true;
        }
    });
    redirect.transform(schema);
    if is_recursive {
        let mut copy = schema.clone();
        copy.remove("$schema");
        let mut definitions = copy.remove("$defs").unwrap_or_default();
        definitions[COPY] = copy.into();
        schema.insert("$defs".into(), definitions);
    }
}

/// Checks the parsed value rather than the reply, so that aliases and normalizers have been applied.
pub(super) fn check<T: Boundary>(all: &[Allowed], answer: &T) -> Result<(), Errors> {
    if all.is_empty() {
        return Ok(());
    }
    let json = Tree::whole(answer)?.into_json();
    let problems = all
        .iter()
        .flat_map(|allowed| allowed.check_in(&json, &allowed.path));
    Errors::collect(problems).map_err(|errors| errors.capped(0))
}

fn show(value: &Value) -> String {
    match value {
        Value::String(text) => echo::quote(&echo::clip(text)),
        other => echo::clip(&other.to_string()),
    }
}
