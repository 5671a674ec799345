//! Filling a [`InputNode`] from a serde `Deserializer`.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::key::{FirstKey, KeyVisitor, ReservedKey};
use super::{InputNode, pairs, row};
use crate::check::Context;
use crate::echo;
use crate::model::{Kind, Type};
use crate::serde_format::SerdeFormat;

impl<'a> InputNode<'a> {
    /// Buffers a whole document.
    pub fn buffer<D: Deserializer<'a>>(source: D, cx: &mut Context) -> Result<Self, D::Error> {
        cx.format = SerdeFormat::of(&source);
        Buffer::root(None, cx).deserialize(source)
    }
}

pub(super) struct Buffer<'c> {
    /// The type that the value will be read as, if its scalars must be asked for as text. Without
    /// it,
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

    fn ask<'de, D: Deserializer<'de>>(
        self,
        ty: &'static Type,
        source: D,
    ) -> Result<InputNode<'de>, D::Error> {
        let capabilities = self.cx.format.capabilities();
        let node = match ty.kind {
            _ if capabilities.has_types => source.deserialize_any(self),
            Kind::Union(union) if union().has_only_names() => source.deserialize_str(self),
            _ if ty.is_scalar() => source.deserialize_str(self),
            // Asked for any type, CSV would guess that a list of one is a number.
            Kind::List { .. } if capabilities.is_table => source.deserialize_str(self),
            Kind::Record(_) | Kind::Map { .. } if self.is_root => source.deserialize_map(self),
            Kind::Union(union) if self.is_root && union().has_only_objects() => {
                source.deserialize_map(self)
            }
            _ => source.deserialize_any(self),
        };
        // A format with types of its own refuses what is not text, and quotes it.
        node.map_err(|error| {
            if ty.holds_secret() {
                de::Error::custom(echo::without_quotations(&error.to_string()))
            } else {
                error
            }
        })
    }
}

impl<'de> DeserializeSeed<'de> for Buffer<'_> {
    type Value = InputNode<'de>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<InputNode<'de>, D::Error> {
        match self.guide {
            Some(ty) if ty.nullable && !self.is_root => source.deserialize_option(self),
            Some(ty) => self.ask(ty, source),
            None => source.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Buffer<'_> {
    type Value = InputNode<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.guide.is_some() {
            "text"
        } else {
            "any value"
        })
    }

    fn visit_unit<E>(self) -> Result<InputNode<'de>, E> {
        Ok(InputNode::Null)
    }

    fn visit_none<E>(self) -> Result<InputNode<'de>, E> {
        Ok(InputNode::Null)
    }

    fn visit_bool<E>(self, boolean: bool) -> Result<InputNode<'de>, E> {
        Ok(InputNode::Boolean(boolean))
    }

    fn visit_u64<E>(self, int: u64) -> Result<InputNode<'de>, E> {
        Ok(InputNode::Integer(int.into()))
    }

    fn visit_i64<E>(self, int: i64) -> Result<InputNode<'de>, E> {
        Ok(InputNode::Integer(int.into()))
    }

    fn visit_i128<E>(self, int: i128) -> Result<InputNode<'de>, E> {
        Ok(InputNode::Integer(int))
    }

    fn visit_u128<E>(self, int: u128) -> Result<InputNode<'de>, E> {
        Ok(InputNode::unsigned(int))
    }

    fn visit_f64<E>(self, float: f64) -> Result<InputNode<'de>, E> {
        Ok(InputNode::Float(float))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<InputNode<'de>, E> {
        Ok(InputNode::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<InputNode<'de>, E> {
        Ok(InputNode::Text(text.to_owned().into()))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<InputNode<'de>, E> {
        // A format with no types may give its text as bytes.
        match self
            .guide
            .filter(|_| !self.cx.format.capabilities().has_types)
        {
            Some(_) => self.visit_str(str::from_utf8(bytes).map_err(E::custom)?),
            None => Ok(InputNode::Bytes(bytes.to_vec().into())),
        }
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<InputNode<'de>, D::Error> {
        let ty = self.guide.unwrap_or(Type::ANY);
        self.ask(ty, inner)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(
        self,
        inner: D,
    ) -> Result<InputNode<'de>, D::Error> {
        self.visit_some(inner)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<InputNode<'de>, A::Error> {
        let list = self
            .guide
            .filter(|_| !self.cx.format.capabilities().has_types);
        self.cx.nested(|cx| {
            let mut items = Vec::new();
            while let Some(item) = match list {
                Some(list) => {
                    let guide = pairs::item_type(list, items.len());
                    source.next_element_seed(Buffer::inner(guide, cx))?
                }
                None => source.next_element_seed(Unguided(cx))?,
            } {
                items.push(item);
            }
            Ok(InputNode::Array(shrink_if_roomy(items)))
        })
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<InputNode<'de>, M::Error> {
        let mut is_row = false;
        let first = match self.guide {
            Some(_) => map.next_key_seed(FirstKey(&mut is_row))?,
            None => map.next_key_seed(KeyVisitor)?,
        };
        if let Some(reserved) = first.as_deref().and_then(ReservedKey::of) {
            return reserved.value(map, self.cx);
        }
        let all = self.cx.nested(|cx| match self.guide {
            Some(guide) => guided_entries(first, map, guide, is_row, cx),
            None => entries(first, map, cx),
        })?;
        Ok(InputNode::Object(shrink_if_roomy(all)))
    }
}

