//! Reading and binding values whose types have no `impls(..)`.

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::{Decode, Encode, FromRow, Row};
use typefence::Boundary;

use crate::backend::{self, Backend};

/// Any boundary type as a parameter, a column or a row, such as a `Secret`, a `u64` or a
/// `jiff::Timestamp`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sql<T>(pub T);

impl<T: Boundary, DB: Backend> sqlx::Type<DB> for Sql<T> {
    fn type_info() -> DB::TypeInfo {
        backend::type_info::<T, DB>()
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
        backend::from_row::<T, R::Database>(row).map(Self)
    }
}
