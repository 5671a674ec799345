//! A field that is `skip`.

use std::fmt::Debug;

use serde::Serializer;

use crate::check::Context;
use crate::decode::{Decoded, Input, Seed, Skip};
use crate::encode::Secrets;
use crate::model::{Constraints, Type};
use crate::wire::{FieldCodec, Replace, Suits, standard_traits};

/// Keeps a field off the wire. No key leads to it, so it is never read or written.
pub struct ViaSkip;

impl<T: Debug + Clone + PartialEq> Suits<T> for ViaSkip {
    type Via = Self;
}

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
