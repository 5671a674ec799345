//! Reads a stored value as the type that is asked for.

use std::net::IpAddr;

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};
use sqlx::error::BoxDynError;
use sqlx::postgres::{PgTypeInfo, PgValueFormat, PgValueRef};
use sqlx::{Decode, Postgres, TypeInfo, ValueRef};
use typefence::model::{self, Format, Type};
use typefence::tree::Node;
use typefence::{Code, Error, database, echo};

use super::column::{self, Column, EPOCH};
use super::fault::{fault, malformed, wrong_column};
use super::{numeric, text};

const MICROSECONDS_PER_DAY: i64 = 86_400_000_000;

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

/// `is_bound_as_json` is whether variants share the column, and have `jsonb` as their common type.
pub fn value(value: PgValueRef<'_>, ty: Type, is_bound_as_json: &dyn Fn() -> bool) -> Node {
    let stored = value.type_info().into_owned();
    let format = value.format();
    let Ok(bytes) = value.as_bytes() else {
        return Node::Null;
    };
    // A `jsonb` string that is put in a `text` column keeps its quotes.
    if Column::of_stored(&stored) == Some(Column::Text)
        && bytes.starts_with(b"\"")
        && is_bound_as_json()
        && let Ok(json @ Node::Text(_)) = database::read_utf8(bytes).map(database::read_json)
    {
        return json;
    }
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
            database::read_utf8(bytes).and_then(|text| text::unprepared(text, column, ty))
        }
        (Some(column), PgValueFormat::Binary) => from_binary(bytes, column, ty)
            .and_then(|node| node.ok_or_else(|| wrong_column(ty, stored.name()))),
        (None, PgValueFormat::Binary) => {
            Err(wrong_column(ty, stored.name()).with_note("; cast it in the query"))
        }
    };
    read.unwrap_or_else(Node::from)
}

/// `None` is a value that the type has no use for.
fn from_binary(bytes: &[u8], column: Column, ty: Type) -> Result<Option<Node>, Error> {
    Ok(Some(match column {
        Column::Bytea => return Ok(database::read_bytes(bytes, ty)),
        Column::Uuid if ty.format() == Some(Format::Base64) => return Ok(None),
        Column::Text => text::column(database::read_utf8(bytes)?, ty),
        Column::Bool => Node::Boolean(bytes == [1]),
        Column::Int2 => Node::Integer(i16::from_be_bytes(fixed(bytes)?).into()),
        Column::Int4 => Node::Integer(i32::from_be_bytes(fixed(bytes)?).into()),
        Column::Int8 => Node::Integer(i64::from_be_bytes(fixed(bytes)?).into()),
        Column::Float4 => Node::Float(widen(f32::from_be_bytes(fixed(bytes)?))),
        Column::Float8 => Node::Float(f64::from_be_bytes(fixed(bytes)?)),
        Column::Numeric => numeric::to_text(bytes)
            .map_or(Node::Float(f64::NAN), |digits| numeric::to_node(digits, ty)),
        Column::Uuid => Node::Text(uuid::Uuid::from_bytes(fixed(bytes)?).to_string()),
        Column::Date => {
            let days = i64::from(i32::from_be_bytes(fixed(bytes)?));
            Node::Text(
                after_epoch(days.saturating_mul(MICROSECONDS_PER_DAY))?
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
        Column::Json => database::read_json(database::read_utf8(bytes)?),
        Column::Jsonb => database::read_json(database::read_utf8(
            bytes.strip_prefix(&[1]).ok_or_else(malformed)?,
        )?),
    }))
}

fn fixed<const N: usize>(bytes: &[u8]) -> Result<[u8; N], Error> {
    bytes.try_into().map_err(|_| malformed())
}

/// Goes through text, so that 0.1 does not become 0.10000000149.
fn widen(float: f32) -> f64 {
    float.to_string().parse().unwrap_or(float.into())
}

/// `infinity` is the greatest number, and so is out of range too.
fn after_epoch(microseconds: i64) -> Result<DateTime, Error> {
    let sum = EPOCH.checked_add(SignedDuration::from_micros(microseconds));
    sum.ok().filter(|sum| sum.year() >= 0).ok_or_else(|| {
        fault(
            Code::Range,
            "utc_year_range",
            "is outside the years 0000 to 9999 in UTC",
        )
    })
}

/// Months are kept, so that the parser says why it refuses them.
fn interval(bytes: [u8; 16]) -> String {
    let all = i128::from_be_bytes(bytes);
    let months = all as i32;
    if months != 0 {
        return format!("P{months}M");
    }
    let days = i128::from((all >> 32) as i32);
    let microseconds = (all >> 64) + days * i128::from(MICROSECONDS_PER_DAY);
    let sign = if microseconds < 0 { "-" } else { "" };
    let length = microseconds.abs();
    format!("{sign}PT{}.{:06}S", length / 1_000_000, length % 1_000_000)
}

/// A mask is kept, so that no network is taken for an address.
fn inet(bytes: &[u8]) -> Result<String, Error> {
    let (&[_, bits, _, length], octets) = bytes.split_first_chunk().ok_or_else(malformed)?;
    let address = match length {
        4 => IpAddr::from(fixed::<4>(octets)?),
        _ => IpAddr::from(fixed::<16>(octets)?),
    };
    if bits / 8 == length {
        Ok(address.to_string())
    } else {
        Ok(format!("{address}/{bits}"))
    }
}
