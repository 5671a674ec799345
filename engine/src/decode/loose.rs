//! What a string stands for in `Mode::Lenient` and `Mode::Text`.

use std::borrow::Cow;
use std::net::Ipv6Addr;

use super::diagnosis::{Diagnosis, diagnose};
use super::{InputNode, boolean, commas};
use crate::check::number::has_fraction;
use crate::check::{Context, Limits, Mode};
use crate::echo;
use crate::family::Family;
use crate::model::{ChoiceType, Choices, Kind, Type};
use crate::problem::{Cause, Found, Problem};

/// Strings within strings stop here, so a recursive type cannot unpack the same text for ever.
const MAX_UNPACKING: u8 = 2;

/// The value that `text` spells for `ty`, or `None` to leave it as text.
pub(super) fn unpack<'t>(
    text: &'t str,
    ty: &Type,
    mode: Mode,
    cx: &Context,
) -> Result<Option<InputNode<'t>>, Problem> {
    match scalar(text, ty, mode)? {
        None => container(text, ty, mode, cx),
        scalar => Ok(scalar),
    }
}

/// The same, where `ty` is an array or an object.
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

/// The same, where `ty` is a boolean or a number.
pub(super) fn scalar(
    text: &str,
    ty: &Type,
    mode: Mode,
) -> Result<Option<InputNode<'static>>, Problem> {
    let text = text.trim();
    Ok(match ty.kind {
        Kind::Boolean
        | Kind::Choices(Choices {
            form: ChoiceType::Boolean,
            ..
        }) => boolean::read(text, mode).map(InputNode::Boolean),
        Kind::Float { .. } => number(text),
        _ if ty.is_integer() => integer(text)?,
        _ => None,
    })
}

/// The digits of a number that `Mode::Lenient` reads as text. Only JSON has them as they were typed.
pub(super) fn digits_as_text<'n>(
    node: &'n InputNode<'_>,
    ty: &Type,
    cx: &Context,
) -> Option<Cow<'n, str>> {
    if cx.mode != Mode::Lenient || cx.family != Family::Json || !matches!(ty.kind, Kind::Text) {
        return None;
    }
    match node {
        InputNode::Integer(int) => Some(int.to_string().into()),
        InputNode::Rounded(_, digits) => Some(Cow::Borrowed(digits)),
        InputNode::Digits(digits) => Some(Cow::Borrowed(digits)),
        _ => None,
    }
}

fn number(text: &str) -> Option<InputNode<'static>> {
    let float = || text.parse().ok().filter(|float: &f64| float.is_finite());
    (text.parse().ok().map(InputNode::Integer))
        .or_else(|| text.parse().ok().map(InputNode::unsigned))
        .or_else(|| float().map(InputNode::Float))
}

/// Takes `8.0` and `1e3`, but no form in which a spreadsheet groups or rounds digits.
fn integer(text: &str) -> Result<Option<InputNode<'static>>, Problem> {
    let node = number(text);
    let Some(InputNode::Float(float)) = node else {
        return Ok(node);
    };
    let ambiguous = |cause| Err(Problem::new(cause, Found::text(text)));
    if text.contains(['e', 'E']) {
        if float.fract() == 0.0 && !text.contains('.') && has_fraction(text) {
            return Ok(None);
        }
        let is_bare = !text[1..].contains(['.', '+']) && !text.starts_with('.');
        return if is_bare || float.fract() != 0.0 {
            Ok(node)
        } else {
            ambiguous(Cause::RoundedDigits)
        };
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = whole.trim_start_matches(['+', '-']);
    if fraction.len() == 3 && matches!(digits.len(), 1..=3) && !digits.starts_with('0') {
        return ambiguous(Cause::GroupedDigits);
    }
    // The digits decide, as a float may have rounded a fraction away.
    Ok(match fraction.bytes().all(|digit| digit == b'0') {
        true => number(whole).or(node),
        false => node.filter(|_| float.fract() != 0.0),
    })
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
    if cx.family == Family::Query && !splits && is_list_of_text(ty) && !text.is_empty() {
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
