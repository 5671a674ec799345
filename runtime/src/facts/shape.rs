//! What the variants of an enum look like on the wire.

use super::choices::{MANY, SOME};
use typefence_engine::model::{Kind, Payload, Record, Tagging, Type, UnionModel};
use typefence_engine::schema;

/// What one variant of an externally tagged or untagged enum looks like.
pub(crate) enum VariantShape {
    Null,
    /// An object with these keys.
    Keys(&'static Record),
    /// Another enum. It goes by its title, as an enum may hold itself.
    Titled(String),
    Value(&'static Type),
    /// The variant's name, as a string.
    Name(&'static str),
    /// An object whose only key is the variant's name.
    Keyed(&'static str),
}

/// The shape of each variant, or of the first few of very many.
pub(crate) fn shapes(union: &UnionModel) -> impl Iterator<Item = VariantShape> {
    let listed = if union.payloads.len() > MANY {
        SOME
    } else {
        MANY
    };
    let other = union.tags.other.map(|index| union.tags.all[index].name);
    let all = union
        .tags
        .all
        .iter()
        .map(|choice| choice.name)
        .zip(union.payloads);
    all.take(listed)
        .map(move |(name, payload)| match (union.tagging, payload) {
            _ if Some(name) == other => VariantShape::Value(Type::TEXT),
            (Tagging::Untagged, Payload::Unit) => VariantShape::Null,
            (Tagging::Untagged, Payload::Record(record)) => VariantShape::Keys(record),
            (Tagging::Untagged, Payload::Single(ty) | Payload::Tuple(ty)) => match ty.kind {
                Kind::Union(_) => VariantShape::Titled(schema::title(ty)),
                Kind::Record(record) => VariantShape::Keys(record()),
                _ => VariantShape::Value(ty),
            },
            (_, Payload::Unit) => VariantShape::Name(name),
            _ => VariantShape::Keyed(name),
        })
}
