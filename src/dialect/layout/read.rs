//! Reads an encoded value into a tree, before any type has said what its numbers are.

use std::iter;

use serde_json::Value;

use crate::tree::{Node, Tree};
use crate::{Errors, Parser};

pub(super) fn read(parser: &Parser, text: &str) -> Result<Tree, Errors> {
    // The parser words a syntax error and holds the text to its limits.
    let mut tree = Tree::from(parser.json::<Value>(text)?);
    restore_digits(&mut tree, &mut numbers(text));
    Ok(tree)
}

/// A `Value` rounds what a decimal or a `u128` would keep. Its numbers are in the order of the text.
fn restore_digits<'t>(tree: &mut Tree, numbers: &mut impl Iterator<Item = &'t str>) {
    match tree.node_mut() {
        Node::List(items) => (items.iter_mut()).for_each(|item| restore_digits(item, numbers)),
        Node::Object(all) => (all.iter_mut()).for_each(|(_, it)| restore_digits(it, numbers)),
        Node::Integer(_) | Node::Digits(_) => drop(numbers.next()),
        rounded @ Node::Float(_) => {
            if let Some(digits) = numbers.next() {
                *rounded = Node::Digits(digits.into());
            }
        }
        _ => {}
    }
}

/// Each number of a valid JSON text, as it is spelled.
fn numbers(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let (mut is_quoted, mut is_escaped) = (false, false);
        let start = text.bytes().position(|byte| {
            is_quoted ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            !is_quoted && matches!(byte, b'-' | b'0'..=b'9')
        })?;
        let number = &text[start..];
        text = number.trim_start_matches(|c| matches!(c, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'));
        Some(&number[..number.len() - text.len()])
    })
}
