//! Filling a [`Node`] from a serde `Deserializer`.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Context, Node};
use crate::model::{Kind, Type};

pub(super) struct Buffer<'c> {
    /// The type that the value is bound for, where scalars are to be taken as text. Without it,
    /// a format such as CSV would guess, and turn `0042` into a number.
    guide: Option<&'static Type>,
    is_root: bool,
    cx: &'c mut Context,
}

impl<'c> Buffer<'c> {
    pub(super) fn root(guide: Option<&'static Type>, cx: &'c mut Context) -> Self {
        let is_root = true;
        Self { guide, is_root, cx }
    }

    fn inner(guide: Option<&'static Type>, cx: &'c mut Context) -> Self {
        let is_root = false;
        Self { guide, is_root, cx }
    }

    fn ask<'de, D: Deserializer<'de>>(self, ty: &Type, source: D) -> Result<Node<'de>, D::Error> {
        match ty.kind {
            _ if ty.is_scalar() => source.deserialize_str(self),
            // Flat formats give the raw text for bytes, while JSON still gives its array.
            Kind::List { item, .. } if item().is_text() => source.deserialize_bytes(self),
            Kind::Record(_) | Kind::Map { .. } if self.is_root => source.deserialize_map(self),
            Kind::Union(union) if self.is_root && union().is_object() => {
                source.deserialize_map(self)
            }
            _ => source.deserialize_any(self),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Buffer<'_> {
    type Value = Node<'de>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Node<'de>, D::Error> {
        match self.guide {
            Some(ty) if ty.nullable && !self.is_root => source.deserialize_option(self),
            Some(ty) => self.ask(ty, source),
            None => source.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Buffer<'_> {
    type Value = Node<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.guide.is_some() {
            "text"
        } else {
            "any value"
        })
    }

    fn visit_unit<E>(self) -> Result<Node<'de>, E> {
        Ok(Node::Null)
    }

    fn visit_none<E>(self) -> Result<Node<'de>, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, boolean: bool) -> Result<Node<'de>, E> {
        Ok(Node::Boolean(boolean))
    }

    fn visit_u64<E>(self, int: u64) -> Result<Node<'de>, E> {
        Ok(Node::Integer(int.into()))
    }

    fn visit_i64<E>(self, int: i64) -> Result<Node<'de>, E> {
        Ok(Node::Integer(int.into()))
    }

    fn visit_i128<E>(self, int: i128) -> Result<Node<'de>, E> {
        Ok(Node::Integer(int))
    }

    fn visit_u128<E>(self, int: u128) -> Result<Node<'de>, E> {
        Ok(Node::unsigned(int))
    }

    fn visit_f64<E>(self, float: f64) -> Result<Node<'de>, E> {
        Ok(Node::Float(float))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Node<'de>, E> {
        Ok(Node::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node<'de>, E> {
        Ok(Node::Text(text.to_owned().into()))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Node<'de>, E> {
        self.visit_str(str::from_utf8(bytes).map_err(E::custom)?)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Node<'de>, D::Error> {
        let ty = self.guide.unwrap_or(Type::ANY);
        self.ask(ty, inner)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Node<'de>, D::Error> {
        self.visit_some(inner)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Node<'de>, A::Error> {
        self.cx.nested(|cx| {
            let mut items = Vec::new();
            while let Some(item) = source.next_element_seed(Buffer::inner(None, cx))? {
                items.push(item);
            }
            Ok(Node::Array(items))
        })
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Node<'de>, M::Error> {
        let first = map.next_key_seed(Key)?;
        if let Some(disguise) = first.as_deref().and_then(Disguise::of) {
            return disguise.remove(map);
        }
        let all = self.cx.nested(|cx| entries(first, map, self.guide, cx))?;
        Ok(Node::Object(all))
    }
}

/// Buffers the value of `first` and all that follows it.
pub(super) fn entries<'de, M: MapAccess<'de>>(
    first: Option<Cow<'de, str>>,
    mut map: M,
    guide: Option<&'static Type>,
    cx: &mut Context,
) -> Result<Vec<(Cow<'de, str>, Node<'de>)>, M::Error> {
    let (mut all, mut next) = (Vec::new(), first);
    let mut lists = std::collections::BTreeMap::new();
    while let Some(key) = next {
        let member = guide.and_then(|ty| ty.member(&key));
        let value = map.next_value_seed(Buffer::inner(member, cx))?;
        // A query string spells a list by repeating its key.
        let is_item = matches!(value, Node::Text(_))
            && member.is_some_and(|ty| matches!(ty.kind, Kind::List { .. } | Kind::Tuple(_)));
        match is_item.then(|| *lists.entry(key.clone()).or_insert(all.len())) {
            Some(at) if at < all.len() => append(&mut all[at], value),
            _ => all.push((key, value)),
        }
        next = map.next_key_seed(Key)?;
    }
    Ok(all)
}

fn append<'de>((_, list): &mut (Cow<'de, str>, Node<'de>), item: Node<'de>) {
    match list {
        Node::Array(items) => items.push(item),
        first => *first = Node::Array(vec![std::mem::replace(first, Node::Null), item]),
    }
}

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
