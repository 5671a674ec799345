//! Which keys of an object belong to a type that is flattened into it.

use std::collections::HashSet;

use typefence::model::{Field, Kind, Tagging, Type, Variant};

use crate::walk;

/// The keys and aliases, any of which makes a flattened `Option` of this type `Some`.
pub fn keys(ty: Type) -> Vec<&'static str> {
    let mut all = Vec::new();
    for field in ty.fields().filter(|field| !field.is_rest()) {
        if field.is_flattened() {
            all.extend(keys(field.ty()));
        } else {
            all.push(field.key());
            all.extend(field.aliases());
        }
    }
    let has_default = ty.variants().any(Variant::is_default);
    // With no tag, the keys of the default variant count, or else those of any variant.
    let variants = (ty.variants()).filter(|variant| variant.is_default() || !has_default);
    let payloads = variants.filter_map(Variant::payload);
    match ty.tagging() {
        Some(Tagging::External) => all.extend(ty.variants().flat_map(names)),
        Some(Tagging::Adjacent { tag, content, .. }) => {
            all.push(tag);
            all.extend(payloads.map(|_| content));
        }
        Some(Tagging::Internal { tag, .. }) => {
            all.push(tag);
            all.extend(payloads.flat_map(with_computed));
        }
        _ => all.extend(payloads.flat_map(with_computed)),
    }
    distinct(all)
}

fn distinct(mut keys: Vec<&'static str>) -> Vec<&'static str> {
    let mut seen = HashSet::new();
    keys.retain(|&key| seen.insert(key));
    keys
}

pub fn names(variant: Variant) -> Vec<&'static str> {
    [&[variant.name()], variant.aliases()].concat()
}

/// The keys of all the variants of an untagged enum, each of which is tried on them.
pub fn offered_to(untagged: Type) -> Vec<&'static str> {
    let payloads = untagged.variants().filter_map(Variant::payload);
    distinct(payloads.flat_map(with_computed).collect())
}

/// The offered keys that one variant refuses unless it has them, even in an object that ignores
/// unknown keys.
pub fn refused_by(payload: Type, untagged: Type) -> Vec<&'static str> {
    if walk::holds(payload, takes_unknown_keys) {
        return Vec::new();
    }
    // This variant may send the tag of an enum, which then claims only some of its keys.
    let own = keys(payload);
    let claims_all = |other: &Type| {
        let has_no_enum = other.kind() == Kind::Struct && other.flattened_enums().len() == 0;
        has_no_enum || keys(*other).iter().all(|key| !own.contains(key))
    };
    let payloads = untagged.variants().filter_map(Variant::payload);
    payloads
        .filter(claims_all)
        .flat_map(with_computed)
        .collect()
}

fn with_computed(ty: Type) -> impl Iterator<Item = &'static str> {
    keys(ty).into_iter().chain(ty.computed().map(Field::key))
}

fn takes_unknown_keys(ty: Type) -> bool {
    ty.ignores_extra() || ty.rest().is_some() || ty.variants().any(Variant::is_other)
}
