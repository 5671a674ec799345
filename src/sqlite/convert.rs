//! Rewriting a column in the form in which its type is bound.

use rusqlite::Connection;

use super::QueryError;
use super::value::{cell_of, value_of};
use crate::database::{self, Cell, Conversion};
use crate::{Boundary, model};

/// Rewrites each value of a column in the form that [`to_value`](super::to_value) gives a `T`, so
/// that `=` finds it and it sorts. It gives the number of rows that changed.
///
/// The column may hold any forms that a `T` is read from. NULLs stay, and so do the keys of a JSON
/// column that `T` ignores. It is one transaction, or a savepoint inside one of yours.
///
/// ```
/// use std::time::Duration;
/// use typefence::sqlite::{self, rusqlite::Connection};
///
/// let db = Connection::open_in_memory()?;
/// db.execute_batch("CREATE TABLE runs (took); INSERT INTO runs VALUES ('PT1M'), ('PT9S')")?;
/// assert_eq!(sqlite::convert_column::<Duration>(&db, "runs", "took")?, 2);
///
/// let longest = sqlite::query::<Duration>(&db, "SELECT max(took) FROM runs", [])?;
/// assert_eq!(longest, [Duration::from_secs(60)]);
/// # Ok::<(), sqlite::QueryError>(())
/// ```
///
/// # Errors
///
/// SQLite's own error, or the first value that is no `T`. No row has then changed.
pub fn convert_column<T: Boundary>(
    connection: &Connection,
    table: &str,
    column: &str,
) -> Result<u64, QueryError> {
    connection.execute_batch("SAVEPOINT typefence_conversion")?;
    let converted = convert::<T>(connection, table, column).and_then(|changed| {
        connection.execute_batch("RELEASE typefence_conversion")?;
        Ok(changed)
    });
    if converted.is_err() {
        // This fails only if SQLite has rolled back already, and the first error says why it did.
        _ = connection
            .execute_batch("ROLLBACK TO typefence_conversion; RELEASE typefence_conversion");
    }
    converted
}

fn convert<T: Boundary>(
    connection: &Connection,
    table: &str,
    column: &str,
) -> Result<u64, QueryError> {
    let sql = Conversion::new(table, column);
    connection.execute(sql.create, [])?;
    let mut insert = connection.prepare(sql.insert)?;
    let mut select = connection.prepare(&sql.select)?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let old = cell_of(row.get_ref(0)?);
        let value = old.read(model::of::<T>());
        let new = database::parse_value::<T>(value.clone())
            .and_then(|_| Cell::of(value, model::of::<T>()))
            .map_err(|errors| errors.at(column))?;
        if new != old {
            insert.execute([value_of(old), value_of(new)])?;
        }
    }
    let changed = connection.execute(&sql.update, [])?;
    connection.execute(sql.drop, [])?;
    Ok(changed as u64)
}
