//! What a type must do to be a `Boundary`: be read, be checked when built in Rust, and be written.
//!
//! A type implements [`Wire`]. A field is reached through [`FieldCodec`], whose `Via` parameter says
//! how: through the type's own `Wire` impl, through serde, through a codec, and so on. They are two
//! traits because a foreign type can be given no `Wire` impl, and because a supertrait of `Boundary`
//! could not have that parameter.

mod field;
mod forward;
mod function;
mod present;
mod slot;
mod source;
mod text;

use std::any::TypeId;
use std::fmt::Debug;

use serde::Serializer;

pub use field::merge::{
    ChangeOf, ChangeVia, Merge, MergeAs, MergeKind, MergeKindOf, OrNull, Overlay, OwnPartial,
    PartialOf, Replace, Resettable,
};
pub use field::{
    FailedCheck, FieldCodec, Suits, ValueSeed, ViaWire, Written, report_check, report_rule,
};
pub use forward::forward;
pub(crate) use forward::standard_traits;
pub use function::run_normalizer;
pub use slot::Slot;
pub use source::{read_buffered, read_for_deserialize, read_serde};
pub use text::{buffer_json, read_json};

use crate::check::{Context, Verifier};
use crate::decode::{Decoded, Input, InputNode};
use crate::encode::Secrets;
use crate::model::{Constraints, Named, Type};

/// The hidden supertrait of `Boundary`, which does its work. A `T: Boundary` bound brings these
/// names into the user's
/// scope, so each has `wire` in it and none takes `self`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Boundary` type",
    label = "mark it with `#[boundary]`, `#[pattern]` or `#[closed_enum]`"
)]
pub trait Wire: Debug + Clone + PartialEq + 'static {
    const WIRE_TYPE: &'static Type;

    /// The items of a list, with no options. It stands apart from the type's model so that it is
    /// evaluated only where a literal has items to check, which lets a type hold itself.
    const WIRE_ITEMS: Option<&'static Constraints> = None;

    /// What options apply to, once `Option`, `Box` and `Secret` are seen through.
    type WireLeaf: 'static;

    /// How a part of a value is laid over a whole one.
    type WireMerge: Merge<Self>;

    /// Reads a value and applies every constraint but the `check` function.
    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error>;

    /// Does for a value built in Rust what `read_wire` does for input.
    fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool;

    fn write_wire<S: Serializer>(this: &Self, out: S, secrets: Secrets) -> Result<S::Ok, S::Error>;

    fn wire_leaf(this: &Self) -> Option<&Self::WireLeaf>;

    /// Runs the context rules of all that the value holds.
    fn verify_wire(_this: &Self, _verifier: &mut Verifier<'_>) {}

    /// Whether rules count the value as set.
    fn wire_is_set(_this: &Self) -> bool {
        true
    }

    /// The value of a field that was left out, if it may be.
    fn wire_absent() -> Option<Self> {
        None
    }

    /// Whether the value is written by leaving its field out.
    fn wire_is_absent(_this: &Self) -> bool {
        false
    }
}

/// Names the type that `each(..)` applies to.
#[diagnostic::on_unimplemented(
    message = "`each` applies to the items of a list, set or map, and `{Self}` is none",
    label = "move the options out of `each(..)`"
)]
pub trait HasItems {
    type Item;
}

/// Names the type that `keys(..)` applies to.
#[diagnostic::on_unimplemented(
    message = "`keys` applies to a map, and `{Self}` is not one",
    label = "for the items of a list, use `each(..)`"
)]
pub trait HasKeys {
    type Key;
}

/// The items of a `Wire` impl for a type that options do not see through.
#[doc(hidden)]
#[macro_export]
macro_rules! __own_leaf {
    () => {
        $crate::__own_leaf!($crate::wire::Replace);
    };
    ($merge:ty) => {
        type WireLeaf = Self;
        type WireMerge = $merge;

        fn wire_leaf(this: &Self) -> Option<&Self> {
            Some(this)
        }
    };
}
pub use __own_leaf as own_leaf;

/// The model of `T`, as a function that a constant can hold without evaluating that model.
pub fn type_of<T: Wire>() -> &'static Type {
    T::WIRE_TYPE
}

/// What the declaration of `T` says about it.
pub const fn named<T: Wire>(
    name: &'static str,
    title: Option<&'static str>,
    description: &'static str,
    derives_default: bool,
) -> Named {
    Named {
        name,
        title,
        description,
        derives_default,
        id: TypeId::of::<T>,
        rust_name: std::any::type_name::<T>,
        ty: type_of::<T>,
    }
}

/// Reads a whole input.
#[inline]
pub fn read<T: Wire, I: Input>(input: I, cx: &mut Context) -> Decoded<T, I::Error> {
    T::read_wire(input, Constraints::NONE, cx)
}

pub fn read_node<T: Wire>(node: &InputNode<'_>, cx: &mut Context) -> Option<T> {
    let Ok(value) = read(node, cx);
    value
}
