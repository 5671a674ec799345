//! One column of the row that a struct is stored as.

use super::fault::{fault, reads_as_another};
use super::layout::{self, DeclaredKey, ObjectKeys};
use super::walk::Entries;
use super::{Row, parse_row, take_apart};
use crate::model::{self, Kind, Omit, Type};
use crate::tree::{Node, Tree};
use crate::{Boundary, Code, Error, Errors};

/// What to bind for one column. [`column()`] makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Column {
    /// The value, with its secrets in clear.
    pub value: Node,
    /// The type that this row reads it as.
    pub ty: Type,
}

/// The column with this key or name in Rust, in the form that a row of `T` is read in.
///
/// ```
/// use typefence::{codec::AsText, database, prelude::*, tree::Node};
///
/// #[boundary]
/// struct Charge {
///     #[field(with = AsText)]
///     id: u64,
/// }
///
/// let charge = Charge::new(ChargeFields { id: 7 })?;
/// assert_eq!(database::column(&charge, "id")?.value, Node::Text("7".into()));
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// A name that `T` does not declare or does not store, and a value that a row would not give back.
pub fn column<T: Boundary>(value: &T, name: &str) -> Result<Column, Errors> {
    let owner = model::of::<T>();
    let refuse = |error: Error| Errors::from(error.at(name)).about(owner);
    let declared = layout::declared(owner);
    let key = layout::key_of(name, &declared);
    // A `rest` map would take any name, and so hide a misspelt one.
    let Some(&first_type) = column_types(owner, name).first() else {
        return Err(refuse(Error::new(Code::UnknownField, "is not a field")));
    };

    let entries = entries_of(value)?;
    let layout = ObjectKeys::of(owner, &Entries(&entries));
    let member = layout.member(key);
    if member
        .and_then(|member| member.field)
        .is_some_and(|field| !field.is_stored())
    {
        let message = "is write_only; to store it, declare it `write_only(stored)`";
        return Err(refuse(fault(Code::Custom, "write_only", message)));
    }

    let row = WholeRow::new(&entries, &layout, &declared);
    let stored = row.get(key);
    let comes_back = match (&stored, member) {
        // A NULL may stand for a null, for an absent key, or for a part that is not in use.
        (Node::Null, _) => {
            let read = parse_row::<T>(&row).and_then(|read| entries_of(&read));
            read.is_ok_and(|read| Entries(&read).get(key) == Entries(&entries).get(key))
        }
        (_, Some(_)) => true,
        // An `other` variant or `rest` holds it, in a column that was made for another variant.
        (_, None) => {
            let is_item = layout.rest.is_some_and(|rest| rest.kind() != Kind::Text);
            is_item
                || column_types(owner, name)
                    .iter()
                    .all(|ty| is_plain(&stored, *ty))
        }
    };
    if !comes_back {
        let cause = match stored {
            Node::Null => ", since a NULL cannot tell an absent value from a null one",
            _ => ", since its column has the type of another variant",
        };
        return Err(refuse(reads_as_another().with_note(cause)));
    }
    Ok(Column {
        value: stored,
        ty: layout.type_of(key).unwrap_or(first_type),
    })
}

/// Every type that the column with this key or name has: one for each variant that declares it.
#[must_use]
pub fn column_types(owner: Type, name: &str) -> Vec<Type> {
    if owner.kind() == Kind::Map {
        return Vec::from_iter(owner.item());
    }
    let declared = layout::declared(owner);
    let key = layout::key_of(name, &declared);
    let members = declared.iter().filter(|member| member.key == key);
    members.map(|member| member.ty).collect()
}

fn entries_of<T: Boundary>(value: &T) -> Result<Vec<(String, Tree)>, Errors> {
    Ok(match take_apart(value)? {
        Node::Object(entries) => entries,
        _ => Vec::new(),
    })
}

/// Whether a column of this type gives the value back even to a reader that knows no type.
fn is_plain(value: &Node, ty: Type) -> bool {
    match value {
        Node::Text(_) => ty.kind() == Kind::Text && ty.format().is_none(),
        Node::Integer(_) => ty.kind() == Kind::Integer,
        Node::Float(_) => ty.float_range() == model::of::<f64>().float_range(),
        _ => false,
    }
}

/// A value as a row of a table that has a column for each of its type's keys.
struct WholeRow(Vec<(String, Tree)>);

impl WholeRow {
    fn new(entries: &[(String, Tree)], layout: &ObjectKeys, declared: &[DeclaredKey]) -> Self {
        let mut columns = entries.to_vec();
        for &DeclaredKey { key, field, .. } in declared {
            let is_stored = field.is_none_or(|field| field.is_stored());
            if is_stored && Entries(&columns).get(key).is_none() {
                let field = layout.member(key).and_then(|member| member.field);
                let omitted = field.filter(|field| field.omit() == Omit::Default);
                let default = omitted.and_then(|field| field.default()?.expose());
                columns.push((key.into(), default.unwrap_or_default().into()));
            }
        }
        Self(columns)
    }

    fn get(&self, key: &str) -> Node {
        Entries(&self.0).get(key).cloned().unwrap_or(Node::Null)
    }
}

impl Row for WholeRow {
    fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(key, _)| key.as_str()).collect()
    }

    fn is_null(&self, index: usize) -> bool {
        *self.0[index].1.node() == Node::Null
    }

    fn read(&self, index: usize, _: Type) -> Node {
        self.0[index].1.node().clone()
    }
}
