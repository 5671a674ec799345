//! What stands for a value in a partial type, and how that is laid over the value.
//!
//! RFC 7396 merges objects and replaces all else. A type does one of three things about that. It is
//! no object, and is [`Replace`]d. It has a partial form of its own, which can [`Reach`] into it.
//! Or it is written out, gets an [`Overlay`] of the keys that were sent, and is read again.

use std::fmt::Debug;

use super::{Depth, Member, Merge, Wire};
use crate::check::Context;

/// What stands for a `T` in a partial type.
pub type PartialOf<T> = <<T as Wire>::WireMerge as Merge<T>>::Partial;

/// A change is a whole new value.
pub struct Replace;

/// A change is a partial form of the type's own.
pub struct Reach;

/// A change is a `Change`, which knows the keys that were sent.
pub struct Overlay;

/// How a `T` is changed that stands on the wire as a value of the depth `D` does.
pub type MergeAs<D, T> = <D as Depth>::Merge<T>;

pub type ChangeOf<T, V> = <<T as Member<V>>::Depth as Depth>::Change<T, V>;

pub type ViaOf<T, V> = <<T as Member<V>>::Depth as Depth>::Via<V>;

pub type OrNull<T, V, P> = <<T as Member<V>>::Depth as Depth>::OrNull<P>;

impl<T: Wire> Merge<T> for Replace {
    type Partial = T;
    type Depth = Self;

    fn merge(_: Option<T>, change: T, _: &mut Context) -> Option<T> {
        Some(change)
    }
}

impl Depth for Replace {
    const MERGES: bool = false;
    type Merge<T: Wire> = Self;
    type Change<T: Member<V> + Debug + Clone + PartialEq, V: 'static> = T;
    type Via<V> = V;
    type OrNull<P: Debug + Clone + PartialEq + 'static> = P;

    fn merge_via<T: Member<V> + Debug + Clone + PartialEq, V: 'static>(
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

/// A change that merges would keep what the default lacks, so null has a form of its own.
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
