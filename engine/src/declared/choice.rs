//! Closed enums, and the tags of unions.

use serde::Serializer;

use crate::check::{Context, Mode, number};
use crate::decode::{Decoded, Input, Reader, Seed};
use crate::encode::Secrets;
use crate::model::{Choices, Constraints, Type};
use crate::problem::{Cause, Found, Problems};
use crate::wire::Wire;

/// A `#[closed_enum]`.
pub trait Choice: Wire + Copy {
    const CHOICES: &'static Choices;
    const VALUES: &'static [Self];

    fn index(this: &Self) -> usize;
}

/// Reads a name or an alias. An `integer` enum's names are read here too, as `Display` writes them.
pub fn from_str<T: Choice>(text: &str) -> Result<T, Problems> {
    let mut cx = Context::strict();
    let index = (T::CHOICES.find_spelling(text, false))
        .or_else(|| T::CHOICES.find_discriminant(text.parse().ok().filter(|_| T::CHOICES.integer)?))
        .or_else(|| cx.refuse(Cause::NotAChoice(T::CHOICES), Found::text(text)));
    cx.finish(index.map(|index| T::VALUES[index]))
}

pub fn normalize<T: Choice>(text: &str) -> Option<T> {
    let text = text.trim();
    let index = T::CHOICES.find_spelling(text, true);
    (index.map(|index| T::VALUES[index])).or_else(|| from_str(text).ok())
}

#[inline(always)]
pub fn read<T: Choice, I: Input>(
    input: I,
    _: &Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    let index = input.read(ChoiceReader(T::CHOICES, T::WIRE_TYPE), cx)?;
    Ok(index.map(|index| T::VALUES[index]))
}

pub fn check<T: Choice>(_: &mut T, _: &Constraints, _: &mut Context) -> bool {
    true
}

pub fn write<T: Choice, S: Serializer>(this: &T, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
    let choice = &T::CHOICES.all[T::index(this)];
    match (T::CHOICES.integer, i64::try_from(choice.discriminant)) {
        (false, _) => out.serialize_str(choice.name),
        (true, Ok(int)) => out.serialize_i64(int),
        (true, Err(_)) => out.serialize_i128(choice.discriminant),
    }
}

pub fn is_set<T: Choice>(_: &T) -> bool {
    true
}

/// The index of the choice that `text` spells in this mode.
#[inline]
pub(super) fn find(choices: &Choices, text: &str, cx: &Context) -> Option<usize> {
    (choices.find_name)(text).or_else(|| match cx.mode {
        Mode::Exact => None,
        Mode::Lenient => choices.find_spelling(text, true),
        _ => choices.find_spelling(text, false),
    })
}

/// Reads the index of a choice, which is a value of the given type.
pub(super) struct ChoiceReader(pub(super) &'static Choices, pub(super) &'static Type);

impl ChoiceReader {
    fn refuse(self, found: Found, cx: &mut Context) -> Option<usize> {
        cx.refuse(Cause::NotAChoice(self.0), found)
    }
}

impl Seed for ChoiceReader {
    type Value = usize;

    #[inline]
    fn decode<I: Input>(self, input: I, cx: &mut Context) -> Decoded<usize, I::Error> {
        input.read(self, cx)
    }
}

impl Reader for ChoiceReader {
    type Value = usize;

    fn expected(&self) -> &'static Type {
        self.1
    }

    #[inline]
    fn text(self, text: &str, cx: &mut Context) -> Option<usize> {
        if self.0.integer {
            return cx.wrong_type(self.1, Found::text(text));
        }
        find(self.0, text, cx).or_else(|| self.refuse(Found::text(text), cx))
    }

    fn integer(self, int: i128, cx: &mut Context) -> Option<usize> {
        if !self.0.integer {
            return cx.wrong_type(self.1, Found::integer(int));
        }
        (self.0.find_discriminant(int)).or_else(|| self.refuse(Found::integer(int), cx))
    }

    fn float(self, float: f64, cx: &mut Context) -> Option<usize> {
        match number::whole(float).filter(|_| self.0.integer) {
            Some(int) => self.integer(int, cx),
            None => cx.wrong_type(self.1, Found::Float(float)),
        }
    }
}
