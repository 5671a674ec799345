//! Errors that the loader words itself. `docs/translating.md` lists their kinds.

use crate::{Code, Error};

/// An error with the `kind` by which a program can word it again.
pub fn fault(code: Code, kind: &str, message: impl Into<String>) -> Error {
    Error::new(code, message).with_param("kind", kind)
}

pub fn not_utf8() -> Error {
    fault(Code::Syntax, "not_utf8", "must be UTF-8 text")
}

pub fn unknown_variable() -> Error {
    fault(Code::UnknownField, "unknown_variable", "is not a setting")
}

/// Adds advice to an error. Its `kind` stays, since the start of its message does.
pub fn hint(error: Error, name: &str, advice: &str) -> Error {
    error
        .with_note(&format!("; {advice}"))
        .with_param("hint", name)
}

/// An error whose message has a position. `word` builds the message from the text of the position,
/// such as ` at line 1, column 2`.
pub fn positioned(
    code: Code,
    kind: &str,
    position: Option<(usize, usize)>,
    word: impl Fn(&str) -> String,
) -> Error {
    let Some((line, column)) = position else {
        return fault(code, kind, word(""));
    };
    let message = word(&format!(" at line {line}, column {column}"));
    fault(code, kind, message)
        .with_param("line", line)
        .with_param("column", column)
}
