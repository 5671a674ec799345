//! The ways of a field that is `lenient`, and of one that is `skip`.

use std::fmt::Debug;
use std::marker::PhantomData;

use serde::Serializer;

use crate::check::{Context, Mode};
use crate::decode::{Decoded, Input, Seed, Skip};
use crate::encode::{Secrets, Walk};
use crate::model::{Constraints, Type};
use crate::wire::{Member, Replace, ValueSeed, standard_traits};

/// Reads in a mode that forgives, unless the pass is `Exact`: that answers for the schema.
pub fn read_forgiving<T: Member<Via>, Via, I: Input>(
    (mode, guide): (Mode, Option<&'static Type>),
    input: I,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    let manner = if cx.mode == Mode::Exact {
        (Mode::Exact, None)
    } else {
        (mode, guide)
    };
    input.read_in(manner, ValueSeed::<T, Via>::new(constraints), cx)
}

/// Reads a field by way of `Via`, in `Mode::Lenient`.
pub struct Leniently<Via>(PhantomData<Via>);

#[diagnostic::do_not_recommend]
impl<T: Member<Via>, Via> Member<Leniently<Via>> for T {
    const TYPE: &'static Type = <T as Member<Via>>::TYPE;
    const ITEMS: Option<&'static Constraints> = <T as Member<Via>>::ITEMS;
    type Leaf = <T as Member<Via>>::Leaf;
    type Depth = <T as Member<Via>>::Depth;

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
        read_forgiving::<T, Via, I>((mode, None), input, constraints, cx)
    }

    fn visit(this: &T, walk: &mut Walk<'_>) {
        <T as Member<Via>>::visit(this, walk);
    }

    fn check(this: &mut T, constraints: &'static Constraints, cx: &mut Context) -> bool {
        <T as Member<Via>>::check(this, constraints, cx)
    }

    fn write<S: Serializer>(this: &T, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
        <T as Member<Via>>::write(this, out, secrets)
    }

    fn leaf(this: &T) -> Option<&<T as Member<Via>>::Leaf> {
        <T as Member<Via>>::leaf(this)
    }

    fn is_set(this: &T) -> bool {
        <T as Member<Via>>::is_set(this)
    }

    fn absent() -> Option<T> {
        <T as Member<Via>>::absent()
    }

    fn is_absent(this: &T) -> bool {
        <T as Member<Via>>::is_absent(this)
    }

    fn debug(this: &T) -> &dyn Debug {
        <T as Member<Via>>::debug(this)
    }

    fn duplicate(this: &T) -> T {
        <T as Member<Via>>::duplicate(this)
    }

    fn equals(this: &T, other: &T) -> bool {
        <T as Member<Via>>::equals(this, other)
    }
}

/// Keeps a field off the wire. No key leads to it, so it is never read or written.
pub struct Skipped;

impl<T: Debug + Clone + PartialEq + 'static> Member<Skipped> for T {
    const TYPE: &'static Type = Type::ANY;
    type Leaf = T;
    type Depth = Replace;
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
