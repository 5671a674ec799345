//! Closed enums, and the tags of unions.

use serde::{Serialize, Serializer};

use crate::check::{Context, Mode, Verifier, number};
use crate::decode::{Decoded, Input, InputNode, JsonTypes, Reader, Seed};
use crate::encode::Secrets;
use crate::model::{ChoiceType, Choices, Constraints, Type};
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
        .or_else(|| {
            T::CHOICES.find_discriminant(text.parse().ok().filter(|_| T::CHOICES.is_integer())?)
        })
        .or(T::CHOICES.other)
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
    let reader = ChoiceReader(T::CHOICES, T::WIRE_TYPE);
    let index = if const { T::CHOICES.is_text() } {
        input.read(NameReader(reader), cx)?
    } else {
        input.read(reader, cx)?
    };
    Ok(index.map(|index| T::VALUES[index]))
}

#[inline]
pub fn name<T: Choice>(this: &T) -> &'static str {
    T::CHOICES.all[T::index(this)].name
}

pub fn check<T: Choice>(_: &mut T, _: &Constraints, _: &mut Context) -> bool {
    true
}

pub fn write<T: Choice, S: Serializer>(this: &T, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
    WrittenChoice(T::CHOICES, T::index(this)).serialize(out)
}

pub fn verify<T: Choice>(_: &T, _: &mut Verifier<'_>) {}

/// The choice at an index, as the wire holds it.
pub(super) struct WrittenChoice(pub(super) &'static Choices, pub(super) usize);

impl Serialize for WrittenChoice {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let choice = &self.0.all[self.1];
        match (self.0.form, i64::try_from(choice.discriminant)) {
            (ChoiceType::Name, _) => out.serialize_str(choice.name),
            (ChoiceType::Boolean, _) => out.serialize_bool(choice.discriminant == 1),
            (ChoiceType::Integer, Ok(int)) => out.serialize_i64(int),
            (ChoiceType::Integer, Err(_)) => out.serialize_i128(choice.discriminant),
        }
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
        // With an `other` variant, `Strict` has a value for every spelling already.
        Mode::Lenient if choices.other.is_none() => choices.find_spelling(text, true),
        _ => choices.find_spelling(text, false),
    })
}

/// The `other` variant, unless `text` is an alias that only this mode refuses.
#[inline]
pub(super) fn other(choices: &Choices, text: &str) -> Option<usize> {
    choices
        .other
        .filter(|_| choices.find_spelling(text, false).is_none())
}

/// The index of the choice that `Mode::Text` reads from `text`.
pub(crate) fn index_of(choices: &'static Choices, text: &str) -> Option<usize> {
    let reader = ChoiceReader(choices, choices.form.ty());
    let Ok(index) = (&InputNode::Untyped(text.into())).read(reader, &mut Context::strict());
    index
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
    const TAKES: JsonTypes = JsonTypes::CHOICE;

    fn expected(&self) -> &'static Type {
        self.1
    }

    #[inline(never)]
    fn text(self, text: &str, cx: &mut Context) -> Option<usize> {
        if !self.0.is_text() {
            return cx.wrong_type(self.1, Found::text(text));
        }
        find(self.0, text, cx)
            .or_else(|| other(self.0, text))
            .or_else(|| self.refuse(Found::text(text), cx))
    }

    fn integer(self, int: i128, cx: &mut Context) -> Option<usize> {
        if !self.0.is_integer() {
            return cx.wrong_type(self.1, Found::integer(int));
        }
        (self.0.find_discriminant(int).or(self.0.other))
            .or_else(|| self.refuse(Found::integer(int), cx))
    }

    fn boolean(self, boolean: bool, cx: &mut Context) -> Option<usize> {
        if self.0.form != ChoiceType::Boolean {
            return cx.wrong_type(self.1, Found::Boolean(boolean));
        }
        (self.0.find_discriminant(boolean.into()).or(self.0.other))
            .or_else(|| self.refuse(Found::Boolean(boolean), cx))
    }

    fn float(self, float: f64, cx: &mut Context) -> Option<usize> {
        match number::whole(float).filter(|_| self.0.is_integer()) {
            Some(int) => self.integer(int, cx),
            None => cx.wrong_type(self.1, Found::Float(float)),
        }
    }
}

/// A [`ChoiceReader`] for an enum of names, which needs no code for numbers and booleans.
pub(super) struct NameReader(pub(super) ChoiceReader);

impl Reader for NameReader {
    type Value = usize;
    const TAKES: JsonTypes = JsonTypes::TEXT;

    fn expected(&self) -> &'static Type {
        self.0.1
    }

    #[inline(always)]
    fn text(self, text: &str, cx: &mut Context) -> Option<usize> {
        (self.0.0.find_name)(text).or_else(|| self.0.text(text, cx))
    }
}
