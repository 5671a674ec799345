//! What both databases store alike: JSON, bytes, and the errors of a value that does not fit.

use std::fmt::Display;

use typefence::model::{Format, Kind, Type};
use typefence::serde_json;
use typefence::tree::{Node, Tree};
use typefence::types::Bytes;
use typefence::{Code, Error, Errors, Parser, echo};

/// An error with the `kind` by which a program can word it again. None shows the value.
pub fn fault(code: Code, kind: &str, message: impl Into<String>) -> Error {
    Error::new(code, message).with_param("kind", kind)
}

pub fn wrong_column(ty: Type, found: &str) -> Error {
    let (expected, found) = (echo::expected(ty), echo::escape(found));
    fault(
        Code::Type,
        "column_type",
        format!("must be {expected}, found a value of the type {found}"),
    )
    .with_param("expected", expected)
    .with_param("found_type", found)
}

pub fn too_large() -> Error {
    fault(
        Code::Range,
        "integer_too_large",
        "does not fit a signed integer of 64 bits",
    )
}

pub fn is_binary(ty: Type) -> bool {
    ty.format() == Some(Format::Base64)
}

/// The bytes that base64 text stands for.
pub fn to_bytes(node: Node) -> Result<Vec<u8>, Errors> {
    Parser::new().tree(&node.into()).map(Bytes::into_vec)
}

/// Binary data, for `Bytes`, a list of `u8` or a UUID.
pub fn from_bytes(bytes: &[u8], ty: Type) -> Option<Node> {
    let is_byte = |item: Type| item.integer_range() == Some(0..=255);
    if is_binary(ty) {
        Some(Node::Bytes(bytes.to_vec()))
    } else if ty.kind() == Kind::List && ty.item().is_some_and(is_byte) {
        let items = bytes.iter().map(|&byte| Node::Integer(byte.into()).into());
        Some(Node::List(items.collect()))
    } else {
        let uuid = uuid::Uuid::from_slice(bytes).ok();
        uuid.filter(|_| ty.format() == Some(Format::Uuid))
            .map(|uuid| Node::Text(uuid.to_string()))
    }
}

pub fn utf8(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes)
        .map_err(|_| fault(Code::Syntax, "not_utf8", "is text that is not valid UTF-8"))
}

/// Whether the type does not say if its values are scalars or containers.
pub fn is_mixed(ty: Type) -> bool {
    matches!(ty.kind(), Kind::Union | Kind::Serde)
}

/// The text of a text column, which holds JSON unless its type is a scalar.
pub fn from_text(text: &str, ty: Type) -> Node {
    let is_json = match is_mixed(ty) {
        true => text.trim_start().starts_with(['{', '[']),
        false => !ty.is_scalar(),
    };
    if is_json {
        from_json(text)
    } else {
        Node::Text(text.into())
    }
}

pub fn from_json(text: &str) -> Node {
    let invalid = |cause: &dyn Display| {
        let error = fault(
            Code::Syntax,
            "nested_json",
            format!("holds invalid JSON: {cause}"),
        );
        error.with_param("detail", cause.to_string()).into()
    };
    serde_json::from_str(text).map_or_else(|cause| invalid(&cause), Tree::into_node)
}

/// Compact JSON. `Tree::into_json` would round an integer beyond 64 bits.
pub fn to_json(node: &Node) -> String {
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let join = |parts: Vec<String>| parts.join(",");
    match node {
        Node::Integer(int) => int.to_string(),
        Node::Digits(digits) => digits.clone(),
        Node::List(items) => format!(
            "[{}]",
            join(items.iter().map(|item| to_json(item.node())).collect())
        ),
        Node::Object(entries) => {
            let entry =
                |(key, value): &(String, Tree)| format!("{}:{}", quote(key), to_json(value.node()));
            format!("{{{}}}", join(entries.iter().map(entry).collect()))
        }
        scalar => Tree::new(scalar.clone()).into_json().to_string(),
    }
}
