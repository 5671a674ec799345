//! One value, to and from rusqlite.

use rusqlite::types::{Value, ValueRef};

use crate::database::{self, Cell};
use crate::{Boundary, Errors, model};

/// The SQLite value that reads back as `value`. A secret gives its real content.
///
/// Patterns, closed enums and newtypes bind as they are. This serves every other type. Durations,
/// and timestamps in UTC, take a form that `ORDER BY`, `<` and `max` put in the right order.
///
/// ```
/// use typefence::sqlite::{self, rusqlite::types::Value};
///
/// assert_eq!(sqlite::to_value(&vec![true, false])?, Value::Text("[true,false]".into()));
/// assert!(sqlite::to_value(&u64::MAX).is_err());
///
/// let at: jiff::Timestamp = "2025-03-04T09:30:00.5Z".parse()?;
/// assert_eq!(sqlite::to_value(&at)?, Value::Text("2025-03-04T09:30:00.500000000Z".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// A value that would not be read back, such as a NaN, an integer above `i64::MAX`, or a struct
/// that would lose a `write_only` field.
pub fn to_value<T: Boundary>(value: &T) -> Result<Value, Errors> {
    let ty = model::of::<T>();
    let cell = Cell::of(database::take_apart(value)?, ty);
    cell.map(value_of).map_err(|errors| errors.about(ty))
}

/// Like [`to_value`], but a timestamp that keeps its offset is moved to UTC, so that it sorts too.
///
/// A `DateTime<FixedOffset>` then reads back as the same instant without its offset. Both forms are
/// read, but they differ under `=`: keep a column to one of them.
///
/// ```
/// # #[cfg(feature = "chrono")] {
/// use typefence::sqlite::{self, rusqlite::types::Value};
///
/// let at = chrono::DateTime::parse_from_rfc3339("2025-03-04T11:30:00+02:00")?;
/// assert_eq!(sqlite::to_value(&at)?, Value::Text("2025-03-04T11:30:00+02:00".into()));
/// assert_eq!(
///     sqlite::to_sortable_value(&at)?,
///     Value::Text("2025-03-04T09:30:00.000000000Z".into()),
/// );
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`to_value`], and a timestamp whose year in UTC is outside 0000 to 9999.
pub fn to_sortable_value<T: Boundary>(value: &T) -> Result<Value, Errors> {
    let ty = model::of::<T>();
    let cell = Cell::sortable(database::take_apart(value)?, ty);
    cell.map(value_of).map_err(|errors| errors.about(ty))
}

/// The SQLite value of the field with this key or name, in the form that a row of `T` is read in.
/// Unlike [`to_value`] of the field, it knows the field's codec, and the computed fields.
///
/// ```
/// use typefence::sqlite::{self, rusqlite::types::Value};
/// use typefence::{codec::Seconds, prelude::*};
///
/// #[boundary]
/// struct Job {
///     #[field(with = Seconds)]
///     timeout: std::time::Duration,
/// }
///
/// let job = Job::from_json(r#"{"timeout": 90}"#)?;
/// assert_eq!(sqlite::field(&job, "timeout")?, Value::Integer(90));
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// A name that `T` lacks or does not store, and a value that its row would not give back.
pub fn field<T: Boundary>(value: &T, name: &str) -> Result<Value, Errors> {
    let column = database::column(value, name)?;
    let cell = Cell::of(column.value, column.ty);
    cell.map(value_of)
        .map_err(|errors| errors.at(name).about(model::of::<T>()))
}

/// Parses one SQLite value, as [`to_value`], SQLite or rusqlite writes it.
///
/// ```
/// use typefence::sqlite::{self, rusqlite::types::ValueRef};
///
/// assert_eq!(sqlite::from_value::<Vec<u8>>(ValueRef::Text(b"[1, 2]"))?, [1, 2]);
/// assert!(sqlite::from_value::<bool>(ValueRef::Integer(2)).is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// Every problem in the value.
pub fn from_value<T: Boundary>(value: ValueRef<'_>) -> Result<T, Errors> {
    database::parse_value(cell_of(value).read(model::of::<T>()))
}

pub(super) fn cell_of(value: ValueRef<'_>) -> Cell<'_> {
    match value {
        ValueRef::Null => Cell::Null,
        ValueRef::Integer(int) => Cell::Integer(int),
        ValueRef::Real(float) => Cell::Real(float),
        ValueRef::Text(text) => Cell::Text(text.into()),
        ValueRef::Blob(bytes) => Cell::Blob(bytes.into()),
    }
}

/// The cell's text must be UTF-8, as it is in any that was made from a value or has been parsed.
pub(super) fn value_of(cell: Cell<'_>) -> Value {
    match cell {
        Cell::Null => Value::Null,
        Cell::Integer(int) => Value::Integer(int),
        Cell::Real(float) => Value::Real(float),
        Cell::Text(text) => Value::Text(String::from_utf8_lossy(&text).into()),
        Cell::Blob(bytes) => Value::Blob(bytes.into()),
    }
}
