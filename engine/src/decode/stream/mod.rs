//! Reading straight from a serde `Deserializer`, with no buffer.

mod hints;
mod positional;
mod variant;
mod visitors;

use std::borrow::Cow;
use std::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess};

pub(crate) use self::hints::TypeHints;
use self::hints::{Hints, NoHints, Request};
use self::variant::VariantVisitor;
use self::visitors::{OptionVisitor, ReaderVisitor, SerdeSeed};
use super::buffer::{self, Buffer};
use super::key::KeyVisitor;
use super::{Decoded, Entries, Input, InputNode, Items, Reader, Seed};
use crate::check::{Context, Mode};
use crate::model::{Kind, Record, Type};
use crate::problem::Cause;
use crate::serde_format;

/// A serde deserializer, sequence or map as the decoder sees it.
///
/// Each test of `H::ARE_GIVEN` is a constant, so a stream with no hints has none of their code.
pub(crate) struct Stream<'de, S, H = NoHints> {
    source: S,
    hints: H,
    input: PhantomData<&'de ()>,
}

impl<S> Stream<'_, S> {
    #[inline]
    pub(crate) fn new(source: S) -> Self {
        Self::with_hints(source, NoHints)
    }
}

impl<S, H> Stream<'_, S, H> {
    #[inline]
    pub(crate) fn with_hints(source: S, hints: H) -> Self {
        Self {
            source,
            hints,
            input: PhantomData,
        }
    }
}

