//! The decoder's seeds and readers as serde sees them.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::hints::Hints;
use super::{Stream, positional};
use crate::check::Context;
use crate::decode::key::{KeyVisitor, ReservedKey};
use crate::decode::{InputNode, Reader, Seed};

/// A [`Seed`] as serde sees it.
pub(super) struct SerdeSeed<'c, S, H> {
    pub(super) seed: S,
    pub(super) hints: H,
    pub(super) cx: &'c mut Context,
}

impl<'de, S: Seed, H: Hints> DeserializeSeed<'de> for SerdeSeed<'_, S, H> {
    type Value = Option<S::Value>;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        self.seed
            .decode(Stream::with_hints(deserializer, self.hints), self.cx)
    }
}

/// Gives a [`Seed`] whatever is not null.
pub(super) struct OptionVisitor<'c, S, H> {
    pub(super) seed: S,
    pub(super) hints: H,
    pub(super) cx: &'c mut Context,
}

impl<'de, S: Seed, H: Hints> Visitor<'de> for OptionVisitor<'_, S, H> {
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
        Ok(self
            .seed
            .decode(Stream::with_hints(deserializer, self.hints), self.cx)?
            .map(Some))
    }
}

/// A [`Reader`] as serde sees it.
pub(super) struct ReaderVisitor<'c, R, H> {
    pub(super) reader: R,
    pub(super) hints: H,
    pub(super) cx: &'c mut Context,
}

impl<'de, R: Reader, H: Hints> Visitor<'de> for ReaderVisitor<'_, R, H> {
    type Value = Option<R::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    #[inline]
    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(self.reader.null(self.cx))
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(self.reader.null(self.cx))
    }

    #[inline]
    fn visit_bool<E>(self, boolean: bool) -> Result<Self::Value, E> {
        Ok(self.reader.boolean(boolean, self.cx))
    }

    #[inline(always)]
    fn visit_u64<E>(self, int: u64) -> Result<Self::Value, E> {
        Ok(self.reader.integer(int.into(), self.cx))
    }

    #[inline(always)]
    fn visit_i64<E>(self, int: i64) -> Result<Self::Value, E> {
        Ok(self.reader.integer(int.into(), self.cx))
    }

    fn visit_i128<E>(self, int: i128) -> Result<Self::Value, E> {
        Ok(self.reader.integer(int, self.cx))
    }

    fn visit_u128<E>(self, int: u128) -> Result<Self::Value, E> {
        Ok(InputNode::unsigned(int).read_scalar(self.reader, self.cx))
    }

    #[inline(always)]
    fn visit_f64<E>(self, float: f64) -> Result<Self::Value, E> {
        Ok(self.reader.float(float, self.cx))
    }

    #[inline(never)]
    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(self.reader.text(text, self.cx))
    }

    #[inline(always)]
    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(self.reader.text(text, self.cx))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(self.reader.bytes(bytes, self.cx))
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        inner.deserialize_any(self)
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        let Self { reader, hints, cx } = self;
        cx.nested(|cx| {
            if const { H::ARE_GIVEN } {
                positional::read_array(items, hints.get(), reader, cx)
            } else {
                reader.array(Stream::with_hints(items, hints), cx)
            }
        })
    }

    #[inline]
    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let Self { reader, hints, cx } = self;
        let first = map.next_key_seed(KeyVisitor)?;
        if let Some(reserved) = first.as_deref().and_then(ReservedKey::of) {
            return Ok(reserved.value(map, cx)?.read_scalar(reader, cx));
        }
        cx.nested(|cx| reader.object(first, Stream::with_hints(map, hints), cx))
    }
}
