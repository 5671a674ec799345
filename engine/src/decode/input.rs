//! What the decoder needs from a source, and what a source needs from a type.

use std::ops::Deref;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{InputNode, JsonTypes, Runs, value};
use crate::check::{Context, Mode, number};
use crate::json::KeyFilter;
use crate::model::{Field, Record, Type};
use crate::problem::{Found, Problem};

/// `Ok(None)` is a value whose problems are in the context, after which reading goes on.
/// `Err` is the source's own failure, after which it cannot.
pub type Decoded<T, E> = Result<Option<T>, E>;

/// One value, not yet read.
pub trait Input: Sized {
    type Error;
    /// Whether it is JSON text, which can be read twice with no buffer.
    const IS_TEXT: bool = false;

    fn read<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, Self::Error>;

    /// Gives `Some(None)` for null, and anything else to the seed.
    fn read_nullable<S: Seed>(
        self,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<Option<S::Value>, Self::Error>;

    /// Buffers the value, so that `read` can look at it more than once. With a `guide`, a format is
    /// asked for
    /// text wherever that type has a scalar.
    fn with_node<V>(
        self,
        guide: Option<&'static Type>,
        cx: &mut Context,
        read: impl FnOnce(&InputNode<'_>, &mut Context) -> Option<V>,
    ) -> Decoded<V, Self::Error>;

    /// Reads an `i128` or a `u128`, which a format may round unless it is asked for one.
    #[inline]
    fn read_wide<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, Self::Error> {
        self.read(reader, cx)
    }

    /// The first key, if the value is an object in JSON text and there may be an `attempt` on it.
    fn peek_key(&mut self) -> Option<&str> {
        None
    }

    /// Reads the value with `seed`, and goes back to its start if that gives nothing.
    fn attempt<S: Seed>(
        &mut self,
        _seed: S,
        _cx: &mut Context,
    ) -> Result<Attempt<S::Value>, Self::Error> {
        Ok(Attempt::Undone)
    }

    /// Reads a value of any shape.
    fn read_any(self, cx: &mut Context) -> Decoded<Value, Self::Error> {
        self.with_node(None, cx, value::from_node)
    }

    /// Passes over the value.
    #[inline]
    fn skip(self, cx: &mut Context) -> Decoded<(), Self::Error> {
        self.read(Skip, cx)
    }

    /// Reads in a mode that forgives. `guide` is as for `with_node`.
    fn read_in<S: Seed>(
        self,
        mode: Mode,
        guide: Option<&'static Type>,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<S::Value, Self::Error> {
        self.with_node(guide, cx, |node, cx| node.read_in_mode(mode, seed, cx))
    }

    /// Reads a type through its own serde impl: with `read` from a buffer, unless the format cannot
    /// be buffered.
    fn read_foreign<T: DeserializeOwned>(
        self,
        cx: &mut Context,
        read: impl FnOnce(&InputNode<'_>, &mut Context) -> Option<T>,
    ) -> Decoded<T, Self::Error> {
        self.with_node(None, cx, read)
    }
}

/// How an [`Input::attempt`] ended.
pub enum Attempt<T> {
    Read(T),
    /// The value is still to be read.
    Undone,
    /// Too much has been read twice. The value has been passed, and the attempt around it must fail.
    GivenUp,
}

/// The rest of an array.
pub trait Items {
    type Error;

    /// How many items are left, if they are in a buffer.
    #[inline(always)]
    fn left(&self) -> Option<usize> {
        None
    }

    /// `None` after the last item.
    fn next<S: Seed>(
        &mut self,
        seed: S,
        cx: &mut Context,
    ) -> Result<Option<Option<S::Value>>, Self::Error>;
}

/// The rest of an object. Each key must be followed by one call of `value`.
pub trait Entries: Sized {
    type Error;
    type Key: Deref<Target = str>;
    /// Whether it is a whole object in JSON text, and so can [`read_variant`](Self::read_variant).
    const IS_TEXT: bool = false;

    fn next_key(&mut self) -> Result<Option<Self::Key>, Self::Error>;

    fn value<S: Seed>(&mut self, seed: S, cx: &mut Context) -> Decoded<S::Value, Self::Error>;

    /// Takes the next key if that is quickly seen to be the field's. It may always say no.
    #[inline(always)]
    fn take_key(&mut self, _field: &Field) -> bool {
        false
    }

    /// The text under a later key, if that can be had with no buffer.
    #[inline(always)]
    fn look_ahead(&mut self, _key: &str) -> Option<&str> {
        None
    }

    /// The value at hand, if it is text that can be had without reading it.
    #[inline(always)]
    fn peek_text(&mut self) -> Option<&str> {
        None
    }

    /// After a value, passes over entries whose keys are not `wanted`, and counts them. It may stop
    /// at any entry.
    #[inline(always)]
    fn skip_others(&mut self, _wanted: &KeyFilter) -> Result<usize, Self::Error> {
        Ok(0)
    }

    /// Gives `seed` an object of the entries that `variant` reserves, from `key` on. It then stands
    /// at the end of their first run, and `runs` has the ends of the others.
    fn read_variant<S: Seed>(
        &mut self,
        _key: &str,
        _variant: &'static Record,
        _runs: &mut Runs,
        _seed: S,
        _cx: &mut Context,
    ) -> Decoded<S::Value, Self::Error> {
        Ok(None)
    }

    /// Moves to the end of the next of those runs, whose first key is the one at hand.
    fn pass_run(&mut self, _runs: &mut Runs) {}

    /// Whether it is worth calling [`skip_blank`](Self::skip_blank).
    #[inline(always)]
    fn may_be_blank(&self, _field: &Field, _cx: &Context) -> bool {
        false
    }

    /// Passes over the value if the mode takes it to mean "not given", and says whether it did.
    #[inline]
    fn skip_blank(&mut self, _field: &Field, _cx: &Context) -> bool {
        false
    }

    /// Whether the value is an empty cell of a table. Its key is then never reported as unknown.
    #[inline]
    fn is_empty_cell(&self) -> bool {
        false
    }

    /// Tells the source which variant the tag named. A source with no keys needs that to supply
    /// them.
    #[inline]
    fn note_variant(&mut self, _index: usize) {}

    /// This entry and all that follow it, if they are in a buffer.
    fn remaining(&self) -> &[(std::borrow::Cow<'_, str>, InputNode<'_>)] {
        &[]
    }

    /// Buffers the whole object, of which only the `first` key has been read.
    fn with_all<V>(
        self,
        first: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(std::borrow::Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, Self::Error>;

    /// Does what `with_all` does for a record with 128-bit fields, which a format may round unless
    /// it is asked for one.
    fn with_all_wide<V>(
        self,
        _record: &'static Record,
        first: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(std::borrow::Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, Self::Error> {
        self.with_all(first, cx, read)
    }
}

/// Reads one value from any [`Input`], as serde's `DeserializeSeed` does.
pub trait Seed {
    type Value;
    /// Whether it is given empty text even in `Mode::Text`, where that mostly stands for null.
    const TAKES_EMPTY_TEXT: bool = false;

    fn decode<I: Input>(self, input: I, cx: &mut Context) -> Decoded<Self::Value, I::Error>;

    /// Whether empty text cannot be a value, so that `Mode::Lenient` may take it for null.
    fn refuses_empty_text(&self) -> bool {
        false
    }
}

/// Makes a value from JSON, as serde's `Visitor` does. Each default method reports a wrong type.
pub trait Reader: Sized {
    type Value;
    /// The types that it overrides.
    const TAKES: JsonTypes;
    /// The key that its objects mostly start with, if there is one.
    const FIRST_KEY: &'static str = "";

    fn expected(&self) -> &'static Type;

    fn null(self, cx: &mut Context) -> Option<Self::Value> {
        cx.wrong_type(self.expected(), Found::Null)
    }

    fn boolean(self, boolean: bool, cx: &mut Context) -> Option<Self::Value> {
        cx.wrong_type(self.expected(), Found::Boolean(boolean))
    }

    fn integer(self, int: i128, cx: &mut Context) -> Option<Self::Value> {
        cx.wrong_type(self.expected(), Found::integer(int))
    }

    fn float(self, float: f64, cx: &mut Context) -> Option<Self::Value> {
        cx.wrong_type(self.expected(), Found::Float(float))
    }

    /// A float, with a way to get the JSON text that it was rounded from.
    #[inline(always)]
    fn rounded<'d>(
        self,
        float: f64,
        digits: impl FnOnce() -> &'d str,
        cx: &mut Context,
    ) -> Option<Self::Value> {
        // Rounding may have taken a fraction away.
        if self.expected().is_integer() && float.fract() == 0.0 {
            let digits = digits();
            if number::has_fraction(digits) {
                return cx.wrong_type(self.expected(), Found::digits(digits));
            }
        }
        self.float(float, cx)
    }

    /// A number as JSON spells it, from a source that has not rounded it.
    fn digits(self, digits: &str, cx: &mut Context) -> Option<Self::Value> {
        match digits.parse() {
            Ok(int) => self.integer(int, cx),
            Err(_) => self.rounded(digits.parse().unwrap_or(f64::NAN), || digits, cx),
        }
    }

    fn text(self, text: &str, cx: &mut Context) -> Option<Self::Value> {
        cx.wrong_type(self.expected(), Found::text(text))
    }

    /// Some binary formats do not tell text from bytes, so bytes that are UTF-8 count as text.
    #[cold]
    fn bytes(self, bytes: &[u8], cx: &mut Context) -> Option<Self::Value> {
        match str::from_utf8(bytes) {
            Ok(text) => self.text(text, cx),
            Err(_) => cx.wrong_type(self.expected(), Found::Bytes),
        }
    }

    /// A value that its source could not read.
    #[cold]
    fn invalid(self, problem: &Problem, cx: &mut Context) -> Option<Self::Value> {
        cx.push(problem.clone());
        None
    }

    #[cold]
    fn array<A: Items>(self, items: A, cx: &mut Context) -> Decoded<Self::Value, A::Error> {
        Skip.array(items, cx)?;
        Ok(cx.wrong_type(self.expected(), Found::Array))
    }

    /// The source reads the `first` key itself, since some formats send a scalar as an object.
    #[cold]
    fn object<E: Entries>(
        self,
        first: Option<E::Key>,
        entries: E,
        cx: &mut Context,
    ) -> Decoded<Self::Value, E::Error> {
        skip_entries(first, entries, cx)?;
        Ok(cx.wrong_type(self.expected(), Found::Object))
    }
}

/// Passes over a value. Unlike serde's `IgnoredAny`, it keeps to the depth limit.
pub(crate) struct Skip;

impl Seed for Skip {
    type Value = ();

    fn decode<I: Input>(self, input: I, cx: &mut Context) -> Decoded<(), I::Error> {
        input.skip(cx)
    }
}

impl Reader for Skip {
    type Value = ();
    const TAKES: JsonTypes = JsonTypes::ALL;

    fn expected(&self) -> &'static Type {
        Type::ANY
    }

    fn null(self, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn boolean(self, _: bool, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn integer(self, _: i128, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn float(self, _: f64, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn text(self, _: &str, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn bytes(self, _: &[u8], _: &mut Context) -> Option<()> {
        Some(())
    }

    fn invalid(self, _: &Problem, _: &mut Context) -> Option<()> {
        Some(())
    }

    fn array<A: Items>(self, mut items: A, cx: &mut Context) -> Decoded<(), A::Error> {
        while items.next(Skip, cx)?.is_some() {}
        Ok(Some(()))
    }

    fn object<E: Entries>(
        self,
        first: Option<E::Key>,
        entries: E,
        cx: &mut Context,
    ) -> Decoded<(), E::Error> {
        skip_entries(first, entries, cx).map(Some)
    }
}

/// Passes over the value of `key` and all that follows it.
pub(crate) fn skip_entries<E: Entries>(
    mut key: Option<E::Key>,
    mut entries: E,
    cx: &mut Context,
) -> Result<(), E::Error> {
    while key.is_some() {
        entries.value(Skip, cx)?;
        key = entries.next_key()?;
    }
    Ok(())
}
