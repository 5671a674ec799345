//! Reading a field's value into its slot.

use std::marker::PhantomData;

use super::{FieldCodec, ViaWire};
use crate::check::Context;
use crate::decode::{Decoded, Entries, Input, Seed, Skip};
use crate::model::{Constraints, Field};
use crate::problem::Cause;
use crate::wire::Slot;

/// Fills a slot in any state. It is not inlined, so that all fields of a type share one copy.
#[inline(never)]
pub(super) fn fill_any<T: FieldCodec<Via>, Via, E: Entries>(
    slot: &mut Slot<T>,
    field: &'static Field,
    key: &str,
    entries: &mut E,
    cx: &mut Context,
) -> Result<(), E::Error> {
    if !matches!(slot, Slot::Empty) {
        cx.report_at(key, Cause::DuplicateKey);
        return entries.value(Skip, cx).map(|_| ());
    }
    if entries.may_be_blank(field, cx) && entries.skip_blank(field, cx) {
        *slot = Slot::Blank;
        return Ok(());
    }
    fill_empty::<T, Via, E>(slot, field, key, entries, cx)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fill_empty<T: FieldCodec<Via>, Via, E: Entries>(
    slot: &mut Slot<T>,
    field: &'static Field,
    key: &str,
    entries: &mut E,
    cx: &mut Context,
) -> Result<(), E::Error> {
    if field.read_only && cx.is_change {
        cx.report_at(key, Cause::ReadOnly);
        *slot = Slot::Failed;
        return entries.value(Skip, cx).map(|_| ());
    }
    let scope = cx.open(field.constraints);
    let value = entries.value(ValueSeed::<T, Via>::new(field.constraints), cx)?;
    let value = T::check_function(value, field.constraints, cx);
    cx.close(scope, field.constraints);
    slot.fill_empty(Slot::of(value, scope.mark, key, cx));
    Ok(())
}

/// Reads a `T` under its constraints, and leaves [`FieldCodec::check_function`] to its caller.
pub struct ValueSeed<T, Via = ViaWire>(&'static Constraints, PhantomData<(T, Via)>);

impl<T, Via> ValueSeed<T, Via> {
    #[inline]
    pub fn new(constraints: &'static Constraints) -> Self {
        Self(constraints, PhantomData)
    }
}

impl<T: FieldCodec<Via>, Via> Seed for ValueSeed<T, Via> {
    type Value = T;

    #[inline(always)]
    fn decode<I: Input>(self, input: I, cx: &mut Context) -> Decoded<T, I::Error> {
        T::read(input, self.0, cx)
    }

    fn refuses_empty_text(&self) -> bool {
        self.0.refuses_empty_text(T::TYPE)
    }
}
