use std::str::CharIndices;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use serde_json::Value;

use super::Rejection;
use super::keys::{self, Key};
use super::urlencoded::not_utf8;
use crate::model::{self, Kind, Type};
use crate::tree::{Node, Tree};
use crate::{Boundary, Errors, Mode, Parser, Segment};

/// The headers that a struct has fields for, read in [`Mode::Text`]. All others are ignored.
///
/// A field reads the header of its key, in any case and with `-` for `_`. An invalid header gets a
/// 422 under its name, and one that is not UTF-8 a 400.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Headers<T>(pub T);

impl<T: Boundary, S: Send + Sync> FromRequestParts<S> for Headers<T> {
    type Rejection = Rejection;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Rejection> {
        let ty = model::of::<T>();
        let tag_at = |key: &str| {
            let header = parts.headers.get(header_name(key));
            let text = header.and_then(|header| str::from_utf8(header.as_bytes()).ok());
            Value::from(text)
        };
        let mut entries = Vec::new();
        for key in keys::of(ty, &tag_at) {
            let lines = lines(&parts.headers, &key)
                .map_err(|errors| Rejection::new(StatusCode::BAD_REQUEST, errors.about(ty)))?;
            let values = values(&lines, &key).into_iter();
            entries.extend(values.map(|value| (key.name.to_owned(), value)));
        }
        let name_of = |path: &[Segment<'_>]| match path {
            [Segment::Key(key)] => Some(header_name(key)),
            _ => None,
        };
        let parser = Parser::new().mode(Mode::Text);
        match parser.tree(&Node::Object(entries).into()) {
            Ok(value) => Ok(Self(value)),
            Err(errors) => Err(errors.map(|error| error.renamed(name_of)).into()),
        }
    }
}

fn header_name(key: &str) -> String {
    key.replace('_', "-").to_ascii_lowercase()
}

/// Each line that was sent under the key or one of its aliases.
fn lines<'a>(headers: &'a HeaderMap, key: &Key) -> Result<Vec<&'a str>, Errors> {
    let spellings = key.aliases.iter().copied().chain([key.name]);
    let mut names: Vec<_> = spellings.map(header_name).collect();
    names.sort();
    names.dedup();
    let mut lines = Vec::new();
    for name in &names {
        for value in headers.get_all(name) {
            lines.push(str::from_utf8(value.as_bytes()).map_err(|_| not_utf8(name))?);
        }
    }
    Ok(lines)
}

/// The lines of a list make one value. Those of another type stay apart, and are reported as repeats.
fn values(lines: &[&str], key: &Key) -> Vec<Tree> {
    if lines.is_empty() {
        Vec::new()
    } else if key.ty.kind() == Kind::List {
        let items = lines.iter().flat_map(|line| items(line, key.ty));
        vec![Node::List(items.collect()).into()]
    } else if header_name(key.name) == "cookie" {
        // HTTP/2 lets a client send each cookie on a line of its own (RFC 9113, 8.2.3).
        vec![text(&lines.join("; "))]
    } else {
        lines.iter().copied().map(text).collect()
    }
}

fn text(text: &str) -> Tree {
    Node::Untyped(text.into()).into()
}

/// The items that one line adds to a list.
fn items(line: &str, list: Type) -> Vec<Tree> {
    // Where commas cannot spell the list, OpenAPI describes it as JSON.
    let has_scalars = list.item().is_some_and(Type::is_scalar);
    if !(list.splits() && has_scalars)
        && let Ok(Node::List(items)) = Parser::new().json_tree(line).map(Tree::into_node)
    {
        return items;
    }
    let is_json = !has_scalars && line.trim_start().starts_with(['{', '[']);
    let items = if list.splits() && !is_json {
        split(line)
    } else {
        vec![line]
    };
    // HTTP has a reader skip empty items (RFC 9110, 5.6.1).
    let items = items.into_iter().map(str::trim);
    items.filter(|item| !item.is_empty()).map(text).collect()
}

/// Splits at each comma that is neither in quotes nor in the `<..>` that starts a link.
fn split(line: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut is_blank_so_far = true;
    let mut chars = line.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            ',' => {
                items.push(&line[start..at]);
                start = at + 1;
            }
            '<' if is_blank_so_far => _ = chars.find(|&(_, c)| c == '>'),
            '"' => skip_quoted(&mut chars),
            _ => {}
        }
        is_blank_so_far = c == ',' || is_blank_so_far && c.is_whitespace();
    }
    items.push(&line[start..]);
    items
}

fn skip_quoted(chars: &mut CharIndices<'_>) {
    while let Some((_, c)) = chars.next() {
        match c {
            '"' => return,
            '\\' => _ = chars.next(),
            _ => {}
        }
    }
}
