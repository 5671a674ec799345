//! Makes a contract, by walking a type's model and its schema side by side.

mod rules;
mod uses;
mod values;

use std::collections::{HashMap, HashSet};
use std::ptr;

use schemars::Schema;
use serde_json::{Map, Value, json};

use super::annotation::{self, Facts};
use crate::Boundary;
use crate::model::{self, Field, Kind, Tagging, Type, Variant};
use crate::schema::PARTIAL_COMMENT;

/// The schema of `T`, annotated with what no keyword can state: rules, checks, normalizers,
/// aliases, codecs, names in Rust and the precision of floats. Nothing in it depends on a
/// secret, or on the value of a computed default.
///
/// This is what [`check`](super::check) stores. Given two contracts, [`diff`](super::diff) reads no
/// description, so no wording can hide a break or pass for one.
///
/// ```
/// use typefence::compat::{self, contract};
/// use typefence::prelude::*;
///
/// #[boundary(title = "User")]
/// pub struct Old {
///     #[field(alias = "login")]
///     pub name: String,
/// }
///
/// #[boundary(title = "User")]
/// pub struct New {
///     pub name: String,
/// }
///
/// let changes = compat::diff(&contract::<Old>(), &contract::<New>());
/// assert_eq!(
///     changes[0].to_string(),
///     r#"name: alias "login" was removed (breaks senders)"#,
/// );
/// ```
#[must_use]
pub fn contract<T: Boundary>() -> Schema {
    let schema = T::schema();
    let ty = model::of::<T>();
    let root = schema.as_value();
    let mut annotator = Annotator {
        schema: &schema,
        facts: HashMap::new(),
        unplaced: Vec::new(),
        visited: HashSet::from([ptr::from_ref(root)]),
    };
    // The root is a newtype's own definition, and not a place that refers to it.
    annotator.place(ty.inner().filter(|_| !ty.is_optional()).unwrap_or(ty), root);
    if !annotator.unplaced.is_empty() {
        let facts = annotator.facts.entry(root).or_default();
        facts.insert("unplaced".into(), annotator.unplaced.into());
    }
    let mut contract = Map::new();
    contract.insert(annotation::FORMAT_KEYWORD.into(), annotation::FORMAT.into());
    if let Value::Object(keywords) = annotated(root, &mut annotator.facts) {
        contract.extend(keywords);
    }
    contract.into()
}

/// A copy of the schema, in which each object has its facts.
fn annotated(value: &Value, facts: &mut HashMap<*const Value, Facts>) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| annotated(item, facts)).collect(),
        Value::Object(entries) => {
            let own = facts.remove(&ptr::from_ref(value));
            let own = own.map(|own| (annotation::KEYWORD.to_owned(), own.into()));
            let entry = |(key, inner): (&String, _)| (key.clone(), annotated(inner, facts));
            Value::Object(entries.iter().map(entry).chain(own).collect())
        }
        _ => value.clone(),
    }
}

struct Annotator<'a> {
    schema: &'a Schema,
    /// By the address of their schema object.
    facts: HashMap<*const Value, Facts>,
    /// Facts for which the schema has no object. They are compared as a whole, and so never lost.
    unplaced: Vec<Value>,
    /// The definitions that have their facts.
    visited: HashSet<*const Value>,
}

impl<'a> Annotator<'a> {
    fn add(&mut self, node: &Value, name: &str, fact: impl Into<Value>) {
        let fact = fact.into();
        let is_empty = match &fact {
            Value::Array(items) => items.is_empty(),
            Value::Object(entries) => entries.is_empty(),
            _ => fact.is_null() || fact == false || fact == 0,
        };
        if is_empty {
            return;
        }
        if !node.is_object() {
            return self.unplaced.push(json!({ name: fact }));
        }
        // A struct shares its object with the variant of a flattened enum.
        let facts = self.facts.entry(node).or_default();
        match (facts.entry(name).or_insert(Value::Null), fact) {
            (Value::Array(old), Value::Array(new)) => old.extend(new),
            (Value::Object(old), Value::Object(new)) => old.extend(new),
            (old, new) => {
                *old = old
                    .as_u64()
                    .zip(new.as_u64())
                    .map_or(new, |(old, new)| (old + new).into())
            }
        }
    }

