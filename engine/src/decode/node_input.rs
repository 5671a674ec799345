//! Reading from a [`InputNode`].

use std::borrow::Cow;
use std::convert::Infallible;
use std::slice;

use super::{Decoded, Entries, Input, InputNode, Items, JsonTypes, Reader, Seed, forgiving};
use crate::check::{Context, Mode};
use crate::echo::passwords::has_comma_in_password;
use crate::model::{Field, Kind, Type};

impl InputNode<'_> {
    /// The text, if it stands for whatever type is expected.
    pub(crate) fn untyped(&self, cx: &Context) -> Option<&str> {
        match self {
            Self::Untyped(text) => Some(text),
            Self::Text(text) if cx.mode == Mode::Text => Some(text),
            _ => None,
        }
    }

    pub(super) fn read_in_mode<S: Seed>(
        &self,
        mode: Mode,
        seed: S,
        cx: &mut Context,
    ) -> Option<S::Value> {
        let Ok(value) = cx.in_mode(mode, |cx| seed.decode(self, cx));
        value
    }

    /// Reads a node that is known to be no array or object.
    pub(super) fn read_scalar<R: Reader>(&self, reader: R, cx: &mut Context) -> Option<R::Value> {
        match *self {
            Self::Boolean(boolean) => reader.boolean(boolean, cx),
            Self::Integer(int) => reader.integer(int, cx),
            Self::Rounded(_, digits) if const { R::TAKES.has(JsonTypes::DIGITS) } => {
                reader.digits(digits, cx)
            }
            Self::Rounded(float, digits) => reader.rounded(float, || digits, cx),
            Self::Float(float) => reader.float(float, cx),
            Self::Digits(ref digits) => reader.digits(digits, cx),
            Self::Text(ref text) | Self::Untyped(ref text) => reader.text(text, cx),
            Self::Bytes(ref bytes) => reader.bytes(bytes, cx),
            Self::Invalid(problem) => reader.invalid(problem, cx),
            Self::Null | Self::Array(_) | Self::Object(_) | Self::Shared(_) => reader.null(cx),
        }
    }

    fn read_as_is<R: Reader>(&self, reader: R, cx: &mut Context) -> Option<R::Value> {
        let named;
        let all = match self {
            Self::Object(all) => all,
            Self::Array(items) => {
                let packs_structs = cx.format.capabilities().packs_structs();
                named = packs_structs.then(|| name_items(items, reader.expected()));
                let Some(Some(all)) = &named else {
                    let Ok(value) = reader.array(items.iter(), cx);
                    return value;
                };
                all
            }
            scalar => return scalar.read_scalar(reader, cx),
        };
        let (first, entries) = NodeEntries::open(all);
        let Ok(value) = reader.object(first, entries, cx);
        value
    }

    #[cold]
    fn read_forgivingly<R: Reader>(
        &self,
        text: &str,
        mode: Mode,
        reader: R,
        cx: &mut Context,
    ) -> Option<R::Value> {
        let unpacked = match forgiving::unpack(text, reader.expected(), mode, cx) {
            Ok(unpacked) => unpacked,
            Err(problem) => return reader.invalid(&problem, cx),
        };
        let node = unpacked.as_ref().unwrap_or(self);
        let conceals = matches!(node, InputNode::Array(_)) && has_comma_in_password(text);
        cx.unpacked += 1;
        let value = cx.concealing(conceals, |cx| {
            cx.in_mode(mode, |cx| {
                cx.with_temporary_buffer(|cx| node.read_as_is(reader, cx))
            })
        });
        cx.unpacked -= 1;
        value
    }
}

/// The object that an array stands for, where a format writes a struct as its values alone.
#[cold]
fn name_items<'n>(
    items: &'n [InputNode<'n>],
    ty: &Type,
) -> Option<Vec<(Cow<'n, str>, InputNode<'n>)>> {
    let keys = match (ty.kind, items.first()) {
        (Kind::Record(record), _) if record().is_fixed() => record().keys(),
        (Kind::Union(union), Some(tag)) if union().is_fixed() => {
            let union = union();
            let tags = &union.tags;
            let index = match *tag {
                InputNode::Text(ref name) => tags.find_spelling(name, false),
                InputNode::Integer(int) => tags.find_discriminant(int),
                InputNode::Boolean(boolean) => tags.find_discriminant(boolean.into()),
                _ => None,
            };
            [vec![union.tag()?], union.keys_after_tag(index?)].concat()
        }
        _ => return None,
    };
    let entries = keys
        .iter()
        .zip(items)
        .map(|(key, item)| (Cow::Borrowed(*key), InputNode::Shared(item)));
    (items.len() <= keys.len()).then(|| entries.collect())
}

