//! The type that each named column of a row is bound for.

use rusqlite::types::ValueRef;
use serde_json::Value;

use crate::model::{self, Field, Kind, Tagging, Type, Variant};

pub(super) type Column<'a> = (&'a str, ValueRef<'a>);

/// In a tagged enum, the row's tag decides what its other columns hold.
pub(super) fn column_type(ty: Type, name: &str, columns: &[Column<'_>]) -> Option<Type> {
    let payload = |tag| variant(ty, cell_of(tag, columns))?.payload();
    match ty.tagging() {
        Some(Tagging::Internal { tag, .. }) if name != tag => {
            column_type(payload(tag)?, name, columns)
        }
        Some(Tagging::Adjacent { tag, content, .. }) if name == content => payload(tag),
        None if ty.kind() == Kind::Struct => field_type(ty, name, columns),
        // An `other` variant keeps each column as SQLite has it.
        None if ty.kind() == Kind::Any => Some(model::of::<String>()),
        _ => ty.member(name),
    }
}

/// What a struct has under a name: a field, a key of a flattened enum, or an entry of `rest`.
fn field_type(ty: Type, name: &str, columns: &[Column<'_>]) -> Option<Type> {
    if let Some(field) = ty.field(name) {
        return Some(field.ty());
    }
    let mut enums = ty.flattened_enums().map(Field::ty);
    let external = |ty: Type| {
        ty.variant(name)
            .filter(|_| ty.tagging() == Some(Tagging::External))?
            .payload()
    };
    match enums.find(|&ty| is_of_some_variant(ty, name) || external(ty).is_some()) {
        Some(ty) => {
            // With no tag to say which variant is meant, a NULL is a column that is not in use.
            let is_used = has_tag(ty, columns) || cell_of(name, columns).is_some();
            external(ty)
                .or_else(|| column_type(ty, name, columns))
                .filter(|_| is_used)
        }
        // Text in a column that no one declared is not known to be JSON.
        None => ty.rest()?.ty().item().map(|item| {
            if item.kind() == Kind::Any {
                model::of::<String>()
            } else {
                item
            }
        }),
    }
}

fn has_tag(ty: Type, columns: &[Column<'_>]) -> bool {
    matches!(ty.tagging(), Some(Tagging::Internal { tag, .. } | Tagging::Adjacent { tag, .. }) if cell_of(tag, columns).is_some())
}

/// The value of a column, unless it is NULL.
fn cell_of<'a>(name: &str, columns: &[Column<'a>]) -> Option<ValueRef<'a>> {
    let (_, value) = columns.iter().find(|(column, _)| *column == name)?;
    Some(*value).filter(|value| *value != ValueRef::Null)
}

/// The variant that a tag stands for.
fn variant(ty: Type, tag: Option<ValueRef<'_>>) -> Option<Variant> {
    let named = match tag {
        None => return ty.variants().find(|variant| variant.is_default()),
        Some(ValueRef::Integer(int)) => {
            let is_tag =
                |value: Value| value.as_i64().or(value.as_bool().map(i64::from)) == Some(int);
            ty.variants().find(|variant| is_tag(variant.value()))
        }
        Some(text) => ty.variant(text.as_str().ok()?),
    };
    named.or_else(|| ty.variants().find(|variant| variant.is_other()))
}

/// A table has the columns of all variants, and a row leaves those of the others NULL.
pub(super) fn is_of_some_variant(ty: Type, name: &str) -> bool {
    ty.member(name).is_some()
        || ty
            .flattened_enums()
            .any(|field| is_of_some_variant(field.ty(), name))
        || matches!(ty.tagging(), Some(Tagging::Adjacent { content, .. }) if content == name)
}
