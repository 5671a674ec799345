//! What one SQLite value stands for, given the type that it is bound for.

use rusqlite::types::ValueRef;

use crate::model::{self, Format, Kind, Type};
use crate::tree::{Node, Tree};
use crate::{Boundary, Code, Error, Errors, Mode, Parser, echo};

pub(super) const EXACT: Parser = Parser::new().mode(Mode::Exact);

/// Parses one SQLite value, as [`to_value`](super::to_value) writes it.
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
    EXACT.tree(&read(value, model::of::<T>()))
}

pub(super) fn read(value: ValueRef<'_>, ty: Type) -> Tree {
    let mismatch = |expected: &str| {
        let class = match value.data_type().to_string().to_uppercase() {
            class if matches!(value, ValueRef::Blob(_)) => format!("a {class}"),
            class => class,
        };
        let error = Error::new(Code::Type, format!("must be {expected}, found {class}"));
        let found = value.data_type().to_string().to_lowercase();
        Node::from(
            error
                .with_param("kind", "storage_class")
                .with_param("found_type", found),
        )
    };
    Tree::new(match value {
        ValueRef::Null => Node::Null,
        ValueRef::Blob(blob) if is_blob(ty) => Node::Bytes(blob.to_vec()),
        ValueRef::Blob(_) => mismatch(&echo::expected(ty)),
        _ if is_blob(ty) => mismatch("a BLOB"),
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
    serde_json::from_str(text).map_or_else(invalid, Tree::into_node)
}