    /// Annotates the schema of a value, and then the definition that it refers to.
    fn place(&mut self, ty: Type, node: &'a Value) {
        let core = without_null(ty, node);
        let reference = core["$ref"].as_str().filter(|_| ty.kind() != Kind::Serde);
        let target = reference.and_then(|reference| self.schema.pointer(reference));
        // A `Secret` has the definition of its type written in place.
        let referred = if ty.is_secret() && core["format"] == "password" {
            ty.inner().unwrap_or(ty)
        } else {
            ty
        };
        let defined = referred.inner().filter(|_| target.is_some());
        let mut constraints = ty.constraints();
        let elsewhere = defined.map_or(0, |inner| inner.constraints().len());
        constraints.truncate(constraints.len() - elsewhere);
        for (name, fact) in values::facts(ty, &constraints) {
            self.add(node, name, fact);
        }
        match (target, defined) {
            (Some(target), _) if !self.visited.insert(target) => {}
            (Some(target), Some(inner)) => self.place(inner, target),
            _ => self.inside(ty, target.unwrap_or(core)),
        }
    }

    fn inside(&mut self, ty: Type, node: &'a Value) {
        match (ty.kind(), ty.item()) {
            (Kind::List, Some(item)) => {
                self.add(node, annotation::SET, ty.is_set());
                self.place(item, &node["items"]);
            }
            (Kind::Map, _) => self.entries(ty, node),
            (Kind::Tuple, _) => {
                for (index, member) in ty.positions().enumerate() {
                    self.place(member, &node["prefixItems"][index]);
                }
            }
            (Kind::Struct, _) => match arms_of(node).as_array() {
                Some(objects) if node.get("properties").is_none() => {
                    objects.iter().for_each(|object| self.record(ty, object));
                }
                _ => self.record(ty, node),
            },
            (Kind::Enum | Kind::Union, _) => self.variants(ty, node),
            _ => {}
        }
    }

    fn entries(&mut self, map: Type, node: &'a Value) {
        if let Some((key, item)) = map.key().zip(map.item()) {
            let names = &node["propertyNames"];
            self.add(names, annotation::INTEGER, values::integer_schema(key));
            self.place(key, names);
            self.place(item, &node["additionalProperties"]);
        }
    }

    fn record(&mut self, ty: Type, node: &'a Value) {
        let aliases = ty.wire_fields().map(|field| (field.key(), field.aliases()));
        self.add(node, annotation::ALIASES, values::aliases(aliases));
        let renamed = ty.wire_fields().filter(|field| field.key() != field.name());
        let names = Value::from_iter(renamed.map(|field| (field.key(), field.name())));
        if node.is_object() {
            self.add(node, annotation::FIELDS, names);
        }
        for (name, fact) in rules::facts(ty) {
            self.add(node, name, fact);
        }
        for field in ty.wire_fields() {
            let property = &node["properties"][field.key()];
            self.add(property, annotation::DEFAULT, values::hidden_default(field));
            self.add(property, annotation::OMIT, values::omission(field));
            self.place(field.ty(), property);
        }
        if let Some(rest) = ty.rest().map(Field::ty) {
            self.add(
                node,
                annotation::CHECKS,
                values::checks(&rest.constraints()),
            );
            self.entries(rest, node);
        }
        for field in ty.flattened_enums() {
            self.variant_in(field.ty(), node);
        }
    }

