//! Questions about a type that every stage of loading asks.

use std::any::TypeId;
use std::iter;

use crate::model::{self, Kind, Tagging, Type, Variant};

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
        _ if tag(ty).is_some() => ty.variants().filter_map(Variant::payload).collect(),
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
