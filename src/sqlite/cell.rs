//! What one SQLite value stands for, given the type that it is bound for.

use rusqlite::types::{Type as Class, ValueRef};

use super::{stored, walk};
use crate::model::{self, Format, Kind, Type};
use crate::tree::{Node, Tree};
use crate::{Boundary, Code, Error, Errors, Mode, Parser, echo};

const EXACT: Parser = Parser::new().mode(Mode::Exact);

/// Parses one SQLite value, as [`to_value`](super::to_value), SQLite or rusqlite writes it.
///
/// ```
/// use typefence::sqlite::{self, rusqlite::types::ValueRef};
///
/// assert_eq!(sqlite::from_value::<Vec<u8>>(ValueRef::Text(b"[1, 2]"))?, [1, 2]);
/// assert!(sqlite::from_value::<bool>(ValueRef::Integer(2)).is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// Every problem in the value.
pub fn from_value<T: Boundary>(value: ValueRef<'_>) -> Result<T, Errors> {
    parse(read(value, model::of::<T>()))
}

pub(super) fn parse<T: Boundary>(mut tree: Tree) -> Result<T, Errors> {
    walk::scalars(&mut tree, model::of::<T>(), &mut stored::restate);
    EXACT.tree(&tree)
}

pub(super) fn read(value: ValueRef<'_>, ty: Type) -> Tree {
    Tree::new(match value {
        ValueRef::Null => Node::Null,
        ValueRef::Blob(bytes) => blob(bytes, ty),
        _ if is_blob(ty) => wrong_class("a BLOB", value.data_type()).into(),
        ValueRef::Integer(flag @ (0 | 1)) if ty.kind() == Kind::Boolean => Node::Boolean(flag == 1),
        ValueRef::Integer(int) => Node::Integer(int.into()),
        ValueRef::Real(float) => Node::Float(float),
        ValueRef::Text(bytes) => match str::from_utf8(bytes) {
            Ok(text) if is_json(text, ty) => json(text),
            Ok(text) => Node::Text(text.into()),
            Err(_) => Error::new(Code::Syntax, "is text that is not valid UTF-8")
                .with_param("kind", "not_utf8")
                .into(),
        },
    })
}

fn blob(bytes: &[u8], ty: Type) -> Node {
    let is_byte = |item: Type| item.integer_range() == Some(0..=255);
    if is_blob(ty) {
        Node::Bytes(bytes.to_vec())
    } else if ty.format() == Some(Format::Uuid) {
        uuid(bytes)
    } else if ty.kind() == Kind::List && ty.item().is_some_and(is_byte) {
        let items = bytes.iter().map(|&byte| Node::Integer(byte.into()).into());
        Node::List(items.collect())
    } else if ty.is_scalar() {
        wrong_class(&echo::expected(ty), Class::Blob).into()
    } else {
        let error = wrong_class(&echo::expected(ty), Class::Blob);
        error
            .with_note("; if it is JSONB, select json(column)")
            .into()
    }
}

fn uuid(bytes: &[u8]) -> Node {
    let Ok(bytes) = bytes.try_into() else {
        let found = bytes.len();
        let message = format!("must be a UUID, which takes 16 bytes, found a BLOB of {found}");
        let error = Error::new(Code::Length, message).with_param("kind", "uuid_length");
        return error.with_param("found", found).into();
    };
    let mut text = format!("{:032x}", u128::from_be_bytes(bytes));
    for at in [8, 13, 18, 23] {
        text.insert(at, '-');
    }
    Node::Text(text)
}

fn wrong_class(expected: &str, found: Class) -> Error {
    let (article, class) = (
        if found == Class::Blob { "a " } else { "" },
        found.to_string(),
    );
    let message = format!(
        "must be {expected}, found {article}{}",
        class.to_uppercase()
    );
    Error::new(Code::Type, message)
        .with_param("kind", "storage_class")
        .with_param("expected", expected)
        .with_param("found_type", class.to_lowercase())
}

pub(super) fn is_blob(ty: Type) -> bool {
    ty.format() == Some(Format::Base64)
}

/// Whether the type does not say if its values are scalars or containers.
pub(super) fn is_mixed(ty: Type) -> bool {
    matches!(ty.kind(), Kind::Union | Kind::Serde)
}

fn is_json(text: &str, ty: Type) -> bool {
    if is_mixed(ty) {
        return text.trim_start().starts_with(['{', '[']);
    }
    !ty.is_scalar()
}

fn json(text: &str) -> Node {
    let invalid = |cause: serde_json::Error| {
        let error = Error::new(Code::Syntax, format!("holds invalid JSON: {cause}"));
        let error = error
            .with_param("kind", "nested_json")
            .with_param("is_list", false);
        error.with_param("detail", cause.to_string()).into()
    };
    // Our reader keeps every digit, and serde_json's words say where a cell is wrong.
    let tree = EXACT
        .json_tree(text)
        .or_else(|_| serde_json::from_str(text));
    tree.map_or_else(invalid, Tree::into_node)
}
