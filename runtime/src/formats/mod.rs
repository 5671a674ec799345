//! Types that the wire holds as text with a grammar of its own.

mod character;
#[cfg(feature = "chrono")]
mod chrono;
mod duration;
#[cfg(feature = "regex")]
pub(crate) mod ecma;
#[cfg(feature = "jiff")]
mod jiff;
mod net;
#[cfg(any(feature = "chrono", feature = "jiff"))]
mod rfc3339;
#[cfg(feature = "url")]
mod url;
#[cfg(feature = "uuid")]
mod uuid;

use std::borrow::Cow;
use std::marker::PhantomData;

use serde::ser::{Error as _, Serializer};

use crate::Code;
use crate::check::text;
use crate::decode::{Context, Reader};
use crate::error::Problem;
use crate::model::{Constraints, Format, Type};
use crate::wire::Wire;

/// Why text is not in its format, such as `February has no day 30`. It never quotes the text, and
/// is empty when the format's example says enough.
pub(crate) type Reason = &'static str;

/// Implement this and call `wire_format!` to add a format.
pub(crate) trait TextFormat: Wire {
    const FORMAT: &'static Format;

    fn parse(text: &str) -> Result<Self, Reason>;

    /// The text that `parse` turns back into this value, if there is one.
    fn render(&self) -> Result<Cow<'_, str>, Reason>;

    /// Refused text, as an error may show it.
    fn shown(text: &str) -> Cow<'_, str> {
        text.into()
    }
}

pub(crate) struct FormatReader<T>(pub(crate) &'static Constraints, pub(crate) PhantomData<T>);

impl<T: TextFormat> Reader for FormatReader<T> {
    type Value = T;

    fn expected(&self) -> &'static Type {
        T::WIRE_TYPE
    }

    fn text(self, sent: &str, cx: &mut Context) -> Option<T> {
        let text = text::accept(sent, self.0, cx)?;
        let refuse = |reason| {
            cx.report(Problem::Format(
                T::FORMAT,
                reason,
                cx.echo_text(&T::shown(sent)),
            ))
        };
        let value = T::parse(&text).map_err(refuse).ok()?;
        // A value may be written back in another form, which must pass as well.
        let is_stable = !self.0.active
            || (value.render()).is_ok_and(|written| text::passes(&written, &written, self.0, cx));
        is_stable.then_some(value)
    }
}

pub(crate) fn admit<T: TextFormat>(
    this: &mut T,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    let reread = match this.render() {
        Ok(_) if !constraints.active => return true,
        Ok(text) => FormatReader(constraints, PhantomData).text(&text, cx),
        Err(reason) => cx.refuse(Problem::Stated(Code::Format, unwritable::<T>(reason))),
    };
    reread.map(|value| *this = value).is_some()
}

pub(crate) fn write<T: TextFormat, S: Serializer>(this: &T, out: S) -> Result<S::Ok, S::Error> {
    match this.render() {
        Ok(text) => out.serialize_str(&text),
        Err(reason) => Err(S::Error::custom(unwritable::<T>(reason))),
    }
}

fn unwritable<T: TextFormat>(reason: Reason) -> String {
    format!("cannot be written as {}: {reason}", T::FORMAT.noun)
}

/// Implements `Wire` over [`TextFormat`].
macro_rules! wire_format {
    ($($ty:ty),+ $(,)?) => {$(
        #[diagnostic::do_not_recommend]
        impl $crate::wire::Wire for $ty {
            const WIRE_TYPE: &'static $crate::model::Type = &$crate::model::Type::of(
                $crate::model::Kind::Format(<Self as $crate::formats::TextFormat>::FORMAT),
            );
            $crate::wire::own_leaf!();

            fn read_wire<I: $crate::decode::Input>(
                input: I,
                constraints: &'static $crate::model::Constraints,
                cx: &mut $crate::decode::Context,
            ) -> $crate::decode::Decoded<Self, I::Error> {
                input.read($crate::formats::FormatReader(constraints, std::marker::PhantomData), cx)
            }

            fn admit_wire(
                this: &mut Self,
                constraints: &'static $crate::model::Constraints,
                cx: &mut $crate::decode::Context,
            ) -> bool {
                $crate::formats::admit(this, constraints, cx)
            }

            fn write_wire<S: serde::Serializer>(
                this: &Self,
                out: S,
                _: $crate::encode::Secrets,
            ) -> Result<S::Ok, S::Error> {
                $crate::formats::write(this, out)
            }

            fn wire_is_set(this: &Self) -> bool {
                !$crate::formats::TextFormat::render(this).is_ok_and(|text| text.trim().is_empty())
            }
        }
    )+};
}
pub(crate) use wire_format;
