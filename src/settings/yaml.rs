//! YAML, read so that no plain word silently becomes something else.

use serde::Deserialize;
use serde::de::DeserializeSeed;
use serde_json::Value;
use serde_saphyr::{
    Budget, DuplicateKeyPolicy, Error as Fault, Location, NonFiniteFloatPolicy, Options, Spanned,
    with_deserializer_from_str_with_options as read,
};

use super::candidates::Candidates;
use super::fault::{fault, positioned};
use super::members::{self, Members};
use super::spanned::{Locate, Yaml};
use super::{shape, source};
use crate::model::{Kind, Type};
use crate::tree::{Node, Origin, Tree};
use crate::{Code, Error};

pub fn parse(text: &str, file: &Origin, ty: Type) -> Result<Node, Error> {
    let plain = read(text, options(), |yaml| Tree::deserialize(yaml)).map_err(explain)?;
    if *plain.node() == Node::Null {
        return Ok(Node::Object(Vec::new()));
    }
    let locate = Locate(plain.node());
    let located = read(text, options(), |yaml| locate.deserialize(yaml)).map_err(explain)?;
    let target = Target {
        ty,
        candidates: Candidates::new([ty]),
        is_sensitive: ty.is_sensitive(),
    };
    YamlFile { text, file }.convert(located, &target)
}

fn options() -> Options {
    // The limits on expanded nodes and bytes stop abuse, so aliases need none of their own.
    let mut budget = Budget::default();
    budget.enforce_alias_anchor_ratio = false;
    budget.max_aliases = budget.max_nodes;
    budget.max_anchors = budget.max_nodes;
    budget.max_merge_keys = budget.max_nodes;
    let mut options = Options::default();
    options.budget = Some(budget);
    options.with_snippet = false;
    options.duplicate_keys = DuplicateKeyPolicy::Error;
    options.strict_booleans = true;
    options.leading_zero_numbers_as_strings = true;
    options.reject_unsupported_tags = true;
    // A commit such as `12e45678` looks like a number too large to hold, until its type is known.
    options.non_finite_float_policy = NonFiniteFloatPolicy::PassThrough;
    options
}

struct YamlFile<'a> {
    text: &'a str,
    file: &'a Origin,
}

/// The type that a value will be read as.
struct Target {
    ty: Type,
    candidates: Candidates,
    /// Whether it is sensitive, or inside a value that is.
    is_sensitive: bool,
}

impl Target {
    fn inner(&self, ty: Type, candidates: Candidates) -> Self {
        Self {
            ty,
            candidates,
            is_sensitive: self.is_sensitive || ty.is_sensitive(),
        }
    }
}

impl YamlFile<'_> {
    fn convert(&self, yaml: Yaml<'_>, target: &Target) -> Result<Node, Error> {
        match yaml {
            Yaml::Leaf(node, at) => Ok(self.leaf(node, at, &target.candidates)),
            Yaml::List(items) => self.list(items, target),
            Yaml::Map(entries) => self.map(entries, target),
        }
    }

    /// Only the type can tell whether `no` is a boolean, or `3.10` a number.
    fn leaf(&self, node: &Node, at: Location, candidates: &Candidates) -> Node {
        match (node, self.source_text(node, at)) {
            (Node::Text(word), _) if candidates.need_boolean() => Node::Untyped(word.clone()),
            (_, Some(typed)) if candidates.need_text_for(node) => Node::Text(typed.to_owned()),
            (Node::Float(_), Some(typed)) if source::is_json_number(typed) => {
                Node::Digits(typed.to_owned())
            }
            _ => node.clone(),
        }
    }

    fn list(&self, items: Vec<Yaml<'_>>, list: &Target) -> Result<Node, Error> {
        let mut trees = Vec::new();
        for (index, item) in items.into_iter().enumerate() {
            let target = list.inner(shape::item(list.ty, index), list.candidates.item(index));
            let origin = item.start().map(|at| self.file.with_line(line(at)));
            let node = self
                .convert(item, &target)
                .map_err(|error| error.at_index(index))?;
            trees.push(origin.into_iter().fold(Tree::new(node), Tree::with_origin));
        }
        Ok(Node::List(trees))
    }

    fn map(&self, entries: Vec<(Spanned<String>, Yaml<'_>)>, map: &Target) -> Result<Node, Error> {
        let tag_at = |tag: &str| match entries.iter().find(|(key, _)| key.value == tag) {
            Some((_, Yaml::Leaf(node, at))) => self
                .source_text(node, *at)
                .map_or_else(|| members::as_tag(Some(node)), Value::from),
            _ => Value::Null,
        };
        let members = Members::new(map.ty, tag_at);
        let candidates = map.candidates.members(tag_at);
        let mut trees = Vec::new();
        for (key, yaml) in entries {
            let is_lone = matches!(yaml, Yaml::Leaf(Node::Null, _)) && !self.has_colon(&key);
            let line = line(key.defined);
            let key = key.value;
            if let Some(error) = misplaced_value(&key, is_lone, map, &members) {
                return Err(error.with_line(line));
            }
            let target = map.inner(members.get(&key), candidates.get(&key));
            let node = self
                .convert(yaml, &target)
                .map_err(|error| error.at(shape::shown_key(&key, map.ty, map.is_sensitive)))?;
            trees.push((key, Tree::new(node).with_origin(self.file.with_line(line))));
        }
        Ok(Node::Object(trees))
    }

    /// The text of a number or a boolean.
    fn source_text(&self, node: &Node, at: Location) -> Option<&str> {
        use Node::{Boolean, Digits, Float, Integer};
        let start = at.span().byte_offset()? as usize;
        let typed = self.text.get(start..start + at.span().byte_len()? as usize);
        typed.filter(|_| matches!(node, Boolean(_) | Digits(_) | Float(_) | Integer(_)))
    }

    fn has_colon(&self, key: &Spanned<String>) -> bool {
        let span = key.defined.span();
        let end = span.byte_offset().zip(span.byte_len());
        let rest = end.and_then(|(start, length)| self.text.get((start + length) as usize..));
        // An alias may bring us here many times, so the search is short.
        let next = rest.and_then(|rest| rest.bytes().take(80).find(|byte| *byte != b' '));
        next == Some(b':')
    }
}

