//! The values of all layers, merged, each with its origin.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use indexmap::IndexMap;

use super::origin::Origin;
use super::shape::{self, Members};
use crate::Parser;
use crate::model::{Tagging, Type, Variant};
use crate::tree::{self, Node};

pub struct Tree {
    pub origin: Origin,
    pub value: Value,
    /// Whether one layer gave its key twice, which the decoder is left to report.
    pub is_repeated: bool,
}

pub enum Value {
    Leaf(Node),
    Table(Table),
    /// By index, since a variable may name any item before the others are known.
    List(BTreeMap<usize, Tree>),
}

pub type Table = IndexMap<String, Tree>;

/// One step of the way to a setting.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl Tree {
    pub fn empty(origin: Origin) -> Self {
        Self::of(Value::Table(Table::new()), origin)
    }

    /// Opens the objects and lists in `tree`. Aliases become keys, so that layers agree on each name.
    pub fn new(tree: tree::Tree, ty: Type, origin: &Origin) -> Self {
        let origin = (tree.origin().cloned()).map_or_else(|| origin.clone(), Origin::File);
        let value = match tree.into_node() {
            Node::Object(entries) => {
                let (records, mut table) = (shape::records(ty), Table::new());
                for (key, inner) in entries {
                    let key = own_key(&records, &key);
                    let mut tree = Self::new(inner, shape::member(ty, key), &origin);
                    tree.is_repeated = table.contains_key(key);
                    table.insert(key.to_owned(), tree);
                }
                Value::Table(table)
            }
            Node::List(items) => {
                let item =
                    |(index, item)| (index, Self::new(item, shape::item(ty, index), &origin));
                Value::List(items.into_iter().enumerate().map(item).collect())
            }
            leaf => Value::Leaf(leaf),
        };
        Self::of(value, origin)
    }

    fn of(value: Value, origin: Origin) -> Self {
        Self {
            origin,
            value,
            is_repeated: false,
        }
    }

    /// Puts the tree under `path`.
    pub fn nest(self, path: &[Step]) -> Self {
        path.iter().rfold(self, |inner, step| {
            let value = match step {
                Step::Key(key) => Value::Table(Table::from([(key.clone(), inner)])),
                Step::Index(index) => Value::List(BTreeMap::from([(*index, inner)])),
            };
            Self::of(value, Origin::Implied)
        })
    }

    /// Whether this is no whole list, but the items of one that variables name.
    pub fn is_some_items(&self) -> bool {
        matches!(
            (&self.origin, &self.value),
            (Origin::Implied, Value::List(_))
        )
    }

    /// Lays `newer` over this tree. Tables merge key by key, and all else is replaced, but for a
    /// list of which only some items are given.
    pub fn merge(&mut self, newer: Self, ty: Type) {
        self.is_repeated |= newer.is_repeated;
        let is_some_items = newer.is_some_items();
        if is_some_items && let Value::Leaf(text @ Node::Untyped(_)) = &self.value {
            // A malformed list stays, for the decoder to explain.
            let Some(list) = split(text) else { return };
            self.value = Self::new(list, ty, &self.origin).value;
        }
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
            (Value::List(old), Value::List(new)) if is_some_items => {
                for (index, tree) in new {
                    match old.entry(index) {
                        Entry::Occupied(older) => {
                            older.into_mut().merge(tree, shape::item(ty, index))
                        }
                        Entry::Vacant(place) => drop(place.insert(tree)),
                    }
                }
            }
            (_, value) => (self.origin, self.value) = (newer.origin, value),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.table()?.get(key)
    }

    pub fn at(&self, step: &Step) -> Option<&Self> {
        match (step, &self.value) {
            (Step::Key(key), _) => self.get(key),
            (Step::Index(index), Value::List(items)) => items.get(index),
            _ => None,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&String, &Self)> {
        self.table().into_iter().flatten()
    }

    pub fn members(&self, ty: Type) -> Members {
        Members::new(ty, |tag| leaf(self.table()?, tag))
    }

    fn table(&self) -> Option<&Table> {
        match &self.value {
            Value::Table(table) => Some(table),
            _ => None,
        }
    }

    /// The origin that stands for the whole. For a table that variables imply, it is that of its
    /// first entry. For a list, a variable that sets a part of it comes before the list's own.
    pub fn source(&self) -> &Origin {
        match (&self.origin, &self.value) {
            (Origin::Implied, Value::Table(table)) => {
                (table.first()).map_or(&self.origin, |(_, first)| first.source())
            }
            (_, Value::List(_)) => self.innermost_variable(),
            (origin, _) => origin,
        }
    }

    /// One that holds a secret comes first, so that the whole is masked.
    fn innermost_variable(&self) -> &Origin {
        let rank = |origin: &Origin| {
            (origin.sender()).map(|sender| (sender.stowaway.is_some(), sender.depth))
        };
        let items = match &self.value {
            Value::List(items) => Some(items.values()),
            _ => None,
        };
        let inner = (self.entries().map(|(_, tree)| tree)).chain(items.into_iter().flatten());
        (inner.map(Self::innermost_variable)).fold(&self.origin, |best, next| {
            if rank(next) > rank(best) { next } else { best }
        })
    }
}

