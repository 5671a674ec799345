//! The keys that a type reads from among others, such as all the headers of a request.

use serde_json::Value;

use crate::model::{Kind, Tagging, Type};

pub(super) struct Key {
    pub(super) name: &'static str,
    pub(super) aliases: &'static [&'static str],
    pub(super) ty: Type,
}

/// `tag_at` gives the text under a key, or null. Of an enum, only the variant that its tag names
/// reads anything. Without a valid tag all do, so that the parser can say what is missing.
pub(super) fn of(ty: Type, tag_at: &dyn Fn(&str) -> Value) -> Vec<Key> {
    let mut keys = Vec::new();
    add(ty, tag_at, &mut keys);
    keys
}

fn add(ty: Type, tag_at: &dyn Fn(&str) -> Value, keys: &mut Vec<Key>) {
    for field in ty.wire_fields() {
        push(field.key(), field.aliases(), field.ty(), keys);
    }
    for field in ty.flattened_enums() {
        add(field.ty(), tag_at, keys);
    }
    let mut variants: Vec<_> = ty.variants().collect();
    if let Some(Tagging::Internal { tag, .. } | Tagging::Adjacent { tag, .. }) = ty.tagging() {
        push(tag, &[], crate::model::of::<String>(), keys);
        variants = ty
            .variant_for(&tag_at(tag))
            .map_or(variants, |chosen| vec![chosen]);
    }
    variants.retain(|variant| !variant.is_other());
    for variant in variants {
        match (ty.tagging(), variant.payload()) {
            (Some(Tagging::External), Some(payload)) => {
                push(variant.name(), variant.aliases(), payload, keys);
            }
            (Some(Tagging::Adjacent { content, .. }), Some(payload)) => {
                push(content, &[], payload, keys);
            }
            (_, Some(payload)) if payload.kind() == Kind::Struct => add(payload, tag_at, keys),
            _ => {}
        }
    }
}

/// Variants that share a key read it once.
fn push(name: &'static str, aliases: &'static [&'static str], ty: Type, keys: &mut Vec<Key>) {
    if keys.iter().all(|key| key.name != name) {
        keys.push(Key { name, aliases, ty });
    }
}
