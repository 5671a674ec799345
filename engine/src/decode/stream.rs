//! Reading straight from a serde `Deserializer`, with no buffer.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::buffer::{self, Buffer};
use super::key::{KeyVisitor, ReservedKey};
use super::{Decoded, Entries, Input, Items, Node, Reader, Seed};
use crate::check::Context;
use crate::model::Type;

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
        self.0.deserialize_any(ReaderVisitor(reader, cx))
    }

    #[inline(always)]
    fn read_nullable<S: Seed>(
        self,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<Option<S::Value>, D::Error> {
        self.0.deserialize_option(OptionVisitor(seed, cx))
    }

    fn with_node<V>(
        self,
        guide: Option<&'static Type>,
        cx: &mut Context,
        read: impl FnOnce(&Node<'_>, &mut Context) -> Option<V>,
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
        self.0.next_element_seed(SerdeSeed(seed, cx))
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
        self.0.next_value_seed(SerdeSeed(seed, cx))
    }

    fn with_all<V>(
        self,
        first: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, Node<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, M::Error> {
        let all = buffer::entries(first, self.0, cx)?;
        Ok(cx.on_temporary(|cx| read(&all, cx)))
    }
}

/// A [`Seed`] as serde sees it.
struct SerdeSeed<'c, S>(S, &'c mut Context);

impl<'de, S: Seed> DeserializeSeed<'de> for SerdeSeed<'_, S> {
    type Value = Option<S::Value>;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        self.0.decode(Stream::new(deserializer), self.1)
    }
}

/// Gives a [`Seed`] whatever is not null.
struct OptionVisitor<'c, S>(S, &'c mut Context);

impl<'de, S: Seed> Visitor<'de> for OptionVisitor<'_, S> {
    type Value = Option<Option<S::Value>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or null")
    }

    #[inline]
    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(Some(None))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Some(None))
    }

    #[inline(always)]
    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        Ok(self.0.decode(Stream::new(deserializer), self.1)?.map(Some))
    }
}

/// A [`Reader`] as serde sees it.
struct ReaderVisitor<'c, R>(R, &'c mut Context);

impl<'de, R: Reader> Visitor<'de> for ReaderVisitor<'_, R> {
    type Value = Option<R::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    #[inline]
    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(self.0.null(self.1))
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(self.0.null(self.1))
    }

    #[inline]
    fn visit_bool<E>(self, boolean: bool) -> Result<Self::Value, E> {
        Ok(self.0.boolean(boolean, self.1))
    }

    #[inline(always)]
    fn visit_u64<E>(self, int: u64) -> Result<Self::Value, E> {
        Ok(self.0.integer(int.into(), self.1))
    }

    #[inline(always)]
    fn visit_i64<E>(self, int: i64) -> Result<Self::Value, E> {
        Ok(self.0.integer(int.into(), self.1))
    }

    fn visit_i128<E>(self, int: i128) -> Result<Self::Value, E> {
        Ok(self.0.integer(int, self.1))
    }

    fn visit_u128<E>(self, int: u128) -> Result<Self::Value, E> {
        Ok(Node::unsigned(int).read_scalar(self.0, self.1))
    }

    #[inline(always)]
    fn visit_f64<E>(self, float: f64) -> Result<Self::Value, E> {
        Ok(self.0.float(float, self.1))
    }

    #[inline(never)]
    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(self.0.text(text, self.1))
    }

    #[inline(always)]
    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(self.0.text(text, self.1))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(self.0.bytes(bytes, self.1))
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        inner.deserialize_any(self)
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        let Self(reader, cx) = self;
        cx.nested(|cx| reader.array(Stream::new(items), cx))
    }

    #[inline]
    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let Self(reader, cx) = self;
        let first = map.next_key_seed(KeyVisitor)?;
        if let Some(reserved) = first.as_deref().and_then(ReservedKey::of) {
            return Ok(reserved.value(map, cx)?.read_scalar(reader, cx));
        }
        cx.nested(|cx| reader.object(first, Stream::new(map), cx))
    }
}