/// The list that a variable's text spells. The text in it is still read by its type.
pub fn split(text: &Node) -> Option<tree::Tree> {
    fn untype(node: &mut Node) {
        match node {
            Node::Text(text) => *node = Node::Untyped(std::mem::take(text)),
            Node::List(items) => items.iter_mut().for_each(|item| untype(item.node_mut())),
            Node::Object(all) => all.iter_mut().for_each(|(_, one)| untype(one.node_mut())),
            _ => {}
        }
    }
    let items: Vec<serde_json::Value> = Parser::new().tree(&text.clone().into()).ok()?;
    let mut list = tree::Tree::from(serde_json::Value::from(items));
    untype(list.node_mut());
    Some(list)
}

fn own_key<'a>(records: &[Type], key: &'a str) -> &'a str {
    let mut keys = (records.iter()).filter_map(|record| Some(record.field(key)?.key()));
    // Variants that disagree on what the name means leave it to the decoder.
    let first = keys.next();
    (first.filter(|first| keys.all(|other| other == *first))).unwrap_or(key)
}

fn leaf<'a>(table: &'a Table, key: &str) -> Option<&'a Node> {
    match &table.get(key)?.value {
        Value::Leaf(node) => Some(node),
        _ => None,
    }
}

/// The fields of the struct that the table is, or of the variant that its tag chooses.
pub fn record_of(table: &Table, ty: Type) -> Option<Type> {
    match shape::tag(ty) {
        Some(tag) if table.contains_key(tag) => shape::variant(ty, leaf(table, tag)?)?.payload(),
        Some(_) => shape::default_variant(ty)?.payload(),
        None => shape::records(ty).pop(),
    }
}

/// When a layer chooses another variant of an enum, what only the former one took goes with it.
fn drop_former_variant(old: &mut Table, new: &Table, ty: Type) {
    let spelled = |table: &Table, tag| shape::spelled(leaf(table, tag)?);
    match ty.tagging() {
        None => (ty.flattened_enums()).for_each(|field| drop_former_keys(old, new, field.ty())),
        Some(Tagging::Internal { .. }) => drop_former_keys(old, new, ty),
        Some(Tagging::Adjacent { tag, .. })
            if spelled(new, tag).is_none_or(|chosen| Some(chosen) == spelled(old, tag)) => {}
        Some(Tagging::External) => old.retain(|variant, _| new.contains_key(variant)),
        Some(_) => old.clear(),
    }
}

/// The same where the table may have keys that are not the enum's.
fn drop_former_keys(old: &mut Table, new: &Table, ty: Type) {
    let named = |table: &Table, tag| shape::variant(ty, leaf(table, tag)?);
    let former = |tag| named(old, tag).or_else(|| shape::default_variant(ty));
    let takes = |variant: Variant, key: &str| {
        variant
            .payload()
            .is_some_and(|fields| fields.field(key).is_some())
    };
    match ty.tagging() {
        Some(Tagging::Internal { tag, .. }) => {
            if let Some((former, chosen)) = former(tag).zip(named(new, tag)) {
                old.retain(|key, _| !takes(former, key) || takes(chosen, key));
            }
        }
        Some(Tagging::Adjacent { tag, content, .. }) => {
            let former = former(tag).map(Variant::name);
            if named(new, tag).is_some_and(|chosen| Some(chosen.name()) != former) {
                old.retain(|key, _| key != content);
            }
        }
        _ if new.keys().any(|key| ty.variant(key).is_some()) => {
            old.retain(|key, _| ty.variant(key).is_none() || new.contains_key(key));
        }
        _ => {}
    }
}
