//! What a type must do to be a `Boundary`: be read, be checked when built in Rust, and be written.
//!
//! Two traits say so, and they mirror each other. [`Wire`] is what a type implements. [`Member`] is
//! how the value in a field is reached, and has one impl over `Wire` and one over serde. They cannot
//! be one trait: a foreign type has no `Wire` impl and can be given none, so a field names its way
//! by a type parameter, which a supertrait of `Boundary` could not have.

mod function;
mod member;
mod merge;
mod present;
mod slot;
mod source;
mod text;

use std::any::TypeId;
use std::fmt::Debug;

use serde::Serializer;

pub use function::run_normalizer;
pub(crate) use member::standard_traits;
pub use member::{Member, Native, ValueSeed, Written, report_check, report_rule};
pub use merge::{ChangeOf, MergeAs, OrNull, Overlay, PartialOf, Reach, Replace, Resettable, ViaOf};
pub use slot::Slot;
pub use source::{read_as_itself, read_buffered, read_serde};
pub use text::{buffer_json, read_json};

use crate::check::Context;
use crate::decode::{Decoded, Input, Node};
use crate::encode::{Secrets, Walk};
use crate::model::{Constraints, Named, Type};

/// The working half of `Boundary`. A `T: Boundary` bound brings these names into the user's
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
    fn visit_wire(_this: &Self, _walk: &mut Walk<'_>) {}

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

/// A way to change a `T`.
pub trait Merge<T> {
    /// What a change is.
    type Partial: Wire;
    type Depth: Depth;

    /// `old` is `None` where there was no value, so that the change must make one.
    fn merge(old: Option<T>, change: Self::Partial, cx: &mut Context) -> Option<T>;
}

/// Whether a value may be an object, as a type: [`Replace`] if it may not, and else [`Overlay`]. It
/// decides for what stands on the wire as that value does, such as a newtype or a codec's type.
pub trait Depth {
    /// Whether a change may hold less than a whole value.
    const MERGES: bool;
    /// How a type that wraps the value is changed.
    type Merge<T: Wire>: Merge<T>;
    /// What stands in a partial type for a field that goes by way of `V`, and the way of that.
    type Change<T: Member<V> + Debug + Clone + PartialEq, V: 'static>: Member<Self::Via<V>>
        + Debug
        + Clone
        + PartialEq;
    type Via<V>;
    /// A change `P`, or else the null that restores a default.
    type OrNull<P: Debug + Clone + PartialEq + 'static>: Resettable<P>;

    fn merge_via<T: Member<V> + Debug + Clone + PartialEq, V: 'static>(
        old: Option<T>,
        change: Self::Change<T, V>,
        cx: &mut Context,
    ) -> Option<T>;
}

pub type DepthOf<T> = <<T as Wire>::WireMerge as Merge<T>>::Depth;

/// Names the type that `each(..)` applies to.
#[diagnostic::on_unimplemented(
    message = "`each` applies to the items of a list, set or map, and `{Self}` is none",
    label = "move the options out of `each(..)`"
)]
pub trait Listed {
    type Item;
}

/// Names the type that `keys(..)` applies to.
#[diagnostic::on_unimplemented(
    message = "`keys` applies to a map, and `{Self}` is not one",
    label = "for the items of a list, use `each(..)`"
)]
pub trait Keyed {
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

pub fn read_node<T: Wire>(node: &Node<'_>, cx: &mut Context) -> Option<T> {
    let Ok(value) = read(node, cx);
    value
}
