//! The problems of a value that does not fit. None shows the value, as it may be secret.

use typefence::model::Type;
use typefence::{Code, Error, echo};

/// An error with the `kind` by which a program can word it again.
pub fn fault(code: Code, kind: &str, message: impl Into<String>) -> Error {
    Error::new(code, message).with_param("kind", kind)
}

pub fn wrong_column(ty: Type, found: &str) -> Error {
    let expected = echo::expected(ty);
    let found = echo::escape(found);
    let message = format!("must be {expected}, found a value of the type {found}");
    fault(Code::Type, "column_type", message)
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

pub fn malformed() -> Error {
    fault(
        Code::Syntax,
        "malformed_column",
        "is not in the form that its column's type has",
    )
}
