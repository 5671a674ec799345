use std::fmt;

use serde::Serializer;
use typefence_engine::check::Context;
use typefence_engine::decode::{Decoded, Input};
use typefence_engine::echo::MASK;
use typefence_engine::encode::Secrets;
use typefence_engine::model::{Constraints, Layer, Type};
use typefence_engine::problem::{Cause, Found};
use typefence_engine::wire::Wire;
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
pub struct Secret<T: SecretValue = String>(T);

/// What a [`Secret`] can hold: `String` or [`Bytes`]. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a `Secret` holds a `String` or `Bytes`, not `{Self}`",
    note = "to constrain one, put the options on the field: `#[field(min_length = 8)] key: Secret`"
)]
pub trait SecretValue: private::Wipe {}

mod private {
    pub trait Wipe: super::Wire {
        fn wipe(&mut self);

        fn is_mask(&self) -> bool;
    }

    /// Nothing implements this. It is here for its message.
    #[diagnostic::on_unimplemented(
        message = "a `Secret` has no `Display`, so that it cannot be printed by mistake",
        label = "use `{{:?}}` to print a mask, or `.expose()` to use the value"
    )]
    pub trait Printable {}
}

impl SecretValue for String {}

impl private::Wipe for String {
    fn wipe(&mut self) {
        self.zeroize();
    }

    fn is_mask(&self) -> bool {
        self == MASK
    }
}

impl SecretValue for Bytes {}

impl private::Wipe for Bytes {
    fn wipe(&mut self) {
        self.0.zeroize();
    }

    /// The mask is not base64, so it never gets this far.
    fn is_mask(&self) -> bool {
        false
    }
}

impl<T: SecretValue> Secret<T> {
    /// Wraps the value. For a string literal, write `Secret::from("..")`.
    pub const fn new(value: T) -> Self {
        Self(value)
    }

    /// The value itself. Each call is a place to audit.
    pub const fn expose(&self) -> &T {
        &self.0
    }

    fn check_not_mask(&self, cx: &mut Context) -> bool {
        let is_mask = self.0.is_mask();
        if is_mask {
            cx.report(Cause::Mask, Found::Nothing);
        }
        !is_mask
    }
}

impl<T: SecretValue> From<T> for Secret<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl<T: SecretValue> Drop for Secret<T> {
    fn drop(&mut self) {
        self.0.wipe();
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

    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        let value = cx.concealing(true, |cx| T::read_wire(input, constraints, cx))?;
        Ok(value.map(Self).filter(|secret| secret.check_not_mask(cx)))
    }

    fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
        cx.concealing(true, |cx| T::check_wire(&mut this.0, constraints, cx))
            && this.check_not_mask(cx)
    }

    fn write_wire<S: Serializer>(this: &Self, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
        match secrets {
            Secrets::Masked | Secrets::Redacted => out.serialize_str(MASK),
            Secrets::Exposed | Secrets::Whole => T::write_wire(&this.0, out, secrets),
        }
    }

    fn wire_leaf(this: &Self) -> Option<&T::WireLeaf> {
        T::wire_leaf(&this.0)
    }

    fn wire_is_set(this: &Self) -> bool {
        T::wire_is_set(&this.0)
    }
}

crate::__wire_impls!([T: SecretValue] Secret<T> where []);
