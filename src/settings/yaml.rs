//! YAML, read so that no plain word silently becomes something else.

use serde_saphyr::{Budget, DuplicateKeyPolicy, Error as Fault, Location, Options, Spanned};

use super::fault::{fault, positioned};
use super::shape::{self, Members};
use super::spanned::Yaml;
use crate::model::{Kind, Type};
use crate::tree::{Node, Origin, Tree};
use crate::{Code, Error};

pub fn parse(text: &str, file: &Origin, ty: Type) -> Result<Node, Error> {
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
    let yaml = serde_saphyr::with_deserializer_from_str_with_options(text, options, |yaml| {
        serde::Deserialize::deserialize(yaml)
    });
    match yaml.map_err(|fault| explain(&fault))? {
        Yaml::Scalar(Node::Null) => Ok(Node::Object(Vec::new())),
        yaml => Document { text, file }.convert(yaml, ty, false),
    }
}

struct Document<'a> {
    text: &'a str,
    file: &'a Origin,
}

impl Document<'_> {
    fn convert(&self, yaml: Yaml, ty: Type, is_sensitive: bool) -> Result<Node, Error> {
        let is_sensitive = is_sensitive || ty.is_sensitive();
        let inner = |yaml, ty, at: Option<Location>| {
            let tree = Tree::new(self.convert(yaml, ty, is_sensitive)?);
            let origin = at.map(|at| self.file.with_line(line(at)));
            Ok::<_, Error>(origin.into_iter().fold(tree, Tree::with_origin))
        };
        match yaml {
            // Only the type can tell whether `no` is a boolean.
            Yaml::Scalar(Node::Text(text)) if ty.kind() == Kind::Boolean => Ok(Node::Untyped(text)),
            Yaml::Scalar(node) => Ok(node),
            Yaml::List(items) => {
                let items = items.into_iter().enumerate().map(|(index, (at, item))| {
                    inner(item, shape::item(ty, index), at).map_err(|error| error.at_index(index))
                });
                items.collect::<Result<_, _>>().map(Node::List)
            }
            Yaml::Map(entries) => {
                let members = Members::new(ty, |tag| {
                    match &entries.iter().find(|(key, _)| key.value == tag)?.1 {
                        Yaml::Scalar(node) => Some(node),
                        _ => None,
                    }
                });
                let entries = entries.into_iter().map(|(key, yaml)| {
                    let is_lone = matches!(yaml, Yaml::Scalar(Node::Null)) && !self.has_colon(&key);
                    if let Some(error) =
                        misplaced_value(&key.value, is_lone, ty, members, is_sensitive)
                    {
                        return Err(error.with_line(line(key.defined)));
                    }
                    let tree = inner(yaml, members.get(&key.value), Some(key.defined)).map_err(
                        |error| error.at(shape::shown_key(&key.value, ty, is_sensitive)),
                    )?;
                    Ok((key.value, tree))
                });
                entries.collect::<Result<_, _>>().map(Node::Object)
            }
        }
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

/// A value that a slip has made part of a key, which a message about that key would show.
///
/// Between braces, `token abc`, `token:abc` and the `bc` of `token: a,bc` are each a lone key.
fn misplaced_value(
    key: &str,
    is_lone: bool,
    ty: Type,
    members: Members,
    is_sensitive: bool,
) -> Option<Error> {
    let end = key.find(|c: char| c.is_whitespace() || ":=".contains(c));
    let (name, rest) = key.split_at(end.unwrap_or(key.len()));
    if !is_lone && rest.is_empty() || members.field(key).is_some() {
        return None;
    }
    let (field, is_private) = (members.field(name), is_sensitive || ty.holds_secret());
    let is_misplaced = match ty.kind() {
        _ if !is_lone => field.is_some_and(|field| is_sensitive || field.ty().holds_secret()),
        _ if rest.contains(':') => true,
        Kind::Struct | Kind::Union => is_private || field.is_some(),
        // `{a, b}` is a set, where the values may be left out.
        Kind::Map => is_private && !(rest.is_empty() && shape::is_table(members.get(key))),
        _ => false,
    };
    let (kind, message) = match rest.starts_with(':') {
        _ if !is_misplaced => return None,
        _ if is_private && field.is_none() => {
            let message =
                "has an entry with no value; write `name: value`, and quote text with a comma";
            return Some(fault(Code::Syntax, "lone_key", message));
        }
        true => ("no_space_after_colon", "needs a space after its colon"),
        false => ("no_colon", "needs a colon and a space before its value"),
    };
    Some(fault(Code::Syntax, kind, message).at(name))
}

fn line(at: Location) -> usize {
    at.line() as usize
}

fn explain(fault: &Fault) -> Error {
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
    (error.with_param("reason", reason)).with_param("detail", detail)
}
