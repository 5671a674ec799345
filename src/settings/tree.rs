//! The values of all layers, merged, each with its origin.

use indexmap::IndexMap;

use super::origin::Origin;
use super::shape;
use crate::model::{Tagging, Type};
use crate::tree::{self, Node};

pub struct Tree {
    pub origin: Origin,
    pub value: Value,
    /// Whether one layer gave its key twice, which the decoder is left to report.
    is_repeated: bool,
}

pub enum Value {
    Leaf(Node),
    Table(Table),
}

pub type Table = IndexMap<String, Tree>;

impl Tree {
    pub fn empty(origin: Origin) -> Self {
        Self::new(Node::Object(Vec::new()), shape::any(), &origin)
    }

    /// Opens the objects in `node`. Aliases become keys, so that layers agree on each name.
    pub fn new(node: Node, ty: Type, origin: &Origin) -> Self {
        let value = match node {
            Node::Object(entries) => {
                let (records, mut table) = (shape::records(ty), Table::new());
                for (key, node) in entries {
                    let key = own_key(&records, &key);
                    let mut tree = Self::new(node.into_node(), shape::member(ty, key), origin);
                    tree.is_repeated = table.contains_key(key);
                    table.insert(key.to_owned(), tree);
                }
                Value::Table(table)
            }
            leaf => Value::Leaf(leaf),
        };
        Self {
            origin: origin.clone(),
            value,
            is_repeated: false,
        }
    }

    /// Puts the tree under `path`.
    pub fn nest(self, path: &[String]) -> Self {
        path.iter().rfold(self, |inner, key| Self {
            origin: Origin::Implied,
            value: Value::Table(Table::from([(key.clone(), inner)])),
            is_repeated: false,
        })
    }

    /// Lays `newer` over this tree. Tables merge key by key, and all else is replaced.
    pub fn merge(&mut self, newer: Self, ty: Type) {
        self.is_repeated |= newer.is_repeated;
        match (&mut self.value, newer.value) {
            (Value::Table(old), Value::Table(new)) => {
                drop_former_variant(old, &new, ty);
                if !matches!(newer.origin, Origin::Implied) {
                    self.origin = newer.origin;
                }
                for (key, tree) in new {
                    match old.get_mut(&key) {
                        Some(older) => older.merge(tree, shape::member(ty, &key)),
                        None => drop(old.insert(key, tree)),
                    }
                }
            }
            (_, value) => (self.origin, self.value) = (newer.origin, value),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.table()?.get(key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.table()
            .into_iter()
            .flat_map(Table::keys)
            .map(String::as_str)
    }

    fn table(&self) -> Option<&Table> {
        match &self.value {
            Value::Table(table) => Some(table),
            Value::Leaf(_) => None,
        }
    }

    /// The origin, or for a table that variables imply, that of its first entry.
    pub fn source(&self) -> &Origin {
        match (&self.origin, &self.value) {
            (Origin::Implied, Value::Table(table)) => {
                (table.first()).map_or(&self.origin, |(_, first)| first.source())
            }
            (origin, _) => origin,
        }
    }

    /// The values alone, for the parser.
    pub fn merged(&self) -> tree::Tree {
        let table = match &self.value {
            Value::Leaf(node) => return node.clone().into(),
            Value::Table(table) => table,
        };
        let entries = table.iter().flat_map(|(key, tree)| {
            let repeat = tree.is_repeated.then(|| (key.clone(), Node::Null.into()));
            [(key.clone(), tree.merged())].into_iter().chain(repeat)
        });
        Node::Object(entries.collect()).into()
    }
}

fn own_key<'a>(records: &[Type], key: &'a str) -> &'a str {
    let mut keys = (records.iter()).filter_map(|record| Some(record.field(key)?.key()));
    // Variants that disagree on what the name means leave it to the decoder.
    let first = keys.next();
    (first.filter(|first| keys.all(|other| other == *first))).unwrap_or(key)
}

fn text<'a>(table: &'a Table, key: &str) -> Option<&'a str> {
    match &table.get(key)?.value {
        Value::Leaf(Node::Text(text) | Node::Untyped(text)) => Some(text),
        _ => None,
    }
}

/// The fields of the struct that the table is, or of the variant that its tag chooses.
pub fn record_of(table: &Table, ty: Type) -> Option<Type> {
    match shape::tag(ty) {
        Some(tag) => ty.variant(text(table, tag)?)?.payload(),
        None => shape::records(ty).pop(),
    }
}

/// When a layer chooses another variant of an enum, what only the former one took goes with it.
fn drop_former_variant(old: &mut Table, new: &Table, ty: Type) {
    let Some(tagging) = ty.tagging() else { return };
    match tagging {
        Tagging::Internal { .. } => {
            if let (Some(former), Some(chosen)) = (record_of(old, ty), record_of(new, ty)) {
                old.retain(|key, _| former.field(key).is_none() || chosen.field(key).is_some());
            }
        }
        Tagging::Adjacent { tag, .. } => {
            if text(new, tag).is_some_and(|chosen| Some(chosen) != text(old, tag)) {
                old.clear();
            }
        }
        Tagging::External => old.retain(|variant, _| new.contains_key(variant)),
        _ => old.clear(),
    }
}
