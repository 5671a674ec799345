//! The wrapper that keeps a checked value from being built or changed without its checks.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use compact_str::CompactString;
use zeroize::Zeroize;

/// Holds a checked `T` out of reach of the module that declares `Owner`, which Rust's own privacy
/// cannot do. Naming the owner keeps one type's contents from being moved into another.
// A constant can be a pattern in a `match` only if `PartialEq` is derived all the way down.
#[derive(PartialEq, Eq)]
pub struct Sealed<Owner, T>(T, PhantomData<fn() -> Owner>);

impl<Owner, T> Sealed<Owner, T> {
    /// For a value that has met its owner's checks. No code outside this crate can make one.
    #[inline]
    pub(super) const fn trusted(value: T) -> Self {
        Self(value, PhantomData)
    }

    #[inline]
    pub const fn get(this: &Self) -> &T {
        &this.0
    }

    #[inline]
    pub fn into_inner(this: Self) -> T {
        this.0
    }
}

impl<Owner> Sealed<Owner, CompactString> {
    /// The permit is given only as the value is dropped.
    pub fn wipe(this: &mut Self, _: Permit<Owner>) {
        this.0.zeroize();
    }
}

/// A type that is nothing but a [`Sealed`] value, or an unsealed newtype, which unwraps that.
pub trait Seal: Sized {
    type Inner;

    fn wrap(sealed: Sealed<Self, Self::Inner>) -> Self;

    fn inner(this: &Self) -> &Self::Inner;
}

#[inline]
pub(super) fn seal<T: Seal>(checked: T::Inner) -> T {
    T::wrap(Sealed::trusted(checked))
}

/// Lets the draft `D` seal the fields that it has gathered. Only this crate makes one, and it
/// throws the value away if a rule is then broken.
pub struct Permit<D>(PhantomData<D>);

impl<D> Permit<D> {
    pub(super) const NEW: Self = Self(PhantomData);
}

impl<Owner, T: Clone> Clone for Sealed<Owner, T> {
    fn clone(&self) -> Self {
        Self::trusted(self.0.clone())
    }
}

impl<Owner, T: Copy> Copy for Sealed<Owner, T> {}

impl<Owner, T: fmt::Debug> fmt::Debug for Sealed<Owner, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<Owner: PartialEq, T: PartialOrd> PartialOrd for Sealed<Owner, T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.0.partial_cmp(&other.0)
    }
}

impl<Owner: Eq, T: Ord> Ord for Sealed<Owner, T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<Owner, T: Hash> Hash for Sealed<Owner, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
