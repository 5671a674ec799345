//! Reading and binding values whose types have no `impls(..)`.

use std::fmt;

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::{Decode, Encode, FromRow, Row};
use typefence::model::{self, Type};
use typefence::tree::{Node, Tree};
use typefence::{Boundary, Code, Error, Errors, Segment};

use crate::backend::{self, Backend};
use crate::row;

/// Any boundary type as a parameter, a column or a row, such as a `Secret`, a `u64` or a
/// `jiff::Timestamp`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sql<T>(pub T);

impl<T: Boundary, DB: Backend> sqlx::Type<DB> for Sql<T> {
    fn type_info() -> DB::TypeInfo {
        backend::type_info::<T, DB>(None)
    }

    fn compatible(_: &DB::TypeInfo) -> bool {
        true
    }
}

impl<T: Boundary, DB: Backend> Encode<'_, DB> for Sql<T> {
    fn encode_by_ref(&self, buffer: &mut DB::ArgumentBuffer) -> Result<IsNull, BoxDynError> {
        backend::encode::<T, DB>(&self.0, buffer)
    }
}

impl<'r, T: Boundary, DB: Backend> Decode<'r, DB> for Sql<T> {
    fn decode(value: DB::ValueRef<'r>) -> Result<Self, BoxDynError> {
        backend::decode::<T, DB>(value).map(Self)
    }
}

impl<T: Boundary, R: Row<Database: Backend>> FromRow<'_, R> for Sql<T> {
    fn from_row(row: &R) -> Result<Self, sqlx::Error> {
        row::from_row::<T, R::Database>(row).map(Self)
    }
}

/// One field of a struct as a parameter. [`field`] makes it.
#[derive(Clone)]
pub struct Field {
    ty: Type,
    value: Result<Node, Errors>,
}

/// Binds the field with this key or name in the form that a row of `T` is read in. Unlike
/// [`Sql`], it knows the field's codec. A name that `T` lacks fails the query.
pub fn field<T: Boundary>(value: &T, name: &str) -> Field {
    let owner = model::of::<T>();
    let key = row::key_of(owner, name);
    let Some(ty) = owner.member(key) else {
        let error = Error::new(Code::UnknownField, "is not a field").at(name);
        let value = Err(Errors::from(error).about(owner));
        return Field { ty: owner, value };
    };
    let value = Tree::exposed(value).map(|tree| match tree.get(Segment::Key(key)) {
        Some(member) => member.node().clone(),
        None => row::omitted(owner, key),
    });
    Field { ty, value }
}

impl<DB: Backend> sqlx::Type<DB> for Field {
    /// sqlx asks [`Encode::produces`] first, which knows the field.
    fn type_info() -> DB::TypeInfo {
        backend::type_info::<String, DB>(None)
    }
}

impl<DB: Backend> Encode<'_, DB> for Field {
    fn encode_by_ref(&self, buffer: &mut DB::ArgumentBuffer) -> Result<IsNull, BoxDynError> {
        DB::bind(self.value.clone()?, self.ty, buffer)
    }

    fn produces(&self) -> Option<DB::TypeInfo> {
        Some(DB::parameter_type(self.ty, None))
    }
}

/// Shows no value, as it may be a secret.
impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("ty", &self.ty)
            .finish_non_exhaustive()
    }
}
