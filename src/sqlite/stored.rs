//! Restates what SQLite and rusqlite store for a type in the one form that `Mode::Exact` reads.

use super::dates;
use crate::model::{Format, Kind, Type};
use crate::tree::Node;

pub(super) fn restate(node: &mut Node, ty: Type) {
    let restated = match (ty.format(), &*node) {
        (None, Node::Integer(flag @ (0 | 1))) if ty.kind() == Kind::Boolean => {
            Some(Node::Boolean(*flag == 1))
        }
        (
            Some(format @ (Format::Timestamp | Format::DateTime | Format::Date | Format::Time)),
            _,
        ) => date(node, format),
        (Some(Format::Duration), Node::Text(text)) => dates::duration(text).map(Node::Text),
        (Some(Format::Url | Format::HttpUrl | Format::FileUrl), Node::Text(text)) => {
            url(text).map(Node::Text)
        }
        _ => None,
    };
    if let Some(restated) = restated {
        *node = restated;
    }
}

fn date(node: &Node, format: Format) -> Option<Node> {
    let number = match node {
        Node::Integer(int) => *int as f64,
        Node::Float(float) => *float,
        Node::Digits(digits) => digits.parse().ok()?,
        Node::Text(text) => match dates::number_in(text) {
            Some(number) => number,
            None => return dates::from_text(text, format).map(Node::Text),
        },
        _ => return None,
    };
    Some(dates::from_number(number, format).map_or_else(Node::from, Node::Text))
}

/// Percent-encodes what the `url` crate leaves bare after the host, and RFC 3986 does not.
fn url(text: &str) -> Option<String> {
    let (_, rest) = text.split_once(':')?;
    let (tail, is_opaque) = match rest.strip_prefix("//") {
        Some(rest) => (&rest[rest.find(['/', '?', '#'])?..], false),
        None => (rest, !rest.starts_with('/')),
    };
    let mut encoded = text[..text.len() - tail.len()].to_owned();
    let (mut in_path, mut in_fragment) = (true, false);
    for (at, c) in tail.char_indices() {
        let starts_escape = || {
            let digits = tail.as_bytes().get(at + 1..at + 3);
            digits.is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
        };
        let is_bare = match c {
            '[' | ']' | '^' | '|' | '{' | '}' | '`' => true,
            ' ' | '"' | '<' | '>' => is_opaque && in_path,
            // In a path, a browser takes it for a slash.
            '\\' => is_opaque || !in_path,
            '#' => in_fragment,
            '%' => !starts_escape(),
            _ => false,
        };
        match is_bare {
            true => encoded += &format!("%{:02X}", u32::from(c)),
            false => encoded.push(c),
        }
        in_path &= !matches!(c, '?' | '#');
        in_fragment |= c == '#';
    }
    Some(encoded)
}
