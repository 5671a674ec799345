//! Giving a shape to flat pairs of keys and text: a query string, a form or a CSV row.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{InputNode, commas, scalar_text};
use crate::check::Mode;
use crate::model::{Constraints, Field, Kind, Payload, Record, Type, UnionModel};
use crate::problem::{Cause, Problem};

pub(super) type Pair<'a> = (Cow<'a, str>, InputNode<'a>);

// A node only borrows its problem.
static SKIPPED: LazyLock<Problem> = LazyLock::new(|| Cause::SkippedIndex.into());
static REPEATED: LazyLock<Problem> = LazyLock::new(|| Cause::DuplicateKey.into());

/// Gathers `a=1&a=2` and `a[]=1&a[]=2` into a list, and `a[b]=1` into an object, where the type has
/// a list or an object under that key.
#[derive(Clone, Copy)]
pub(super) struct Nesting {
    /// Whether the pairs are those of a query or a form.
    pub(super) is_form: bool,
    /// How much deeper brackets may lead.
    pub(super) levels: usize,
}

/// What one name was given: either values of its own, or pairs whose keys were in brackets.
#[derive(Default)]
struct Group<'a> {
    values: Vec<InputNode<'a>>,
    inner: Vec<Pair<'a>>,
}

/// The type that a value will be read as.
#[derive(Clone, Copy)]
struct Destination {
    ty: &'static Type,
    /// The options of its field, if it has one.
    options: Option<&'static Constraints>,
}

impl Nesting {
    pub(super) fn entries<'a>(self, pairs: Vec<Pair<'a>>, ty: &'static Type) -> Vec<Pair<'a>> {
        let mut groups: Vec<(Cow<'a, str>, Group<'a>)> = Vec::new();
        let mut places = BTreeMap::new();
        for (key, value) in pairs {
            let (name, inner) = match bracketed(&key, ty).filter(|_| self.levels > 0) {
                Some((name, inner)) => (Cow::Owned(name.to_owned()), Some(inner)),
                None => (key, None),
            };
            let may_repeat = |ty: &Type| is_list(ty) || matches!(ty.kind, Kind::Boolean);
            let is_text = matches!(value, InputNode::Text(_));
            // Any other repeat is left for the decoder to report.
            let at = if inner.is_some() || is_text && ty.member(&name).is_some_and(may_repeat) {
                let place = places.entry((name.clone(), inner.is_some()));
                *place.or_insert(groups.len())
            } else {
                groups.len()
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
            let node = self.node(group, Destination::member(ty, &name));
            (name, node)
        };
        groups.into_iter().map(build).collect()
    }

    fn deeper(self) -> Self {
        let levels = self.levels.saturating_sub(1);
        Self { levels, ..self }
    }

    fn node<'a>(self, group: Group<'a>, destination: Destination) -> InputNode<'a> {
        let Group { mut values, inner } = group;
        match (&values[..], &inner[..]) {
            ([], _) if is_list(destination.ty) => self.deeper().indexed(inner, destination.ty),
            ([], _) => InputNode::Object(self.deeper().entries(inner, destination.ty)),
            ([InputNode::Text(text)], []) if text.trim().is_empty() && destination.trims() => {
                InputNode::Text("".into())
            }
            ([_], []) => values.remove(0),
            (_, []) if is_list(destination.ty) => self.repeated(values, destination),
            ([hidden, checkbox], [])
                if self.is_form && is_checked(hidden, checkbox, destination.ty) =>
            {
                InputNode::Boolean(true)
            }
            _ => InputNode::Invalid(&REPEATED),
        }
    }

    /// The items of `a=1&a=2`.
    fn repeated<'a>(self, mut values: Vec<InputNode<'a>>, list: Destination) -> InputNode<'a> {
        self.drop_hidden_input(&mut values, list.ty);
        if !(self.is_form && list.splits()) {
            return InputNode::Array(values);
        }
        let mut items = Vec::new();
        for value in values {
            match value {
                InputNode::Text(text) if text.contains(',') => {
                    let parts = commas::items(&text);
                    items.extend(parts.map(|part| InputNode::Text(part.to_owned().into())));
                }
                whole => items.push(whole),
            }
        }
        InputNode::Array(items)
    }

    /// The items of `a[0]=1` and `a[1][b]=1` in the order of their indices, then those of `a[]=1`.
    fn indexed<'a>(self, pairs: Vec<Pair<'a>>, list: &'static Type) -> InputNode<'a> {
        let mut groups = BTreeMap::<usize, Group<'a>>::new();
        let mut appended = Vec::new();
        for (key, value) in pairs {
            let (index, inner) = match split(&key).filter(|_| self.levels > 0) {
                Some((index, inner)) => (index, Some(inner)),
                None => (&*key, None),
            };
            let Ok(index) = index.parse() else {
                appended.push(value);
                continue;
            };
            let group = groups.entry(index).or_default();
            match inner {
                Some(inner) => group.inner.push((inner.into(), value)),
                None => group.values.push(value),
            }
        }
        let mut items = Vec::new();
        for (index, group) in groups {
            if index != items.len() && !is_list_of_rows(list) {
                items.push(InputNode::Invalid(&SKIPPED));
                return InputNode::Array(items);
            }
            let ty = item_type(list, index).unwrap_or(Type::ANY);
            items.push(self.node(group, Destination { ty, options: None }));
        }
        self.drop_hidden_input(&mut appended, list);
        items.append(&mut appended);
        InputNode::Array(items)
    }

    /// A multi-select sends nothing when nothing is chosen, so forms put an empty input before it.
    fn drop_hidden_input(self, values: &mut Vec<InputNode<'_>>, list: &Type) {
        // An empty item means something where it holds a place, or stands for `None`.
        let is_plain =
            matches!(list.kind, Kind::List { item, length: None, .. } if !item().nullable);
        if self.is_form && is_plain && values.first().is_some_and(InputNode::is_empty_text) {
            values.remove(0);
        }
    }
}

