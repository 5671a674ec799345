//! The rows of rusqlite.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Params, Row};

use super::QueryError;
use super::value::cell_of;
use crate::model::{self, Type};
use crate::tree::Node;
use crate::{Boundary, Errors, database};

/// Runs a query and parses every row as [`from_row`] does.
///
/// ```
/// use typefence::sqlite::{self, rusqlite::Connection};
///
/// let db = Connection::open_in_memory()?;
/// assert_eq!(sqlite::query::<u16>(&db, "SELECT ?1 AS port", [443])?, [443]);
///
/// let error = sqlite::query::<u16>(&db, "SELECT ?1 AS port", [70_000]).unwrap_err();
/// assert!(error.to_string().contains("port (row 1): must be at most 65535"));
/// # Ok::<(), sqlite::QueryError>(())
/// ```
///
/// # Errors
///
/// SQLite's own error, or the problems of all rows. Each has its column as its path, and its row,
/// counted from 1, as its [`origin`](crate::Error::origin).
pub fn query<T: Boundary>(
    connection: &Connection,
    sql: &str,
    params: impl Params,
) -> Result<Vec<T>, QueryError> {
    let mut statement = connection.prepare(sql)?;
    let rows = statement.query_map(params, |row| Ok(from_row::<T>(row)))?;
    let mut values = Vec::new();
    let mut problems = Vec::new();
    let mut count = 0;
    for (row, number) in rows.zip(1_u64..) {
        match row? {
            Ok(value) if count == 0 => values.push(value),
            Ok(_) => {}
            Err(errors) => {
                count += errors.len() + errors.omitted();
                let kept = errors.into_iter().take(Errors::KEPT - problems.len());
                problems.extend(kept.map(|error| error.with_origin(&format!("row {number}"))));
            }
        }
    }
    let omitted = count - problems.len();
    Errors::collect(problems).map_err(|errors| errors.capped(omitted).about(model::of::<T>()))?;
    Ok(values)
}

/// Parses one row: a struct or a map by column name, a tuple by position, and any other type from
/// the only column.
///
/// ```
/// use typefence::sqlite::{self, rusqlite::Connection};
///
/// let db = Connection::open_in_memory()?;
/// let (name, tags): (String, Vec<u8>) = db.query_row_and_then("SELECT 'a', '[1, 2]'", [], |row| {
///     sqlite::from_row(row).map_err(sqlite::QueryError::from)
/// })?;
/// assert_eq!((name.as_str(), tags), ("a", vec![1, 2]));
/// # Ok::<(), sqlite::QueryError>(())
/// ```
///
/// # Errors
///
/// Every problem in the row, each with its column as its path.
pub fn from_row<T: Boundary>(row: &Row<'_>) -> Result<T, Errors> {
    database::parse_row(&SqliteRow(row))
}

struct SqliteRow<'a>(&'a Row<'a>);

impl database::Row for SqliteRow<'_> {
    fn names(&self) -> Vec<&str> {
        self.0.as_ref().column_names().collect()
    }

    fn is_null(&self, index: usize) -> bool {
        self.0.get_ref_unwrap(index) == ValueRef::Null
    }

    fn read(&self, index: usize, ty: Type) -> Node {
        cell_of(self.0.get_ref_unwrap(index)).read(ty)
    }
}
