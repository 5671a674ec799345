//! Reading from a serde format that must be told what comes next.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::{fmt, vec};

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use super::buffer::Buffer;
use super::key::KeyVisitor;
use super::request::{Asking, Request};
use super::visit::{Asker, OptionVisitor, ReaderVisitor, SerdeSeed};
use super::{Decoded, Entries, Input, InputNode, Items, Reader, Seed, Stream};
use crate::check::{Context, Mode};
use crate::model::{Kind, Payload, Type, UnionModel, Unknown};
use crate::problem::{Cause, Found};

/// A serde deserializer, sequence or map, with the way to ask it.
pub(crate) struct Asked<'de, S>(S, Asking, PhantomData<&'de ()>);

impl<S> Asked<'_, S> {
    #[inline]
    pub(crate) fn new(source: S, asking: Asking) -> Self {
        Self(source, asking, PhantomData)
    }
}

/// Gives the reason for a failure that comes of asking such a format for any type.
fn needs_names<T, E>(read: Result<T, E>, asking: Asking, cx: &mut Context) -> Result<T, E> {
    if read.is_err() && asking == Asking::Exact {
        cx.explain(Cause::Undescribed);
    }
    read
}

impl<'de, D: Deserializer<'de>> Input for Asked<'de, D> {
    type Error = D::Error;

    fn read<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, D::Error> {
        let (Self(source, asking, _), ty) = (self, reader.expected());
        let inside = asking.inside();
        match (asking.request(ty), ty.kind) {
            (Request::Scalar, _) => Ok(match asking.scalar(ty, source, cx)? {
                Ok(node) => node.read_scalar(reader, cx),
                Err(problem) => reader.invalid(&problem, cx),
            }),
            (Request::Array, _) => source.deserialize_seq(ReaderVisitor(reader, cx, inside)),
            (Request::Map, _) => source.deserialize_map(ReaderVisitor(reader, cx, inside)),
            (Request::Struct(keys), _) => {
                source.deserialize_struct("", keys, ReaderVisitor(reader, cx, inside))
            }
            (Request::Enum(names), Kind::Union(union)) => {
                source.deserialize_enum("", names, VariantVisitor(reader, cx, union()))
            }
            _ => needs_names(
                source.deserialize_any(ReaderVisitor(reader, cx, inside)),
                asking,
                cx,
            ),
        }
    }

    fn read_nullable<S: Seed>(
        self,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<Option<S::Value>, D::Error> {
        self.0.deserialize_option(OptionVisitor(seed, cx, self.1))
    }

    fn with_node<V>(
        self,
        guide: Option<&'static Type>,
        cx: &mut Context,
        read: impl FnOnce(&InputNode<'_>, &mut Context) -> Option<V>,
    ) -> Decoded<V, D::Error> {
        needs_names(Stream::new(self.0).with_node(guide, cx, read), self.1, cx)
    }

    fn read_in<S: Seed>(
        self,
        (mode, guide): (Mode, Option<&'static Type>),
        seed: S,
        cx: &mut Context,
    ) -> Decoded<S::Value, D::Error> {
        match self.1 {
            // Such a format holds only what the type itself wrote, so there is nothing to forgive.
            Asking::Exact => seed.decode(self, cx),
            _ => self.with_node(guide, cx, |node, cx| node.read_in_mode(mode, seed, cx)),
        }
    }

    fn read_foreign<T: DeserializeOwned>(
        self,
        cx: &mut Context,
        read: impl FnOnce(&InputNode<'_>, &mut Context) -> Option<T>,
    ) -> Decoded<T, D::Error> {
        match self.1 {
            Asking::Exact | Asking::Text => T::deserialize(self.0).map(Some),
            _ => self.with_node(None, cx, read),
        }
    }
}

impl Asker for Asking {
    fn value<'de, S: Seed, D: Deserializer<'de>>(
        self,
        seed: S,
        source: D,
        cx: &mut Context,
    ) -> Decoded<S::Value, D::Error> {
        seed.decode(Asked::new(source, self), cx)
    }

    fn array<'de, R: Reader, A: SeqAccess<'de>>(
        self,
        reader: R,
        items: A,
        cx: &mut Context,
    ) -> Decoded<R::Value, A::Error> {
        let (keys, union) = match (self, reader.expected().kind) {
            (Self::Any, _) => (None, None),
            // Values of which some may be left out can be told apart only if none was.
            (_, Kind::Record(record)) => {
                let (record, keys) = (record(), record().keys());
                let is_whole = items.size_hint() == Some(keys.len()) && !record.has_enum();
                (Some(keys).filter(|_| record.is_fixed() || is_whole), None)
            }
            (_, Kind::Union(union)) if union().is_fixed() => {
                (union().tag().map(|tag| vec![tag]), Some(union()))
            }
            _ => (None, None),
        };
        let items = Asked::new(items, self);
        let Some(keys) = keys else {
            return reader.array(items, cx);
        };
        let mut entries = Positions {
            items,
            keys: keys.into_iter(),
            union,
        };
        reader.object(entries.next_key()?, entries, cx)
    }

    fn object<'de, R: Reader, M: MapAccess<'de>>(
        self,
        reader: R,
        (first, map): (Option<Cow<'de, str>>, M),
        cx: &mut Context,
    ) -> Decoded<R::Value, M::Error> {
        reader.object(first, Asked::new(map, self), cx)
    }
}

impl<'de, A: SeqAccess<'de>> Items for Asked<'de, A> {
    type Error = A::Error;

    fn next<S: Seed>(
        &mut self,
        seed: S,
        cx: &mut Context,
    ) -> Result<Option<Option<S::Value>>, A::Error> {
        self.0.next_element_seed(SerdeSeed(seed, cx, self.1))
    }
}

impl<'de, M: MapAccess<'de>> Entries for Asked<'de, M> {
    type Error = M::Error;
    type Key = Cow<'de, str>;

    fn next_key(&mut self) -> Result<Option<Self::Key>, M::Error> {
        self.0.next_key_seed(KeyVisitor)
    }

    fn value<S: Seed>(&mut self, seed: S, cx: &mut Context) -> Decoded<S::Value, M::Error> {
        self.0.next_value_seed(SerdeSeed(seed, cx, self.1))
    }

    fn with_all<V>(
        mut self,
        mut next: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, M::Error> {
        if self.1 != Asking::Text {
            return needs_names(Stream::new(self.0).with_all(next, cx, read), self.1, cx);
        }
        let mut all = Vec::new();
        while let Some(key) = next {
            all.push((
                key,
                InputNode::Untyped(self.0.next_value::<String>()?.into()),
            ));
            next = self.next_key()?;
        }
        Ok(cx.on_temporary(|cx| read(&all, cx)))
    }
}

/// The values of a struct or of a tagged enum, under the keys that the model has for them.
struct Positions<'de, A> {
    items: Asked<'de, A>,
    keys: vec::IntoIter<&'static str>,
    union: Option<&'static UnionModel>,
}

impl<'de, A: SeqAccess<'de>> Entries for Positions<'de, A> {
    type Error = A::Error;
    type Key = &'static str;

    /// An array may stop short, as one does that was written before a field was added.
    fn next_key(&mut self) -> Result<Option<&'static str>, A::Error> {
        Ok(self
            .keys
            .next()
            .filter(|_| self.items.0.size_hint() != Some(0) || self.items.1 == Asking::Exact))
    }

    fn value<S: Seed>(&mut self, seed: S, cx: &mut Context) -> Decoded<S::Value, A::Error> {
        Ok((self.items.next(seed, cx)?)
            .unwrap_or_else(|| cx.refuse(Cause::Missing, Found::Nothing)))
    }

    fn note_variant(&mut self, index: usize) {
        if let Some(union) = self.union {
            self.keys = union.keys_after_tag(index).into_iter();
        }
    }

    /// Only an empty array has no tag first, and only a record that is not fixed is buffered.
    fn with_all<V>(
        self,
        _: Option<&'static str>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, A::Error> {
        Ok(read(&[], cx))
    }
}

/// Gives a reader one of serde's variants as the string or the object that JSON would have.
struct VariantVisitor<'c, R>(R, &'c mut Context, &'static UnionModel);

impl<'de, R: Reader> Visitor<'de> for VariantVisitor<'_, R> {
    type Value = Option<R::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, source: A) -> Result<Self::Value, A::Error> {
        let Self(reader, cx, union) = self;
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
                Asking::Exact.object(reader, (Some(name.into()), OnlyValue(Some(variant))), cx)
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
