//! The keys of a serde map, two of which mean that the map is really a scalar.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::InputNode;
use crate::check::Context;
use crate::json::{NUMBER_KEY, TOML_DATETIME_KEY, has_arbitrary_precision};
use crate::problem::Cause;
use crate::serde_format::SerdeFormat;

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

/// Reads the first key of a map, and notes whether it came as bytes. CSV gives its headers so, and
/// that is the only sign by which a row, whose every value is text, can be told from an object.
pub(super) struct FirstKey<'a>(pub(super) &'a mut bool);

impl<'de> DeserializeSeed<'de> for FirstKey<'_> {
    type Value = Cow<'de, str>;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for FirstKey<'_> {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        KeyVisitor.expecting(f)
    }

    fn visit_bytes<E: de::Error>(self, key: &[u8]) -> Result<Self::Value, E> {
        *self.0 = true;
        KeyVisitor.visit_bytes(key)
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        KeyVisitor.visit_str(key)
    }

    fn visit_bool<E: de::Error>(self, key: bool) -> Result<Self::Value, E> {
        KeyVisitor.visit_bool(key)
    }

    fn visit_u64<E: de::Error>(self, key: u64) -> Result<Self::Value, E> {
        KeyVisitor.visit_u64(key)
    }

    fn visit_i64<E: de::Error>(self, key: i64) -> Result<Self::Value, E> {
        KeyVisitor.visit_i64(key)
    }
}

/// The only key of a map by which a format hands serde a scalar that serde has no type for.
#[derive(Clone, Copy)]
pub(super) enum ReservedKey {
    /// Any number, once some crate turns on `serde_json/arbitrary_precision`.
    Number,
    TomlDatetime,
}

impl ReservedKey {
    #[inline]
    pub(super) fn of(key: &str) -> Option<Self> {
        match key {
            NUMBER_KEY => Some(Self::Number),
            TOML_DATETIME_KEY => Some(Self::TomlDatetime),
            _ => None,
        }
    }

    #[cold]
    pub(super) fn value<'de, M: MapAccess<'de>>(
        self,
        mut map: M,
        cx: &mut Context,
    ) -> Result<InputNode<'de>, M::Error> {
        let text = match self {
            Self::TomlDatetime if cx.format == SerdeFormat::Toml => map.next_value().ok(),
            Self::TomlDatetime if cx.format == SerdeFormat::Json => None,
            Self::Number if !has_arbitrary_precision() => None,
            _ => map.next_value_seed(OwnedString).ok(),
        };
        match (self, text) {
            (_, None) => Err(cx.stop(Cause::ReservedKey)),
            _ if map.next_key::<IgnoredAny>()?.is_some() => Err(cx.stop(Cause::ReservedKey)),
            (Self::Number, Some(digits)) => Ok(InputNode::Digits(digits.into())),
            (Self::TomlDatetime, Some(text)) => Ok(InputNode::Text(with_seconds(text).into())),
        }
    }
}

/// TOML 1.1 lets a time leave out its seconds, which RFC 3339 needs.
fn with_seconds(mut text: String) -> String {
    if let Some(end) = text.find(':').map(|colon| colon + ":00".len())
        && text.get(end..).is_some_and(|rest| !rest.starts_with(':'))
    {
        text.insert_str(end, ":00");
    }
    text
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

    fn visit_str<E: de::Error>(self, _: &str) -> Result<String, E> {
        Err(E::invalid_type(
            de::Unexpected::Other("a borrowed string"),
            &self,
        ))
    }

    fn visit_string<E>(self, text: String) -> Result<String, E> {
        Ok(text)
    }
}
