//! A field that is `lenient`.

use std::fmt::Debug;
use std::marker::PhantomData;

use crate::check::{Context, Mode};
use crate::decode::{Decoded, Input};
use crate::model::{Constraints, Type};
use crate::wire::{FieldCodec, ValueSeed, forward};

/// Reads in a mode that forgives, unless the pass is `Exact`, which must agree with the schema.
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

/// Reads a field through `FieldCodec<Via>`, in `Mode::Lenient`.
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
