//! A YAML value that knows where its keys and items are.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;

use crate::tree::Node;

pub enum Yaml {
    Scalar(Node),
    List(Vec<Spanned<Yaml>>),
    Map(Vec<(Spanned<String>, Yaml)>),
}

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(YamlVisitor)
    }
}

struct YamlVisitor;

macro_rules! scalars {
    ($($visit:ident($($value:ident: $ty:ty)?) => $node:expr,)*) => {$(
        fn $visit<E>(self $(, $value: $ty)?) -> Result<Yaml, E> {
            Ok(Yaml::Scalar($node))
        }
    )*};
}

impl<'de> Visitor<'de> for YamlVisitor {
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
        while let Some(item) = source.next_element()? {
            items.push(item);
        }
        Ok(Yaml::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Yaml, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = source.next_entry()? {
            entries.push(entry);
        }
        Ok(Yaml::Map(entries))
    }
}
