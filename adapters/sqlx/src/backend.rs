//! What differs between databases, and reading and binding one value on any of them.

use sqlx::Database;
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use typefence::model::{self, Type};
use typefence::tree::{Node, Tree};
use typefence::{Boundary, Error, Errors, Mode, Parser};

/// A key that a normalizer changed on the way out would miss its row on the way back.
pub const PARSER: Parser = Parser::new().mode(Mode::Exact);

/// A database that this crate serves: `sqlx::Postgres` or `sqlx::Sqlite`.
pub trait Backend: Driver {}

impl<DB: Driver> Backend for DB {}

/// No other crate can name this trait, which seals [`Backend`].
pub trait Driver: Database {
    /// The type that a parameter is declared with. `native` names a native enum.
    fn parameter_type(ty: Type, native: Option<&'static str>) -> Self::TypeInfo;

    /// A buffer that belongs to no query.
    fn buffer() -> Self::ArgumentBuffer;

    /// Binds a value of `ty` that has been taken apart.
    fn bind(node: Node, ty: Type, buffer: &mut Self::ArgumentBuffer)
    -> Result<IsNull, BoxDynError>;

    /// What a stored value stands for, given the type that it is bound for.
    fn read(value: Self::ValueRef<'_>, ty: Type) -> Node;

    /// The value in one column of a row.
    fn column(row: &Self::Row, index: usize) -> Result<Self::ValueRef<'_>, sqlx::Error>;
}

/// The type that a parameter of `T` is declared with.
pub fn type_info<T: Boundary, DB: Backend>(native: Option<&'static str>) -> DB::TypeInfo {
    DB::parameter_type(model::of::<T>(), native)
}

/// Binds a value, with its secrets in clear.
pub fn encode<T: Boundary, DB: Backend>(
    value: &T,
    buffer: &mut DB::ArgumentBuffer,
) -> Result<IsNull, BoxDynError> {
    let ty = model::of::<T>();
    let bound = DB::bind(Tree::exposed(value)?.into_node(), ty, buffer);
    bound.map_err(|error| Errors::from(problem(error)).about(ty).into())
}

/// Why a value could not be bound.
pub fn problem(error: BoxDynError) -> Error {
    error
        .downcast()
        .map_or_else(Error::custom, |problem| *problem)
}

/// Parses one column.
pub fn decode<T: Boundary, DB: Backend>(value: DB::ValueRef<'_>) -> Result<T, BoxDynError> {
    Ok(PARSER.tree(&DB::read(value, model::of::<T>()).into())?)
}
