//! An enum that stands alone.

use typefence::model::{Tagging, Type, Variant};

use super::data::{Case, Object, Selector, Shape, Side};
use super::keys::names;
use super::structs::{Draft, keeps_whole_value, keyed_by_name, takes_any_tag};

pub fn of_enum(ty: Type, side: Side) -> Shape {
    match ty.tagging() {
        Some(Tagging::Internal { .. } | Tagging::Adjacent { .. }) => {
            Draft::new(ty, side).with_enum(ty)
        }
        Some(Tagging::Untagged) => Shape::Untagged {
            cases: ty.variants().map(untagged).collect(),
            keys: None,
        },
        _ => external(ty, side),
    }
}

fn untagged(variant: Variant) -> Case {
    let shape = variant.payload().map_or(Shape::Null, Shape::Value);
    Case::of_variant(variant, Selector::Otherwise, shape)
}

/// A variant is its name, or an object with that one key. A closed enum has only names.
fn external(ty: Type, side: Side) -> Shape {
    let other = ty.variants().find(|&variant| takes_any_tag(variant, side));
    let known = ty
        .variants()
        .filter(|&variant| !takes_any_tag(variant, side));
    let (units, with_data): (Vec<_>, Vec<_>) =
        known.partition(|variant| variant.payload().is_none());

    let mut cases = Vec::new();
    if other.is_some() {
        let except = with_data.iter().copied().flat_map(names).collect();
        cases.push(Case::new(
            Selector::Text,
            Shape::AnyTag {
                of: ty,
                known: units,
                except,
            },
        ));
    } else if !units.is_empty() {
        cases.push(Case::new(Selector::Text, Shape::Tag(units)));
    }
    for variant in with_data {
        let shape = Shape::Object(Object::closed().with(keyed_by_name(variant)));
        cases.push(Case::of_variant(
            variant,
            Selector::AnyKey(names(variant)),
            shape,
        ));
    }
    // A variant that keeps only a name would lose the payload of an object.
    let takes_object = |other: &Variant| other.payload().is_none() || keeps_whole_value(*other);
    if let Some(other) = other
        .filter(takes_object)
        .filter(|_| ty.tagging().is_some())
    {
        cases.push(Case::of_variant(
            other,
            Selector::Otherwise,
            Shape::UnknownEntry(ty),
        ));
    }
    match &cases[..] {
        [only] if only.variant.is_none() => only.shape.clone(),
        _ => Shape::Cases(cases),
    }
}
