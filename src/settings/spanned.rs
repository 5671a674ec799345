//! A YAML value that knows where its keys and items are.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Location, Spanned};

use crate::tree::Node;

pub enum Yaml {
    Scalar(Node),
    List(Vec<(Option<Location>, Yaml)>),
    Map(Vec<(Spanned<String>, Yaml)>),
}

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(YamlVisitor::<More<More<More<More<()>>>>>(PhantomData))
    }
}

/// How many more lists, one inside another, locate their items.
///
/// `Spanned` takes so much stack in a debug build that 64 levels of it overflow a thread. It takes
/// no seed, so the count is a type.
trait Count {
    type Less: Count;
    const IS_ZERO: bool;
}

struct More<C>(PhantomData<C>);

impl Count for () {
    type Less = Self;
    const IS_ZERO: bool = true;
}

impl<C: Count> Count for More<C> {
    type Less = C;
    const IS_ZERO: bool = false;
}

struct Inner<C>(Yaml, PhantomData<C>);

impl<'de, C: Count> Deserialize<'de> for Inner<C> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let yaml = source.deserialize_any(YamlVisitor::<C>(PhantomData));
        yaml.map(|yaml| Self(yaml, PhantomData))
    }
}

struct YamlVisitor<C>(PhantomData<C>);

macro_rules! scalars {
    ($($visit:ident($($value:ident: $ty:ty)?) => $node:expr,)*) => {$(
        fn $visit<E>(self $(, $value: $ty)?) -> Result<Yaml, E> {
            Ok(Yaml::Scalar($node))
        }
    )*};
}

impl<'de, C: Count> Visitor<'de> for YamlVisitor<C> {
    type Value = Yaml;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    scalars! {
        visit_unit() => Node::Null,
        visit_none() => Node::Null,
        visit_bool(boolean: bool) => Node::Boolean(boolean),
        visit_i64(int: i64) => Node::Integer(int.into()),
        visit_u64(int: u64) => Node::Integer(int.into()),
        visit_i128(int: i128) => Node::Integer(int),
        visit_u128(int: u128) => int.try_into().map_or(Node::Float(int as f64), Node::Integer),
        visit_f64(float: f64) => Node::Float(float),
        visit_str(text: &str) => Node::Text(text.to_owned()),
        visit_bytes(bytes: &[u8]) => Node::Bytes(bytes.to_vec()),
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Yaml, A::Error> {
        let mut items = Vec::new();
        if C::IS_ZERO {
            while let Some(Inner::<C>(item, _)) = source.next_element()? {
                items.push((None, item));
            }
        } else {
            while let Some(item) = source.next_element::<Spanned<Inner<C::Less>>>()? {
                items.push((Some(item.defined), item.value.0));
            }
        }
        Ok(Yaml::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Yaml, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = source.next_key()? {
            entries.push((key, source.next_value::<Inner<C>>()?.0));
        }
        Ok(Yaml::Map(entries))
    }
}
