//! Values as parameters, in PostgreSQL's binary forms.

use std::net::IpAddr;

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use typefence::model::{Format, Kind, Type};
use typefence::tree::{Node, Tree};
use typefence::{Code, Error, database};

use super::column::{Column, EPOCH};
use super::fault::{fault, too_large};
use super::numeric;
use super::parameter::Parameter;

/// The length that stands for NULL in an array.
const NULL: i32 = -1;

pub fn value(
    node: Node,
    ty: Type,
    parameter: Parameter,
    out: &mut Vec<u8>,
) -> Result<IsNull, BoxDynError> {
    if has_nul(&node) {
        let message = "holds the character U+0000, which PostgreSQL cannot store";
        return Err(fault(Code::Format, "nul_character", message).into());
    }
    match node {
        Node::Null if ty.is_optional() || ty.kind() != Kind::Any => return Ok(IsNull::Yes),
        Node::List(items) if parameter.is_array => array(items, parameter.column, out)?,
        node if parameter.column == Column::Text => out.extend(text(node, ty)?.into_bytes()),
        node => out.extend(scalar(node, parameter.column)?),
    }
    Ok(IsNull::No)
}

/// A value as a `text` column holds it. That may be any value, where variants share the column.
fn text(node: Node, ty: Type) -> Result<String, BoxDynError> {
    Ok(match node {
        _ if ty.format() == Some(Format::Base64) => {
            let digits = database::to_bytes(node)?
                .into_iter()
                .map(|byte| format!("{byte:02x}"));
            format!("\\x{}", String::from_iter(digits))
        }
        Node::Text(text) if ty.is_scalar() => text,
        other => database::to_json(&other),
    })
}

fn has_nul(node: &Node) -> bool {
    match node {
        Node::Text(text) => text.contains('\0'),
        Node::List(items) => items.iter().any(|item| has_nul(item.node())),
        Node::Object(entries) => entries
            .iter()
            .any(|(key, value)| key.contains('\0') || has_nul(value.node())),
        _ => false,
    }
}

fn array(items: Vec<Tree>, column: Column, out: &mut Vec<u8>) -> Result<(), BoxDynError> {
    let dimensions = 1;
    let flags = 0;
    let length = items.len().try_into()?;
    let first_index = 1;
    out.extend(
        [dimensions, flags, column.oid(), length, first_index]
            .map(u32::to_be_bytes)
            .concat(),
    );
    for item in items {
        match item.into_node() {
            Node::Null => out.extend(NULL.to_be_bytes()),
            node => {
                let bytes = scalar(node, column)?;
                out.extend(i32::try_from(bytes.len())?.to_be_bytes());
                out.extend(bytes);
            }
        }
    }
    Ok(())
}

/// `jsonb` keeps a number's digits and not its exponent, so `1e18` would come back as an integer.
fn spell_out_floats(node: &mut Node) {
    match node {
        Node::Float(float) if float.fract() == 0.0 => *node = Node::Digits(format!("{float}.0")),
        Node::List(items) => items
            .iter_mut()
            .for_each(|item| spell_out_floats(item.node_mut())),
        Node::Object(entries) => {
            entries
                .iter_mut()
                .for_each(|(_, value)| spell_out_floats(value.node_mut()));
        }
        _ => {}
    }
}

fn scalar(mut node: Node, column: Column) -> Result<Vec<u8>, BoxDynError> {
    let text = match (&node, column) {
        // The first byte is the version of the format.
        (_, Column::Json | Column::Jsonb) => {
            spell_out_floats(&mut node);
            return Ok([&[1], database::to_json(&node).as_bytes()].concat());
        }
        (_, Column::Bytea) => return Ok(database::to_bytes(node)?),
        // It takes no exponent, and without a fraction a float would come back as an integer.
        (Node::Float(float), Column::Numeric) if float.fract() == 0.0 => format!("{float}.0"),
        (Node::Float(float), Column::Numeric) => float.to_string(),
        (Node::Text(text), _) => text.clone(),
        _ => database::to_json(&node),
    };
    let too_large = |_| too_large();
    Ok(match column {
        Column::Bool => vec![text.parse::<bool>()?.into()],
        Column::Int2 => text.parse::<i16>()?.to_be_bytes().into(),
        Column::Int4 => text.parse::<i32>()?.to_be_bytes().into(),
        Column::Int8 => text.parse::<i64>().map_err(too_large)?.to_be_bytes().into(),
        Column::Float4 => text.parse::<f32>()?.to_be_bytes().into(),
        Column::Float8 => text.parse::<f64>()?.to_be_bytes().into(),
        Column::Numeric => numeric::from_text(&text).ok_or("is not a decimal number")?,
        Column::Uuid => uuid::Uuid::parse_str(&text)?.into_bytes().into(),
        Column::Date => {
            let date: Date = database::parse_value(node)?;
            EPOCH.date().until(date)?.get_days().to_be_bytes().into()
        }
        Column::Time => {
            microseconds(Time::midnight().duration_until(database::parse_value(node)?))?
        }
        Column::Timestamp => microseconds(EPOCH.duration_until(database::parse_value(node)?))?,
        Column::Timestamptz => microseconds(EPOCH.duration_until(in_utc(&text)?))?,
        Column::Interval => {
            let duration = database::parse_value(node).map_err(|_| too_long())?;
            let days_and_months = vec![0; 8];
            [microseconds(duration)?, days_and_months].concat()
        }
        // These are the family, the bits of the mask, whether it is a `cidr`, and the length.
        Column::Inet => match text.parse()? {
            IpAddr::V4(address) => [&[2, 32, 0, 4], &address.octets()[..]].concat(),
            IpAddr::V6(address) => [&[3, 128, 0, 16], &address.octets()[..]].concat(),
        },
        Column::Text | Column::Bytea | Column::Json | Column::Jsonb => text.into_bytes(),
    })
}

fn in_utc(timestamp: &str) -> Result<DateTime, Error> {
    let utc = database::in_utc(timestamp)?.trim_end_matches('Z').into();
    database::parse_value(Node::Text(utc)).map_err(|_| {
        fault(
            Code::Range,
            "leap_second",
            "is a leap second, which PostgreSQL cannot store",
        )
    })
}

/// Rounds down, so that a time never moves into the next second.
fn microseconds(duration: SignedDuration) -> Result<Vec<u8>, Error> {
    let microseconds = i64::try_from(duration.as_nanos().div_euclid(1000));
    Ok(microseconds.map_err(|_| too_long())?.to_be_bytes().into())
}

fn too_long() -> Error {
    let message = "is longer than the 292,000 years that an interval holds";
    fault(Code::Range, "interval_too_long", message)
}