/// Finds a value that a typo has made part of a key. An "unknown key" error would show that value.
///
/// Between braces, `token abc`, `token:abc` and the `bc` of `token: a,bc` are each a lone key.
fn misplaced_value(key: &str, is_lone: bool, map: &Target, members: &Members) -> Option<Error> {
    let Target {
        ty, is_sensitive, ..
    } = *map;
    let end = key.find(|c: char| c.is_whitespace() || ":=".contains(c));
    let (name, rest) = key.split_at(end.unwrap_or(key.len()));
    if !is_lone && rest.is_empty() || members.field(key).is_some() {
        return None;
    }
    let field = members.field(name);
    let is_private = is_sensitive || ty.holds_secret();
    let is_misplaced = match ty.kind() {
        _ if !is_lone => field.is_some_and(|field| is_sensitive || field.ty().holds_secret()),
        _ if rest.contains(':') => true,
        Kind::Struct | Kind::Union => is_private || field.is_some(),
        // `{a, b}` is a set, where the values may be left out.
        Kind::Map => is_private && !(rest.is_empty() && shape::is_table(members.get(key))),
        _ => false,
    };
    if !is_misplaced {
        return None;
    }
    if is_private && field.is_none() {
        let message =
            "has an entry with no value; write `name: value`, and quote text with a comma";
        return Some(fault(Code::Syntax, "lone_key", message));
    }
    let (kind, message) = if rest.starts_with(':') {
        ("no_space_after_colon", "needs a space after its colon")
    } else {
        ("no_colon", "needs a colon and a space before its value")
    };
    Some(fault(Code::Syntax, kind, message).at(name))
}

fn line(at: Location) -> usize {
    at.line() as usize
}

fn explain(fault: Fault) -> Error {
    let position = fault.location().map(|at| (line(at), at.column() as usize));
    let (reason, detail) = match fault.original_error() {
        Fault::Budget { .. }
        | Fault::AliasReplayLimitExceeded { .. }
        | Fault::AliasReplayStackDepthExceeded { .. } => {
            let word = |at: &str| format!("the YAML nests too deep or expands too far{at}");
            return positioned(Code::Limit, "yaml_limit", position, word);
        }
        // The scanner puts whatever it quotes from the source after a colon.
        Fault::ExternalMessage { msg, .. } => ("grammar", msg.split(": ").next().unwrap_or("")),
        Fault::DuplicateMappingKey { .. } => ("duplicate_key", "a key is given more than once"),
        Fault::MultipleDocuments { .. } => ("second_document", "a second document starts"),
        Fault::UnknownAnchor { .. } => (
            "unknown_anchor",
            "an alias has no anchor; quote text that starts with *",
        ),
        Fault::UnsupportedTag { .. } => (
            "unknown_tag",
            "a tag is unknown; quote text that starts with !",
        ),
        _ => ("other", "this cannot be read; if it is text, quote it"),
    };
    let word = |at: &str| format!("invalid YAML{at}: {detail}");
    let error = positioned(Code::Syntax, "invalid_yaml", position, word);
    error
        .with_param("reason", reason)
        .with_param("detail", detail)
}