/// Buffers the value of the key `next` and all that follows it.
#[inline]
pub(super) fn entries<'de, M: MapAccess<'de>>(
    mut next: Option<Cow<'de, str>>,
    mut map: M,
    cx: &mut Context,
) -> Result<Vec<(Cow<'de, str>, InputNode<'de>)>, M::Error> {
    let mut all = Vec::with_capacity(if next.is_some() { 4 } else { 0 });
    while let Some(key) = next {
        all.push((key, map.next_value_seed(Unguided(cx))?));
        next = map.next_key_seed(KeyVisitor)?;
    }
    Ok(all)
}

/// Does what [`entries`] does for a format that must be asked for text.
pub(super) fn text_entries<'de, M: MapAccess<'de>>(
    mut next: Option<Cow<'de, str>>,
    mut map: M,
) -> Result<Vec<(Cow<'de, str>, InputNode<'de>)>, M::Error> {
    let mut all = Vec::new();
    while let Some(key) = next {
        all.push((key, InputNode::Untyped(map.next_value::<String>()?.into())));
        next = map.next_key_seed(KeyVisitor)?;
    }
    Ok(all)
}

/// Frees the room that a `Vec` has to spare, unless it is little. One of a single item has room for
/// four, so `[[[..]]]` would take 72 times its size.
#[inline]
pub(super) fn shrink_if_roomy<T>(mut items: Vec<T>) -> Vec<T> {
    if items.capacity() - items.len() > 2 {
        items.shrink_to_fit();
    }
    items
}

/// A [`Buffer`] with no guide, which need not choose how to ask.
struct Unguided<'c>(&'c mut Context);

impl<'de> DeserializeSeed<'de> for Unguided<'_> {
    type Value = InputNode<'de>;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<InputNode<'de>, D::Error> {
        source.deserialize_any(Buffer::inner(None, self.0))
    }
}

/// Buffers an object for `Mode::Text`, asking for each value by the type that it will be read as.
fn guided_entries<'de, M: MapAccess<'de>>(
    mut next: Option<Cow<'de, str>>,
    mut map: M,
    guide: &'static Type,
    is_row: bool,
    cx: &mut Context,
) -> Result<Vec<(Cow<'de, str>, InputNode<'de>)>, M::Error> {
    let mut all = Vec::new();
    while let Some(key) = next {
        let member = guide.member(&key);
        // Every cell of a row is text, whatever its field is.
        let member = match member {
            _ if !is_row => member,
            Some(ty) if ty.nullable => Some(
                const {
                    &Type {
                        nullable: true,
                        ..*Type::TEXT
                    }
                },
            ),
            _ => Some(Type::TEXT),
        };
        let value = map.next_value_seed(Buffer::inner(member, cx))?;
        all.push((key, value));
        next = map.next_key_seed(KeyVisitor)?;
    }
    if is_row {
        row::match_headers(&mut all, guide);
    }
    row::mark_empty_cells(&mut all, guide);
    let nesting = pairs::Nesting {
        is_form: cx.format.capabilities().is_form,
        levels: cx.depth_left().0,
    };
    Ok(nesting.entries(all, guide))
}
