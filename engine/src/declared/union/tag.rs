//! Finding the tag in an object. One that comes first is read as it streams by; only a later one
//! needs the object buffered.

use std::marker::PhantomData;

use super::Union;
use crate::check::Context;
use crate::declared::choice::ChoiceReader;
use crate::decode::{Decoded, Entries, Input, NodeEntries, Reader, skip_entries};
use crate::model::{Kind, Type};
use crate::problem::{Cause, Found, Segment};

/// What follows once the variant is known.
pub(super) trait Body<T> {
    const TAG: &'static str;

    /// Reads from the key `next` on. Unless `has_read_tag`, the tag is still to come by.
    fn read<E: Entries>(
        index: usize,
        next: Option<E::Key>,
        entries: E,
        has_read_tag: bool,
        cx: &mut Context,
    ) -> Decoded<T, E::Error>;
}

pub(super) struct TagReader<T, B>(pub(super) PhantomData<(T, B)>);

impl<T: Union, B: Body<T>> Reader for TagReader<T, B> {
    type Value = T;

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
        let tags = const { &Type::of(Kind::Choices(&T::MODEL.tags)) };
        let tag = ChoiceReader(&T::MODEL.tags, tags);
        if first.as_deref() == Some(B::TAG) {
            let index = entries.value(tag, cx)?;
            let next = entries.next_key()?;
            let Some(index) = index else {
                cx.locate(mark, Segment::Key(B::TAG));
                return skip_entries(next, entries, cx).map(|()| None);
            };
            return B::read(index, next, entries, true, cx);
        }
        entries.with_all(first, cx, |all, cx| {
            let index = match all.iter().find(|(key, _)| key == B::TAG) {
                Some((_, node)) => node.read(tag, cx).unwrap_or_else(|never| match never {}),
                None => cx.refuse(Cause::MissingTag(&T::MODEL.tags), Found::Nothing),
            };
            let Some(index) = index else {
                cx.locate(mark, Segment::Key(B::TAG));
                return None;
            };
            let (first, entries) = NodeEntries::open(all);
            let Ok(value) = B::read(index, first, entries, false, cx);
            value
        })
    }
}
