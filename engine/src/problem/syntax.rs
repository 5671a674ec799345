//! The failures of the format beneath the decoder. They give a position, never source text.

use std::fmt::Display;
use std::str::Utf8Error;

use super::{Cause, Problem, Syntax, SyntaxFault};
use crate::echo;
use crate::model::Code;

#[cold]
pub fn json(text: &str, error: &serde_json::Error) -> Problem {
    let line = error.line().max(1);
    let source = text.split('\n').nth(line - 1).unwrap_or_default();
    // serde_json counts bytes, and editors count characters.
    let before = source.char_indices();
    let column = before.take_while(|&(at, _)| at < error.column()).count();
    let fault = if error.is_eof() {
        SyntaxFault::Truncated
    } else {
        SyntaxFault::Invalid(echo::without_position(error).into())
    };
    at(line, column.max(1), fault)
}

#[cold]
pub fn utf8(bytes: &[u8], error: Utf8Error) -> Problem {
    let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
    let line = valid.split('\n').count();
    let column = valid.chars().rev().take_while(|&c| c != '\n').count() + 1;
    at(
        line,
        column,
        error
            .error_len()
            .map_or(SyntaxFault::Truncated, |_| SyntaxFault::NotUtf8),
    )
}

/// Another format's error, less its excerpt of the source and whatever it quotes.
#[cold]
pub fn foreign(error: &dyn Display) -> Problem {
    let text = error.to_string();
    let first_line = text.lines().next().unwrap_or_default();
    Cause::ForeignMessage(Code::Syntax, echo::without_quotations(first_line).into()).into()
}

fn at(line: usize, column: usize, fault: SyntaxFault) -> Problem {
    Cause::Syntax(Box::new(Syntax {
        line,
        column,
        fault,
    }))
    .into()
}
