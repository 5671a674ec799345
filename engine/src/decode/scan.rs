//! Filling a [`InputNode`] from JSON text.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::InputNode;
use super::buffer::shrink_if_roomy;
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

type Entry<'a> = (Cow<'a, str>, InputNode<'a>);

pub(super) fn node<'a>(scanner: &mut Scanner<'a>) -> Result<InputNode<'a>, Malformed> {
    member(scanner, &mut Vec::new())
}

/// `open` holds the entries of every object that is still being read. Each object moves its own out
/// when it ends, and so takes one allocation of just its size.
#[inline(always)]
fn member<'a>(
    scanner: &mut Scanner<'a>,
    open: &mut Vec<Entry<'a>>,
) -> Result<InputNode<'a>, Malformed> {
    match scanner.peek() {
        b'{' | b'[' => container(scanner, open),
        first => scalar(scanner, first),
    }
}

#[inline(never)]
fn container<'a>(
    scanner: &mut Scanner<'a>,
    open: &mut Vec<Entry<'a>>,
) -> Result<InputNode<'a>, Malformed> {
    if scanner.peek() == b'{' {
        let start = open.len();
        let first = scanner.first_key()?;
        push_entries(scanner, first, open)?;
        return Ok(InputNode::Object(open.split_off(start)));
    }
    let mut items = Vec::new();
    let mut has_more = scanner.open(b']')?;
    while has_more {
        items.push(member(scanner, open)?);
        has_more = scanner.has_more(b']')?;
    }
    Ok(InputNode::Array(shrink_if_roomy(items)))
}

#[inline(always)]
pub(super) fn scalar<'a>(scanner: &mut Scanner<'a>, first: u8) -> Result<InputNode<'a>, Malformed> {
    Ok(match first {
        b'"' => match scanner.text_if_any()? {
            Some(text) => InputNode::Text(text),
            None => InputNode::Invalid(&LONE_SURROGATE),
        },
        b'-' | b'0'..=b'9' => number(scanner, first)?,
        b't' => scanner.expect("true").map(|()| InputNode::Boolean(true))?,
        b'f' => scanner
            .expect("false")
            .map(|()| InputNode::Boolean(false))?,
        _ => scanner.expect("null").map(|()| InputNode::Null)?,
    })
}

#[inline]
pub(super) fn number<'a>(scanner: &mut Scanner<'a>, first: u8) -> Result<InputNode<'a>, Malformed> {
    let start = scanner.offset();
    Ok(match scanner.number(first)? {
        Number::Unsigned(int) => InputNode::Integer(int.into()),
        Number::Negative(int) => InputNode::Integer(int.into()),
        _ if has_arbitrary_precision() => InputNode::Digits(scanner.text_since(start).into()),
        Number::Float(float) => InputNode::Rounded(float, scanner.text_since(start)),
    })
}

/// Buffers the value of the key `next` and all that follows it.
pub(super) fn entries<'a>(
    scanner: &mut Scanner<'a>,
    next: Option<Cow<'a, str>>,
) -> Result<Vec<Entry<'a>>, Malformed> {
    let mut all = Vec::new();
    push_entries(scanner, next, &mut all)?;
    Ok(all)
}

fn push_entries<'a>(
    scanner: &mut Scanner<'a>,
    mut next: Option<Cow<'a, str>>,
    open: &mut Vec<Entry<'a>>,
) -> Result<(), Malformed> {
    // Room for most objects, in a block that an allocator keeps at hand.
    if next.is_some() && open.capacity() == 0 {
        *open = Vec::with_capacity(16);
    }
    while let Some(key) = next {
        let value = member(scanner, open)?;
        open.push((key, value));
        next = scanner.next_key()?;
    }
    Ok(())
}
