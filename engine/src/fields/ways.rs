//! The ways of a field that is `lenient`, and of one that is `skip`.

use std::fmt::Debug;
use std::marker::PhantomData;

use serde::Serializer;

use crate::check::{Context, Mode};
use crate::decode::{Decoded, Input, Seed, Skip};
use crate::encode::Secrets;
use crate::model::{Constraints, Type};
use crate::wire::{Member, standard_traits};

/// Reads a field by way of `Via`, in `Mode::Lenient`.
pub struct Leniently<Via>(PhantomData<Via>);

#[diagnostic::do_not_recommend]
impl<T: Member<Via>, Via> Member<Leniently<Via>> for T {
    const TYPE: &'static Type = <T as Member<Via>>::TYPE;
    const ITEMS: Option<&'static Constraints> = <T as Member<Via>>::ITEMS;
    type Leaf = <T as Member<Via>>::Leaf;

    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<T, I::Error> {
        // `Exact` answers for the schema, and `Text` forgives more already.
        let mode = if cx.mode == Mode::Strict {
            Mode::Lenient
        } else {
            cx.mode
        };
        input.with_node(None, cx, |node, cx| {
            let Ok(value) = cx.in_mode(mode, |cx| <T as Member<Via>>::read(node, constraints, cx));
            value
        })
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
