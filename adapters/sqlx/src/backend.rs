//! What differs between databases, and reading and binding on any of them.

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::{Column, Database, Row, ValueRef};
use typefence::model::{self, Type};
use typefence::tree::Node;
use typefence::{Boundary, Error, Errors, database};

/// A database that this crate serves: `sqlx::Postgres` or `sqlx::Sqlite`.
pub trait Backend: Driver {}

impl<DB: Driver> Backend for DB {}

/// No other crate can name this trait, which seals [`Backend`].
///
/// `types` are all that a parameter may have. There are several where variants share a column.
pub trait Driver: Database {
    /// The type that a parameter is declared with.
    fn parameter_type(types: &[Type]) -> Self::TypeInfo;

    /// A buffer that belongs to no query.
    fn buffer() -> Self::ArgumentBuffer;

    /// Binds a value of `ty` that has been taken apart.
    fn bind(
        value: Node,
        ty: Type,
        types: &[Type],
        buffer: &mut Self::ArgumentBuffer,
    ) -> Result<IsNull, Errors>;

    /// Reads a stored value as `ty`.
    fn read(value: Self::ValueRef<'_>, ty: Type, types: &dyn Fn() -> Vec<Type>) -> Node;

    /// The value in one column of a row.
    fn column(row: &Self::Row, index: usize) -> Result<Self::ValueRef<'_>, sqlx::Error>;
}

/// The type that a parameter of `T` is declared with.
pub fn type_info<T: Boundary, DB: Backend>() -> DB::TypeInfo {
    DB::parameter_type(&[model::of::<T>()])
}

/// Binds a value, with its secrets in clear.
pub fn encode<T: Boundary, DB: Backend>(
    value: &T,
    buffer: &mut DB::ArgumentBuffer,
) -> Result<IsNull, BoxDynError> {
    let ty = model::of::<T>();
    let bound = DB::bind(database::take_apart(value)?, ty, &[ty], buffer);
    bound.map_err(|errors| errors.about(ty).into())
}

/// Parses one column.
pub fn decode<T: Boundary, DB: Backend>(value: DB::ValueRef<'_>) -> Result<T, BoxDynError> {
    Ok(database::parse_value(DB::read(
        value,
        model::of::<T>(),
        &Vec::new,
    ))?)
}

/// Parses a whole row, and names each problem by its column.
pub fn from_row<T: Boundary, DB: Backend>(row: &DB::Row) -> Result<T, sqlx::Error> {
    let columns = SqlxRow::<DB> {
        row,
        owner: model::of::<T>(),
    };
    database::parse_row(&columns).map_err(|errors| sqlx::Error::Decode(errors.into()))
}

struct SqlxRow<'r, DB: Backend> {
    row: &'r DB::Row,
    owner: Type,
}

impl<DB: Backend> database::Row for SqlxRow<'_, DB> {
    fn names(&self) -> Vec<&str> {
        self.row.columns().iter().map(Column::name).collect()
    }

    fn is_null(&self, index: usize) -> bool {
        DB::column(self.row, index).is_ok_and(|value| value.is_null())
    }

    fn read(&self, index: usize, ty: Type) -> Node {
        let types = || database::column_types(self.owner, self.row.columns()[index].name());
        match DB::column(self.row, index) {
            Ok(value) => DB::read(value, ty, &types),
            Err(error) => Error::custom(error).into(),
        }
    }
}
