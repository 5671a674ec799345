//! Questions about a type that every stage of loading asks.

use std::any::TypeId;
use std::iter;

use crate::echo;
use crate::model::{self, Field, Kind, Tagging, Type, Variant};

fn is_internally_tagged(ty: Type) -> bool {
    matches!(ty.tagging(), Some(Tagging::Internal { .. }))
}

/// Whether it is an enum with data whose input names its variant.
pub fn is_tagged(ty: Type) -> bool {
    ty.tagging()
        .is_some_and(|tagging| tagging != Tagging::Untagged)
}

/// The key of the tag, for an internal or an adjacent one.
pub fn tag_key(ty: Type) -> Option<&'static str> {
    match ty.tagging()? {
        Tagging::Internal { tag, .. } | Tagging::Adjacent { tag, .. } => Some(tag),
        _ => None,
    }
}

/// Whether the type has fields, each of which is a setting of its own.
pub fn is_section(ty: Type) -> bool {
    ty.kind() == Kind::Struct || is_internally_tagged(ty)
}

/// Whether the type is a section or a map.
pub fn is_table(ty: Type) -> bool {
    is_section(ty) || ty.kind() == Kind::Map
}

/// A struct itself, or the fields of each variant of an internally tagged enum.
pub fn records(ty: Type) -> Vec<Type> {
    match ty.kind() {
        Kind::Struct => vec![ty],
        _ if is_internally_tagged(ty) => ty
            .variants()
            .filter(|variant| !variant.is_other())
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
    item.or_else(|| ty.positions().nth(index))
        .unwrap_or_else(any)
}

/// The enums whose keys are in an object of this type: itself, or those flattened into it.
pub fn enums(ty: Type) -> Vec<Type> {
    match ty.kind() {
        Kind::Union => vec![ty],
        _ => ty.flattened_enums().map(Field::ty).collect(),
    }
}

/// The variant that a key names, unless that is the `other` one, which takes any key.
pub fn declared_variant(ty: Type, key: &str) -> Option<Variant> {
    ty.variant_for(&key.into())
        .filter(|variant| !variant.is_other())
}

/// Whether the keys of such a value are private. Those of a map are data, and those of a struct
/// are names. `is_sensitive` is whether the value or one around it is.
pub fn hides_keys(ty: Type, is_sensitive: bool) -> bool {
    let is_data = !matches!(ty.kind(), Kind::Struct | Kind::Union);
    is_data && (is_sensitive || ty.key().is_some_and(Type::holds_secret))
}

/// A key as the path of an error may show it.
pub fn shown_key(key: &str, ty: Type, is_sensitive: bool) -> &str {
    if hides_keys(ty, is_sensitive) {
        echo::MASK
    } else {
        key
    }
}