    /// Annotates the variant whose tag is in the schema of an object.
    fn variant_in(&mut self, ty: Type, object: &'a Value) {
        let properties = &object["properties"];
        for variant in ty.variants().filter(|variant| !variant.is_other()) {
            let has_tag = |tag: &str| properties[tag]["const"] == variant.value();
            let (named_at, payload_at) = match ty.tagging() {
                Some(Tagging::Internal { tag, .. }) if has_tag(tag) => (&properties[tag], object),
                Some(Tagging::Adjacent { tag, content, .. }) if has_tag(tag) => {
                    (&properties[tag], &properties[content])
                }
                Some(Tagging::External)
                    if properties
                        .get(variant.name())
                        .is_some_and(|value| value != false) =>
                {
                    (object, &properties[variant.name()])
                }
                Some(Tagging::Untagged) => {
                    self.untagged_variant_in(ty, variant, object);
                    continue;
                }
                _ => continue,
            };
            self.add(object, annotation::VARIANTS, [variant.rust_name()]);
            self.variant(variant, Some(named_at), payload_at);
        }
    }

    fn untagged_variant_in(&mut self, ty: Type, variant: Variant, object: &'a Value) {
        match variant.payload() {
            Some(payload) if payload.kind() == Kind::Union => self.variant_in(payload, object),
            Some(payload) if has_just_keys_of(payload, ty, &object["properties"]) => {
                self.add(object, annotation::VARIANTS, [variant.rust_name()]);
                self.place(payload, object);
            }
            _ => {}
        }
    }

    fn variant(&mut self, variant: Variant, named_at: Option<&Value>, payload_at: &'a Value) {
        if let Some(node) = named_at {
            self.spellings([variant].into_iter(), node);
        }
        if let Some(payload) = variant.payload().filter(|_| !variant.is_other()) {
            self.place(payload, payload_at);
        }
    }

    fn variants(&mut self, ty: Type, node: &'a Value) {
        let Some(tagging) = ty.tagging().filter(|_| node.get("enum").is_none()) else {
            self.add(node, annotation::NAMES, values::rust_names(ty));
            if ty.variants().any(|variant| variant.value().is_number()) {
                return;
            }
            self.add(node, annotation::IGNORE_CASE, ty.ignores_case());
            return self.spellings(ty.variants(), node);
        };
        if tagging == Tagging::Untagged {
            let names = Value::from_iter(ty.variants().map(Variant::name));
            self.add(node, annotation::UNTAGGED, names);
        }
        let arms = arms_of(node);
        if arms.is_null() {
            // Its variants are only names, and an `other` one lets in any text.
            self.add(node, annotation::NAMES, values::rust_names(ty));
        }
        if matches!(tagging, Tagging::Internal { .. } | Tagging::Adjacent { .. }) {
            return arms
                .as_array()
                .into_iter()
                .flatten()
                .for_each(|object| self.variant_in(ty, object));
        }
        for (index, variant) in ty.variants().enumerate() {
            let arm = &arms[index];
            match tagging {
                Tagging::External => {
                    if arm.is_object() && !variant.is_other() {
                        self.add(arm, annotation::VARIANTS, [variant.rust_name()]);
                    }
                    self.variant(variant, Some(arm), &arm["properties"][variant.name()]);
                }
                _ => self.variant(variant, None, arm),
            }
        }
    }

    fn spellings(&mut self, variants: impl Iterator<Item = Variant>, node: &Value) {
        let aliases = variants.map(|variant| (variant.name(), variant.aliases()));
        self.add(node, annotation::ALIASES, values::aliases(aliases));
    }
}

fn arms_of(node: &Value) -> &Value {
    node.get("oneOf").unwrap_or(&node["anyOf"])
}

/// Whether, of all the keys of an untagged enum, an object's schema has just those of one payload.
fn has_just_keys_of(payload: Type, untagged: Type, properties: &Value) -> bool {
    let payloads = untagged.variants().filter_map(Variant::payload);
    let mut keys = payloads.flat_map(Type::wire_fields).map(Field::key);
    let declares = |key| payload.field(key).is_some();
    keys.all(|key| declares(key) == properties.get(key).is_some())
}

/// The schema inside the `anyOf` by which an `Option`, or a field of a partial type, lets null in.
fn without_null(ty: Type, mut node: &Value) -> &Value {
    while (ty.is_optional() || node["$comment"] == PARTIAL_COMMENT)
        && let Some([inner, null]) = node["anyOf"].as_array().map(Vec::as_slice)
        && *null == json!({ "type": "null" })
    {
        node = inner;
    }
    node
}
