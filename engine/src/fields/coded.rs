//! A field that crosses the wire as another type.

use std::fmt::{Debug, Display};
use std::marker::PhantomData;

use serde::Serializer;

use crate::check::Context;
use crate::decode::{Decoded, Input};
use crate::encode::{self, Secrets};
use crate::model::{Constraints, Type};
use crate::problem::{Cause, Found, relay};
use crate::wire::{FieldCodec, MergeKindOf, Suits, ViaWire, Wire, forward, standard_traits};

/// Another form on the wire for values of type `T`. A field names one in `with = ..`.
///
/// ```
/// use typefence::{codec::Codec, prelude::*};
///
/// /// `"Y"` or `"N"`.
/// struct YesNo;
///
/// impl Codec<bool> for YesNo {
///     type Wire = char;
///     type Error = &'static str;
///
///     fn decode(letter: char) -> Result<bool, Self::Error> {
///         matches!(letter, 'Y' | 'N').then_some(letter == 'Y').ok_or("must be Y or N")
///     }
///
///     fn encode(value: &bool) -> char {
///         if *value { 'Y' } else { 'N' }
///     }
/// }
///
/// #[boundary(with = YesNo)]
/// struct Consent(bool);
///
/// assert!(*Consent::from_json(r#""Y""#)?);
/// assert_eq!(Consent::new(false)?.to_json()?, r#""N""#);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a codec for `{T}`",
    label = "choose a codec for this type, or implement `Codec<{T}>`",
    note = "a codec reaches through a field's `Option` or `Patch`; for the items of a list or a map, write `each(with = ..)`"
)]
pub trait Codec<T> {
    /// What the wire holds: any `Boundary` type. The field has its schema.
    type Wire: Wire;
    /// Why a value on the wire is no `T`. Its text becomes the message, but our own `Errors`
    /// keep their paths and codes.
    type Error: Display;

    /// Makes the value.
    ///
    /// # Errors
    ///
    /// A value on the wire that stands for no `T`.
    fn decode(wire: Self::Wire) -> Result<T, Self::Error>;

    /// Makes what is written. `new` refuses a value that `decode` would not give back.
    fn encode(value: &T) -> Self::Wire;

    /// Lets a built-in codec read more in the forgiving modes than its wire type does.
    #[doc(hidden)]
    #[inline]
    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self::Wire, I::Error> {
        Self::Wire::read_wire(input, constraints, cx)
    }
}

/// Reads and writes a field through the codec `C`.
pub struct ViaCodec<C>(PhantomData<C>);

fn decode<T, C: Codec<T>>(wire: C::Wire, cx: &mut Context) -> Option<T> {
    let decoded = relay::listen(|| C::decode(wire).map_err(|error| error.to_string()));
    decoded
        .map_err(|message| report(message, C::Wire::WIRE_TYPE, cx))
        .ok()
}

#[cold]
fn report(message: String, wire: &'static Type, cx: &mut Context) {
    // The codec may have quoted its input in any form.
    let conceal = cx.conceals || wire.holds_secret();
    match relay::take(&message, conceal) {
        Some(problems) => cx.absorb(problems),
        None => cx.report(
            Cause::Undecodable((!conceal).then(|| message.into())),
            Found::Nothing,
        ),
    }
}

impl<T: Debug + Clone + PartialEq, C: Codec<T>> Suits<T> for ViaCodec<C> {
    type Via = Self;
}

impl<T: Debug + Clone + PartialEq + 'static, C: Codec<T>> FieldCodec<ViaCodec<C>> for T {
    const TYPE: &'static Type = &Type {
        codec: Some(std::any::type_name::<C>),
        ..*C::Wire::WIRE_TYPE
    };
    const ITEMS: Option<&'static Constraints> = C::Wire::WIRE_ITEMS;
    type Leaf = T;
    type MergeKind = MergeKindOf<C::Wire>;
    standard_traits!();

    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<T, I::Error> {
        Ok(C::read_wire(input, constraints, cx)?.and_then(|wire| decode::<T, C>(wire, cx)))
    }

    fn check(this: &mut T, constraints: &'static Constraints, cx: &mut Context) -> bool {
        let written = C::encode(this);
        let mut wire = written.clone();
        if !C::Wire::check_wire(&mut wire, constraints, cx) {
            return false;
        }
        let is_normalized = wire != written;
        match decode::<T, C>(wire, cx) {
            Some(read) if is_normalized => *this = read,
            Some(read) if read == *this => {}
            Some(_) => return cx.refuse(Cause::Lossy, Found::Nothing).unwrap_or(false),
            None => return false,
        }
        true
    }

    fn write<S: Serializer>(this: &T, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
        let wire = C::encode(this);
        // No constructor has checked a field of a variant.
        if secrets == Secrets::Exposed && !C::decode(wire.clone()).is_ok_and(|read| read == *this) {
            return Err(encode::unwritable(&Cause::Lossy));
        }
        C::Wire::write_wire(&wire, out, secrets)
    }

    forward!(|this| C::encode(this) => C::Wire, ViaWire: verify, is_set);

    fn leaf(this: &T) -> Option<&T> {
        Some(this)
    }

    fn absent() -> Option<T> {
        C::decode(C::Wire::wire_absent()?).ok()
    }

    fn is_absent(this: &T) -> bool {
        C::Wire::WIRE_TYPE.is_patch() && C::Wire::wire_is_absent(&C::encode(this))
    }
}
