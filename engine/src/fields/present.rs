//! A field of a partial type.

use std::marker::PhantomData;

use serde::Serializer;

use crate::check::{Context, Verifier};
use crate::decode::{Decoded, Input, InputNode, Seed};
use crate::encode::{self, Lost, Secrets};
use crate::model::{Constraints, Type};
use crate::problem::{Cause, Found};
use crate::serde_format::SerdeFormat;
use crate::wire::{FieldCodec, Replace, Resettable, standard_traits};

/// Reads and writes an `Option` that is `None` only when its key is absent, never for a null. What
/// is present is a change `P`, which is read through `FieldCodec<Via>`.
pub struct ViaPartial<P, Via>(PhantomData<(P, Via)>);

#[diagnostic::do_not_recommend]
impl<P: FieldCodec<Via>, S: Resettable<P>, Via> FieldCodec<ViaPartial<P, Via>> for Option<S> {
    const TYPE: &'static Type = P::TYPE;
    type Leaf = P::Leaf;
    type MergeKind = Replace;
    standard_traits!();

    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        // A format with no types cannot tell null from empty text.
        let Some(whole) =
            (constraints.restored_by_null()).filter(|_| cx.format.capabilities().has_types)
        else {
            return Ok(P::read(input, constraints, cx)?.map(|change| Some(S::changed(change))));
        };
        let seed = UnlessNull::<P, Via>(constraints, PhantomData);
        let present = input.read_nullable(seed, cx)?.and_then(|sent| match sent {
            Some(change) => Some(S::changed(change)),
            None => S::reset(|| default_of(whole, cx)),
        });
        Ok(present.map(Some))
    }

    fn check(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
        let change = this.as_mut().and_then(S::change_mut);
        change.is_none_or(|change| P::check(change, constraints, cx))
    }

    fn write<W: Serializer>(this: &Self, out: W, secrets: Secrets) -> Result<W::Ok, W::Error> {
        let Some(present) = this else {
            return Err(encode::unwritable(&Cause::AbsentPatch));
        };
        let change = present.change();
        if change.and_then(P::leaf).is_none() {
            encode::keep_null(&out)?;
        }
        match change {
            Some(change) => P::write(change, out, secrets),
            None if SerdeFormat::of_writer(&out).capabilities().has_types => out.serialize_none(),
            None => Err(Lost::Null.error()),
        }
    }

    fn verify(this: &Self, verifier: &mut Verifier<'_>) {
        if let Some(change) = this.as_ref().and_then(S::change) {
            P::verify(change, verifier);
        }
    }

    fn leaf(this: &Self) -> Option<&P::Leaf> {
        this.as_ref().and_then(S::change).and_then(P::leaf)
    }

    fn is_set(this: &Self) -> bool {
        this.as_ref().and_then(S::change).is_some_and(P::is_set)
    }

    fn absent() -> Option<Self> {
        Some(None)
    }

    fn is_absent(this: &Self) -> bool {
        this.as_ref()
            .is_none_or(|present| present.change().is_some_and(P::is_absent))
    }
}

/// The default of the field in the whole type, as the change that sets it.
fn default_of<P: FieldCodec<Via>, Via>(whole: &'static Constraints, cx: &mut Context) -> Option<P> {
    let read = || {
        let default = whole.default?;
        let json = (default.make)(default.source, whole)?.to_string();
        let node = InputNode::of_json(&json, usize::MAX).ok()?;
        let Ok(value) = P::read(&node, Constraints::NONE, &mut Context::strict());
        value
    };
    read().or_else(|| cx.wrong_type(P::TYPE, Found::Null))
}

struct UnlessNull<P, Via>(&'static Constraints, PhantomData<(P, Via)>);

impl<P: FieldCodec<Via>, Via> Seed for UnlessNull<P, Via> {
    type Value = P;
    const TAKES_EMPTY_TEXT: bool = true;

    fn decode<I: Input>(self, input: I, cx: &mut Context) -> Decoded<P, I::Error> {
        P::read(input, self.0, cx)
    }
}
