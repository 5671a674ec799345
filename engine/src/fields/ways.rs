//! The ways of a field that is `lenient`, and of one that is `skip`.

use std::fmt::Debug;
use std::marker::PhantomData;

use serde::Serializer;

use crate::check::{Context, Mode};
use crate::decode::{Decoded, Input, Seed, Skip};
use crate::encode::Secrets;
use crate::model::{Constraints, Type};
use crate::wire::{FieldCodec, Replace, ValueSeed, forward, standard_traits};

/// Reads in a mode that forgives, unless the pass is `Exact`: that answers for the schema.
pub fn read_forgiving<T: FieldCodec<Via>, Via, I: Input>(
    mode: Mode,
    guide: Option<&'static Type>,
    input: I,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    let is_exact = cx.mode == Mode::Exact;
    let mode = if is_exact { Mode::Exact } else { mode };
    let guide = guide.filter(|_| !is_exact);
    input.read_in(mode, guide, ValueSeed::<T, Via>::new(constraints), cx)
}

/// Reads a field by way of `Via`, in `Mode::Lenient`.
pub struct ViaLenient<Via>(PhantomData<Via>);

#[diagnostic::do_not_recommend]
impl<T: FieldCodec<Via>, Via> FieldCodec<ViaLenient<Via>> for T {
    const TYPE: &'static Type = <T as FieldCodec<Via>>::TYPE;
    const ITEMS: Option<&'static Constraints> = <T as FieldCodec<Via>>::ITEMS;
    type Leaf = <T as FieldCodec<Via>>::Leaf;
    type MergeKind = <T as FieldCodec<Via>>::MergeKind;

    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<T, I::Error> {
        // `Text` forgives more already.
        let mode = if cx.mode == Mode::Text {
            Mode::Text
        } else {
            Mode::Lenient
        };
        read_forgiving::<T, Via, I>(mode, None, input, constraints, cx)
    }

    forward!(|this| *this => T, Via: check, write, verify, leaf, is_set, is_absent);

    fn absent() -> Option<T> {
        <T as FieldCodec<Via>>::absent()
    }

    fn debug(this: &T) -> &dyn Debug {
        <T as FieldCodec<Via>>::debug(this)
    }

    fn duplicate(this: &T) -> T {
        <T as FieldCodec<Via>>::duplicate(this)
    }

    fn equals(this: &T, other: &T) -> bool {
        <T as FieldCodec<Via>>::equals(this, other)
    }
}

/// Keeps a field off the wire. No key leads to it, so it is never read or written.
pub struct ViaSkip;

impl<T: Debug + Clone + PartialEq + 'static> FieldCodec<ViaSkip> for T {
    const TYPE: &'static Type = Type::ANY;
    type Leaf = T;
    type MergeKind = Replace;
    standard_traits!();

    fn read<I: Input>(input: I, _: &Constraints, cx: &mut Context) -> Decoded<T, I::Error> {
        Skip.decode(input, cx).map(|_| None)
    }

    fn check(_: &mut T, _: &Constraints, _: &mut Context) -> bool {
        true
    }

    fn write<S: Serializer>(_: &T, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
        out.serialize_unit()
    }

    fn leaf(this: &T) -> Option<&T> {
        Some(this)
    }

    fn is_set(_: &T) -> bool {
        true
    }

    fn absent() -> Option<T> {
        None
    }

    fn is_absent(_: &T) -> bool {
        false
    }
}
