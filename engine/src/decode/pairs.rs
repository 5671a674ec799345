//! Giving a shape to flat pairs of keys and text: a query string, a form or a CSV row.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::Node;
use crate::model::{Kind, Type};

type Pair<'a> = (Cow<'a, str>, Node<'a>);

fn is_empty(value: &Node<'_>) -> bool {
    matches!(value, Node::Text(text) if text.is_empty())
}

/// Reads a header in another case or with spaces around it as the key that it stands for, and
/// drops an empty column that has no header.
pub(super) fn match_headers(row: &mut Vec<Pair<'_>>, ty: &'static Type) {
    row.retain(|(header, cell)| {
        !(header.trim().is_empty() && (is_empty(cell) || matches!(cell, Node::Null)))
    });
    if row.iter().all(|(header, _)| ty.member(header).is_some()) {
        return;
    }
    let keys = ty.keys();
    let exact: BTreeSet<_> = keys
        .iter()
        .filter(|key| row.iter().any(|(header, _)| header == *key))
        .collect();
    for (header, _) in row
        .iter_mut()
        .filter(|(header, _)| !keys.contains(&&**header))
    {
        let plain = header.trim().to_lowercase();
        let near: BTreeSet<_> = keys
            .iter()
            .filter(|key| key.to_lowercase() == plain)
            .collect();
        // A column that has the very key keeps it.
        if let (Some(key), 1) = (near.first(), near.len())
            && !exact.contains(key)
        {
            *header = Cow::Borrowed(key);
        }
    }
}

/// A table has the columns of all variants, and a row leaves those of the others empty.
pub(super) fn mark_vacant(pairs: &mut [Pair<'_>], ty: &'static Type) {
    let is_of_variant = |key: &str| match ty.kind {
        Kind::Union(union) => union().claims(key) || ty.member(key).is_some(),
        Kind::Record(record) => {
            record().has_enum() && record().claims(key) && !record().reserves(key)
        }
        _ => false,
    };
    for (key, value) in pairs {
        if (is_empty(value) || matches!(value, Node::Null)) && is_of_variant(key) {
            *value = Node::Untyped("".into());
        }
    }
}

/// Gathers `a=1&a=2` and `a[]=1&a[]=2` into a list, and `a[b]=1` into an object, where `ty` has such
/// a member. `levels` is how deep that may go.
pub(super) fn nest<'a>(pairs: Vec<Pair<'a>>, ty: &'static Type, levels: usize) -> Vec<Pair<'a>> {
    let mut groups: Vec<(Cow<'a, str>, Group<'a>)> = Vec::new();
    let mut places = BTreeMap::new();
    for (key, value) in pairs {
        let (name, inner) = match bracketed(&key, ty).filter(|_| levels > 0) {
            Some((name, inner)) => (Cow::Owned(name.to_owned()), Some(inner)),
            None => (key, None),
        };
        let is_item = matches!(value, Node::Text(_)) && ty.member(&name).is_some_and(is_list);
        // Any other repeat is left for the decoder to report.
        let at = match is_item || inner.is_some() {
            true => *places
                .entry((name.clone(), inner.is_some()))
                .or_insert(groups.len()),
            false => groups.len(),
        };
        if at == groups.len() {
            groups.push((name, Group::default()));
        }
        match inner {
            Some(inner) => groups[at].1.inner.push((inner.into(), value)),
            None => groups[at].1.values.push(value),
        }
    }
    let build = |(name, group): (Cow<'a, str>, Group<'a>)| {
        let node = group.into_node(ty.member(&name).unwrap_or(Type::ANY), levels);
        (name, node)
    };
    groups.into_iter().map(build).collect()
}

/// What one name was given: either values of its own, or pairs whose keys were in brackets.
#[derive(Default)]
struct Group<'a> {
    values: Vec<Node<'a>>,
    inner: Vec<Pair<'a>>,
}

impl<'a> Group<'a> {
    fn into_node(mut self, ty: &'static Type, levels: usize) -> Node<'a> {
        match self.values.len() {
            0 if is_list(ty) => items(self.inner, ty, levels - 1),
            0 => Node::Object(nest(self.inner, ty, levels - 1)),
            1 => self.values.remove(0),
            _ => Node::Array(self.values),
        }
    }
}

/// The items of `a[]=1`, or of `a[0]=1` and `a[0][b]=1` in the order of their indices.
fn items<'a>(pairs: Vec<Pair<'a>>, ty: &'static Type, levels: usize) -> Node<'a> {
    let item = match ty.kind {
        Kind::List { item, .. } => item(),
        _ => Type::ANY,
    };
    let mut indexed = BTreeMap::<_, Group<'a>>::new();
    for (order, (key, value)) in pairs.into_iter().enumerate() {
        let (index, inner) =
            split(&key).map_or((&*key, None), |(index, inner)| (index, Some(inner)));
        let index = index.parse::<usize>().unwrap_or(usize::MAX);
        // Only the fields of one indexed item join, so that no value can replace another.
        match inner.filter(|_| index < usize::MAX && levels > 0) {
            Some(inner) => indexed
                .entry((index, 0))
                .or_default()
                .inner
                .push((inner.into(), value)),
            None => indexed
                .entry((index, order + 1))
                .or_default()
                .values
                .push(value),
        }
    }
    Node::Array(
        indexed
            .into_values()
            .map(|group| group.into_node(item, levels))
            .collect(),
    )
}

fn is_list(ty: &Type) -> bool {
    matches!(ty.kind, Kind::List { .. } | Kind::Tuple(_))
}

/// `a` and `b[c]` for `a[b][c]`, if `a` is a member that holds others.
fn bracketed<'k>(key: &'k str, ty: &Type) -> Option<(&'k str, String)> {
    let (name, inner) = split(key)?;
    let member = ty.member(name)?;
    let is_own_key = !matches!(ty.kind, Kind::Map { .. }) && ty.member(key).is_some();
    let index = inner.split('[').next().unwrap_or_default();
    let fits = match member.kind {
        Kind::List { .. } | Kind::Tuple(_) => inner.is_empty() || index.parse::<u32>().is_ok(),
        Kind::Record(_) | Kind::Map { .. } | Kind::Union(_) => true,
        _ => false,
    };
    (fits && !is_own_key).then_some((name, inner))
}

fn split(key: &str) -> Option<(&str, String)> {
    let (name, rest) = key.split_once('[')?;
    let (first, rest) = rest.split_once(']')?;
    (rest.is_empty() || rest.starts_with('[')).then(|| (name, [first, rest].concat()))
}
