//! Filling a [`Node`] from JSON text.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::Node;
use super::buffer::snug;
use crate::json::{Malformed, Number, Scanner, has_arbitrary_precision};
use crate::problem::{Cause, Problem};

/// Such a string is a problem only if its value is needed.
static LONE_SURROGATE: LazyLock<Problem> = LazyLock::new(|| Cause::LoneSurrogate.into());

impl<'a> Node<'a> {
    /// Buffers a whole document.
    pub fn of_json(text: &'a str, max_depth: usize) -> Result<Self, Malformed> {
        let mut scanner = Scanner::new(text, max_depth);
        let node = node(&mut scanner)?;
        scanner.is_done().then_some(node).ok_or(Malformed)
    }
}

pub(super) fn node<'a>(scanner: &mut Scanner<'a>) -> Result<Node<'a>, Malformed> {
    Ok(match scanner.peek() {
        b'"' => match scanner.text_if_any()? {
            Some(text) => Node::Text(text),
            None => Node::Invalid(&LONE_SURROGATE),
        },
        first @ (b'-' | b'0'..=b'9') => number(scanner, first)?,
        b'{' => {
            let first = scanner.first_key()?;
            Node::Object(snug(entries(scanner, first)?))
        }
        b'[' => {
            let (mut items, mut has_more) = (Vec::new(), scanner.open(b']')?);
            while has_more {
                items.push(node(scanner)?);
                has_more = scanner.has_more(b']')?;
            }
            Node::Array(snug(items))
        }
        b't' => scanner.expect("true").map(|()| Node::Boolean(true))?,
        b'f' => scanner.expect("false").map(|()| Node::Boolean(false))?,
        _ => scanner.expect("null").map(|()| Node::Null)?,
    })
}

pub(super) fn number<'a>(scanner: &mut Scanner<'a>, first: u8) -> Result<Node<'a>, Malformed> {
    Ok(match scanner.spelled_number(first)? {
        (Number::Unsigned(int), _) => Node::Integer(int.into()),
        (Number::Negative(int), _) => Node::Integer(int.into()),
        (_, digits) if has_arbitrary_precision() => Node::Digits(digits.into()),
        (Number::Float(float), digits) => Node::Rounded(float, digits),
    })
}

/// Buffers the value of the key `next` and all that follows it.
pub(super) fn entries<'a>(
    scanner: &mut Scanner<'a>,
    mut next: Option<Cow<'a, str>>,
) -> Result<Vec<(Cow<'a, str>, Node<'a>)>, Malformed> {
    let mut all = Vec::new();
    while let Some(key) = next {
        all.push((key, node(scanner)?));
        next = scanner.next_key()?;
    }
    Ok(all)
}
