//! What one SQLite value stands for, given the type that it is bound for.

use rusqlite::types::ValueRef;
use typefence_runtime::__private::{Kind, Node, Type, Wire};

use crate::types::Bytes;
use crate::{Boundary, Code, Error, Errors, Mode, Parser};

pub(super) const EXACT: Parser = Parser::new().mode(Mode::Exact);

pub(super) fn parse<T: Boundary>(value: ValueRef<'_>) -> Result<T, Errors> {
    let node = read(value, T::WIRE_TYPE).map_err(|error| Errors::from(error).of(T::WIRE_TYPE))?;
    EXACT.node(&node)
}

pub(super) fn read<'a>(value: ValueRef<'a>, ty: &Type) -> Result<Node<'a>, Error> {
    let mismatch = |message: String| Err(Error::new(Code::Type, message));
    match value {
        ValueRef::Null => Ok(Node::Null),
        ValueRef::Blob(blob) if is_blob(ty) => Ok(Node::Text(Bytes::from(blob).to_base64().into())),
        ValueRef::Blob(_) => mismatch(format!("must be {}, found a BLOB", ty.expectation())),
        other if is_blob(ty) => {
            let class = other.data_type().to_string().to_uppercase();
            mismatch(format!("must be a BLOB, found {class}"))
        }
        ValueRef::Integer(flag @ (0 | 1)) if matches!(ty.kind, Kind::Boolean) => {
            Ok(Node::Boolean(flag == 1))
        }
        ValueRef::Integer(int) => Ok(Node::Integer(int.into())),
        ValueRef::Real(float) => Ok(Node::Float(float)),
        ValueRef::Text(bytes) => match str::from_utf8(bytes) {
            Ok(text) if is_json(text, ty) => json(text),
            Ok(text) => Ok(Node::Text(text.into())),
            Err(_) => Err(Error::new(Code::Syntax, "is text that is not valid UTF-8")),
        },
    }
}

pub(super) fn is_blob(ty: &Type) -> bool {
    ty.noun() == Bytes::WIRE_TYPE.noun()
}

/// Whether the type does not say if its values are scalars or containers.
pub(super) fn is_mixed(ty: &Type) -> bool {
    matches!(ty.kind, Kind::Union(_) | Kind::Foreign(_))
}

fn is_json(text: &str, ty: &Type) -> bool {
    if is_mixed(ty) {
        return text.trim_start().starts_with(['{', '[']);
    }
    !ty.is_scalar()
}

fn json(text: &str) -> Result<Node<'_>, Error> {
    let mut json = serde_json::Deserializer::from_str(text);
    let node = Node::from_deserializer(&mut json).and_then(|node| json.end().map(|()| node));
    node.map_err(|error| Error::new(Code::Syntax, format!("holds invalid JSON: {error}")))
}
