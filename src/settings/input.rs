//! Converts the merged values to the tree that the parser takes.

use std::collections::BTreeMap;

use super::fault::fault;
use super::merged::{MergedTree, MergedValue};
use super::shape;
use crate::Code;
use crate::model::{Format, Kind, Tagging, Type};
use crate::tree::{self, Node};

pub fn of(tree: &MergedTree, ty: Type) -> tree::Tree {
    // With no tag, reading a value more freely could choose another variant.
    let ty = match ty.tagging() {
        Some(Tagging::Untagged) => shape::any(),
        _ => ty,
    };
    let node = match &tree.value {
        MergedValue::Leaf(node) => leaf(node, ty),
        MergedValue::List(items) => list(items, ty),
        MergedValue::Table(table) => {
            let members = tree.members(ty);
            let kept = table
                .iter()
                .filter(|(key, tree)| !drops_entry(ty, key, tree));
            let entries = kept.flat_map(|(key, tree)| {
                let repeat = tree.is_repeated.then(|| (key.clone(), Node::Null.into()));
                let entry = (key.clone(), of(tree, members.get(key)));
                [entry].into_iter().chain(repeat)
            });
            Node::Object(entries.collect())
        }
    };
    node.into()
}

/// Whether this is the null by which a layer takes an entry out of a map.
fn drops_entry(table: Type, key: &str, entry: &MergedTree) -> bool {
    if !matches!(entry.value, MergedValue::Leaf(Node::Null)) || entry.is_repeated {
        return false;
    }
    let is_declared = || {
        let mut enums = shape::enums(table).into_iter();
        table.field(key).is_some() || enums.any(|ty| ty.member(key).is_some())
    };
    let map = match table.rest() {
        Some(rest) if !is_declared() => rest.ty(),
        _ => table,
    };
    // For a list or a table, null in a file means an empty one.
    let has_no_null =
        |ty: Type| !ty.is_nullable() && ty.kind() != Kind::List && !shape::is_table(ty);
    map.kind() == Kind::Map && map.item().is_some_and(has_no_null)
}

/// People type durations, times and URLs in a file as they do in a variable.
fn leaf(node: &Node, ty: Type) -> Node {
    use Format::{Date, DateTime, Duration, FileUrl, HttpUrl, Time, Timestamp, Url};
    Node::Untyped(match (node, ty.format()) {
        // An empty variable is unset, but empty text in a file is a value.
        (
            Node::Text(text),
            Some(Date | DateTime | Duration | FileUrl | HttpUrl | Time | Timestamp | Url),
        ) if !text.is_empty() => text.clone(),
        // As text, a number gets the error that asks for a unit.
        (Node::Integer(int), Some(Duration)) => int.to_string(),
        (Node::Float(float), Some(Duration)) => float.to_string(),
        (Node::Digits(digits), Some(Duration)) => digits.clone(),
        _ => return node.clone(),
    })
}

/// The items up to the first that nothing sets.
fn list(items: &BTreeMap<usize, MergedTree>, ty: Type) -> Node {
    let mut list = Vec::with_capacity(items.len());
    for (&index, item) in items {
        if index != list.len() {
            let later = item.source().to_string();
            let message = format!("is not set, but {later} sets a later item");
            let gap = fault(Code::Missing, "missing_item", message).with_param("variable", later);
            list.push(Node::from(gap).into());
            break;
        }
        list.push(of(item, shape::item(ty, index)));
    }
    Node::List(list)
}
