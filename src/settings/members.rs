//! What an object holds under each key. Where there is an enum, that depends on its tag.

use serde_json::Value;

use super::shape;
use crate::model::{Field, Kind, Tagging, Type, Variant};
use crate::tree::{Node, Tree};

/// The types in one object.
pub struct Members {
    ty: Type,
    /// The enums whose keys are in the object: the type itself, or those flattened into it.
    enums: Vec<TaggedEnum>,
}

struct TaggedEnum {
    ty: Type,
    /// The variant that the tag names, and its payload.
    variant: Option<Variant>,
    payload: Option<Type>,
}

impl Members {
    /// `tag_at` gives the object's value under a key, or null if it has none.
    pub fn new(ty: Type, tag_at: impl Fn(&str) -> Value) -> Self {
        let mut enums = Vec::new();
        let mut pending = shape::enums(ty);
        while let Some(ty) = pending.pop() {
            let variant = shape::tag_key(ty).and_then(|key| ty.variant_for(&tag_at(key)));
            let payload = variant.and_then(Variant::payload);
            if shape::is_section(ty) {
                pending.extend(payload.into_iter().flat_map(shape::enums));
            }
            enums.push(TaggedEnum {
                ty,
                variant,
                payload,
            });
        }
        Self { ty, enums }
    }

    pub fn of_entries(ty: Type, entries: &[(String, Tree)]) -> Self {
        Self::new(ty, |tag| {
            let entry = entries.iter().find(|(key, _)| key == tag);
            as_tag(entry.map(|(_, tree)| tree.node()))
        })
    }

    /// The type under this key, as far as that is known.
    pub fn get(&self, key: &str) -> Type {
        self.find(key).unwrap_or_else(shape::any)
    }

    /// The type under this key, if anything reads the key.
    pub fn find(&self, key: &str) -> Option<Type> {
        let of_variant = |chosen: &TaggedEnum| match chosen.ty.tagging()? {
            Tagging::External => shape::declared_variant(chosen.ty, key)?.payload(),
            Tagging::Adjacent { content, .. } if key == content => chosen.payload,
            // An `other` variant may keep the whole object.
            Tagging::Internal { .. } if chosen.payload?.kind() == Kind::Any => chosen.payload,
            Tagging::Internal { .. } => chosen.payload?.field(key).map(Field::ty),
            _ => None,
        };
        self.enums
            .iter()
            .find_map(of_variant)
            .or_else(|| self.ty.member(key))
    }

    /// The variant that this key chooses, as a tag or as its name.
    pub fn variant_named_by(&self, key: &str) -> Option<Variant> {
        self.enums
            .iter()
            .find_map(|chosen| match chosen.ty.tagging()? {
                Tagging::External => shape::declared_variant(chosen.ty, key),
                _ => chosen
                    .variant
                    .filter(|_| shape::tag_key(chosen.ty) == Some(key)),
            })
    }

    /// The field with this key. With no tag to tell, it is that of the first variant that has one.
    pub fn field(&self, key: &str) -> Option<Field> {
        let payloads = self.enums.iter().filter_map(|chosen| chosen.payload);
        let of_variants = || self.ty.variants().find_map(|one| one.payload()?.field(key));
        let untagged = self.untagged_payloads();
        let mut records = [self.ty].into_iter().chain(payloads).chain(untagged);
        records
            .find_map(|record| record.field(key))
            .or_else(of_variants)
    }

    /// The key or the variant's name that an alias stands for, so that layers agree on each name.
    pub fn own_key<'a>(&self, key: &'a str) -> &'a str {
        let mut external = self
            .enums
            .iter()
            .map(|chosen| chosen.ty)
            .filter(|ty| ty.tagging() == Some(Tagging::External));
        if let Some(variant) = external.find_map(|ty| shape::declared_variant(ty, key)) {
            return variant.name();
        }
        let mut keys = self
            .records()
            .filter_map(|record| Some(record.field(key)?.key()));
        // Variants that disagree on what the name means leave it to the decoder.
        let first = keys.next();
        first
            .filter(|first| keys.all(|other| other == *first))
            .unwrap_or(key)
    }

    /// The keys of the fields and the tags, in any variant.
    pub fn keys(&self) -> Vec<&'static str> {
        let fields = self.records().flat_map(Type::wire_fields).map(Field::key);
        let tags = self
            .enums
            .iter()
            .filter_map(|chosen| shape::tag_key(chosen.ty));
        fields.chain(tags).collect()
    }

    fn records(&self) -> impl Iterator<Item = Type> {
        let of_variants = self
            .enums
            .iter()
            .flat_map(|chosen| shape::records(chosen.ty));
        let untagged = self.untagged_payloads();
        [self.ty].into_iter().chain(of_variants).chain(untagged)
    }

    fn untagged_payloads(&self) -> impl Iterator<Item = Type> {
        (self.enums.iter().map(|chosen| chosen.ty))
            .filter(|ty| ty.tagging() == Some(Tagging::Untagged))
            .flat_map(Type::variants)
            .filter_map(Variant::payload)
    }
}

/// A value as [`Type::variant_for`] takes it.
pub fn as_tag(node: Option<&Node>) -> Value {
    match node {
        None => Value::Null,
        // What is inside could be large, and makes no tag anyway.
        Some(Node::List(_) | Node::Object(_)) => Value::Array(Vec::new()),
        Some(scalar) => Tree::new(scalar.clone()).into_json(),
    }
}