impl Input for &InputNode<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn read<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, Infallible> {
        Ok(match (self, cx.mode) {
            (InputNode::Untyped(text), _) => self.read_forgivingly(text, Mode::Text, reader, cx),
            (InputNode::Text(text), mode @ (Mode::Lenient | Mode::Text)) => {
                self.read_forgivingly(text, mode, reader, cx)
            }
            (InputNode::Text(text), _) => reader.text(text, cx),
            (InputNode::Bytes(bytes), mode @ (Mode::Lenient | Mode::Text)) => {
                match str::from_utf8(bytes) {
                    Ok(text) => self.read_forgivingly(text, mode, reader, cx),
                    Err(_) => reader.bytes(bytes, cx),
                }
            }
            (_, Mode::Lenient) if const { R::TAKES.is_only_text() } => {
                match forgiving::digits_as_text(self, reader.expected(), cx) {
                    Some(digits) => reader.text(&digits, cx),
                    None => self.read_as_is(reader, cx),
                }
            }
            _ => self.read_as_is(reader, cx),
        })
    }

    fn read_nullable<S: Seed>(
        self,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<Option<S::Value>, Infallible> {
        let is_blank = matches!(self, InputNode::Text(text) if text.is_empty())
            && cx.mode == Mode::Lenient
            && seed.refuses_empty_text();
        if is_blank
            || matches!(self, InputNode::Null)
            || (!S::TAKES_EMPTY_TEXT && self.untyped(cx) == Some(""))
        {
            return Ok(Some(None));
        }
        Ok(seed.decode(self, cx)?.map(Some))
    }

    fn with_node<V>(
        self,
        _: Option<&'static Type>,
        cx: &mut Context,
        read: impl FnOnce(&InputNode<'_>, &mut Context) -> Option<V>,
    ) -> Decoded<V, Infallible> {
        Ok(read(self, cx))
    }

    /// Whoever filled the buffer has held it to the depth limit.
    #[inline]
    fn skip(self, _: &mut Context) -> Decoded<(), Infallible> {
        Ok(Some(()))
    }
}

impl Items for slice::Iter<'_, InputNode<'_>> {
    type Error = Infallible;

    #[inline(always)]
    fn left(&self) -> Option<usize> {
        Some(self.len())
    }

    #[inline]
    fn next<S: Seed>(
        &mut self,
        seed: S,
        cx: &mut Context,
    ) -> Result<Option<Option<S::Value>>, Infallible> {
        Iterator::next(self)
            .map(|item| seed.decode(item, cx))
            .transpose()
    }
}

/// The entries of an object, from the one whose key was read last.
pub(crate) struct NodeEntries<'n, 'a>(&'n [(Cow<'a, str>, InputNode<'a>)]);

impl<'n, 'a> NodeEntries<'n, 'a> {
    /// The first key, and the entries ready to give its value.
    #[inline]
    pub(crate) fn open(all: &'n [(Cow<'a, str>, InputNode<'a>)]) -> (Option<&'n str>, Self) {
        (all.first().map(|(key, _)| &**key), Self(all))
    }
}

impl<'n> Entries for NodeEntries<'n, '_> {
    type Error = Infallible;
    type Key = &'n str;

    #[inline]
    fn next_key(&mut self) -> Result<Option<&'n str>, Infallible> {
        let key;
        (key, *self) = Self::open(&self.0[1..]);
        Ok(key)
    }

    #[inline(always)]
    fn value<S: Seed>(&mut self, seed: S, cx: &mut Context) -> Decoded<S::Value, Infallible> {
        seed.decode(self.0[0].1.resolved(), cx)
    }

    #[inline(always)]
    fn may_be_blank(&self, _: &Field, _: &Context) -> bool {
        true
    }

    #[inline]
    fn skip_blank(&mut self, field: &Field, cx: &Context) -> bool {
        let value = self.0[0].1.resolved();
        let constraints = field.constraints;
        match value {
            InputNode::Null if cx.mode == Mode::Lenient => {
                constraints.default.is_some() && !constraints.ty.may_take_null()
            }
            _ => value.untyped(cx) == Some("") && !constraints.ty.has_empty_value(),
        }
    }

    fn is_empty_cell(&self) -> bool {
        matches!(self.0[0].1.resolved(), InputNode::Untyped(text) if text.is_empty())
    }

    fn remaining(&self) -> &[(Cow<'_, str>, InputNode<'_>)] {
        self.0
    }

    fn with_all<V>(
        self,
        _: Option<&'n str>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, Infallible> {
        Ok(read(self.0, cx))
    }
}
