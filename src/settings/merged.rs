//! The values of all layers, merged, each with its origin.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::members::{self, Members};
use super::origin::SettingOrigin;
use super::shape;
use crate::Parser;
use crate::model::{Tagging, Type, Variant};
use crate::tree::{self, Node};

pub struct MergedTree {
    pub origin: SettingOrigin,
    pub value: MergedValue,
    /// Whether one layer gave its key twice, which the decoder is left to report.
    pub is_repeated: bool,
}

pub enum MergedValue {
    Leaf(Node),
    Table(Table),
    /// By index, since a variable may name any item before the others are known.
    List(BTreeMap<usize, MergedTree>),
}

pub type Table = IndexMap<String, MergedTree>;

/// One step of the path to a setting.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum PathStep {
    Key(String),
    Index(usize),
}

impl fmt::Display for PathStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => key.fmt(f),
            Self::Index(index) => index.fmt(f),
        }
    }
}

impl MergedTree {
    pub fn empty(origin: SettingOrigin) -> Self {
        Self::of(MergedValue::Table(Table::new()), origin)
    }

    /// Converts a parsed tree. Each alias is replaced by its key, so that all layers use one name.
    pub fn new(tree: tree::Tree, ty: Type, origin: &SettingOrigin) -> Self {
        let origin = tree
            .origin()
            .cloned()
            .map_or_else(|| origin.clone(), SettingOrigin::File);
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
                MergedValue::Table(table)
            }
            Node::List(items) => {
                let item =
                    |(index, item)| (index, Self::new(item, shape::item(ty, index), &origin));
                MergedValue::List(items.into_iter().enumerate().map(item).collect())
            }
            leaf => MergedValue::Leaf(leaf),
        };
        Self::of(value, origin)
    }

    fn of(value: MergedValue, origin: SettingOrigin) -> Self {
        Self {
            origin,
            value,
            is_repeated: false,
        }
    }

    /// Puts the tree under `path`.
    pub fn nest(self, path: &[PathStep]) -> Self {
        path.iter().rfold(self, |inner, step| {
            let value = match step {
                PathStep::Key(key) => MergedValue::Table(Table::from([(key.clone(), inner)])),
                PathStep::Index(index) => MergedValue::List(BTreeMap::from([(*index, inner)])),
            };
            Self::of(value, SettingOrigin::Implied)
        })
    }

    /// Whether this holds only the items that variables such as `HOSTS__0` set, and not a whole
    /// list.
    pub fn is_partial_list(&self) -> bool {
        matches!(
            (&self.origin, &self.value),
            (SettingOrigin::Implied, MergedValue::List(_))
        )
    }

    pub fn is_empty_text(&self) -> bool {
        matches!(&self.value, MergedValue::Leaf(Node::Untyped(text)) if text.is_empty())
    }

    /// Lays `newer` over this tree. Tables merge key by key, and all else is replaced, but for a
    /// list of which only some items are given.
    pub fn merge(&mut self, newer: Self, ty: Type) {
        self.is_repeated |= newer.is_repeated;
        let is_partial_list = newer.is_partial_list();
        if is_partial_list && let MergedValue::Leaf(text @ Node::Untyped(_)) = &self.value {
            // A malformed list stays, for the decoder to explain.
            let Some(list) = split(text) else { return };
            self.value = Self::new(list, ty, &self.origin).value;
        }
        match (&mut self.value, newer.value) {
            (MergedValue::Table(old), MergedValue::Table(new)) => {
                drop_former_variants(old, &new, ty);
                // A value that the report shows whole must stay masked if a part of it was.
                let stays_masked = self.origin.masking().is_some() && !shape::is_table(ty);
                if !matches!(newer.origin, SettingOrigin::Implied) && !stays_masked {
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
            (MergedValue::List(old), MergedValue::List(new)) if is_partial_list => {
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

    pub fn at(&self, step: &PathStep) -> Option<&Self> {
        match (step, &self.value) {
            (PathStep::Key(key), _) => self.get(key),
            (PathStep::Index(index), MergedValue::List(items)) => items.get(index),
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
            MergedValue::Table(table) => Some(table),
            _ => None,
        }
    }

    /// The origin that stands for the whole. For a table that variables imply, it is that of its
    /// first entry. For a list, a variable that sets a part of it comes before the list's own.
    pub fn source(&self) -> &SettingOrigin {
        match (&self.origin, &self.value) {
            (SettingOrigin::Implied, MergedValue::Table(table)) => table
                .first()
                .map_or(&self.origin, |(_, first)| first.source()),
            (_, MergedValue::List(_)) => self.innermost_variable(),
            (origin, _) => origin,
        }
    }

    /// The origin of the deepest variable inside. A masked one is preferred, so that the whole
    /// value is masked.
    fn innermost_variable(&self) -> &SettingOrigin {
        let rank = |origin: &SettingOrigin| {
            origin
                .variable_origin()
                .map(|variable_origin| (variable_origin.masking.is_some(), variable_origin.depth))
        };
        let items = match &self.value {
            MergedValue::List(items) => Some(items.values()),
            _ => None,
        };
        let inner = self
            .entries()
            .map(|(_, tree)| tree)
            .chain(items.into_iter().flatten());
        inner
            .map(Self::innermost_variable)
            .fold(&self.origin, |best, next| {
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
        Some(MergedValue::Leaf(node)) => members::as_tag(Some(node)),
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

/// When a layer chooses another variant of an enum, drops the keys that only the former variant
/// has.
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
            _ if is_flattened => drop_unfitting_fields(old, new, ty),
            // With no tag, nothing tells that both layers mean one variant.
            _ => old.clear(),
        }
    }
}

/// Drops the keys of a flattened untagged enum that no variant has beside those of the new layer.
fn drop_unfitting_fields(old: &mut Table, new: &Table, ty: Type) {
    let has = |payload: &Type, key: &str| payload.member(key).is_some();
    let payloads = Vec::from_iter(ty.variants().filter_map(Variant::payload));
    let is_own = |key: &str| payloads.iter().any(|payload| has(payload, key));
    let mut fitting = payloads.clone();
    fitting.retain(|payload| new.keys().all(|key| !is_own(key) || has(payload, key)));
    old.retain(|key, _| !is_own(key) || fitting.iter().any(|payload| has(payload, key)));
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
