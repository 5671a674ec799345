//! Finds the values in a partial type that must reach the server as they were sent, beyond those
//! that are a `Change` themselves.

use typefence::model::{Field, Kind, Type};

use crate::walk;

/// Whether the keys of a `Change` join the struct's own.
pub fn is_flattened_in(ty: Type) -> bool {
    let joins = |field: Field| {
        let ty = field.ty();
        (field.is_flattened() || field.is_rest()) && (ty.is_change() || is_flattened_in(ty))
    };
    ty.fields().any(joins)
}

/// Whether it is a partial type's field with a `read_only` one inside, which no change may name.
pub fn holds_read_only(field: Field) -> bool {
    field.is_partial() && walk::holds(field.ty(), |inner| inner.fields().any(Field::is_read_only))
}

/// Whether that field is in a list, so that no `Change` keeps the browser from filling in its default.
pub fn lists_read_only(field: Field) -> bool {
    is_list_or_map_of_lists(field.ty()) && holds_read_only(field)
}

fn is_list_or_map_of_lists(ty: Type) -> bool {
    match ty.kind() {
        Kind::List | Kind::Tuple => true,
        Kind::Map => !ty.is_change() && ty.item().is_some_and(is_list_or_map_of_lists),
        _ => false,
    }
}
