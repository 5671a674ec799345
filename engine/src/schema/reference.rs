//! A `$ref` to a declared type, made from its model alone.
//!
//! schemars asks for a Rust type, and the model could hold a function that names one. But then any
//! program that has a model would link this whole module. So one Rust type stands for all, and is
//! told through a thread-local which model it is.

use std::cell::Cell;

use schemars::{JsonSchema, Schema, SchemaGenerator};

use super::{Name, definition, is_inlined, schema_id};
use crate::model::{Constraints, Named};

thread_local! {
    static IN_HAND: Cell<Option<&'static Named>> = const { Cell::new(None) };
}

pub(super) fn to(named: &'static Named, generator: &mut SchemaGenerator) -> Schema {
    let outer = IN_HAND.replace(Some(named));
    let schema = generator.subschema_for::<InHand>();
    IN_HAND.set(outer);
    schema
}

struct InHand;

fn in_hand() -> &'static Named {
    IN_HAND.get().expect("only `to` names `InHand`")
}

impl JsonSchema for InHand {
    fn inline_schema() -> bool {
        is_inlined((in_hand().ty)())
    }

    fn schema_name() -> Name {
        in_hand().name.into()
    }

    fn schema_id() -> Name {
        schema_id((in_hand().id)())
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        definition((in_hand().ty)(), Constraints::NONE, generator).into()
    }
}
