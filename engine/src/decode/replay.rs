//! Handing a [`InputNode`] back to serde, as a value to write or as a binary format to read.

use serde::de::value::{Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error as _, IntoDeserializer, Visitor};
use serde::{Serialize, Serializer, forward_to_deserialize_any};

use super::InputNode;

#[derive(Clone, Copy)]
pub struct Replay<'n>(pub &'n InputNode<'n>);

impl<'n> Replay<'n> {
    fn entries(
        all: &'n [(std::borrow::Cow<'n, str>, InputNode<'n>)],
    ) -> impl Iterator<Item = (&'n str, Self)> {
        all.iter().map(|(key, value)| (&**key, Self(value)))
    }
}

impl Serialize for Replay<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            InputNode::Null | InputNode::Invalid(_) => out.serialize_unit(),
            InputNode::Boolean(boolean) => out.serialize_bool(*boolean),
            InputNode::Integer(int) => match (u64::try_from(*int), i64::try_from(*int)) {
                (Ok(int), _) => out.serialize_u64(int),
                (_, Ok(int)) => out.serialize_i64(int),
                _ => out.serialize_i128(*int),
            },
            InputNode::Float(float) => out.serialize_f64(*float),
            InputNode::Rounded(float, digits) => {
                Replay(&InputNode::unrounded(*float, digits)).serialize(out)
            }
            InputNode::Digits(digits) => match (digits.parse(), digits.parse()) {
                (Ok(int), _) => Replay(&InputNode::Integer(int)).serialize(out),
                (_, Ok(int)) => out.serialize_u128(int),
                _ => out.serialize_f64(digits.parse().unwrap_or(f64::NAN)),
            },
            InputNode::Text(text) | InputNode::Untyped(text) => out.serialize_str(text),
            InputNode::Bytes(bytes) => out.serialize_bytes(bytes),
            InputNode::Array(items) => out.collect_seq(items.iter().map(Replay)),
            InputNode::Object(all) => out.collect_map(Replay::entries(all)),
            InputNode::Shared(node) => Replay(node).serialize(out),
        }
    }
}

impl<'n> Deserializer<'n> for Replay<'n> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            InputNode::Null => visitor.visit_unit(),
            InputNode::Boolean(boolean) => visitor.visit_bool(*boolean),
            InputNode::Integer(int) => match (u64::try_from(*int), i64::try_from(*int)) {
                (Ok(int), _) => visitor.visit_u64(int),
                (_, Ok(int)) => visitor.visit_i64(int),
                _ => visitor.visit_i128(*int),
            },
            InputNode::Float(float) | InputNode::Rounded(float, _) => visitor.visit_f64(*float),
            InputNode::Text(text) | InputNode::Untyped(text) => visitor.visit_str(text),
            InputNode::Bytes(bytes) => visitor.visit_bytes(bytes),
            InputNode::Array(items) => {
                SeqDeserializer::new(items.iter().map(Replay)).deserialize_any(visitor)
            }
            InputNode::Object(all) => {
                MapDeserializer::new(Self::entries(all)).deserialize_any(visitor)
            }
            InputNode::Digits(_) | InputNode::Invalid(_) | InputNode::Shared(_) => {
                Err(Error::custom("no binary format gives this"))
            }
        }
    }

    fn deserialize_option<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            InputNode::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'n>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'n>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0 {
            InputNode::Text(name) => visitor.visit_enum(name.as_ref().into_deserializer()),
            InputNode::Object(all) if all.len() == 1 => visitor.visit_enum(
                MapAccessDeserializer::new(MapDeserializer::new(Self::entries(all))),
            ),
            _ => self.deserialize_any(visitor),
        }
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    forward_to_deserialize_any! {
        <V: Visitor<'n>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'n> IntoDeserializer<'n> for Replay<'n> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
