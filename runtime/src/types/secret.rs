use std::fmt;

use serde::Serializer;
use typefence_engine::check::Context;
use typefence_engine::declared::{Permit, Wipe, Wiped};
use typefence_engine::decode::{Decoded, Input};
use typefence_engine::echo::MASK;
use typefence_engine::encode::Secrets;
use typefence_engine::model::{Constraints, Kind, Layer, Type};
use typefence_engine::problem::{Cause, Found};
use typefence_engine::wire::{Replace, ViaWire, Wire, forward};
use zeroize::Zeroize;

use super::Bytes;

/// A key or a password. It prints and serializes as `**********`, no error echoes it, and its
/// buffer is zeroed on drop.
///
/// The mask is refused as input, so a saved dump cannot silently replace a key.
///
/// ```
/// use typefence::prelude::*;
///
/// let key = Secret::<String>::from_json(r#""sk-123""#)?;
/// assert_eq!(key.expose(), "sk-123");
/// assert_eq!(format!("{key:?}"), "**********");
/// assert!(Secret::<String>::from_json(&key.to_json()?).is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Secret<T: SecretValue = String>(Wiped<T>);

/// What a [`Secret`] can hold: `String`, [`Bytes`] or a `#[pattern]` type. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a `Secret` holds a `String`, `Bytes` or a `#[pattern]` type, not `{Self}`",
    note = "to hide any other value in errors and `Debug`, use `#[field(sensitive)]`"
)]
pub trait SecretValue: Wipe {}

mod private {
    /// Nothing implements this. It is here for its message.
    #[diagnostic::on_unimplemented(
        message = "a `Secret` has no `Display`, so that it cannot be printed by mistake",
        label = "use `{{:?}}` to print a mask, or `.expose()` to use the value"
    )]
    pub trait Printable {}
}

impl SecretValue for String {}

impl SecretValue for Bytes {}

impl Wipe for Bytes {
    type Contents = [u8];

    fn wipe(this: &mut Self, _: Permit<Self>) {
        this.0.zeroize();
    }
}

impl<T: SecretValue> Secret<T> {
    /// Wraps the value. For a string literal, write `Secret::from("..")`.
    pub const fn new(value: T) -> Self {
        Self(Wiped(value))
    }

    /// The value itself. Each call is a place to audit.
    pub const fn expose(&self) -> &T {
        &self.0.0
    }

    fn check_not_mask(&self, cx: &mut Context) -> bool {
        // The mask is not base64, so for `Bytes` it never gets this far.
        let is_mask = matches!(T::WIRE_TYPE.kind, Kind::Text)
            && self.expose().as_ref().as_ref() == MASK.as_bytes();
        if is_mask {
            cx.report(Cause::Mask, Found::Nothing);
        }
        !is_mask
    }
}

impl<T: SecretValue> From<T> for Secret<T> {
    fn from(value: T) -> Self {
        Self(Wiped(value))
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self::new(text.to_owned())
    }
}

impl<T: SecretValue> fmt::Debug for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MASK)
    }
}

#[doc(hidden)]
impl<T: SecretValue + private::Printable> fmt::Display for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[diagnostic::do_not_recommend]
impl<T: SecretValue> Wire for Secret<T> {
    const WIRE_TYPE: &'static Type = &Type {
        layer: Layer::Secret(T::WIRE_TYPE),
        secret: true,
        ..*T::WIRE_TYPE
    };
    type WireLeaf = T::WireLeaf;
    type WireMerge = Replace;

    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        let value = cx.concealing(true, |cx| T::read_wire(input, constraints, cx))?;
        Ok(value
            .map(Self::new)
            .filter(|secret| secret.check_not_mask(cx)))
    }

    fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
        cx.concealing(true, |cx| T::check_wire(&mut this.0.0, constraints, cx))
            && this.check_not_mask(cx)
    }

    fn write_wire<S: Serializer>(this: &Self, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
        match secrets {
            Secrets::Masked | Secrets::Redacted => out.serialize_str(MASK),
            _ => T::write_wire(this.expose(), out, secrets),
        }
    }

    forward!(|this| *this.expose() => T, ViaWire: wire_leaf, wire_is_set);
}

crate::__wire_impls!([T: SecretValue] Secret<T> where []);