impl Destination {
    fn member(outer: &'static Type, key: &str) -> Self {
        let field = match outer.kind {
            Kind::Record(record) => record_field(record(), key),
            Kind::Union(union) => variant_field(union(), key),
            _ => None,
        };
        Self {
            ty: outer.member(key).unwrap_or(Type::ANY),
            options: field.map(|field| field.constraints),
        }
    }

    fn layers(self) -> impl Iterator<Item = &'static Constraints> {
        let sealed = self.ty.seal().into_iter().flat_map(Constraints::layers);
        self.options.into_iter().chain(sealed)
    }

    /// Whether space around the value is no part of it, so that space alone is no value.
    fn trims(self) -> bool {
        let is_trimmed_anyway = self.ty.is_scalar() && !self.ty.is_text();
        is_trimmed_anyway || self.layers().any(|layer| layer.trim)
    }

    /// Whether commas separate the items of this list in a form.
    fn splits(self) -> bool {
        let Kind::List { item, .. } = self.ty.kind else {
            return false;
        };
        let declared = self.layers().filter_map(|layer| layer.split).min();
        declared.unwrap_or_else(|| !commas::may_be_in(item()))
    }
}

fn record_field(record: &Record, key: &str) -> Option<&'static Field> {
    record.field(key).or_else(|| {
        let mut unions = record.unions().into_iter();
        unions.find_map(|(_, union)| variant_field(union, key))
    })
}

fn variant_field(union: &UnionModel, key: &str) -> Option<&'static Field> {
    union.payloads.iter().find_map(|payload| match payload {
        Payload::Record(record) => record.field(key),
        _ => None,
    })
}

/// A checkbox sends nothing when it is off, so forms put an input that says so before it.
fn is_checked(hidden: &InputNode<'_>, checkbox: &InputNode<'_>, ty: &Type) -> bool {
    let read = |node: &InputNode<'_>| match node {
        InputNode::Text(text) => scalar_text::boolean(text, Mode::Text),
        _ => None,
    };
    matches!(ty.kind, Kind::Boolean)
        && (hidden.is_empty_text() || read(hidden) == Some(false))
        && read(checkbox) == Some(true)
}

/// Whether an index only tells which fields belong together. A row that is deleted from a form
/// leaves a gap, which then means nothing.
fn is_list_of_rows(list: &Type) -> bool {
    let Kind::List {
        item, length: None, ..
    } = list.kind
    else {
        return false;
    };
    match item().kind {
        Kind::Record(_) | Kind::Map { .. } => true,
        Kind::Union(union) => union().has_only_objects(),
        _ => false,
    }
}

pub(super) fn item_type(list: &Type, index: usize) -> Option<&'static Type> {
    match list.kind {
        Kind::List { item, .. } => Some(item()),
        Kind::Tuple(items) => items.get(index).map(|item| item()),
        _ => None,
    }
}

fn is_list(ty: &Type) -> bool {
    matches!(ty.kind, Kind::List { .. } | Kind::Tuple(_))
}

/// `a` and `b[c]` for `a[b][c]`, if `a` holds a list or an object.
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
