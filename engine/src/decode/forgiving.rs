//! What a string stands for in `Mode::Lenient` and `Mode::Text`.

use std::borrow::Cow;
use std::net::Ipv6Addr;

use super::diagnosis::{Diagnosis, diagnose};
use super::{InputNode, commas, scalar_text};
use crate::check::{Context, Limits, Mode};
use crate::echo;
use crate::model::{Kind, Type};
use crate::problem::{Cause, Problem};

/// Strings within strings stop here, so a recursive type cannot unpack the same text for ever.
const MAX_UNPACKING: u8 = 2;

/// The value that `text` spells for `ty`, or `None` to leave it as text.
pub(super) fn unpack<'t>(
    text: &'t str,
    ty: &Type,
    mode: Mode,
    cx: &Context,
) -> Result<Option<InputNode<'t>>, Problem> {
    match scalar_text::read(text, ty, mode)? {
        None => container(text, ty, mode, cx),
        scalar => Ok(scalar),
    }
}

/// The array or the object that `text` spells for `ty`, or `None` to leave it as text.
pub(super) fn container<'t>(
    text: &'t str,
    ty: &Type,
    mode: Mode,
    cx: &Context,
) -> Result<Option<InputNode<'t>>, Problem> {
    let trimmed = text.trim();
    let may_nest = cx.unpacked < MAX_UNPACKING;
    Ok(match ty.kind {
        Kind::List { .. } | Kind::Tuple(_) if may_nest && mode == Mode::Text => {
            Some(text_list(text, ty, cx)?)
        }
        Kind::List { .. } | Kind::Tuple(_) if may_nest && trimmed.starts_with('[') => {
            Some(json(trimmed, false)?)
        }
        // `Strict` reads any text as the `other` variant.
        Kind::Union(union)
            if mode == Mode::Lenient && !union().is_object() && union().tags.other.is_some() =>
        {
            None
        }
        Kind::Record(_) | Kind::Map { .. } | Kind::Union(_)
            if may_nest && trimmed.starts_with('{') =>
        {
            Some(json(trimmed, false)?)
        }
        _ => None,
    })
}

/// The digits of a number that `Mode::Lenient` reads as text. Only JSON has them as they were typed.
pub(super) fn digits_as_text<'n>(
    node: &'n InputNode<'_>,
    ty: &Type,
    cx: &Context,
) -> Option<Cow<'n, str>> {
    if cx.mode != Mode::Lenient
        || !cx.format.capabilities().keeps_digits
        || !matches!(ty.kind, Kind::Text)
    {
        return None;
    }
    match node {
        InputNode::Integer(int) => Some(int.to_string().into()),
        InputNode::Rounded(_, digits) => Some(Cow::Borrowed(digits)),
        InputNode::Digits(digits) => Some(Cow::Borrowed(digits)),
        _ => None,
    }
}

/// Whether text that is bound for a list was meant as a JSON array.
fn is_json_list(text: &str, ty: &Type, splits: bool) -> bool {
    let Some(inside) = text.strip_prefix('[') else {
        return false;
    };
    let holds_text =
        matches!(ty.kind, Kind::List { item, .. } if matches!(item().kind, Kind::Text));
    match inside.split_once(']') {
        Some((host, _)) if host.parse::<Ipv6Addr>().is_ok() => false,
        // `[bug]` is one item, but `[a, b]` is a list that lacks its quotes.
        Some((first, _)) if holds_text => {
            first.trim().is_empty()
                || first.contains(['"', '\''])
                || (splits && first.contains(','))
        }
        _ => true,
    }
}

/// A JSON array, items between commas, or one item.
fn text_list<'t>(text: &'t str, ty: &Type, cx: &Context) -> Result<InputNode<'t>, Problem> {
    let item = |text: &'t str| InputNode::Untyped(text.into());
    let splits = commas::separate(ty, cx);
    // One value of a query reads as each of several does.
    if cx.format.capabilities().is_form && !splits && is_list_of_text(ty) && !text.is_empty() {
        return Ok(InputNode::Array(vec![item(text)]));
    }
    let text = text.trim();
    if is_json_list(text, ty, splits) {
        json(text, true)
    } else if splits || text.is_empty() {
        Ok(InputNode::Array(commas::items(text).map(item).collect()))
    } else {
        Ok(InputNode::Array(vec![item(text)]))
    }
}

fn is_list_of_text(ty: &Type) -> bool {
    let Kind::List { item, .. } = ty.kind else {
        return false;
    };
    item().is_text() || matches!(item().kind, Kind::Union(union) if union().has_only_names())
}

/// `is_list` is whether the sender may have meant items between commas.
fn json(text: &str, is_list: bool) -> Result<InputNode<'_>, Problem> {
    let max_depth = Limits::DEFAULT.max_depth;
    InputNode::of_json(text, max_depth).map_err(|_| match diagnose(text, max_depth) {
        Diagnosis::Refused(problem) => problem,
        Diagnosis::Inside(error) | Diagnosis::After(error) => {
            let detail = echo::without_position(&error).into();
            Cause::NestedJson { detail, is_list }.into()
        }
    })
}
