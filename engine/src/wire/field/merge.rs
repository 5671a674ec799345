//! What stands for a value in a partial type, and how that is laid over the value.
//!
//! RFC 7396 merges objects and replaces all else. A type that is no object uses [`Replace`]. One
//! with a partial form of its own uses [`OwnPartial`]. Any other uses [`Overlay`]: it is written
//! out, gets the keys that were sent, and is read again.

use std::fmt::Debug;

use super::FieldCodec;
use crate::check::Context;
use crate::wire::Wire;

/// How a partial value is applied to a `T`.
pub trait Merge<T> {
    /// What a change is.
    type Partial: Wire;
    type MergeKind: MergeKind;

    /// `old` is `None` where there was no value, so that the change must make one.
    fn merge(old: Option<T>, change: Self::Partial, cx: &mut Context) -> Option<T>;
}

/// What stands for a `T` in a partial type.
pub type PartialOf<T> = <<T as Wire>::WireMerge as Merge<T>>::Partial;

/// A change is a whole new value.
pub struct Replace;

/// A change is a partial form of the type's own.
pub struct OwnPartial;

/// A change is a `Change`, which knows the keys that were sent.
pub struct Overlay;

/// Says at the type level whether a value may be an object: [`Overlay`] if so, and else
/// [`Replace`]. A newtype or a codec takes its kind from the value that it has on the wire.
pub trait MergeKind {
    /// Whether a change may hold less than a whole value.
    const MERGES: bool;
    /// How a type that wraps the value is changed.
    type Merge<T: Wire>: Merge<T>;
    /// What stands in a partial type for a field whose `Via` is `V`. Its own is `Self::Via<V>`.
    type Change<T: FieldCodec<V> + Debug + Clone + PartialEq, V: 'static>: FieldCodec<Self::Via<V>>
        + Debug
        + Clone
        + PartialEq;
    type Via<V>;
    /// A change `P`, or else the null that restores a default.
    type OrNull<P: Debug + Clone + PartialEq + 'static>: Resettable<P>;

    fn merge_via<T: FieldCodec<V> + Debug + Clone + PartialEq, V: 'static>(
        old: Option<T>,
        change: Self::Change<T, V>,
        cx: &mut Context,
    ) -> Option<T>;
}

pub type MergeKindOf<T> = <<T as Wire>::WireMerge as Merge<T>>::MergeKind;

/// The `Merge` of a `T` whose value on the wire has the kind `D`.
pub type MergeAs<D, T> = <D as MergeKind>::Merge<T>;

pub type ChangeOf<T, V> = <<T as FieldCodec<V>>::MergeKind as MergeKind>::Change<T, V>;

pub type ChangeVia<T, V> = <<T as FieldCodec<V>>::MergeKind as MergeKind>::Via<V>;

pub type OrNull<T, V, P> = <<T as FieldCodec<V>>::MergeKind as MergeKind>::OrNull<P>;

impl<T: Wire> Merge<T> for Replace {
    type Partial = T;
    type MergeKind = Self;

    fn merge(_: Option<T>, change: T, _: &mut Context) -> Option<T> {
        Some(change)
    }
}

impl MergeKind for Replace {
    const MERGES: bool = false;
    type Merge<T: Wire> = Self;
    type Change<T: FieldCodec<V> + Debug + Clone + PartialEq, V: 'static> = T;
    type Via<V> = V;
    type OrNull<P: Debug + Clone + PartialEq + 'static> = P;

    fn merge_via<T: FieldCodec<V> + Debug + Clone + PartialEq, V: 'static>(
        _: Option<T>,
        change: T,
        _: &mut Context,
    ) -> Option<T> {
        Some(change)
    }
}

/// Holds a change `P` to a field, or the null that restores the field's default.
pub trait Resettable<P>: Debug + Clone + PartialEq + 'static {
    fn changed(change: P) -> Self;

    fn reset(default: impl FnOnce() -> Option<P>) -> Option<Self>;

    fn change(&self) -> Option<&P>;

    fn change_mut(&mut self) -> Option<&mut P>;

    fn into_change(self) -> Option<P>;
}

/// A change that replaces the value can be the default itself.
impl<P: Debug + Clone + PartialEq + 'static> Resettable<P> for P {
    fn changed(change: P) -> Self {
        change
    }

    fn reset(default: impl FnOnce() -> Option<P>) -> Option<Self> {
        default()
    }

    fn change(&self) -> Option<&P> {
        Some(self)
    }

    fn change_mut(&mut self) -> Option<&mut P> {
        Some(self)
    }

    fn into_change(self) -> Option<P> {
        Some(self)
    }
}

/// Merging the default would keep the keys that it lacks, so here null is a `None` of its own.
impl<P: Debug + Clone + PartialEq + 'static> Resettable<P> for Option<P> {
    fn changed(change: P) -> Self {
        Some(change)
    }

    fn reset(_: impl FnOnce() -> Option<P>) -> Option<Self> {
        Some(None)
    }

    fn change(&self) -> Option<&P> {
        self.as_ref()
    }

    fn change_mut(&mut self) -> Option<&mut P> {
        self.as_mut()
    }

    fn into_change(self) -> Option<P> {
        self
    }
}
