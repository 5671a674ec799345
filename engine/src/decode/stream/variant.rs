//! Reading an externally tagged enum from a format that has variants of its own.

use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, VariantAccess, Visitor,
};

use super::Stream;
use super::hints::TypeHints;
use crate::check::Context;
use crate::decode::buffer::Buffer;
use crate::decode::{InputNode, Reader};
use crate::model::{Payload, UnionModel, Unknown};
use crate::problem::Cause;

/// Gives a reader one of serde's variants as the string or the object that JSON would have.
pub(super) struct VariantVisitor<'c, R> {
    pub(super) reader: R,
    pub(super) cx: &'c mut Context,
    pub(super) union: &'static UnionModel,
}

impl<'de, R: Reader> Visitor<'de> for VariantVisitor<'_, R> {
    type Value = Option<R::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, source: A) -> Result<Self::Value, A::Error> {
        let Self { reader, cx, union } = self;
        let (identifier, variant) = source.variant_seed(Identifier(cx))?;
        let index = match identifier {
            InputNode::Integer(index) => usize::try_from(index)
                .ok()
                .filter(|&index| index < union.payloads.len()),
            InputNode::Text(ref name) => union.tags.find_spelling(name, false),
            _ => None,
        };
        // Nothing says how long its payload is, so not even `other` can take it.
        let index = index.ok_or_else(|| cx.stop::<A::Error>(Cause::NotAChoice(&union.tags)))?;
        let name = union.tags.all[index].name;
        match (
            &union.payloads[index],
            union.unknown().filter(|_| union.tags.other == Some(index)),
        ) {
            (Payload::Unit, _) => variant.unit_variant().map(|()| reader.text(name, cx)),
            (_, Some(Unknown::Name)) => Ok(reader.text(&variant.newtype_variant::<String>()?, cx)),
            (_, Some(_)) => Err(cx.stop(Cause::Undescribed)),
            _ => cx.nested(|cx| {
                let entries = Stream::with_hints(OnlyValue(Some(variant)), TypeHints::Exact);
                reader.object(Some(name.into()), entries, cx)
            }),
        }
    }
}

/// Reads the index or the name of a variant.
struct Identifier<'c>(&'c mut Context);

impl<'de> DeserializeSeed<'de> for Identifier<'_> {
    type Value = InputNode<'de>;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<InputNode<'de>, D::Error> {
        source.deserialize_identifier(Buffer::root(None, self.0))
    }
}

/// The payload of a variant, as the value of an object whose one key has been read.
struct OnlyValue<V>(Option<V>);

impl<'de, V: VariantAccess<'de>> MapAccess<'de> for OnlyValue<V> {
    type Error = V::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        _: S,
    ) -> Result<Option<S::Value>, V::Error> {
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, V::Error> {
        let variant = self
            .0
            .take()
            .ok_or_else(|| de::Error::custom("a variant has one payload"))?;
        variant.newtype_variant_seed(seed)
    }
}
