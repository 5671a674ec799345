//! Gathers the columns of a row for the parser.

use serde_json::Value;

use super::fault::fault;
use super::layout::{self, DeclaredKey, Object, ObjectKeys};
use super::parse_value;
use crate::model::{self, Kind, Tagging, Type};
use crate::tree::{Node, Tree};
use crate::{Boundary, Code, Errors, Segment};

/// One row of a driver. An `index` is a place among its [`names`](Self::names).
pub trait Row {
    /// The name of each column, in order.
    fn names(&self) -> Vec<&str>;

    /// Whether a column is NULL.
    fn is_null(&self, index: usize) -> bool;

    /// The value of a column, when it is read as `ty`. One that cannot be read is a
    /// [`Node::Invalid`].
    fn read(&self, index: usize, ty: Type) -> Node;
}

/// Parses a row: a struct, a map or an enum with data by column name, a tuple by position, and any
/// other type from the only column.
///
/// # Errors
///
/// Every problem in the row, each with its column as its path.
pub fn parse_row<T: Boundary>(row: &impl Row) -> Result<T, Errors> {
    let ty = model::of::<T>();
    let names = row.names();
    let parsed = match (ty.kind(), &names[..]) {
        (Kind::Struct | Kind::Map, _) => by_name(row, &names),
        (Kind::Union, [name]) if is_key(ty, name) => by_name(row, &names),
        (Kind::Union, [_, _, ..]) => by_name(row, &names),
        (Kind::Tuple, _) if ty.positions().len() == names.len() => by_position(row, &names),
        (Kind::Tuple, _) => Err(wrong_width(ty.positions().len(), names.len())),
        (_, [name]) => parse_value(row.read(0, ty)).map_err(|errors| errors.at(name)),
        _ => Err(wrong_width(1, names.len())),
    };
    parsed.map_err(|errors| errors.about(ty))
}

/// Whether an enum's only column is one of its keys, and not the whole value as JSON.
fn is_key(ty: Type, name: &str) -> bool {
    if let Some(Tagging::Adjacent { tag, .. }) = ty.tagging() {
        return name == tag;
    }
    let declared = layout::declared(ty);
    let key = layout::key_of(name, &declared);
    declared.iter().any(|member| member.key == key) || ty.member(name).is_some()
}

fn wrong_width(expected: usize, found: usize) -> Errors {
    let s = if expected == 1 { "" } else { "s" };
    let message = format!("must have exactly {expected} column{s}, found {found}");
    fault(Code::Length, "column_count", message)
        .with_param("bound", expected)
        .with_param("found", found)
        .into()
}

fn by_position<T: Boundary>(row: &impl Row, names: &[&str]) -> Result<T, Errors> {
    let types = model::of::<T>().positions().enumerate();
    let items = types.map(|(index, ty)| row.read(index, ty).into());
    let column_of = |path: &[Segment<'_>]| match path {
        [Segment::Index(index)] => Some((*names.get(*index)?).to_owned()),
        _ => None,
    };
    parse_value(Node::List(items.collect()))
        .map_err(|errors| errors.map(|error| error.renamed(column_of)))
}

fn by_name<T: Boundary>(row: &impl Row, names: &[&str]) -> Result<T, Errors> {
    let ty = model::of::<T>();
    let declared = layout::declared(ty);
    let columns = KeyedRow::new(row, names, &declared);
    let layout = ObjectKeys::of(ty, &columns);

    let mut entries = Vec::new();
    for (index, &key) in columns.keys.iter().enumerate() {
        let is_null = row.is_null(index);
        let value = match layout.member(key) {
            // A partial type's `None` is an absent key, and a row has no other way to say so.
            Some(member) if is_null && is_left_out(member) => continue,
            Some(member) => row.read(index, member.ty),
            // A table has the columns of all variants, and a row leaves those of the others NULL.
            None if is_null && declared.iter().any(|member| member.key == key) => continue,
            // The parser refuses or ignores an unknown column, whatever it holds.
            None => layout.rest.map_or(Node::Null, |ty| row.read(index, ty)),
        };
        entries.push((key.to_owned(), value.into()));
    }

    let column_of = |path: &[Segment<'_>]| match path {
        [Segment::Key(key)] => Some(names[columns.position(key)?].to_owned()),
        _ => None,
    };
    parse_value(Node::Object(entries))
        .map_err(|errors| errors.map(|error| error.renamed(column_of)))
}

fn is_left_out(member: DeclaredKey) -> bool {
    member.field.is_some_and(|field| field.is_partial()) && !member.ty.is_nullable()
}

/// A row, with the key that each of its columns stands for.
struct KeyedRow<'a, R> {
    row: &'a R,
    keys: Vec<&'a str>,
}

impl<'a, R: Row> KeyedRow<'a, R> {
    fn new(row: &'a R, names: &[&'a str], declared: &[DeclaredKey]) -> Self {
        // A column that has a field's very key goes before one that has its name in Rust.
        let key_of = |&name: &&'a str| match layout::key_of(name, declared) {
            key if key != name && names.contains(&key) => name,
            key => key,
        };
        Self {
            row,
            keys: names.iter().map(key_of).collect(),
        }
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|other| *other == key)
    }
}

impl<R: Row> Object for KeyedRow<'_, R> {
    fn is_set(&self, key: &str) -> bool {
        self.position(key)
            .is_some_and(|index| !self.row.is_null(index))
    }

    fn tag(&self, key: &str, ty: Type) -> Value {
        let read = |index| Tree::new(self.row.read(index, ty)).into_json();
        self.position(key).map_or(Value::Null, read)
    }
}
