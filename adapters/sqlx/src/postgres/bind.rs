//! Values as parameters, in PostgreSQL's binary forms.

use std::net::IpAddr;
use std::time::Duration;

use jiff::civil::Time;
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use typefence::model::{Kind, Type};
use typefence::tree::{Node, Tree};
use typefence::{Code, Error, Parser};

use super::column::{Column, EPOCH};
use super::numeric;
use crate::{stored, time};

/// The length that stands for NULL in an array.
const NULL: i32 = -1;

pub fn value(node: Node, ty: Type, out: &mut Vec<u8>) -> Result<IsNull, BoxDynError> {
    if has_nul(&node) {
        let message = "holds the character U+0000, which PostgreSQL cannot store";
        return Err(stored::fault(Code::Format, "nul_character", message).into());
    }
    match (node, Column::of_items(ty)) {
        (Node::Null, _) if ty.is_optional() || ty.kind() != Kind::Any => return Ok(IsNull::Yes),
        (Node::List(items), Some(column)) => array(items, column, out)?,
        (node, _) => out.extend(scalar(node, Column::of(ty))?),
    }
    Ok(IsNull::No)
}

fn has_nul(node: &Node) -> bool {
    match node {
        Node::Text(text) => text.contains('\0'),
        Node::List(items) => items.iter().any(|item| has_nul(item.node())),
        Node::Object(entries) => {
            (entries.iter()).any(|(key, value)| key.contains('\0') || has_nul(value.node()))
        }
        _ => false,
    }
}

fn array(items: Vec<Tree>, column: Column, out: &mut Vec<u8>) -> Result<(), BoxDynError> {
    let (dimensions, flags, length, first_index) = (1, 0, items.len().try_into()?, 1);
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

fn scalar(node: Node, column: Column) -> Result<Vec<u8>, BoxDynError> {
    let text = match (&node, column) {
        // The first byte is the version of the format.
        (_, Column::Json | Column::Jsonb) => {
            return Ok([&[1], stored::to_json(&node).as_bytes()].concat());
        }
        (_, Column::Bytea) => return Ok(stored::to_bytes(node)?),
        (Node::Text(text), _) => text.clone(),
        _ => stored::to_json(&node),
    };
    let too_large = |_| stored::too_large();
    Ok(match column {
        Column::Bool => vec![text.parse::<bool>()?.into()],
        Column::Int2 => text.parse::<i16>()?.to_be_bytes().into(),
        Column::Int4 => text.parse::<i32>()?.to_be_bytes().into(),
        Column::Int8 => text.parse::<i64>().map_err(too_large)?.to_be_bytes().into(),
        Column::Float4 => text.parse::<f32>()?.to_be_bytes().into(),
        Column::Float8 => text.parse::<f64>()?.to_be_bytes().into(),
        Column::Numeric => numeric::from_text(&text).ok_or("is not a decimal number")?,
        Column::Uuid => uuid::Uuid::parse_str(&text)?.into_bytes().into(),
        Column::Date => EPOCH
            .date()
            .until(time::to_utc(&text)?.date())?
            .get_days()
            .to_be_bytes()
            .into(),
        Column::Time => microseconds(Time::midnight().duration_until(text.parse()?).as_nanos())?,
        Column::Timestamp | Column::Timestamptz => {
            microseconds(EPOCH.duration_until(time::to_utc(&text)?).as_nanos())?
        }
        Column::Interval => {
            let duration: Duration = Parser::new().tree(&node.into())?;
            let days_and_months = vec![0; 8];
            [
                microseconds(duration.as_nanos().try_into()?)?,
                days_and_months,
            ]
            .concat()
        }
        // These are the family, the bits of the mask, whether it is a `cidr`, and the length.
        Column::Inet => match text.parse()? {
            IpAddr::V4(address) => [&[2, 32, 0, 4], &address.octets()[..]].concat(),
            IpAddr::V6(address) => [&[3, 128, 0, 16], &address.octets()[..]].concat(),
        },
        Column::Text | Column::Bytea | Column::Json | Column::Jsonb => text.into_bytes(),
    })
}

/// Rounds down, so that a time never moves into the next second.
fn microseconds(nanoseconds: i128) -> Result<Vec<u8>, Error> {
    let microseconds =
        i64::try_from(nanoseconds.div_euclid(1000)).map_err(|_| stored::too_large())?;
    Ok(microseconds.to_be_bytes().into())
}
