//! The values of all layers, merged, each with its origin.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::members::{self, Members};
use super::origin::Origin;
use super::shape;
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
                let members = Members::of_entries(ty, &entries);
                let mut table = Table::new();
                for (key, inner) in entries {
                    let key = members.own_key(&key);
                    let mut tree = Self::new(inner, members.get(key), &origin);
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

    pub fn is_empty_text(&self) -> bool {
        matches!(&self.value, Value::Leaf(Node::Untyped(text)) if text.is_empty())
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
                drop_former_variants(old, &new, ty);
                // A value that the report shows whole must stay masked if a part of it was.
                let stays_masked = self.origin.masking().is_some() && !shape::is_table(ty);
                if !matches!(newer.origin, Origin::Implied) && !stays_masked {
                    self.origin = newer.origin;
                }
                let members = Members::new(ty, |key| merged_tag(old, &new, key));
                for (key, tree) in new {
                    match old.get_mut(&key) {
                        Some(older) => older.merge(tree, members.get(&key)),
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
        Members::new(ty, |key| {
            self.table().map_or(Json::Null, |table| tag(table, key))
        })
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
            (origin.sender()).map(|sender| (sender.masking.is_some(), sender.depth))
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
    let items: Vec<Json> = Parser::new().tree(&text.clone().into()).ok()?;
    let mut list = tree::Tree::from(Json::from(items));
    untype(list.node_mut());
    Some(list)
}

/// The tag under `key`, or null if there is none.
fn tag(table: &Table, key: &str) -> Json {
    match table.get(key).map(|tree| &tree.value) {
        Some(Value::Leaf(node)) => members::as_tag(Some(node)),
        _ => Json::Null,
    }
}

/// The tag that holds once `new` lies over `old`.
fn merged_tag(old: &Table, new: &Table, key: &str) -> Json {
    tag(if new.contains_key(key) { new } else { old }, key)
}

/// The fields of the struct that the table is, or of the variant that its internal tag chooses.
pub fn record_of(table: &Table, ty: Type) -> Option<Type> {
    match ty.tagging() {
        Some(Tagging::Internal { tag: key, .. }) => ty.variant_for(&tag(table, key))?.payload(),
        _ => shape::records(ty).pop(),
    }
}

/// When a layer chooses another variant of an enum, what only the former one took goes with it.
fn drop_former_variants(old: &mut Table, new: &Table, ty: Type) {
    let is_flattened = ty.tagging().is_none();
    for ty in shape::enums(ty) {
        match ty.tagging() {
            Some(Tagging::Internal { tag: key, .. }) => drop_former_fields(old, new, ty, key),
            Some(Tagging::Adjacent {
                tag: key, content, ..
            }) => {
                if changes_content(ty, &tag(old, key), &merged_tag(old, new, key)) {
                    old.shift_remove(content);
                }
            }
            Some(Tagging::External) => {
                let is_variant =
                    |key: &String| !is_flattened || shape::declared_variant(ty, key).is_some();
                if new.keys().any(is_variant) {
                    old.retain(|key, _| !is_variant(key) || new.contains_key(key));
                }
            }
            // With no tag, nothing tells that both layers mean one variant.
            _ => old.clear(),
        }
    }
}

fn drop_former_fields(old: &mut Table, new: &Table, ty: Type, tag_key: &str) {
    let fields = |tag: Json| ty.variant_for(&tag).map(Variant::payload);
    let former = fields(tag(old, tag_key)).flatten();
    let Some(chosen) = fields(merged_tag(old, new, tag_key)) else {
        return;
    };
    let takes = |fields: Option<Type>, key: &str| fields.and_then(|ty| ty.field(key)).is_some();
    if new.contains_key(tag_key) {
        old.retain(|key, _| !takes(former, key) || takes(chosen, key));
    }
    if let Some(chosen) = chosen {
        drop_former_variants(old, new, chosen);
    }
}

/// Whether the content beside the former tag is that of another variant than the chosen one.
fn changes_content(ty: Type, former_tag: &Json, chosen_tag: &Json) -> bool {
    let Some(former) = ty.variant_for(former_tag) else {
        return false;
    };
    if former.is_other() {
        return former_tag != chosen_tag;
    }
    let chosen = ty.variant_for(chosen_tag).map(Variant::name);
    former.payload().is_some() && chosen != Some(former.name())
}
