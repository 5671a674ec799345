//! Handles a JSON value of the wrong type: coerces it in the forgiving modes, or reports it.
//! Nothing here is generic over the reader, so a program has one copy of this code.

use super::{InputNode, JsonTypes, forgiving, scalar_text, scan};
use crate::check::Context;
use crate::json::{Malformed, Scanner, Writer};
use crate::model::Type;
use crate::problem::{Cause, Problem};

pub(super) enum Coerced<'a> {
    /// Its problem has been reported.
    Refused,
    /// Text, or the number or the boolean that it spells.
    Scalar(InputNode<'a>),
    /// The array or the object that a string spells.
    Json(String),
}

pub(super) fn coerce_or_report<'a>(
    scanner: &mut Scanner<'a>,
    expected: &'static Type,
    takes: JsonTypes,
    cx: &mut Context,
) -> Result<Coerced<'a>, Malformed> {
    let node = match scanner.peek() {
        b'[' => scanner.skip().map(|()| InputNode::Array(Vec::new()))?,
        b'{' => scanner.skip().map(|()| InputNode::Object(Vec::new()))?,
        _ => scan::node(scanner)?,
    };
    let coerced = match &node {
        InputNode::Text(text) if cx.forgives() => coerce_text(text, expected, cx),
        InputNode::Invalid(problem) => Err((*problem).clone()),
        _ => Ok(forgiving::digits_as_text(&node, expected, cx)
            .map(|digits| Coerced::Scalar(InputNode::Text(digits.into_owned().into())))),
    };
    cx.push(match coerced {
        Ok(Some(value)) => return Ok(value),
        Ok(None) if matches!(node, InputNode::Text(_)) && takes.has(JsonTypes::TEXT) => {
            return Ok(Coerced::Scalar(node));
        }
        Ok(None) => Problem::new(Cause::WrongType(expected), node.found()),
        Err(problem) => problem,
    });
    Ok(Coerced::Refused)
}

fn coerce_text(
    text: &str,
    expected: &Type,
    cx: &Context,
) -> Result<Option<Coerced<'static>>, Problem> {
    if let Some(scalar) = scalar_text::read(text, expected, cx.mode)? {
        return Ok(Some(Coerced::Scalar(scalar)));
    }
    Ok(
        forgiving::container(text, expected, cx.mode, cx)?.map(|node| {
            Coerced::Json(match &node {
                // Items between commas are the only list that has no JSON text yet.
                InputNode::Array(items)
                    if matches!(items[..], [] | [InputNode::Untyped(_), ..]) =>
                {
                    let items = Vec::from_iter(items.iter().filter_map(|item| item.untyped(cx)));
                    Writer::write(&items).unwrap_or_default()
                }
                _ => text.trim().into(),
            })
        }),
    )
}
