//! What a string stands for in `Mode::Lenient` and `Mode::Text`.

use std::net::Ipv6Addr;

use super::{Context, Node};
use crate::error::{Problem, passwords, syntax};
use crate::model::{Kind, Type};
use crate::{Code, Mode};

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
            Some(json(trimmed, "")?)
        }
        Kind::Record(_) | Kind::Map { .. } | Kind::Union(_)
            if may_nest && trimmed.starts_with('{') =>
        {
            Some(json(trimmed, "")?)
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
        return json(
            text,
            r#"; a list that starts with [ is written as in ["a", "b"]"#,
        );
    }
    // Split there, the halves of the password would be shown as two items.
    let before_last_at = text.rsplit_once('@').map_or("", |(before, _)| before);
    if (before_last_at.rsplit(',').skip(1)).any(passwords::stops_in_password) {
        let message = "has a comma inside the password of a URL; write that comma as %2C";
        return Err(Problem::Stated(Code::Syntax, message.into()));
    }
    let items = text.split(',').filter(|_| !text.is_empty());
    Ok(Node::Array(
        items
            .map(|item| Node::Untyped(item.trim().into()))
            .collect(),
    ))
}

fn json<'t>(text: &'t str, advice: &str) -> Result<Node<'t>, Problem> {
    let mut json = serde_json::Deserializer::from_str(text);
    let node = Node::from_deserializer(&mut json).and_then(|node| json.end().map(|()| node));
    node.map_err(|error| {
        let message = format!(
            "is a string that holds invalid JSON: {}{advice}",
            syntax::cause(&error)
        );
        Problem::Stated(Code::Syntax, message)
    })
}
