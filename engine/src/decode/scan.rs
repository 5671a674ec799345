//! Filling a [`InputNode`] from JSON text.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::InputNode;
use super::buffer::shrink_if_single;
use crate::json::{Malformed, Number, Scanner, has_arbitrary_precision};
use crate::problem::{Cause, Problem};

/// Such a string is a problem only if its value is needed.
static LONE_SURROGATE: LazyLock<Problem> = LazyLock::new(|| Cause::LoneSurrogate.into());

impl<'a> InputNode<'a> {
    /// Buffers a whole document.
    pub fn of_json(text: &'a str, max_depth: usize) -> Result<Self, Malformed> {
        let mut scanner = Scanner::new(text, max_depth);
        let node = node(&mut scanner)?;
        scanner.is_done().then_some(node).ok_or(Malformed)
    }
}

pub(super) fn node<'a>(scanner: &mut Scanner<'a>) -> Result<InputNode<'a>, Malformed> {
    Ok(match scanner.peek() {
        b'"' => match scanner.text_if_any()? {
            Some(text) => InputNode::Text(text),
            None => InputNode::Invalid(&LONE_SURROGATE),
        },
        first @ (b'-' | b'0'..=b'9') => number(scanner, first)?,
        b'{' => {
            let first = scanner.first_key()?;
            InputNode::Object(shrink_if_single(entries(scanner, first)?))
        }
        b'[' => {
            let mut items = Vec::new();
            let mut has_more = scanner.open(b']')?;
            while has_more {
                items.push(node(scanner)?);
                has_more = scanner.has_more(b']')?;
            }
            InputNode::Array(shrink_if_single(items))
        }
        b't' => scanner.expect("true").map(|()| InputNode::Boolean(true))?,
        b'f' => scanner
            .expect("false")
            .map(|()| InputNode::Boolean(false))?,
        _ => scanner.expect("null").map(|()| InputNode::Null)?,
    })
}

pub(super) fn number<'a>(scanner: &mut Scanner<'a>, first: u8) -> Result<InputNode<'a>, Malformed> {
    Ok(match scanner.spelled_number(first)? {
        (Number::Unsigned(int), _) => InputNode::Integer(int.into()),
        (Number::Negative(int), _) => InputNode::Integer(int.into()),
        (_, digits) if has_arbitrary_precision() => InputNode::Digits(digits.into()),
        (Number::Float(float), digits) => InputNode::Rounded(float, digits),
    })
}

/// Buffers the value of the key `next` and all that follows it.
pub(super) fn entries<'a>(
    scanner: &mut Scanner<'a>,
    mut next: Option<Cow<'a, str>>,
) -> Result<Vec<(Cow<'a, str>, InputNode<'a>)>, Malformed> {
    let mut all = Vec::new();
    while let Some(key) = next {
        all.push((key, node(scanner)?));
        next = scanner.next_key()?;
    }
    Ok(all)
}
