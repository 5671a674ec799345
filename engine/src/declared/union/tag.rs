//! Finding the tag in an object. One that comes first is read as it streams by. A later one is
//! looked for in JSON text, and in any other source needs the object buffered.

use std::borrow::Cow;
use std::marker::PhantomData;

use serde_json::{Map, Value};

use super::{Union, other};
use crate::check::Context;
use crate::declared::choice::{ChoiceReader, NameReader};
use crate::decode::{
    Decoded, Entries, Input, InputNode, JsonTypes, NodeEntries, Reader, Seed, skip_entries,
};
use crate::model::{Kind, MAX_TAG, Number, Type};
use crate::problem::{Cause, Found, Segment};

/// Reads the rest of an object once its tag has named the variant.
pub(super) trait AfterTag<T> {
    const TAG: &'static str;

    /// Reads from the key `next` on. Unless `has_read_tag`, the tag is among those keys.
    fn read<E: Entries>(
        index: usize,
        next: Option<E::Key>,
        entries: E,
        has_read_tag: bool,
        cx: &mut Context,
    ) -> Decoded<T, E::Error>;
}

pub(super) struct TagReader<T, B>(pub(super) PhantomData<(T, B)>);

impl<T: Union, B: AfterTag<T>> Reader for TagReader<T, B> {
    type Value = T;
    const TAKES: JsonTypes = JsonTypes::OBJECT;
    const FIRST_KEY: &'static str = B::TAG;

    fn expected(&self) -> &'static Type {
        T::WIRE_TYPE
    }

    #[inline]
    fn object<E: Entries>(
        self,
        first: Option<E::Key>,
        mut entries: E,
        cx: &mut Context,
    ) -> Decoded<T, E::Error> {
        let mark = cx.mark();
        let (index, next, has_read_tag) = if first.as_deref() == Some(B::TAG) {
            let tag = entries.value(TagSeed::<T>(PhantomData), cx)?;
            if let Some(Tag::Known(index)) = tag {
                entries.note_variant(index);
            }
            let next = entries.next_key()?;
            match tag {
                Some(Tag::Known(index)) => (index, next, true),
                Some(Tag::Unknown(tag)) if const { T::MODEL.tags.other.is_some() } => {
                    let before = Map::from_iter([(B::TAG.into(), (*tag).clone())]);
                    return other::read(*tag, before, next, entries, cx);
                }
                _ => {
                    cx.locate(mark, Segment::Key(B::TAG));
                    return skip_entries(next, entries, cx).map(|()| None);
                }
            }
        } else {
            let tags = &T::MODEL.tags;
            let name = first
                .as_ref()
                .filter(|_| tags.is_text())
                .and_then(|_| entries.look_ahead(B::TAG));
            match name
                .and_then(tags.find_name)
                .filter(|&index| Some(index) != tags.other)
            {
                Some(index) => (index, first, false),
                None => return entries.with_all(first, cx, read_buffered::<T, B>),
            }
        };
        B::read(index, next, entries, has_read_tag, cx)
    }
}

fn read_buffered<T: Union, B: AfterTag<T>>(
    all: &[(Cow<'_, str>, InputNode<'_>)],
    cx: &mut Context,
) -> Option<T> {
    let mark = cx.mark();
    let Ok(tag) = match (all.iter().find(|(key, _)| key == B::TAG), T::MODEL.default) {
        (Some((_, node)), _) => TagSeed::<T>(PhantomData).decode(node.resolved(), cx),
        (None, Some(index)) => Ok(Some(Tag::Known(index))),
        (None, None) => Ok(cx.refuse(Cause::MissingTag(&T::MODEL.tags), Found::Nothing)),
    };
    let (first, entries) = NodeEntries::open(all);
    let Ok(value) = match tag {
        Some(Tag::Known(index)) => B::read(index, first, entries, false, cx),
        Some(Tag::Unknown(tag)) if const { T::MODEL.tags.other.is_some() } => {
            other::read(*tag, Map::new(), first, entries, cx)
        }
        _ => {
            cx.locate(mark, Segment::Key(B::TAG));
            Ok(None)
        }
    };
    value
}

enum Tag {
    Known(usize),
    Unknown(Box<Value>),
}

struct TagSeed<T>(PhantomData<T>);

impl<T: Union> Seed for TagSeed<T> {
    type Value = Tag;

    #[inline]
    fn decode<I: Input>(self, input: I, cx: &mut Context) -> Decoded<Tag, I::Error> {
        let tags = ChoiceReader(
            &T::MODEL.tags,
            const { &Type::of(Kind::Choices(&T::MODEL.tags)) },
        );
        if const { T::MODEL.tags.other.is_some() } {
            return input.read(KeepingReader(tags), cx);
        }
        let index = if const { T::MODEL.tags.is_text() } {
            input.read(NameReader(tags), cx)?
        } else {
            input.read(tags, cx)?
        };
        Ok(index.map(Tag::Known))
    }
}

/// Reads a tag, and keeps it if it is unknown.
struct KeepingReader(ChoiceReader);

impl KeepingReader {
    fn keep(
        self,
        read: impl FnOnce(ChoiceReader) -> Option<usize>,
        sent: impl FnOnce() -> Value,
    ) -> Option<Tag> {
        let other = self.0.0.other;
        read(self.0).map(|index| {
            if Some(index) == other {
                Tag::Unknown(sent().into())
            } else {
                Tag::Known(index)
            }
        })
    }
}

impl Reader for KeepingReader {
    type Value = Tag;
    const TAKES: JsonTypes = JsonTypes::CHOICE;

    fn expected(&self) -> &'static Type {
        self.0.1
    }

    fn text(self, text: &str, cx: &mut Context) -> Option<Tag> {
        self.keep(|tags| tags.text(text, cx), || text.into())
    }

    fn integer(self, int: i128, cx: &mut Context) -> Option<Tag> {
        let tags = self.0.0;
        if int.unsigned_abs() > MAX_TAG as u128
            && tags.is_integer()
            && tags.find_discriminant(int).is_none()
        {
            return cx.refuse(Cause::NotAChoice(tags), Found::integer(int));
        }
        self.keep(|tags| tags.integer(int, cx), || Number::Int(int).to_json())
    }

    fn float(self, float: f64, cx: &mut Context) -> Option<Tag> {
        self.keep(
            |tags| tags.float(float, cx),
            || Number::Int(float as i128).to_json(),
        )
    }

    fn boolean(self, boolean: bool, cx: &mut Context) -> Option<Tag> {
        self.keep(|tags| tags.boolean(boolean, cx), || boolean.into())
    }
}
