//! Gathering the columns of a row for the decoder.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Params, Row};

use super::QueryError;
use super::cell;
use super::columns::{Column, column_type, is_of_some_variant};
use crate::model::{self, Kind, Type};
use crate::tree::{Node, Tree};
use crate::{Boundary, Code, Error, Errors, Segment};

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
/// counted from 1, as its [`origin`](Error::origin).
pub fn query<T: Boundary>(
    connection: &Connection,
    sql: &str,
    params: impl Params,
) -> Result<Vec<T>, QueryError> {
    let mut statement = connection.prepare(sql)?;
    let rows = statement.query_map(params, |row| Ok(from_row::<T>(row)))?;
    let (mut values, mut problems, mut count) = (Vec::new(), Vec::new(), 0);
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
    let names = row.as_ref().column_names().enumerate();
    let columns: Vec<_> = (names.map(|(index, name)| (name, row.get_ref_unwrap(index)))).collect();
    let ty = model::of::<T>();
    let wrong_width = |expected: usize| {
        let (found, s) = (columns.len(), if expected == 1 { "" } else { "s" });
        let message = format!("must have exactly {expected} column{s}, found {found}");
        let error = Error::new(Code::Length, message).with_param("kind", "column_count");
        Err(error
            .with_param("bound", expected)
            .with_param("found", found)
            .into())
    };
    let parsed = match (ty.kind(), &columns[..]) {
        (Kind::Struct | Kind::Map, _) => by_name(&columns, ty),
        (Kind::Union, all) if all.iter().any(|(name, _)| ty.member(name).is_some()) => {
            by_name(&columns, ty)
        }
        (Kind::Tuple, all) if ty.positions().len() == all.len() => by_position(&columns, ty),
        (Kind::Tuple, _) => wrong_width(ty.positions().len()),
        (_, [(name, value)]) => cell::from_value(*value).map_err(|errors| errors.at(name)),
        (Kind::Union, _) => by_name(&columns, ty),
        _ => wrong_width(1),
    };
    parsed.map_err(|errors| errors.about(ty))
}

fn by_name<T: Boundary>(columns: &[Column<'_>], ty: Type) -> Result<T, Errors> {
    let entries = columns.iter().filter_map(|&(name, value)| {
        let cell = match column_type(ty, name, columns) {
            Some(ty) => cell::read(value, ty),
            None if value == ValueRef::Null && is_of_some_variant(ty, name) => return None,
            // The decoder refuses or ignores an unknown column, whatever it holds.
            None => Node::Null.into(),
        };
        Some((name.to_owned(), cell))
    });
    cell::parse(Node::Object(entries.collect()).into())
}

fn by_position<T: Boundary>(columns: &[Column<'_>], ty: Type) -> Result<T, Errors> {
    let items = (columns.iter().zip(ty.positions())).map(|((_, value), ty)| cell::read(*value, ty));
    let name_of = |path: &[Segment<'_>]| match path {
        [Segment::Index(index)] => Some(columns.get(*index)?.0.to_owned()),
        _ => None,
    };
    let row = Tree::new(Node::List(items.collect()));
    cell::parse(row).map_err(|errors| errors.map(|error| error.renamed(name_of)))
}
