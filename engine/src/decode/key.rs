//! The keys of a serde map, two of which mean that the map is really a scalar.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::Node;
use crate::check::Context;
use crate::problem::Cause;

/// Reads the key of a map. YAML's may be numbers or booleans.
pub(super) struct KeyVisitor;

impl<'de> DeserializeSeed<'de> for KeyVisitor {
    type Value = Cow<'de, str>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for KeyVisitor {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key that is text")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok(key.into())
    }

    /// Kept apart, so that the read of a borrowed key is small enough to be inlined.
    #[inline(never)]
    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(key.to_owned().into())
    }

    fn visit_bytes<E: de::Error>(self, key: &[u8]) -> Result<Self::Value, E> {
        self.visit_str(str::from_utf8(key).map_err(E::custom)?)
    }

    fn visit_bool<E>(self, key: bool) -> Result<Self::Value, E> {
        Ok(key.to_string().into())
    }

    fn visit_u64<E>(self, key: u64) -> Result<Self::Value, E> {
        Ok(key.to_string().into())
    }

    fn visit_i64<E>(self, key: i64) -> Result<Self::Value, E> {
        Ok(key.to_string().into())
    }
}

/// The only key of a map by which a format hands serde a scalar that serde has no type for.
pub(super) enum ReservedKey {
    /// Any number, once some crate turns on `serde_json/arbitrary_precision`.
    Number,
    TomlDatetime,
}

impl ReservedKey {
    #[inline]
    pub(super) fn of(key: &str) -> Option<Self> {
        match key {
            "$serde_json::private::Number" => Some(Self::Number),
            "$__toml_private_datetime" => Some(Self::TomlDatetime),
            _ => None,
        }
    }

    #[cold]
    pub(super) fn value<'de, M: MapAccess<'de>>(
        self,
        mut map: M,
        cx: &mut Context,
    ) -> Result<Node<'de>, M::Error> {
        let text = map
            .next_value_seed(OwnedString)
            .map_err(|_| cx.stop(Cause::ReservedKey))?;
        if map.next_key::<IgnoredAny>()?.is_some() {
            return Err(cx.stop(Cause::ReservedKey));
        }
        Ok(match self {
            Self::Number => Node::Digits(text.into()),
            Self::TomlDatetime => Node::Text(text.into()),
        })
    }
}

/// Takes only an owned string, which is what both formats give under their key. A sender who
/// spells the key out in JSON text gets a borrowed one, and so cannot pose as the format.
struct OwnedString;

impl<'de> DeserializeSeed<'de> for OwnedString {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<String, D::Error> {
        source.deserialize_any(self)
    }
}

impl Visitor<'_> for OwnedString {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an owned string")
    }

    fn visit_string<E>(self, text: String) -> Result<String, E> {
        Ok(text)
    }
}
