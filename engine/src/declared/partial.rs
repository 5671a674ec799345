//! Laying a partial value over a struct, field by field.
//!
//! Each function takes the old value of a field, if there is one, and the change to it. It gives
//! the field's slot, so that defaults and rules apply as in a parse.

use std::fmt::Debug;

use super::{Draft, Flatten, FlattenSlot, Permit, RestMap, RestSlot, Struct, record};
use crate::check::Context;
use crate::fields::Map;
use crate::model::Field;
use crate::wire::{
    ChangeOf, FieldCodec, Merge, MergeKind, PartialOf, Resettable, Slot, ViaWire, Wire,
};

pub fn merge<T: Wire>(
    old: Option<T>,
    change: Option<impl Resettable<PartialOf<T>>>,
    field: &'static Field,
    cx: &mut Context,
) -> Slot<T> {
    merge_by::<T, ViaWire, _>(T::WireMerge::merge, old, change, field, cx)
}

/// Does what [`merge`] does for a field whose `Via` is `V`.
pub fn merge_via<T: FieldCodec<V> + Debug + Clone + PartialEq, V: 'static>(
    old: Option<T>,
    change: Option<impl Resettable<ChangeOf<T, V>>>,
    field: &'static Field,
    cx: &mut Context,
) -> Slot<T> {
    merge_by::<T, V, _>(T::MergeKind::merge_via::<T, V>, old, change, field, cx)
}

fn merge_by<T: FieldCodec<V>, V, P>(
    lay_over: fn(Option<T>, P, &mut Context) -> Option<T>,
    old: Option<T>,
    change: Option<impl Resettable<P>>,
    field: &'static Field,
    cx: &mut Context,
) -> Slot<T> {
    let Some(change) = change else {
        return keep(old);
    };
    // An empty slot is given its default.
    let Some(change) = change.into_change() else {
        return Slot::Empty;
    };
    let scope = cx.open(field.constraints);
    let merged = lay_over(old, change, cx);
    cx.close(scope, field.constraints);
    match merged {
        Some(value) => T::check_argument(value, field, cx),
        None => {
            cx.locate_field(scope.mark, field.key);
            Slot::Failed
        }
    }
}

pub fn keep<T>(old: Option<T>) -> Slot<T> {
    old.map_or(Slot::Empty, Slot::Filled)
}

pub fn merge_flattened<T: Flatten>(
    old: Option<T>,
    change: Option<PartialOf<T>>,
    cx: &mut Context,
) -> FlattenSlot<T, T::Draft> {
    match (old, change) {
        (old, Some(change)) => FlattenSlot::given_whole(T::WireMerge::merge(old, change, cx)),
        (None, None) => FlattenSlot::EMPTY,
        (old, None) => FlattenSlot::given_whole(old),
    }
}

pub fn merge_rest<M: Map>(
    old: Option<M>,
    change: PartialOf<M>,
    field: &'static Field,
    cx: &mut Context,
) -> RestSlot<M> {
    let scope = cx.open(field.constraints);
    let merged = M::WireMerge::merge(old, change, cx);
    cx.close(scope, field.constraints);
    match merged {
        Some(map) => <M as RestMap>::check_argument(map, field, cx),
        None => RestSlot::checked(None),
    }
}

/// Makes the struct from the slots that `gather` fills.
pub fn build<T: Struct>(
    gather: impl FnOnce(&mut Context) -> T::Draft,
    cx: &mut Context,
) -> Option<T> {
    let mark = cx.mark();
    let mut draft = gather(cx);
    draft.fill_defaults(cx);
    draft
        .build(Permit::NEW, cx)
        .filter(|value| record::check_keys(value, cx) && cx.mark() == mark)
}
