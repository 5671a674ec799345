//! Values as the server prints them.
//!
//! It does so for a query that is not prepared, and also when it puts a parameter of any other type
//! in a `text` column.

use typefence::model::{Kind, Tagging, Type};
use typefence::tree::Node;
use typefence::{Code, Error, database};

use super::column::Column;
use super::fault::{fault, malformed, wrong_column};
use super::numeric;
use super::parameter::Parameter;

/// What a `text` column holds: text that was bound as it is, or a parameter of `ty` in print.
pub fn column(text: &str, ty: Type) -> Node {
    if let Some(item) = ty.item().filter(|_| Parameter::of(ty).is_array)
        && let Some(items) = array_items(text)
    {
        let read = |text: Option<String>| text.map_or(Node::Null, |text| column(&text, item));
        return Node::List(items.into_iter().map(|text| read(text).into()).collect());
    }
    printed(text, Column::of(ty), ty).unwrap_or_else(|| database::read_text(text, ty))
}

/// What a query that is not prepared, as from `raw_sql`, gets for a column.
pub fn unprepared(text: &str, stored: Option<Column>, ty: Type) -> Result<Node, Error> {
    match stored {
        Some(Column::Text | Column::Uuid) => Ok(column(text, ty)),
        Some(Column::Json | Column::Jsonb) => Ok(database::read_json(text)),
        Some(Column::Float4 | Column::Float8 | Column::Numeric) if text.contains(['N', 'I']) => {
            text.parse().map(Node::Float).map_err(|_| malformed())
        }
        None if ty.kind() == Kind::Enum => Ok(Node::Text(text.into())),
        _ => stored
            .and_then(|stored| printed(text, stored, ty))
            .ok_or_else(|| {
                fault(
                    Code::Type,
                    "not_prepared",
                    "can be read only by a prepared query",
                )
            }),
    }
}

/// What text stands for, if it is how the server prints this type of column.
fn printed(text: &str, column: Column, ty: Type) -> Option<Node> {
    let number = || match database::read_json(text) {
        number @ (Node::Integer(_) | Node::Float(_) | Node::Digits(_)) => Some(number),
        _ => None,
    };
    match column {
        Column::Bool => match text {
            "t" | "true" => Some(Node::Boolean(true)),
            "f" | "false" => Some(Node::Boolean(false)),
            _ => None,
        },
        Column::Int2 | Column::Int4 | Column::Int8 | Column::Numeric => {
            let is_plain = number().is_some() && !text.contains(['e', 'E', ' ']);
            is_plain.then(|| numeric::to_node(text.into(), ty))
        }
        Column::Float4 | Column::Float8 => number().and(text.parse().ok()).map(Node::Float),
        Column::Date | Column::Time | Column::Timestamp | Column::Timestamptz => {
            // PostgreSQL has no year 0, and calls it 1 BC.
            let text = match text
                .strip_prefix("0001")
                .and_then(|rest| rest.strip_suffix(" BC"))
            {
                Some(rest) => format!("0000{rest}"),
                None => text.into(),
            };
            text.starts_with(|c: char| c.is_ascii_digit())
                .then_some(Node::Untyped(text))
        }
        Column::Interval => interval(text).map(Node::Text),
        Column::Inet => {
            let whole_mask = if text.contains(':') { "/128" } else { "/32" };
            Some(Node::Text(
                text.strip_suffix(whole_mask).unwrap_or(text).into(),
            ))
        }
        Column::Bytea => {
            let read = bytes(text).and_then(|bytes| database::read_bytes(&bytes, ty));
            Some(read.unwrap_or_else(|| wrong_column(ty, "TEXT").into()))
        }
        Column::Json | Column::Jsonb => json_scalar(text, ty),
        Column::Text | Column::Uuid => None,
    }
}

/// An enum is bound as JSON, but another program may have written the bare name of a variant.
fn json_scalar(text: &str, ty: Type) -> Option<Node> {
    let is_named = ty
        .tagging()
        .is_some_and(|tagging| tagging != Tagging::Untagged);
    match database::read_json(text) {
        Node::Invalid(_) => None,
        Node::Text(name) => Some(Node::Text(name)),
        Node::Null | Node::Boolean(_) | Node::Integer(_) | Node::Float(_) | Node::Digits(_)
            if is_named =>
        {
            None
        }
        value => Some(value),
    }
}

/// Restates `-49:30:00.5`, which is how an interval with no days or months is printed.
fn interval(text: &str) -> Option<String> {
    let (sign, length) = text
        .strip_prefix('-')
        .map_or(("", text), |length| ("-", length));
    let [hours, minutes, seconds] = Vec::from_iter(length.split(':'))[..] else {
        return None;
    };
    let is_hours = hours.bytes().all(|byte| byte.is_ascii_digit());
    is_hours.then(|| format!("{sign}PT{hours}H{minutes}M{seconds}S"))
}

/// The bytes in `\x00ff`.
fn bytes(text: &str) -> Option<Vec<u8>> {
    let (pairs, []) = text.strip_prefix("\\x")?.as_bytes().as_chunks::<2>() else {
        return None;
    };
    let digit = |byte: u8| char::from(byte).to_digit(16);
    pairs
        .iter()
        .map(|&[high, low]| Some((digit(high)? * 16 + digit(low)?) as u8))
        .collect()
}

/// The items of `{a,"b \"c\"",NULL}`, which has one dimension.
fn array_items(text: &str) -> Option<Vec<Option<String>>> {
    let mut rest = text.strip_prefix('{')?.strip_suffix('}')?;
    let mut items = Vec::new();
    while !rest.is_empty() {
        if !items.is_empty() {
            rest = rest.strip_prefix(',')?;
        }
        if let Some(quoted) = rest.strip_prefix('"') {
            let (item, after) = unquote(quoted)?;
            items.push(Some(item));
            rest = after;
        } else {
            let (item, after) = rest.split_at(rest.find(',').unwrap_or(rest.len()));
            if item.is_empty() || item.contains(['{', '}', '"', '\\', ' ']) {
                return None;
            }
            items.push((item != "NULL").then(|| item.into()));
            rest = after;
        }
    }
    Some(items)
}

/// The text before the closing quote, and what follows that.
fn unquote(text: &str) -> Option<(String, &str)> {
    let mut characters = text.chars();
    let mut item = String::new();
    loop {
        match characters.next()? {
            '"' => return Some((item, characters.as_str())),
            '\\' => item.push(characters.next()?),
            c => item.push(c),
        }
    }
}
