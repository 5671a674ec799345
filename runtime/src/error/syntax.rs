//! Errors of the format beneath the decoder. They give a position, never source text.

use std::fmt::Display;
use std::str::Utf8Error;

use super::{Code, Error, echo};

#[cold]
pub(crate) fn json(text: &str, error: &serde_json::Error) -> Error {
    let line = error.line().max(1);
    let source = text.split('\n').nth(line - 1).unwrap_or_default();
    // serde_json counts bytes, and editors count characters.
    let before = source.char_indices();
    let column = before.take_while(|&(at, _)| at < error.column()).count();
    let position = format!("line {line}, column {}", column.max(1));
    if error.is_eof() {
        let message = format!("the JSON stops before its end, at {position}");
        return Error::new(Code::Truncated, message);
    }
    let message = format!("invalid JSON at {position}: {}", cause(error));
    Error::new(Code::Syntax, message)
}

/// What serde_json says, less the position that it appends.
pub(crate) fn cause(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map(|(cause, _)| cause);
    cause.unwrap_or(&text).to_owned()
}

#[cold]
pub(crate) fn utf8(bytes: &[u8], error: Utf8Error) -> Error {
    let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
    let line = valid.split('\n').count();
    let column = valid.chars().rev().take_while(|&c| c != '\n').count() + 1;
    let position = format!("line {line}, column {column}");
    match error.error_len() {
        Some(_) => Error::new(Code::Syntax, format!("invalid UTF-8 at {position}")),
        None => Error::new(
            Code::Truncated,
            format!("the JSON stops before its end, at {position}"),
        ),
    }
}

/// Another format's error, less its excerpt of the source and whatever it quotes.
#[cold]
pub(crate) fn foreign(error: &dyn Display) -> Error {
    let text = error.to_string();
    let first_line = text.lines().next().unwrap_or_default();
    Error::new(Code::Syntax, echo::message(&without_quotations(first_line)))
}

pub(crate) fn without_quotations(text: &str) -> String {
    const QUOTES: [char; 3] = ['"', '`', '\''];
    match (text.find(QUOTES), text.rfind(QUOTES)) {
        (Some(open), Some(close)) if open < close => {
            format!("{}…{}", &text[..open], &text[close + 1..])
        }
        (Some(open), _) => format!("{}…", &text[..open]),
        _ => text.to_owned(),
    }
}
