//! TOML, with the line of each key and item.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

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
    let table = toml::de::DeTable::parse(text)
        .map_err(|error| invalid(error.span().map(|span| span.start), error.message()))?;
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    // Past the grammar, the library's messages quote the value.
    convert(root, &Lines::new(text, file), MAX_DEPTH)
        .map_err(|offset| invalid(Some(offset), "the value is too large or too deep"))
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
        scalar => Tree::deserialize(ValueDeserializer::from(Spanned::new(span.clone(), scalar)))
            .map(Tree::into_node)
            .map_err(|_| span.start),
    }
}
