//! TOML, with the line of each key and item.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::fault::positioned;
use super::source::{self, Lines};
use crate::tree::{Node, Origin, Tree};
use crate::{Code, Error};

/// The library bounds dotted keys and brackets each alone, and together they nest far deeper.
const MAX_DEPTH: usize = 128;

pub fn parse(text: &str, file: &Origin) -> Result<Node, Error> {
    let invalid = |offset: Option<usize>, detail: &str| {
        let position = offset.map(|offset| source::position(text, offset));
        let word = |at: &str| format!("invalid TOML{at}: {detail}");
        positioned(Code::Syntax, "invalid_toml", position, word).with_param("detail", detail)
    };
    let too_deep = |offset| invalid(Some(offset), "the value is too large or too deep");
    check_depth(text).map_err(too_deep)?;
    let table = toml::de::DeTable::parse(text)
        .map_err(|error| invalid(error.span().map(|span| span.start), error.message()))?;
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    // Past the grammar, the library's messages quote the value.
    convert(root, &Lines::new(text, file), MAX_DEPTH).map_err(too_deep)
}

/// Refuses a value that nests too deep before it is built, as even dropping it would overflow the
/// stack. The error is an offset.
fn check_depth(text: &str) -> Result<(), usize> {
    // For each open bracket, the token that closes it and the depth just inside it.
    let mut open: Vec<(TokenKind, usize)> = Vec::new();
    let mut depth = 0;
    for token in Source::new(text).lex() {
        match (token.kind(), open.last().copied()) {
            (TokenKind::Dot, _) => depth += 1,
            (TokenKind::LeftCurlyBracket, _) => {
                depth += 1;
                open.push((TokenKind::RightCurlyBracket, depth));
            }
            (TokenKind::LeftSquareBracket, _) => {
                depth += 1;
                open.push((TokenKind::RightSquareBracket, depth));
            }
            (TokenKind::Comma, Some((_, inside))) => depth = inside,
            (TokenKind::Newline, None) => depth = 0,
            (kind, Some((closer, inside))) if kind == closer => {
                open.pop();
                depth = inside - 1;
            }
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(token.span().start());
        }
    }
    Ok(())
}

/// The error is the offset of a value that cannot be held.
fn convert(value: Spanned<DeValue<'_>>, lines: &Lines<'_>, levels: usize) -> Result<Node, usize> {
    let span = value.span();
    let inner = |start: usize, value| {
        let node = convert(value, lines, levels.checked_sub(1).ok_or(start)?)?;
        Ok::<_, usize>(Tree::new(node).with_origin(lines.origin(start)))
    };
    match value.into_inner() {
        DeValue::Array(items) => {
            let items = items.into_iter().map(|item| inner(item.span().start, item));
            items.collect::<Result<_, _>>().map(Node::List)
        }
        DeValue::Table(table) => {
            // The library's `preserve_order` takes quadratic time on tables that are reopened.
            let mut entries: Vec<_> = table.into_iter().collect();
            entries.sort_by_key(|(key, _)| key.span().start);
            let entries = entries.into_iter().map(|(key, value)| {
                let tree = inner(key.span().start, value)?;
                Ok((key.into_inner().into_owned(), tree))
            });
            entries.collect::<Result<_, _>>().map(Node::Object)
        }
        DeValue::Datetime(datetime) => Ok(Node::Text(datetime.to_string())),
        DeValue::Float(float) if source::is_json_number(float.as_str()) => {
            Ok(Node::Digits(float.as_str().to_owned()))
        }
        scalar => Tree::deserialize(ValueDeserializer::from(Spanned::new(span.clone(), scalar)))
            .map(Tree::into_node)
            .map_err(|_| span.start),
    }
}
