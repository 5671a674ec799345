//! Reading a struct or a tagged enum from a format that writes its values with no keys.

use std::borrow::Cow;
use std::vec;

use serde::de::SeqAccess;

use super::Stream;
use super::hints::TypeHints;
use crate::check::Context;
use crate::decode::{Decoded, Entries, InputNode, Items, Reader, Seed};
use crate::model::{Kind, UnionModel};
use crate::problem::{Cause, Found};

/// Gives the reader an object if the array stands for one, and otherwise the array.
pub(super) fn read_array<'de, R: Reader, A: SeqAccess<'de>>(
    items: A,
    hints: TypeHints,
    reader: R,
    cx: &mut Context,
) -> Decoded<R::Value, A::Error> {
    let (keys, union) = match (hints, reader.expected().kind) {
        (TypeHints::Any, _) => (None, None),
        // If the struct may leave fields out, a position names a field only when all are there.
        (_, Kind::Record(record)) => {
            let record = record();
            let keys = record.keys();
            let has_all = items.size_hint() == Some(keys.len()) && !record.has_enum();
            (Some(keys).filter(|_| record.is_fixed() || has_all), None)
        }
        (_, Kind::Union(union)) if union().is_fixed() => {
            (union().tag().map(|tag| vec![tag]), Some(union()))
        }
        _ => (None, None),
    };
    let items = Stream::with_hints(items, hints);
    let Some(keys) = keys else {
        return reader.array(items, cx);
    };
    let mut entries = PositionalEntries {
        items,
        keys: keys.into_iter(),
        union,
    };
    reader.object(entries.next_key()?, entries, cx)
}

/// The values of a struct or of a tagged enum, under the keys that the model has for them.
struct PositionalEntries<'de, A> {
    items: Stream<'de, A, TypeHints>,
    keys: vec::IntoIter<&'static str>,
    union: Option<&'static UnionModel>,
}

impl<'de, A: SeqAccess<'de>> Entries for PositionalEntries<'de, A> {
    type Error = A::Error;
    type Key = &'static str;

    /// An array may stop short, as one does that was written before a field was added.
    fn next_key(&mut self) -> Result<Option<&'static str>, A::Error> {
        Ok(self.keys.next().filter(|_| {
            self.items.source.size_hint() != Some(0) || self.items.hints == TypeHints::Exact
        }))
    }

    fn value<S: Seed>(&mut self, seed: S, cx: &mut Context) -> Decoded<S::Value, A::Error> {
        Ok((self.items.next(seed, cx)?)
            .unwrap_or_else(|| cx.refuse(Cause::Missing, Found::Nothing)))
    }

    fn note_variant(&mut self, index: usize) {
        if let Some(union) = self.union {
            self.keys = union.keys_after_tag(index).into_iter();
        }
    }

    /// This is reached only for an empty array: any other starts with its tag, and a fixed record
    /// needs no buffer.
    fn with_all<V>(
        self,
        _: Option<&'static str>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, A::Error> {
        Ok(read(&[], cx))
    }
}
