//! A YAML value that knows where its keys and scalars are.
//!
//! The reader locates a value only if that is asked before its shape is known, and asking it of
//! every level overflows the stack of a debug build. So the document is read twice, and the shape
//! from the first pass tells the second where to ask.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde_saphyr::{Location, Spanned};

use crate::tree::Node;

pub enum Yaml<'a> {
    /// A scalar, or a list or a map that is empty.
    Leaf(&'a Node, Location),
    List(Vec<Self>),
    Map(Vec<(Spanned<String>, Self)>),
}

impl Yaml<'_> {
    /// Where the first thing in it is.
    pub fn start(&self) -> Option<Location> {
        match self {
            Self::Leaf(_, location) => Some(*location),
            Self::List(items) => items.first()?.start(),
            Self::Map(entries) => Some(entries.first()?.0.defined),
        }
    }
}

/// The second pass over a value, which the first pass read as this node.
pub struct Locate<'a>(pub &'a Node);

impl<'de, 'a> DeserializeSeed<'de> for Locate<'a> {
    type Value = Yaml<'a>;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Yaml<'a>, D::Error> {
        match self.0 {
            Node::List(items) if !items.is_empty() => source.deserialize_any(self),
            Node::Object(entries) if !entries.is_empty() => source.deserialize_any(self),
            leaf => Spanned::<IgnoredAny>::deserialize(source)
                .map(|spanned| Yaml::Leaf(leaf, spanned.defined)),
        }
    }
}

impl<'de, 'a> Visitor<'de> for Locate<'a> {
    type Value = Yaml<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Yaml<'a>, A::Error> {
        let mut located = Vec::new();
        if let Node::List(items) = self.0 {
            for item in items {
                located.extend(source.next_element_seed(Locate(item.node()))?);
            }
        }
        source.next_element::<IgnoredAny>()?;
        Ok(Yaml::List(located))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Yaml<'a>, A::Error> {
        let mut located = Vec::new();
        if let Node::Object(entries) = self.0 {
            for (_, value) in entries {
                located.extend(source.next_entry_seed(PhantomData, Locate(value.node()))?);
            }
        }
        source.next_key::<IgnoredAny>()?;
        Ok(Yaml::Map(located))
    }
}
