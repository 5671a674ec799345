//! Laying a partial value over a struct, field by field.
//!
//! Each function takes the field as it was, unless the struct is only now being made, and what the
//! change has for it. It gives the field's slot, so that defaults and rules apply as in a parse.

use super::{Draft, Flat, Flatten, Permit, Rest, RestMap, Struct, record};
use crate::check::Context;
use crate::fields::Map;
use crate::model::Field;
use crate::wire::{Member, Merge, PartialOf, Slot, Wire};

/// Whether a change to a `T` may hold less than a whole value.
pub const fn merges<T: Wire>() -> bool {
    T::WireMerge::MERGES
}

pub fn merge<T: Wire>(
    old: Option<T>,
    change: Option<PartialOf<T>>,
    field: &'static Field,
    cx: &mut Context,
) -> Slot<T> {
    let (Some(change), mark) = (change, cx.mark()) else {
        return keep(old);
    };
    match T::WireMerge::merge(old, change, cx) {
        Some(value) => <T as Member>::check_argument(value, field, cx),
        None => {
            cx.locate_field(mark, field.key);
            Slot::Failed
        }
    }
}

/// For a field that has a way of its own. The change has met the field's constraints already.
pub fn replace<T>(old: Option<T>, change: Option<T>) -> Slot<T> {
    keep(change.or(old))
}

pub fn keep<T>(old: Option<T>) -> Slot<T> {
    old.map_or(Slot::Empty, Slot::Filled)
}

pub fn merge_flattened<T: Flatten>(
    old: Option<T>,
    change: Option<PartialOf<T>>,
    cx: &mut Context,
) -> Flat<T, T::Draft> {
    match (old, change) {
        (old, Some(change)) => Flat::settled(T::WireMerge::merge(old, change, cx)),
        (None, None) => Flat::EMPTY,
        (old, None) => Flat::settled(old),
    }
}

pub fn merge_rest<M: Map>(
    old: Option<M>,
    change: PartialOf<M>,
    field: &'static Field,
    cx: &mut Context,
) -> Rest<M> {
    match M::WireMerge::merge(old, change, cx) {
        Some(map) => <M as RestMap>::check_argument(map, field, cx),
        None => Rest::checked(None),
    }
}

/// Makes the struct from the slots that `gather` fills.
pub fn build<T: Struct>(
    gather: impl FnOnce(&mut Context) -> T::Draft,
    cx: &mut Context,
) -> Option<T> {
    let (mark, mut draft) = (cx.mark(), gather(cx));
    draft.settle(cx);
    draft
        .build(Permit::NEW, cx)
        .filter(|value| record::check_keys(value, cx) && cx.mark() == mark)
}
