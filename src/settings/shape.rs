//! Questions about a type that every stage of loading asks.

use std::any::TypeId;
use std::iter;

use crate::echo;
use crate::model::{self, Field, Kind, Tagging, Type, Variant};
use crate::tree::{Node, Tree};

/// The key of an internally tagged enum's tag.
pub fn tag(ty: Type) -> Option<&'static str> {
    match ty.tagging()? {
        Tagging::Internal { tag, .. } => Some(tag),
        _ => None,
    }
}

/// Whether the type has fields, each of which is a setting of its own.
pub fn is_section(ty: Type) -> bool {
    ty.kind() == Kind::Struct || tag(ty).is_some()
}

/// Whether the type is a section or a map.
pub fn is_table(ty: Type) -> bool {
    is_section(ty) || ty.kind() == Kind::Map
}

/// A struct itself, or the fields of each variant of an internally tagged enum.
pub fn records(ty: Type) -> Vec<Type> {
    match ty.kind() {
        Kind::Struct => vec![ty],
        _ if tag(ty).is_some() => (ty.variants().filter(|variant| !variant.is_other()))
            .filter_map(Variant::payload)
            .collect(),
        _ => Vec::new(),
    }
}

/// The identity of a section, beneath any newtypes.
pub fn id(ty: Type) -> Option<TypeId> {
    iter::successors(Some(ty), |ty| ty.inner()).last()?.id()
}

/// The type of what a value of this type holds under `key`, as far as that is known.
pub fn member(ty: Type, key: &str) -> Type {
    ty.member(key).unwrap_or_else(any)
}

/// The type of a value of which nothing is known.
pub fn any() -> Type {
    model::of::<serde_json::Value>()
}

/// The type of a list's or a tuple's item, as far as that is known.
pub fn item(ty: Type, index: usize) -> Type {
    let item = ty.item().filter(|_| ty.kind() == Kind::List);
    (item.or_else(|| ty.positions().nth(index))).unwrap_or_else(any)
}

/// The types in one object. For an enum they depend on the tag in that object.
#[derive(Clone, Copy)]
pub struct Members {
    ty: Type,
    /// What the variant that the tag names holds.
    payload: Option<Type>,
}

impl Members {
    pub fn new<'a>(ty: Type, node_at: impl FnOnce(&str) -> Option<&'a Node>) -> Self {
        let tag = match ty.tagging() {
            Some(Tagging::Internal { tag, .. } | Tagging::Adjacent { tag, .. }) => node_at(tag),
            _ => None,
        };
        let payload = tag.and_then(|tag| variant(ty, tag)?.payload());
        Self { ty, payload }
    }

    pub fn of_entries(ty: Type, entries: &[(String, Tree)]) -> Self {
        Self::new(ty, |tag| {
            Some(entries.iter().find(|(key, _)| key == tag)?.1.node())
        })
    }

    pub fn get(self, key: &str) -> Type {
        let chosen = match self.ty.tagging() {
            Some(Tagging::External) => self.ty.variant(key).and_then(Variant::payload),
            Some(Tagging::Adjacent { content, .. }) if key == content => self.payload,
            Some(Tagging::Internal { .. }) => self.payload.and_then(|payload| payload.member(key)),
            _ => None,
        };
        chosen.unwrap_or_else(|| member(self.ty, key))
    }

    /// The field with this key. With no tag to tell, it is that of the first variant that has one.
    pub fn field(self, key: &str) -> Option<Field> {
        let mut records = self.payload.into_iter().chain([self.ty]);
        let of_variants = || (self.ty.variants()).find_map(|one| one.payload()?.field(key));
        (records.find_map(|record| record.field(key))).or_else(of_variants)
    }
}

/// The variant that a tag chooses.
pub fn variant(ty: Type, tag: &Node) -> Option<Variant> {
    ty.variant(&spelled(tag)?)
}

/// The variant that is chosen when the tag is absent.
pub fn default_variant(ty: Type) -> Option<Variant> {
    ty.variants().find(|variant| variant.is_default())
}

/// A tag as a variable would spell it.
pub fn spelled(tag: &Node) -> Option<String> {
    match tag {
        Node::Text(text) | Node::Untyped(text) => Some(text.clone()),
        Node::Integer(int) => Some(int.to_string()),
        Node::Boolean(boolean) => Some(boolean.to_string()),
        _ => None,
    }
}

/// Whether the keys of such a value are private. Those of a map are data, and those of a struct
/// are names. `is_sensitive` is whether the value or one around it is.
pub fn hides_keys(ty: Type, is_sensitive: bool) -> bool {
    let is_data = !matches!(ty.kind(), Kind::Struct | Kind::Union);
    is_data && (is_sensitive || ty.key().is_some_and(Type::holds_secret))
}

/// A key as the path of an error may show it.
pub fn shown_key(key: &str, ty: Type, is_sensitive: bool) -> &str {
    match hides_keys(ty, is_sensitive) {
        true => echo::MASK,
        false => key,
    }
}