impl<'de, D: Deserializer<'de>, H: Hints> Input for Stream<'de, D, H> {
    type Error = D::Error;

    #[inline(always)]
    fn read<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, D::Error> {
        let Self { source, hints, .. } = self;
        if const { H::ARE_GIVEN } {
            read_with_hints(source, hints.get(), reader, cx)
        } else {
            source.deserialize_any(ReaderVisitor { reader, hints, cx })
        }
    }

    fn read_wide<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, D::Error> {
        // Only a reader of text has the digits. A buffer would just fail on a wrong type.
        let has_digits =
            serde_format::is_json_text::<D>() || cx.format.capabilities().needs_wide_hint;
        if const { H::ARE_GIVEN } || !has_digits {
            return self.read(reader, cx);
        }
        let Self { source, hints, .. } = self;
        match reader.expected().kind {
            Kind::Integer { min: 0.., .. } => {
                source.deserialize_u128(ReaderVisitor { reader, hints, cx })
            }
            _ => source.deserialize_i128(ReaderVisitor { reader, hints, cx }),
        }
    }

    #[inline(always)]
    fn read_nullable<S: Seed>(
        self,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<Option<S::Value>, D::Error> {
        let Self { source, hints, .. } = self;
        source.deserialize_option(OptionVisitor { seed, hints, cx })
    }

    fn with_node<V>(
        self,
        guide: Option<&'static Type>,
        cx: &mut Context,
        read: impl FnOnce(&InputNode<'_>, &mut Context) -> Option<V>,
    ) -> Decoded<V, D::Error> {
        let node = Buffer::root(guide, cx).deserialize(self.source);
        let node = explain_failure(node, self.hints, cx)?;
        Ok(cx.with_temporary_buffer(|cx| read(&node, cx)))
    }

    fn read_in<S: Seed>(
        self,
        mode: Mode,
        guide: Option<&'static Type>,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<S::Value, D::Error> {
        // Such a format holds only what the type itself wrote, so there is nothing to forgive.
        if const { H::ARE_GIVEN } && self.hints.get() == TypeHints::Exact {
            return seed.decode(self, cx);
        }
        self.with_node(guide, cx, |node, cx| node.read_in_mode(mode, seed, cx))
    }

    fn read_foreign<T: DeserializeOwned>(
        self,
        cx: &mut Context,
        read: impl FnOnce(&InputNode<'_>, &mut Context) -> Option<T>,
    ) -> Decoded<T, D::Error> {
        // Only the foreign type knows which hints it needs.
        if const { H::ARE_GIVEN } && matches!(self.hints.get(), TypeHints::Exact | TypeHints::Text)
        {
            return T::deserialize(self.source).map(Some);
        }
        self.with_node(None, cx, read)
    }
}

impl<'de, A: SeqAccess<'de>, H: Hints> Items for Stream<'de, A, H> {
    type Error = A::Error;

    #[inline(always)]
    fn next<S: Seed>(
        &mut self,
        seed: S,
        cx: &mut Context,
    ) -> Result<Option<Option<S::Value>>, A::Error> {
        let hints = self.hints;
        self.source.next_element_seed(SerdeSeed { seed, hints, cx })
    }
}

impl<'de, M: MapAccess<'de>, H: Hints> Entries for Stream<'de, M, H> {
    type Error = M::Error;
    type Key = Cow<'de, str>;

    #[inline(always)]
    fn next_key(&mut self) -> Result<Option<Self::Key>, M::Error> {
        self.source.next_key_seed(KeyVisitor)
    }

    #[inline(always)]
    fn value<S: Seed>(&mut self, seed: S, cx: &mut Context) -> Decoded<S::Value, M::Error> {
        let hints = self.hints;
        self.source.next_value_seed(SerdeSeed { seed, hints, cx })
    }

    fn with_all<V>(
        self,
        first: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, M::Error> {
        let all = if const { H::ARE_GIVEN } && self.hints.get() == TypeHints::Text {
            buffer::text_entries(first, self.source)
        } else {
            buffer::entries(first, self.source, cx)
        };
        let all = explain_failure(all, self.hints, cx)?;
        Ok(cx.with_temporary_buffer(|cx| read(&all, cx)))
    }

    fn with_all_wide<V>(
        mut self,
        record: &'static Record,
        mut next: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, M::Error> {
        if const { H::ARE_GIVEN } || !serde_format::is_json_text_map::<M>() {
            return self.with_all(next, cx, read);
        }
        let mut all = Vec::new();
        while let Some(key) = next {
            let node = match record.wide_kind(&key) {
                Some(Kind::Integer { min: 0.., .. }) => self
                    .source
                    .next_value::<Option<u128>>()?
                    .map(InputNode::unsigned),
                Some(_) => self
                    .source
                    .next_value::<Option<i128>>()?
                    .map(InputNode::Integer),
                None => Some(self.source.next_value_seed(Buffer::root(None, cx))?),
            };
            all.push((key, node.unwrap_or(InputNode::Null)));
            next = self.next_key()?;
        }
        Ok(cx.with_temporary_buffer(|cx| read(&all, cx)))
    }
}

/// Calls the `deserialize_…` method that the hints choose for the reader's type.
fn read_with_hints<'de, D: Deserializer<'de>, R: Reader>(
    source: D,
    outer: TypeHints,
    reader: R,
    cx: &mut Context,
) -> Decoded<R::Value, D::Error> {
    let ty = reader.expected();
    let hints = outer.inside();
    match (outer.request(ty), ty.kind) {
        (Request::Scalar, _) => Ok(match outer.scalar(ty, source, cx)? {
            Ok(node) => node.read_scalar(reader, cx),
            Err(problem) => reader.invalid(&problem, cx),
        }),
        (Request::Array, _) => source.deserialize_seq(ReaderVisitor { reader, hints, cx }),
        (Request::Map, _) => source.deserialize_map(ReaderVisitor { reader, hints, cx }),
        (Request::Struct(keys), _) => {
            source.deserialize_struct("", keys, ReaderVisitor { reader, hints, cx })
        }
        (Request::Enum(names), Kind::Union(union)) => {
            let union = union();
            source.deserialize_enum("", names, VariantVisitor { reader, cx, union })
        }
        _ => {
            let value = source.deserialize_any(ReaderVisitor { reader, hints, cx });
            explain_failure(value, outer, cx)
        }
    }
}

/// Notes why `deserialize_any` failed, if the format is one that cannot say what comes next.
#[inline(always)]
fn explain_failure<T, E>(
    result: Result<T, E>,
    hints: impl Hints,
    cx: &mut Context,
) -> Result<T, E> {
    if hints.get() == TypeHints::Exact && result.is_err() {
        cx.explain(Cause::Undescribed);
    }
    result
}
