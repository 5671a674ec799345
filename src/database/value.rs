//! One value, in the forms that any database has: text, JSON and bytes.

use super::fault::fault;
use crate::model::{self, Format, Kind, Type};
use crate::tree::{Node, Tree};
use crate::types::Bytes;
use crate::{Boundary, Code, Error, Errors, Mode, Parser};

/// How deep the JSON of one column may nest.
const MAX_DEPTH: usize = 128;

/// An id that a normalizer changed on the way out would miss its row on the way back. The database
/// has its own limit on size, and a row is one level more than its columns.
const EXACT: Parser = Parser::new()
    .mode(Mode::Exact)
    .max_bytes(usize::MAX)
    .max_depth(MAX_DEPTH + 1);

/// Takes a value apart to be stored, with its secrets in clear.
///
/// # Errors
///
/// Those of [`Tree::exposed`], and a value that nests too deeply to be read back.
pub fn take_apart<T: Boundary>(value: &T) -> Result<Node, Errors> {
    let node = Tree::exposed(value)?.into_node();
    if !fits_depth(&node, MAX_DEPTH) {
        let message =
            format!("nests more than {MAX_DEPTH} levels deep, and so would not be read back");
        let error = fault(Code::Limit, "too_deep", message).with_param("bound", MAX_DEPTH);
        return Err(Errors::from(error).about(model::of::<T>()));
    }
    Ok(node)
}

fn fits_depth(value: &Node, levels: usize) -> bool {
    let fits = |inner: &Tree| fits_depth(inner.node(), levels - 1);
    match value {
        Node::List(items) => levels > 0 && items.iter().all(fits),
        Node::Object(entries) => levels > 0 && entries.iter().all(|(_, value)| fits(value)),
        _ => true,
    }
}

/// Parses what a driver has read, in [`Mode::Exact`].
///
/// # Errors
///
/// Every problem in the value.
pub fn parse_value<T: Boundary>(value: Node) -> Result<T, Errors> {
    EXACT.tree(&value.into())
}

/// Parses text by the forgiving grammar of its type.
pub(super) fn parse_loosely<T: Boundary>(text: &str) -> Result<T, Errors> {
    parse_value(Node::Untyped(text.into()))
}

/// What a column's text stands for: itself if the type is a scalar, and otherwise its JSON.
///
/// Where the type may be either, as an untagged enum may, JSON starts with `{` or `[`.
#[must_use]
pub fn read_text(text: &str, ty: Type) -> Node {
    if is_json(text, ty) {
        read_json(text)
    } else {
        Node::Text(text.into())
    }
}

pub(super) fn is_json(text: &str, ty: Type) -> bool {
    if is_mixed(ty) {
        text.trim_start().starts_with(['{', '['])
    } else {
        !ty.is_scalar()
    }
}

/// Whether the type does not say if its values are scalars or containers.
pub(super) fn is_mixed(ty: Type) -> bool {
    matches!(ty.kind(), Kind::Union | Kind::Serde)
}

/// What JSON text holds, with every digit of its numbers. Other text gives a [`Node::Invalid`].
#[must_use]
pub fn read_json(text: &str) -> Node {
    // serde_json's words say where in the text it is wrong.
    let tree = EXACT
        .json_tree(text)
        .or_else(|_| serde_json::from_str(text));
    tree.map(Tree::into_node).unwrap_or_else(|cause| {
        fault(
            Code::Syntax,
            "nested_json",
            format!("holds invalid JSON: {cause}"),
        )
        .with_param("is_list", false)
        .with_param("detail", cause.to_string())
        .into()
    })
}

/// The bytes of a text column, as text.
///
/// # Errors
///
/// Bytes that are not UTF-8.
pub fn read_utf8(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes)
        .map_err(|_| fault(Code::Syntax, "not_utf8", "is text that is not valid UTF-8"))
}

/// What binary data stands for, if the type is [`Bytes`], a list of `u8` or a UUID.
#[must_use]
pub fn read_bytes(bytes: &[u8], ty: Type) -> Option<Node> {
    let is_byte = |item: Type| item.integer_range() == Some(0..=255);
    match ty.format() {
        Some(Format::Base64) => Some(Node::Bytes(bytes.to_vec())),
        Some(Format::Uuid) => Some(uuid(bytes)),
        _ if ty.kind() == Kind::List && ty.item().is_some_and(is_byte) => {
            let items = bytes.iter().map(|&byte| Node::Integer(byte.into()).into());
            Some(Node::List(items.collect()))
        }
        _ => None,
    }
}

fn uuid(bytes: &[u8]) -> Node {
    let Ok(bytes) = bytes.try_into() else {
        let found = bytes.len();
        let message = format!("must be a UUID, which takes 16 bytes, found a BLOB of {found}");
        return fault(Code::Length, "uuid_length", message)
            .with_param("found", found)
            .into();
    };
    let mut text = format!("{:032x}", u128::from_be_bytes(bytes));
    for at in [8, 13, 18, 23] {
        text.insert(at, '-');
    }
    Node::Text(text)
}

/// The binary data that a value of [`Bytes`] was taken apart into.
///
/// # Errors
///
/// Any other value.
pub fn to_bytes(value: Node) -> Result<Vec<u8>, Errors> {
    parse_value(value).map(Bytes::into_vec)
}

/// Compact JSON with every digit of each number, which serde_json would round.
#[must_use]
pub fn to_json(value: &Node) -> String {
    let mut json = String::new();
    write_json(value, &mut json);
    json
}

fn write_json(value: &Node, json: &mut String) {
    match value {
        Node::Integer(int) => *json += &int.to_string(),
        Node::Digits(digits) => *json += digits,
        Node::List(items) => {
            json.push('[');
            for (index, item) in items.iter().enumerate() {
                json.extend((index > 0).then_some(','));
                write_json(item.node(), json);
            }
            json.push(']');
        }
        Node::Object(entries) => {
            json.push('{');
            for (index, (key, value)) in entries.iter().enumerate() {
                json.extend((index > 0).then_some(','));
                *json += &format!("{}:", serde_json::Value::from(key.as_str()));
                write_json(value.node(), json);
            }
            json.push('}');
        }
        scalar => *json += &Tree::new(scalar.clone()).into_json().to_string(),
    }
}
