//! The keys of a serde map, two of which mean that the map is really a scalar.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::Node;

/// Reads the key of a map. YAML's may be numbers or booleans.
pub(super) struct Key;

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Cow<'de, str>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for Key {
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

/// A scalar that its format hands to serde as a map of one reserved key.
pub(super) enum Disguise {
    /// Any number, once some crate turns on `serde_json/arbitrary_precision`.
    Number,
    TomlDatetime,
}

impl Disguise {
    #[inline]
    pub(super) fn of(key: &str) -> Option<Self> {
        match key {
            "$serde_json::private::Number" => Some(Self::Number),
            "$__toml_private_datetime" => Some(Self::TomlDatetime),
            _ => None,
        }
    }

    #[cold]
    pub(super) fn remove<'de, M: MapAccess<'de>>(self, mut map: M) -> Result<Node<'de>, M::Error> {
        let text = map.next_value_seed(Genuine)?;
        if map.next_key::<IgnoredAny>()?.is_some() {
            return Err(de::Error::custom(RESERVED));
        }
        Ok(match self {
            Self::Number => Node::Digits(text.into()),
            Self::TomlDatetime => Node::Text(text.into()),
        })
    }
}

const RESERVED: &str = "an object starts with a key that serde reserves";

/// Both formats give an owned string. A sender who spells the key out in JSON text cannot.
struct Genuine;

impl<'de> DeserializeSeed<'de> for Genuine {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<String, D::Error> {
        (source.deserialize_any(self)).map_err(|_| de::Error::custom(RESERVED))
    }
}

impl Visitor<'_> for Genuine {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an owned string")
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<String, E> {
        Err(E::custom(RESERVED))
    }

    fn visit_string<E>(self, text: String) -> Result<String, E> {
        Ok(text)
    }
}
