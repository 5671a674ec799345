//! Questions about a type that every stage of loading asks.

use typefence_runtime::__private::{Kind, Payload, Record, Tagging, Type, UnionModel};

/// The key of an internally tagged enum's tag, and the enum.
pub fn tagged(ty: &Type) -> Option<(&'static str, &'static UnionModel)> {
    let Kind::Union(union) = ty.kind else {
        return None;
    };
    match union().tagging {
        Tagging::Internal { tag } => Some((tag, union())),
        _ => None,
    }
}

/// Whether the type has fields, each of which is a setting of its own.
pub fn is_section(ty: &Type) -> bool {
    matches!(ty.kind, Kind::Record(_)) || tagged(ty).is_some()
}

/// Whether the type is a section or a map.
pub fn is_table(ty: &Type) -> bool {
    is_section(ty) || matches!(ty.kind, Kind::Map { .. })
}

/// The fields of a struct, or those of each variant of an internally tagged enum.
pub fn records(ty: &Type) -> Vec<&'static Record> {
    match (ty.kind, tagged(ty)) {
        (Kind::Record(record), _) => vec![record()],
        (_, Some((_, union))) => union.payloads.iter().filter_map(fields_of).collect(),
        _ => Vec::new(),
    }
}

/// The fields of the variant that `name` spells.
pub fn variant(union: &UnionModel, name: &str) -> Option<&'static Record> {
    fields_of(&union.payloads[union.tags.find_spelling(name, false)?])
}

fn fields_of(payload: &Payload) -> Option<&'static Record> {
    match payload {
        Payload::Record(record) => Some(record),
        _ => None,
    }
}

/// The type of what a value of this type holds under `key`, as far as that is known.
pub fn member(ty: &Type, key: &str) -> &'static Type {
    ty.member(key).unwrap_or(Type::ANY)
}

/// The type of a tag's variable: only the decoder judges it, and when empty it is unset.
pub const TAG: &Type = &Type::of(Kind::Any);
