//! Reading straight from a serde `Deserializer`, with no buffer.

use std::any::type_name;
use std::borrow::Cow;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess};

use super::buffer::{self, Buffer};
use super::key::KeyVisitor;
use super::visit::{Asker, OptionVisitor, ReaderVisitor, SerdeSeed};
use super::{Decoded, Entries, Input, InputNode, Items, Reader, Seed};
use crate::check::Context;
use crate::model::{Kind, Record, Type};

/// A serde deserializer, sequence or map as the decoder sees it.
pub struct Stream<'de, S>(S, PhantomData<&'de ()>);

impl<S> Stream<'_, S> {
    #[inline]
    pub fn new(source: S) -> Self {
        Self(source, PhantomData)
    }
}

impl<'de, D: Deserializer<'de>> Input for Stream<'de, D> {
    type Error = D::Error;

    /// Asks for any type, so that a wrong one is a problem to note rather than the format's error.
    #[inline(always)]
    fn read<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, D::Error> {
        self.0.deserialize_any(ReaderVisitor(reader, cx, AnyType))
    }

    fn read_wide<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, D::Error> {
        // Only a reader of text has the digits. A buffer would just fail on a wrong type.
        let has_digits = type_name::<D>().starts_with("&mut serde_json::de::Deserializer")
            || type_name::<D::Error>().starts_with("serde_saphyr::");
        match (has_digits, reader.expected().kind) {
            (true, Kind::Integer { min: 0.., .. }) => {
                self.0.deserialize_u128(ReaderVisitor(reader, cx, AnyType))
            }
            (true, _) => self.0.deserialize_i128(ReaderVisitor(reader, cx, AnyType)),
            _ => self.read(reader, cx),
        }
    }

    #[inline(always)]
    fn read_nullable<S: Seed>(
        self,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<Option<S::Value>, D::Error> {
        self.0.deserialize_option(OptionVisitor(seed, cx, AnyType))
    }

    fn with_node<V>(
        self,
        guide: Option<&'static Type>,
        cx: &mut Context,
        read: impl FnOnce(&InputNode<'_>, &mut Context) -> Option<V>,
    ) -> Decoded<V, D::Error> {
        let node = Buffer::root(guide, cx).deserialize(self.0)?;
        Ok(cx.on_temporary(|cx| read(&node, cx)))
    }
}

impl<'de, A: SeqAccess<'de>> Items for Stream<'de, A> {
    type Error = A::Error;

    #[inline(always)]
    fn next<S: Seed>(
        &mut self,
        seed: S,
        cx: &mut Context,
    ) -> Result<Option<Option<S::Value>>, A::Error> {
        self.0.next_element_seed(SerdeSeed(seed, cx, AnyType))
    }
}

impl<'de, M: MapAccess<'de>> Entries for Stream<'de, M> {
    type Error = M::Error;
    type Key = Cow<'de, str>;

    #[inline(always)]
    fn next_key(&mut self) -> Result<Option<Self::Key>, M::Error> {
        self.0.next_key_seed(KeyVisitor)
    }

    #[inline(always)]
    fn value<S: Seed>(&mut self, seed: S, cx: &mut Context) -> Decoded<S::Value, M::Error> {
        self.0.next_value_seed(SerdeSeed(seed, cx, AnyType))
    }

    fn with_all<V>(
        self,
        first: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, M::Error> {
        let all = buffer::entries(first, self.0, cx)?;
        Ok(cx.on_temporary(|cx| read(&all, cx)))
    }

    fn with_all_wide<V>(
        mut self,
        record: &'static Record,
        mut next: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, M::Error> {
        if !type_name::<M>().starts_with("serde_json::de::") {
            return self.with_all(next, cx, read);
        }
        let mut all = Vec::new();
        while let Some(key) = next {
            let node = match record.wide_kind(&key) {
                Some(Kind::Integer { min: 0.., .. }) => self
                    .0
                    .next_value::<Option<u128>>()?
                    .map(InputNode::unsigned),
                Some(_) => self.0.next_value::<Option<i128>>()?.map(InputNode::Integer),
                None => Some(self.0.next_value_seed(Buffer::root(None, cx))?),
            };
            all.push((key, node.unwrap_or(InputNode::Null)));
            next = self.next_key()?;
        }
        Ok(cx.on_temporary(|cx| read(&all, cx)))
    }
}

/// Asks for any type, at every depth.
#[derive(Clone, Copy)]
struct AnyType;

impl Asker for AnyType {
    #[inline(always)]
    fn value<'de, S: Seed, D: Deserializer<'de>>(
        self,
        seed: S,
        source: D,
        cx: &mut Context,
    ) -> Decoded<S::Value, D::Error> {
        seed.decode(Stream::new(source), cx)
    }

    #[inline(always)]
    fn array<'de, R: Reader, A: SeqAccess<'de>>(
        self,
        reader: R,
        items: A,
        cx: &mut Context,
    ) -> Decoded<R::Value, A::Error> {
        reader.array(Stream::new(items), cx)
    }

    #[inline(always)]
    fn object<'de, R: Reader, M: MapAccess<'de>>(
        self,
        reader: R,
        (first, map): (Option<Cow<'de, str>>, M),
        cx: &mut Context,
    ) -> Decoded<R::Value, M::Error> {
        reader.object(first, Stream::new(map), cx)
    }
}
