//! What a JSON value comes to when it is not of a type that its reader takes. No reader's type is
//! named here, so a program has one copy of this.

use super::{InputNode, Takes, loose, scalar_text, scan};
use crate::check::Context;
use crate::json::{Malformed, Scanner, Writer};
use crate::model::Type;
use crate::problem::{Cause, Problem};

pub(super) enum Unusual<'a> {
    /// Its problem has been reported.
    Refused,
    /// Text, or the number or the boolean that it spells.
    Scalar(InputNode<'a>),
    /// The array or the object that a string spells.
    Json(String),
}

pub(super) fn unusual<'a>(
    scanner: &mut Scanner<'a>,
    expected: &'static Type,
    takes: Takes,
    cx: &mut Context,
) -> Result<Unusual<'a>, Malformed> {
    let node = match scanner.peek() {
        b'[' => scanner.skip().map(|()| InputNode::Array(Vec::new()))?,
        b'{' => scanner.skip().map(|()| InputNode::Object(Vec::new()))?,
        _ => scan::node(scanner)?,
    };
    let spelled = match &node {
        InputNode::Text(text) if cx.forgives() => spelled(text, expected, cx),
        InputNode::Invalid(problem) => Err((*problem).clone()),
        _ => Ok(loose::digits_as_text(&node, expected, cx)
            .map(|digits| Unusual::Scalar(InputNode::Text(digits.into_owned().into())))),
    };
    cx.push(match spelled {
        Ok(Some(value)) => return Ok(value),
        Ok(None) if matches!(node, InputNode::Text(_)) && takes.has(Takes::TEXT) => {
            return Ok(Unusual::Scalar(node));
        }
        Ok(None) => Problem::new(Cause::WrongType(expected), node.found()),
        Err(problem) => problem,
    });
    Ok(Unusual::Refused)
}

fn spelled(text: &str, expected: &Type, cx: &Context) -> Result<Option<Unusual<'static>>, Problem> {
    if let Some(scalar) = scalar_text::read(text, expected, cx.mode)? {
        return Ok(Some(Unusual::Scalar(scalar)));
    }
    Ok(loose::container(text, expected, cx.mode, cx)?.map(|node| {
        Unusual::Json(match &node {
            // Items between commas are the only list that has no JSON text yet.
            InputNode::Array(items) if matches!(items[..], [] | [InputNode::Untyped(_), ..]) => {
                let items = Vec::from_iter(items.iter().filter_map(|item| item.untyped(cx)));
                Writer::write(&items).unwrap_or_default()
            }
            _ => text.trim().into(),
        })
    }))
}
