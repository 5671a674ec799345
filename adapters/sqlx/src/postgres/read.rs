//! What a stored value stands for, given the type that it is bound for.

use std::net::IpAddr;

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};
use sqlx::error::BoxDynError;
use sqlx::postgres::{PgTypeInfo, PgValueFormat, PgValueRef};
use sqlx::{Decode, Postgres, TypeInfo, ValueRef};
use typefence::model::{self, Kind, Type};
use typefence::tree::Node;
use typefence::{Code, Error, echo};

use super::column::{self, Column, EPOCH};
use super::numeric;
use crate::stored::{self, fault};
use crate::time;

const MICROSECONDS_A_DAY: i64 = 86_400_000_000;

/// An item of an array as it came, so that sqlx need only split the array.
struct Item(Vec<u8>);

impl sqlx::Type<Postgres> for Item {
    fn type_info() -> PgTypeInfo {
        Column::Text.type_info()
    }
}

impl Decode<'_, Postgres> for Item {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Self(value.as_bytes()?.to_vec()))
    }
}

pub fn value(value: PgValueRef<'_>, ty: Type) -> Node {
    let (stored, format) = (value.type_info().into_owned(), value.format());
    let Ok(bytes) = value.as_bytes() else {
        return Node::Null;
    };
    let Some(items) = column::items(&stored) else {
        return scalar(bytes, &stored, format, ty);
    };
    let item = |(index, item): (usize, Option<Item>)| {
        let ty = ty.item().or_else(|| ty.positions().nth(index));
        let ty = ty.unwrap_or_else(model::of::<String>);
        item.map_or(Node::Null, |Item(bytes)| scalar(&bytes, items, format, ty))
            .into()
    };
    match Vec::<Option<Item>>::decode(value) {
        Ok(all) => Node::List(all.into_iter().enumerate().map(item).collect()),
        Err(error) => fault(Code::Type, "array_shape", echo::message(&error.to_string())).into(),
    }
}

fn scalar(bytes: &[u8], stored: &PgTypeInfo, format: PgValueFormat, ty: Type) -> Node {
    let read = match (Column::of_stored(stored), format) {
        (column, PgValueFormat::Text) => {
            stored::utf8(bytes).and_then(|text| from_text(text, column, ty))
        }
        (Some(column), PgValueFormat::Binary) => from_binary(bytes, column, ty)
            .and_then(|node| node.ok_or_else(|| stored::wrong_column(ty, stored.name()))),
        (None, PgValueFormat::Binary) => {
            Err(stored::wrong_column(ty, stored.name()).with_note("; cast it in the query"))
        }
    };
    read.unwrap_or_else(Node::from)
}

/// `None` is a value that the type has no use for.
fn from_binary(bytes: &[u8], column: Column, ty: Type) -> Result<Option<Node>, Error> {
    Ok(Some(match column {
        Column::Bytea => return Ok(stored::from_bytes(bytes, ty)),
        Column::Text | Column::Uuid if stored::is_binary(ty) => return Ok(None),
        Column::Text => stored::from_text(stored::utf8(bytes)?, ty),
        Column::Bool => Node::Boolean(bytes == [1]),
        Column::Int2 => Node::Integer(i16::from_be_bytes(fixed(bytes)?).into()),
        Column::Int4 => Node::Integer(i32::from_be_bytes(fixed(bytes)?).into()),
        Column::Int8 => Node::Integer(i64::from_be_bytes(fixed(bytes)?).into()),
        Column::Float4 => Node::Float(widen(f32::from_be_bytes(fixed(bytes)?))),
        Column::Float8 => Node::Float(f64::from_be_bytes(fixed(bytes)?)),
        Column::Numeric => {
            numeric::to_text(bytes).map_or(Node::Float(f64::NAN), |digits| number(digits, ty))
        }
        Column::Uuid => Node::Text(uuid::Uuid::from_bytes(fixed(bytes)?).to_string()),
        Column::Date => {
            let days = i64::from(i32::from_be_bytes(fixed(bytes)?));
            Node::Text(
                after_epoch(days.saturating_mul(MICROSECONDS_A_DAY))?
                    .date()
                    .to_string(),
            )
        }
        Column::Time => {
            let since = SignedDuration::from_micros(i64::from_be_bytes(fixed(bytes)?));
            // PostgreSQL has this one time more, which the parser will refuse.
            Node::Text(
                Time::midnight()
                    .checked_add(since)
                    .map_or("24:00:00".into(), |time| time.to_string()),
            )
        }
        Column::Timestamp => {
            Node::Text(after_epoch(i64::from_be_bytes(fixed(bytes)?))?.to_string())
        }
        Column::Timestamptz => Node::Text(format!(
            "{}Z",
            after_epoch(i64::from_be_bytes(fixed(bytes)?))?
        )),
        Column::Interval => Node::Text(interval(fixed(bytes)?)),
        Column::Inet => Node::Text(inet(bytes)?),
        Column::Json => stored::from_json(stored::utf8(bytes)?),
        Column::Jsonb => stored::from_json(stored::utf8(
            bytes.strip_prefix(&[1]).ok_or_else(malformed)?,
        )?),
    }))
}

