//! What a string stands for in `Mode::Lenient` and `Mode::Text`.

use std::net::Ipv6Addr;

use super::Node;
use crate::check::{Context, Mode};
use crate::echo::{self, passwords};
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
) -> Result<Option<Node<'t>>, Problem> {
    let trimmed = text.trim();
    let may_nest = cx.unpacked < MAX_UNPACKING;
    Ok(match ty.kind {
        Kind::Boolean => boolean(trimmed, mode).map(Node::Boolean),
        Kind::Float { .. } => number(trimmed),
        _ if ty.is_integer() => number(trimmed),
        Kind::List { .. } | Kind::Tuple(_) if may_nest && mode == Mode::Text => {
            Some(text_list(trimmed)?)
        }
        Kind::List { .. } | Kind::Tuple(_) if may_nest && trimmed.starts_with('[') => {
            Some(json(trimmed, false)?)
        }
        Kind::Record(_) | Kind::Map { .. } | Kind::Union(_)
            if may_nest && trimmed.starts_with('{') =>
        {
            Some(json(trimmed, false)?)
        }
        _ => None,
    })
}

fn boolean(text: &str, mode: Mode) -> Option<bool> {
    const SPELLINGS: [(&str, &str); 4] =
        [("true", "false"), ("1", "0"), ("yes", "no"), ("on", "off")];
    let spellings = if mode == Mode::Text {
        &SPELLINGS[..]
    } else {
        &SPELLINGS[..1]
    };
    spellings.iter().find_map(|(yes, no)| {
        let is_yes = text.eq_ignore_ascii_case(yes);
        (is_yes || text.eq_ignore_ascii_case(no)).then_some(is_yes)
    })
}

fn number(text: &str) -> Option<Node<'static>> {
    let float = || text.parse().ok().filter(|float: &f64| float.is_finite());
    (text.parse().ok().map(Node::Integer)).or_else(|| float().map(Node::Float))
}

/// A JSON array, or items between commas.
fn text_list(text: &str) -> Result<Node<'_>, Problem> {
    let bracketed = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let starts_with_address = bracketed.is_some_and(|(host, _)| host.parse::<Ipv6Addr>().is_ok());
    if text.starts_with('[') && !starts_with_address {
        return json(text, true);
    }
    // Split there, the halves of the password would be shown as two items.
    let before_last_at = text.rsplit_once('@').map_or("", |(before, _)| before);
    if (before_last_at.rsplit(',').skip(1)).any(passwords::stops_in_password) {
        return Err(Cause::CommaInPassword.into());
    }
    let items = text.split(',').filter(|_| !text.is_empty());
    Ok(Node::Array(
        items
            .map(|item| Node::Untyped(item.trim().into()))
            .collect(),
    ))
}

/// `is_list` is whether the sender may have meant items between commas.
fn json(text: &str, is_list: bool) -> Result<Node<'_>, Problem> {
    let (mut json, mut cx) = (serde_json::Deserializer::from_str(text), Context::strict());
    let node = Node::buffer(&mut json, &mut cx).and_then(|node| json.end().map(|()| node));
    node.map_err(|error| {
        let detail = echo::without_position(&error).into();
        (cx.take_fatal()).unwrap_or_else(|| Cause::NestedJson { detail, is_list }.into())
    })
}
