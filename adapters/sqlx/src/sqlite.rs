//! SQLite, whose values are integers, floats, text and blobs.

use jiff::Timestamp;
use jiff::fmt::temporal::Pieces;
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteRow, SqliteTypeInfo, SqliteValueRef};
use sqlx::{Database, Decode, Encode, Row, Sqlite, TypeInfo, ValueRef};
use typefence::model::{Format, Kind, Type};
use typefence::tree::Node;
use typefence::{Code, Error, echo};

use crate::backend::Driver;
use crate::{stored, time};

/// The Julian day on which the year 9999 ends. A greater number can only be a Unix time.
const LAST_JULIAN_DAY: i64 = 5_373_484;

impl Driver for Sqlite {
    fn parameter_type(ty: Type, _: Option<&'static str>) -> SqliteTypeInfo {
        match ty.kind() {
            _ if stored::is_binary(ty) => <Vec<u8> as sqlx::Type<Self>>::type_info(),
            Kind::Boolean | Kind::Integer => <i64 as sqlx::Type<Self>>::type_info(),
            Kind::Float => <f64 as sqlx::Type<Self>>::type_info(),
            _ => <String as sqlx::Type<Self>>::type_info(),
        }
    }

    fn buffer() -> Self::ArgumentBuffer {
        Default::default()
    }

    fn bind(
        node: Node,
        ty: Type,
        buffer: &mut <Self as Database>::ArgumentBuffer,
    ) -> Result<IsNull, BoxDynError> {
        let text = match node {
            Node::Null if ty.is_optional() || ty.kind() != Kind::Any => return Ok(IsNull::Yes),
            node if ty.kind() == Kind::Any => stored::to_json(&node),
            node if stored::is_binary(ty) => {
                return Encode::<Self>::encode(stored::to_bytes(node)?, buffer);
            }
            // These would come back as an integer and as a container.
            Node::Boolean(_) if stored::is_mixed(ty) => return Err(reads_as_another().into()),
            Node::Text(text)
                if stored::is_mixed(ty) && text.trim_start().starts_with(['{', '[']) =>
            {
                return Err(reads_as_another().into());
            }
            Node::Boolean(boolean) => return Encode::<Self>::encode(boolean, buffer),
            Node::Integer(int) => {
                let int = i64::try_from(int).map_err(|_| stored::too_large())?;
                return Encode::<Self>::encode(int, buffer);
            }
            Node::Float(float) => return Encode::<Self>::encode(float, buffer),
            Node::Digits(digits) if ty.kind() == Kind::Float => {
                return Encode::<Self>::encode(digits.parse::<f64>()?, buffer);
            }
            Node::Digits(_) => return Err(stored::too_large().into()),
            // With one width and one offset, the order of the text is the order in time.
            Node::Text(text) if ty.format() == Some(Format::Timestamp) => {
                format!("{:.9}Z", time::to_utc(&text)?)
            }
            Node::Text(text) => text,
            container => stored::to_json(&container),
        };
        Encode::<Self>::encode(text, buffer)
    }

    fn read(value: SqliteValueRef<'_>, ty: Type) -> Node {
        read(value, ty).unwrap_or_else(|error| match error.downcast::<Error>() {
            Ok(problem) => (*problem).into(),
            Err(other) => Error::custom(echo::message(&other.to_string())).into(),
        })
    }

    fn column(row: &SqliteRow, index: usize) -> Result<SqliteValueRef<'_>, sqlx::Error> {
        row.try_get_raw(index)
    }
}

fn reads_as_another() -> Error {
    stored::fault(
        Code::Type,
        "reads_as_another",
        "would be read back from SQLite as another value",
    )
}

fn read(value: SqliteValueRef<'_>, ty: Type) -> Result<Node, BoxDynError> {
    if value.is_null() {
        return Ok(Node::Null);
    }
    let class = value.type_info().into_owned();
    let wrong_class = || stored::wrong_column(ty, class.name());
    Ok(match class.name() {
        "BLOB" => stored::from_bytes(&<Vec<u8> as Decode<Sqlite>>::decode(value)?, ty)
            .ok_or_else(wrong_class)?,
        _ if stored::is_binary(ty) => wrong_class().into(),
        "INTEGER" => integer(Decode::<Sqlite>::decode(value)?, ty),
        "REAL" => Node::Float(Decode::<Sqlite>::decode(value)?),
        _ => {
            let bytes: Vec<u8> = Decode::<Sqlite>::decode(value)?;
            let text = stored::utf8(&bytes)?;
            date_time(text, ty).map_or_else(|| stored::from_text(text, ty), Node::Text)
        }
    })
}

fn integer(int: i64, ty: Type) -> Node {
    match (int, Timestamp::from_second(int)) {
        (0 | 1, _) if ty.kind() == Kind::Boolean => Node::Boolean(int == 1),
        (_, Ok(time)) if ty.format() == Some(Format::Timestamp) && int > LAST_JULIAN_DAY => {
            Node::Text(time.to_string())
        }
        _ => Node::Integer(int.into()),
    }
}

/// Restates the `2025-03-04 09:30:00` that SQLite and sqlx write, which is in UTC, as RFC 3339.
fn date_time(text: &str, ty: Type) -> Option<String> {
    let suffix = match ty.format()? {
        Format::Timestamp => "Z",
        Format::DateTime => "",
        _ => return None,
    };
    let pieces = Pieces::parse(text).ok()?;
    let local = pieces.date().to_datetime(pieces.time()?);
    Some(match pieces.offset() {
        Some(_) => text.replacen(' ', "T", 1),
        None => format!("{local}{suffix}"),
    })
}
