//! The codec of a field whose type is a `Boundary` type, which most are.

use serde::Serializer;

use super::FieldCodec;
use crate::check::{Context, Verifier};
use crate::decode::{Decoded, Input};
use crate::encode::Secrets;
use crate::model::{Constraints, Type};
use crate::wire::{MergeKindOf, Wire, standard_traits};

#[diagnostic::do_not_recommend]
impl<T: Wire> FieldCodec for T {
    const TYPE: &'static Type = T::WIRE_TYPE;
    const ITEMS: Option<&'static Constraints> = T::WIRE_ITEMS;
    type Leaf = T::WireLeaf;
    type MergeKind = MergeKindOf<T>;
    standard_traits!();

    #[inline(always)]
    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<T, I::Error> {
        T::read_wire(input, constraints, cx)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check(this: &mut T, constraints: &'static Constraints, cx: &mut Context) -> bool {
        T::check_wire(this, constraints, cx)
    }

    fn verify(this: &T, verifier: &mut Verifier<'_>) {
        T::verify_wire(this, verifier);
    }

    fn leaf(this: &T) -> Option<&T::WireLeaf> {
        T::wire_leaf(this)
    }

    fn write<S: Serializer>(this: &T, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
        T::write_wire(this, out, secrets)
    }

    fn is_set(this: &T) -> bool {
        T::wire_is_set(this)
    }

    fn absent() -> Option<T> {
        T::wire_absent()
    }

    fn is_absent(this: &T) -> bool {
        T::wire_is_absent(this)
    }
}
