//! Giving schemars a type that is known only by its model.
//!
//! schemars asks for a Rust type, and the model could hold a function that names one. But then any
//! program that has a model would link the whole schema writer. So one Rust type stands for all, and
//! is told through a thread-local which model it is.

use std::any::TypeId;
use std::cell::Cell;

use schemars::{JsonSchema, Schema, SchemaGenerator};

use super::{Name, definition, is_inlined, schema_id, schema_name};
use crate::model::{Constraints, Type};

thread_local! {
    static CURRENT: Cell<(&'static Type, TypeId)> = Cell::new((Type::ANY, TypeId::of::<CurrentType>()));
}

/// Runs `ask` while [`CurrentType`] stands for this type.
pub(super) fn with_current_type(
    ty: &'static Type,
    id: TypeId,
    ask: impl FnOnce() -> Schema,
) -> Schema {
    let outer = CURRENT.replace((ty, id));
    let schema = ask();
    CURRENT.set(outer);
    schema
}

pub(super) struct CurrentType;

impl JsonSchema for CurrentType {
    fn inline_schema() -> bool {
        is_inlined(CURRENT.get().0)
    }

    fn schema_name() -> Name {
        schema_name(CURRENT.get().0)
    }

    fn schema_id() -> Name {
        schema_id(CURRENT.get().1)
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        definition(CURRENT.get().0, Constraints::NONE, generator).into()
    }
}
