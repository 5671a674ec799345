//! The decoder's seeds and readers as serde sees them.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::key::{KeyVisitor, ReservedKey};
use super::{Decoded, InputNode, Reader, Seed};
use crate::check::Context;

/// How the values inside a value are asked for.
pub(super) trait Asker: Copy {
    fn value<'de, S: Seed, D: Deserializer<'de>>(
        self,
        seed: S,
        source: D,
        cx: &mut Context,
    ) -> Decoded<S::Value, D::Error>;

    fn array<'de, R: Reader, A: SeqAccess<'de>>(
        self,
        reader: R,
        items: A,
        cx: &mut Context,
    ) -> Decoded<R::Value, A::Error>;

    /// Takes the first key, and the rest of its object.
    fn object<'de, R: Reader, M: MapAccess<'de>>(
        self,
        reader: R,
        entries: (Option<Cow<'de, str>>, M),
        cx: &mut Context,
    ) -> Decoded<R::Value, M::Error>;
}

/// A [`Seed`] as serde sees it.
pub(super) struct SerdeSeed<'c, S, K>(pub(super) S, pub(super) &'c mut Context, pub(super) K);

impl<'de, S: Seed, K: Asker> DeserializeSeed<'de> for SerdeSeed<'_, S, K> {
    type Value = Option<S::Value>;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        self.2.value(self.0, deserializer, self.1)
    }
}

/// Gives a [`Seed`] whatever is not null.
pub(super) struct OptionVisitor<'c, S, K>(pub(super) S, pub(super) &'c mut Context, pub(super) K);

impl<'de, S: Seed, K: Asker> Visitor<'de> for OptionVisitor<'_, S, K> {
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
        Ok(self.2.value(self.0, deserializer, self.1)?.map(Some))
    }
}

/// A [`Reader`] as serde sees it.
pub(super) struct ReaderVisitor<'c, R, K>(pub(super) R, pub(super) &'c mut Context, pub(super) K);

impl<'de, R: Reader, K: Asker> Visitor<'de> for ReaderVisitor<'_, R, K> {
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
        Ok(InputNode::unsigned(int).read_scalar(self.0, self.1))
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
        let Self(reader, cx, asker) = self;
        cx.nested(|cx| asker.array(reader, items, cx))
    }

    #[inline]
    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let Self(reader, cx, asker) = self;
        let first = map.next_key_seed(KeyVisitor)?;
        if let Some(reserved) = first.as_deref().and_then(ReservedKey::of) {
            return Ok(reserved.value(map, cx)?.read_scalar(reader, cx));
        }
        cx.nested(|cx| asker.object(reader, (first, map), cx))
    }
}
