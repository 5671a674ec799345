//! `#[boundary]` newtypes, and `#[pattern]` types, which are newtypes of inline text.

use compact_str::CompactString;
use serde::Serializer;

use super::member::bad_default;
use super::{Member, Seal};
use crate::Errors;
use crate::decode::{Context, Decoded, Input, Node};
use crate::encode::Secrets;
use crate::model::{Constraints, Literal, Source};
use crate::wire::Wire;

pub trait Newtype: Wire + Seal<Inner: Member<Self::Via>> {
    type Via;
    const CONSTRAINTS: &'static Constraints;
}

/// The validating constructor.
pub fn new<T: Newtype>(value: T::Inner) -> Result<T, Errors> {
    let mut cx = Context::strict();
    let value = T::Inner::admitted(value, T::CONSTRAINTS, &mut cx);
    cx.conclude(value.map(T::seal), T::WIRE_TYPE)
}

pub fn from_text<T: Newtype>(text: &str) -> Result<T, Errors> {
    let mut cx = Context::strict();
    let value = Node::Text(text.into()).decode(&mut cx);
    cx.conclude(value, T::WIRE_TYPE)
}

pub const fn pattern_of<T: Newtype>() -> &'static str {
    match T::CONSTRAINTS.pattern {
        Some(pattern) => pattern.source,
        None => "",
    }
}

/// The value of a literal that was proved valid at compile time.
pub fn from_literal<T: Newtype>(literal: Literal) -> T {
    made(Source::Literal(literal), None)
}

/// The text of a `#[pattern]` literal that was proved valid at compile time.
pub const fn inline_text(literal: Literal) -> CompactString {
    match literal {
        Literal::Text(forms) => CompactString::const_new(forms[0][0]),
        _ => CompactString::const_new(""),
    }
}

#[track_caller]
pub fn default<T: Newtype>(make: Option<fn() -> T::Inner>) -> T {
    let default = T::CONSTRAINTS.default;
    made(
        default.map_or(Source::Empty, |default| default.source),
        make,
    )
}

#[track_caller]
fn made<T: Newtype>(source: Source, make: Option<fn() -> T::Inner>) -> T {
    let mut cx = Context::strict();
    let value = T::Inner::sample(source, make, T::CONSTRAINTS, &mut cx);
    match cx.conclude(value, T::WIRE_TYPE) {
        Ok(value) => T::seal(value),
        Err(errors) => panic!("{}", bad_default(&T::WIRE_TYPE.subject(), errors)),
    }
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
    Ok(T::Inner::decode(input, T::CONSTRAINTS, cx)?.map(T::seal))
}

#[inline(never)]
fn read_narrowed<T: Newtype, I: Input>(
    input: I,
    outer: &'static Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    let mut value = T::Inner::decode(input, T::CONSTRAINTS, cx)?;
    value.take_if(|value| !T::Inner::conforms(value, outer, cx));
    Ok(value.map(T::seal))
}

/// A field's options on a sealed type never normalize, so they can be tried on a copy.
pub fn admit<T: Newtype>(this: &mut T, outer: &'static Constraints, cx: &mut Context) -> bool {
    !outer.active || T::Inner::conforms(&mut T::Inner::duplicate(T::inner(this)), outer, cx)
}

pub fn write<T: Newtype, S: Serializer>(
    this: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    T::Inner::encode(T::inner(this), out, secrets)
}

pub fn is_set<T: Newtype>(this: &T) -> bool {
    T::Inner::is_set(T::inner(this))
}
