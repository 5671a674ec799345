//! The objects and the alternatives that a struct or an enum comes to on the wire. Both the types
//! and the schemas are written from them.

mod change;
mod data;
mod enums;
mod keys;
mod structs;

use typefence::model::{Field, Kind, Type, Variant};
use typefence::serde_json::Value;

pub use change::holds_read_only;
pub use data::{Case, Extra, Object, Property, Selector, Shape, Side};
pub use keys::{keys, names};

/// The shape of a struct, of a variant's fields, or of either kind of enum.
pub fn of(ty: Type, side: Side) -> Shape {
    match ty.kind() {
        Kind::Struct if change::is_flattened_in(ty) => of_flattened_change(ty),
        Kind::Struct => structs::of_struct(ty, side),
        _ => enums::of_enum(ty, side),
    }
}

/// The shape of a struct whose object holds the keys of a `Change`.
fn of_flattened_change(ty: Type) -> Shape {
    let flattened = ty.fields().filter(|field| field.is_flattened());
    let mut removable = Vec::from_iter(flattened.flat_map(|field| keys(field.ty())));
    removable.retain(|key| !ty.field(key).is_some_and(Field::is_required));
    let change = |whole| Shape::Change {
        whole: Box::new(whole),
        keys: ty.rest().is_none().then(|| removable.clone()),
    };
    let is_optional = |cases: &[Case]| {
        let selectors = Vec::from_iter(cases.iter().map(|case| &case.selector));
        matches!(selectors[..], [Selector::AnyKey(_), Selector::Otherwise])
    };
    match structs::of_struct(ty, Side::Input) {
        // A null is a sign that the change is there, so its case is chosen before nulls go.
        Shape::Cases(cases) if is_optional(&cases) && ty.fields().all(Field::is_partial) => {
            let wrap = |case: Case| Case {
                shape: change(case.shape),
                ..case
            };
            Shape::Cases(cases.into_iter().map(wrap).collect())
        }
        whole => change(whole),
    }
}

/// Whether an `Option` or a `Patch` in this place lets in a null that the type in it does not.
pub fn adds_null(ty: Type) -> bool {
    let has_own_null = match ty.inner() {
        Some(inner) => inner.is_nullable(),
        None => matches!(ty.kind(), Kind::Any | Kind::Null),
    };
    ty.is_nullable() && !has_own_null
}

/// Whether a map with this key type has only the names of an enum for keys.
pub fn is_closed_key(key: Type) -> bool {
    let is_known_name = |variant: Variant| variant.value().is_string() && !variant.is_other();
    key.kind() == Kind::Enum && key.variants().all(is_known_name)
}

/// One of an enum's tags, all of which have the same JSON type.
pub fn any_tag(ty: Type) -> Value {
    ty.variants().next().map(Variant::value).unwrap_or_default()
}
