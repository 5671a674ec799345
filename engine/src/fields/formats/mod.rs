//! Types that the wire holds as text with a grammar of its own.

mod character;
#[cfg(feature = "chrono")]
mod chrono;
pub(crate) mod duration;
#[cfg(feature = "regex")]
pub mod ecma;
#[cfg(feature = "jiff")]
mod jiff;
mod net;
mod respell;
#[cfg(any(feature = "chrono", feature = "jiff", feature = "time"))]
mod rfc3339;
#[cfg(feature = "time")]
mod time;
#[cfg(feature = "url")]
mod url;
#[cfg(feature = "uuid")]
mod uuid;

use std::borrow::Cow;
use std::marker::PhantomData;

use serde::Serializer;

use crate::check::{Context, Mode, text};
use crate::decode::JsonTypes;
use crate::decode::Reader;
use crate::encode;
use crate::model::{Constraints, Grammar, Type};
use crate::problem::{Cause, Found, Reason};
use crate::wire::Wire;

/// Implement this and call `wire_format!` to add a format.
pub trait TextFormat: Wire {
    const GRAMMAR: &'static Grammar;

    fn parse(text: &str) -> Result<Self, Reason>;

    /// The text that `parse` turns back into this value, if there is one.
    fn render(&self) -> Result<Cow<'_, str>, Reason>;

    /// Makes the changes that reading makes, to a value that was built in Rust.
    fn normalize(&mut self) {}

    /// The value that raw bytes are, for a format whose text only spells them.
    fn from_bytes(_bytes: &[u8]) -> Option<Self> {
        None
    }

    /// Refused text, as an error may show it.
    fn shown(text: &str) -> Cow<'_, str> {
        text.into()
    }
}

pub struct FormatReader<T>(pub &'static Constraints, pub PhantomData<T>);

impl<T: TextFormat> Reader for FormatReader<T> {
    type Value = T;
    const TAKES: JsonTypes = JsonTypes::TEXT;

    fn expected(&self) -> &'static Type {
        T::WIRE_TYPE
    }

    fn text(self, sent: &str, cx: &mut Context) -> Option<T> {
        let text = text::normalized(sent, self.0, cx)?;
        let parsed = T::parse(&text).or_else(|reason| {
            match respell::strict_form(T::GRAMMAR.format, &text, cx.mode) {
                Ok(strict) => T::parse(&strict),
                Err(Reason::UnlikeExample) => Err(reason),
                Err(other) => Err(other),
            }
        });
        let refuse = |reason| {
            cx.report(
                Cause::Format(T::GRAMMAR, reason),
                Found::text(&T::shown(sent)),
            )
        };
        let value = parsed.map_err(refuse).ok()?;
        // A value may be written back in another form, which must be valid as well.
        let is_stable = !self.0.active
            || (value.render()).is_ok_and(|written| text::check(&written, &written, self.0, cx));
        is_stable.then_some(value)
    }

    fn bytes(self, bytes: &[u8], cx: &mut Context) -> Option<T> {
        match (T::from_bytes(bytes), str::from_utf8(bytes)) {
            (Some(mut value), _) => check(&mut value, self.0, cx).then_some(value),
            (None, Ok(text)) => self.text(text, cx),
            (None, Err(_)) => cx.wrong_type(T::WIRE_TYPE, Found::Bytes),
        }
    }
}

pub fn check<T: TextFormat>(
    this: &mut T,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    if cx.mode != Mode::Exact {
        this.normalize();
    }
    let reread = match this.render() {
        Ok(_) if !constraints.active => return true,
        Ok(text) => FormatReader(constraints, PhantomData).text(&text, cx),
        Err(reason) => cx.refuse(Cause::Unwritable(T::GRAMMAR, reason), Found::Nothing),
    };
    reread.map(|value| *this = value).is_some()
}

pub fn write<T: TextFormat, S: Serializer>(this: &T, out: S) -> Result<S::Ok, S::Error> {
    match this.render() {
        Ok(text) => out.serialize_str(&text),
        Err(reason) => Err(encode::unwritable(&Cause::Unwritable(T::GRAMMAR, reason))),
    }
}

/// Implements `Wire` over [`TextFormat`].
#[doc(hidden)]
#[macro_export]
macro_rules! __wire_format {
    ($($ty:ty),+ $(,)?) => {$(
        #[diagnostic::do_not_recommend]
        impl $crate::wire::Wire for $ty {
            const WIRE_TYPE: &'static $crate::model::Type = &$crate::model::Type::of(
                $crate::model::Kind::Format(<Self as $crate::fields::formats::TextFormat>::GRAMMAR),
            );
            $crate::wire::own_leaf!();

            fn read_wire<I: $crate::decode::Input>(
                input: I,
                constraints: &'static $crate::model::Constraints,
                cx: &mut $crate::check::Context,
            ) -> $crate::decode::Decoded<Self, I::Error> {
                input.read($crate::fields::formats::FormatReader(constraints, std::marker::PhantomData), cx)
            }

            fn check_wire(
                this: &mut Self,
                constraints: &'static $crate::model::Constraints,
                cx: &mut $crate::check::Context,
            ) -> bool {
                $crate::fields::formats::check(this, constraints, cx)
            }

            fn write_wire<S: serde::Serializer>(
                this: &Self,
                out: S,
                _: $crate::encode::Secrets,
            ) -> Result<S::Ok, S::Error> {
                $crate::fields::formats::write(this, out)
            }

            fn wire_is_set(this: &Self) -> bool {
                !$crate::fields::formats::TextFormat::render(this).is_ok_and(|text| text.trim().is_empty())
            }
        }
    )+};
}
pub use __wire_format as wire_format;
