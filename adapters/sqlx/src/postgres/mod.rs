//! PostgreSQL, whose values have types and travel in binary.

mod bind;
mod column;
mod numeric;
mod read;

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::postgres::{PgArgumentBuffer, PgRow, PgTypeInfo, PgValueRef};
use sqlx::{Postgres, Row};
use typefence::Boundary;
use typefence::model::{self, Type};
use typefence::tree::Node;

use self::column::Column;
pub use self::column::is_array;
use crate::backend::Driver;

impl Driver for Postgres {
    fn parameter_type(ty: Type, native: Option<&'static str>) -> PgTypeInfo {
        match (native, Column::of_items(ty)) {
            (Some(name), _) => PgTypeInfo::with_name(name),
            (None, Some(items)) => items.array_type_info(),
            (None, None) => Column::of(ty).type_info(),
        }
    }

    fn buffer() -> PgArgumentBuffer {
        PgArgumentBuffer::default()
    }

    fn bind(node: Node, ty: Type, buffer: &mut PgArgumentBuffer) -> Result<IsNull, BoxDynError> {
        bind::value(node, ty, buffer)
    }

    fn read(value: PgValueRef<'_>, ty: Type) -> Node {
        read::value(value, ty)
    }

    fn column(row: &PgRow, index: usize) -> Result<PgValueRef<'_>, sqlx::Error> {
        row.try_get_raw(index)
    }
}

/// The type of an array of `T`.
pub fn array_type_info<T: Boundary>(native: Option<&'static str>) -> PgTypeInfo {
    native.map_or_else(
        || Column::of(model::of::<T>()).array_type_info(),
        PgTypeInfo::array_of,
    )
}
