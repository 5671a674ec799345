//! `#[boundary]` newtypes, and `#[pattern]` types, which are newtypes of inline text.

use serde::Serializer;

use super::sealed::{Seal, seal};
use crate::check::{Context, Verifier};
use crate::decode::{Decoded, Input};
use crate::echo::MASK;
use crate::encode::Secrets;
use crate::model::{Constraints, Source};
use crate::problem::Problems;
use crate::wire::{FieldCodec, MergeAs, Wire};

pub trait Newtype: Wire + Seal<Inner: FieldCodec<Self::Via>> {
    type Via;
    const CONSTRAINTS: &'static Constraints;

    /// The value of an unsealed newtype, which anyone may have assigned.
    #[inline]
    fn unsealed(_this: &mut Self) -> Option<&mut Self::Inner> {
        None
    }
}

/// A newtype merges if what it holds does.
pub type MergeOf<T> =
    MergeAs<<<T as Seal>::Inner as FieldCodec<<T as Newtype>::Via>>::MergeKind, T>;

#[inline]
pub fn new<T: Newtype>(value: T::Inner, cx: &mut Context) -> Option<T> {
    T::Inner::checked(value, T::CONSTRAINTS, cx).map(seal)
}

pub const fn pattern_of<T: Newtype>() -> &'static str {
    match T::CONSTRAINTS.pattern {
        Some(pattern) => pattern.source,
        None => "",
    }
}

#[inline]
pub fn duplicate<T: Newtype>(this: &T) -> T {
    seal(T::Inner::duplicate(T::inner(this)))
}

/// The value of a default or of a `lit!`.
pub fn sample<T: Newtype>(source: Source, make: Option<fn() -> T::Inner>) -> Result<T, Problems> {
    let mut cx = Context::strict();
    let value = T::Inner::sample(source, make, T::CONSTRAINTS, &mut cx);
    cx.finish(value.map(seal))
}

/// `outer` holds the options of the field, which add to the type's own.
#[inline(always)]
pub fn read<T: Newtype, I: Input>(
    input: I,
    outer: &'static Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    if outer.active {
        return read_narrowed(input, outer, cx);
    }
    Ok(T::Inner::read_value(input, T::CONSTRAINTS, cx)?.map(seal))
}

#[inline(never)]
fn read_narrowed<T: Newtype, I: Input>(
    input: I,
    outer: &'static Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    let mut value = T::Inner::read_value(input, T::CONSTRAINTS, cx)?;
    value.take_if(|value| !check_outer::<T>(value, outer, cx));
    Ok(value.map(seal))
}

/// A field's options on a newtype never normalize, so they can be tried on a copy.
pub fn check<T: Newtype>(this: &mut T, outer: &'static Constraints, cx: &mut Context) -> bool {
    T::unsealed(this).is_none_or(|value| T::Inner::check_value(value, T::CONSTRAINTS, cx))
        && (!outer.active || check_outer::<T>(&mut T::Inner::duplicate(T::inner(this)), outer, cx))
}

fn check_outer<T: Newtype>(
    value: &mut T::Inner,
    outer: &'static Constraints,
    cx: &mut Context,
) -> bool {
    cx.concealing(T::CONSTRAINTS.sensitive, |cx| {
        T::Inner::check(value, outer, cx)
    })
}

pub fn write<T: Newtype, S: Serializer>(
    this: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    if T::CONSTRAINTS.sensitive && secrets == Secrets::Redacted {
        return out.serialize_str(MASK);
    }
    T::Inner::write(T::inner(this), out, secrets)
}

pub fn is_set<T: Newtype>(this: &T) -> bool {
    T::Inner::is_set(T::inner(this))
}

pub fn verify<T: Newtype>(this: &T, verifier: &mut Verifier<'_>) {
    verifier.concealing(T::CONSTRAINTS.sensitive, |verifier| {
        T::Inner::verify(T::inner(this), verifier)
    });
}
