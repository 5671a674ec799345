//! Gathering the columns of a row for the decoder.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Params, Row};
use typefence_runtime::__private::{Kind, Node, Payload, Tagging, Type};

use super::QueryError;
use super::cell::{self, EXACT};
use crate::{Boundary, Code, Error, Errors, Segment};

type Column<'a> = (&'a str, ValueRef<'a>);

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
    if count == 0 {
        return Ok(values);
    }
    let omitted = count - problems.len();
    Err(Errors::from_parts(problems, omitted)
        .of(T::WIRE_TYPE)
        .into())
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
    let ty = T::WIRE_TYPE;
    let wrong_width = |expected: usize| {
        let (found, s) = (columns.len(), if expected == 1 { "" } else { "s" });
        let message = format!("must have exactly {expected} column{s}, found {found}");
        Err(Error::new(Code::Length, message).into())
    };
    let parsed = match (ty.kind, &columns[..]) {
        (Kind::Record(_) | Kind::Map { .. }, _) => by_name(&columns),
        (Kind::Union(_), all) if all.iter().any(|(name, _)| ty.member(name).is_some()) => {
            by_name(&columns)
        }
        (Kind::Tuple(items), all) if items.len() == all.len() => by_position(&columns, items),
        (Kind::Tuple(items), _) => wrong_width(items.len()),
        (_, [(name, value)]) => cell::parse(*value).map_err(|errors| errors.at(name)),
        (Kind::Union(_), _) => by_name(&columns),
        _ => wrong_width(1),
    };
    parsed.map_err(|errors| errors.of(ty))
}

fn by_name<T: Boundary>(columns: &[Column<'_>]) -> Result<T, Errors> {
    let mut faults = Faults::default();
    let entries = columns.iter().filter_map(|&(name, value)| {
        let cell = match column_type(T::WIRE_TYPE, name, columns) {
            Some(ty) => cell::read(value, ty).map_err(|fault| fault.at(name)),
            None if value == ValueRef::Null && is_of_some_variant(T::WIRE_TYPE, name) => {
                return None;
            }
            // The decoder refuses or ignores an unknown column, whatever it holds.
            None => Ok(Node::Null),
        };
        Some((name.into(), faults.note(cell)))
    });
    let object = Node::Object(entries.collect());
    faults.parse(&object)
}

fn by_position<T: Boundary>(
    columns: &[Column<'_>],
    types: &[fn() -> &'static Type],
) -> Result<T, Errors> {
    let mut faults = Faults::default();
    let items = (columns.iter().zip(types).enumerate()).map(|(index, ((_, value), ty))| {
        faults.note(cell::read(*value, ty()).map_err(|fault| fault.at_index(index)))
    });
    let array = Node::Array(items.collect());
    let name_of = |path: &[Segment<'_>]| match path {
        [Segment::Index(index)] => Some(columns.get(*index)?.0.to_owned()),
        _ => None,
    };
    (faults.parse(&array)).map_err(|errors| errors.map(|error| error.renamed(&name_of)))
}

/// In a tagged enum, the row's tag decides what its other columns hold.
fn column_type(ty: &Type, name: &str, columns: &[Column<'_>]) -> Option<&'static Type> {
    let Kind::Union(union) = ty.kind else {
        return ty.member(name);
    };
    let payload = |tag: &str| {
        let (_, sent) = columns.iter().find(|(column, _)| *column == tag)?;
        let sent = sent.as_str().ok()?;
        let mut variants = union().tags.names().zip(union().payloads);
        variants.find_map(|(variant, payload)| (variant == sent).then_some(payload))
    };
    match union().tagging {
        Tagging::Internal { tag } if name != tag => match payload(tag)? {
            Payload::Record(record) => Some(record.field(name)?.constraints.ty),
            _ => None,
        },
        Tagging::Adjacent { tag, content } if name == content => match payload(tag)? {
            Payload::Single(ty) | Payload::Tuple(ty) => Some(ty),
            Payload::Record(_) => Some(Type::ANY),
            Payload::Unit => None,
        },
        _ => ty.member(name),
    }
}

/// A table has the columns of all variants, and a row leaves those of the others NULL.
fn is_of_some_variant(ty: &Type, name: &str) -> bool {
    let is_content =
        |tagging| matches!(tagging, Tagging::Adjacent { content, .. } if content == name);
    ty.member(name).is_some()
        || matches!(ty.kind, Kind::Union(union) if is_content(union().tagging))
}

/// The cells that could not be handed to the decoder. Each is replaced by a NaN, which no type
/// takes, so the other columns are still checked and no rule runs on a made-up value.
#[derive(Default)]
struct Faults(Vec<Error>);

impl Faults {
    fn note<'a>(&mut self, cell: Result<Node<'a>, Error>) -> Node<'a> {
        cell.unwrap_or_else(|fault| {
            self.0.push(fault);
            Node::Float(f64::NAN)
        })
    }

    fn parse<T: Boundary>(self, row: &Node<'_>) -> Result<T, Errors> {
        let cause = |error: Error| {
            let fault = self.0.iter().find(|fault| fault.path() == error.path());
            fault.cloned().unwrap_or(error)
        };
        let value = EXACT.node(row).map_err(|errors| errors.map(cause))?;
        Errors::collect(self.0).map(|()| value)
    }
}
