//! Binding the fields of a struct one by one.

use std::fmt;

use sqlx::Encode;
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use typefence::database::{self, Column};
use typefence::model::{self, Kind, Type};
use typefence::tree::{Node, Tree};
use typefence::{Boundary, Errors};

use crate::backend::{self, Backend};

/// One field of a struct as a parameter. [`field`] makes it.
#[derive(Clone)]
pub struct Field {
    owner: Type,
    name: String,
    column: Result<Column, Errors>,
}

/// Binds the field with this key or name in the form that a row of `T` is read in. Unlike
/// [`Sql`](crate::Sql), it knows the field's codec, and the computed fields.
///
/// A name that `T` lacks or does not store fails the query. So does a value that its row would not
/// give back, such as one with a `write_only` field that does not say whether it is stored.
pub fn field<T: Boundary>(value: &T, name: &str) -> Field {
    Field {
        owner: model::of::<T>(),
        name: name.into(),
        column: database::column(value, name),
    }
}

impl Field {
    fn bind<DB: Backend>(&self, buffer: &mut DB::ArgumentBuffer) -> Result<IsNull, Errors> {
        let Column { value, ty, .. } = self.column.clone()?;
        let types = database::column_types(self.owner, &self.name);
        DB::bind(value, ty, &types, buffer)
            .map_err(|errors| errors.at(&self.name).about(self.owner))
    }
}

/// Checks that the database can hold each field of a struct, or else the value as a whole.
///
/// A valid value may still have text with U+0000, or an integer beyond 64 bits. sqlx reports that
/// only as text, when the query runs. Call this first to tell the sender which field is at fault.
///
/// ```
/// use typefence::prelude::*;
///
/// #[boundary]
/// struct Counter {
///     hits: u64,
/// }
///
/// let counter = Counter::from_json(r#"{"hits": 18446744073709551615}"#)?;
/// assert_eq!(
///     typefence_sqlx::storable::<sqlx::Sqlite>(&counter).unwrap_err().to_string(),
///     "Counter is invalid:\n- hits: does not fit a signed integer of 64 bits",
/// );
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// One problem for each field that could not be bound.
pub fn storable<DB: Backend>(value: &impl Boundary) -> Result<(), Errors> {
    fn type_of<T: Boundary>(_: &T) -> Type {
        model::of::<T>()
    }
    let owner = type_of(value);
    let problems = match database::take_apart(value)? {
        Node::Object(entries) if owner.kind() == Kind::Struct => {
            let bind = |(key, entry): (String, Tree)| {
                if database::column_types(owner, &key).is_empty() {
                    let ty = owner.member(&key).unwrap_or(model::of::<String>());
                    let bound = DB::bind(entry.into_node(), ty, &[ty], &mut DB::buffer());
                    bound.map_err(|errors| errors.at(&key))
                } else {
                    field(value, &key).bind::<DB>(&mut DB::buffer())
                }
            };
            Vec::from_iter(entries.into_iter().map(bind).filter_map(Result::err))
        }
        whole => Vec::from_iter(DB::bind(whole, owner, &[owner], &mut DB::buffer()).err()),
    };
    Errors::collect(problems.into_iter().flatten()).map_err(|errors| errors.about(owner))
}

impl<DB: Backend> sqlx::Type<DB> for Field {
    /// sqlx asks [`Encode::produces`] first, which knows the field.
    fn type_info() -> DB::TypeInfo {
        backend::type_info::<String, DB>()
    }
}

impl<DB: Backend> Encode<'_, DB> for Field {
    fn encode_by_ref(&self, buffer: &mut DB::ArgumentBuffer) -> Result<IsNull, BoxDynError> {
        Ok(self.bind::<DB>(buffer)?)
    }

    fn produces(&self) -> Option<DB::TypeInfo> {
        Some(DB::parameter_type(&database::column_types(
            self.owner, &self.name,
        )))
    }
}

/// Shows no value, as it may be a secret.
impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Field").field(&self.name).finish()
    }
}