/// A query that is not prepared, as from `raw_sql`, gets its values as text.
fn from_text(text: &str, column: Option<Column>, ty: Type) -> Result<Node, Error> {
    Ok(match column {
        Some(Column::Bool) => Node::Boolean(text == "t"),
        Some(Column::Json | Column::Jsonb) => stored::from_json(text),
        Some(Column::Int2 | Column::Int4 | Column::Int8 | Column::Numeric)
            if !text.contains(char::is_alphabetic) =>
        {
            number(text.into(), ty)
        }
        Some(Column::Float4 | Column::Float8 | Column::Numeric) => {
            Node::Float(text.parse().map_err(|_| malformed())?)
        }
        Some(Column::Date | Column::Time | Column::Timestamp | Column::Timestamptz) => {
            Node::Untyped(text.into())
        }
        Some(Column::Text | Column::Uuid | Column::Inet) if !stored::is_binary(ty) => {
            stored::from_text(text, ty)
        }
        None if ty.kind() == Kind::Enum => Node::Text(text.into()),
        _ => {
            return Err(fault(
                Code::Type,
                "not_prepared",
                "can be read only by a prepared query",
            ));
        }
    })
}

fn fixed<const N: usize>(bytes: &[u8]) -> Result<[u8; N], Error> {
    bytes.try_into().map_err(|_| malformed())
}

fn malformed() -> Error {
    fault(
        Code::Syntax,
        "malformed_column",
        "is not in the form that its column's type has",
    )
}

/// Goes through text, so that 0.1 does not become 0.10000000149.
fn widen(float: f32) -> f64 {
    float.to_string().parse().unwrap_or(float.into())
}

/// Zeros after the point are the column's scale, and do not stop a number from being an integer.
fn number(digits: String, ty: Type) -> Node {
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let is_whole = fraction.is_empty()
        || (ty.kind() == Kind::Integer && fraction.trim_matches('0').is_empty());
    match whole.parse() {
        Ok(int) if is_whole => Node::Integer(int),
        _ if is_whole => Node::Digits(whole.into()),
        _ => Node::Digits(digits),
    }
}

/// `infinity` is the greatest number, and so is out of range too.
fn after_epoch(microseconds: i64) -> Result<DateTime, Error> {
    let sum = EPOCH.checked_add(SignedDuration::from_micros(microseconds));
    sum.ok()
        .filter(|sum| sum.year() >= 0)
        .ok_or_else(time::out_of_range)
}

/// Months, a fraction and a sign are kept, so that the parser says why it refuses them.
fn interval(bytes: [u8; 16]) -> String {
    let all = i128::from_be_bytes(bytes);
    let (microseconds, days, months) = (all >> 64, (all >> 32) as i32, all as i32);
    let total = microseconds + i128::from(days) * i128::from(MICROSECONDS_A_DAY);
    let (seconds, fraction) = (total.abs() / 1_000_000, total.abs() % 1_000_000);
    let minus = if total < 0 { "-" } else { "" };
    match (months, fraction) {
        (0, 0) => format!("{minus}PT{seconds}S"),
        (0, _) => format!("{minus}PT{seconds}.{fraction:06}S"),
        _ => format!("P{months}M"),
    }
}

/// A mask is kept, so that no network is taken for an address.
fn inet(bytes: &[u8]) -> Result<String, Error> {
    let (&[_, bits, _, length], octets) = bytes.split_first_chunk().ok_or_else(malformed)?;
    let address = match length {
        4 => IpAddr::from(fixed::<4>(octets)?),
        _ => IpAddr::from(fixed::<16>(octets)?),
    };
    Ok(match bits / 8 == length {
        true => address.to_string(),
        false => format!("{address}/{bits}"),
    })
}
