//! PostgreSQL, whose values have types and travel in binary.

mod bind;
mod column;
mod fault;
mod native;
mod numeric;
mod parameter;
mod read;
mod text;

use sqlx::encode::IsNull;
use sqlx::postgres::{PgArgumentBuffer, PgRow, PgTypeInfo, PgValueRef};
use sqlx::{Postgres, Row};
use typefence::model::{self, Type};
use typefence::tree::Node;
use typefence::{Boundary, Errors};

use self::column::Column;
pub use self::column::is_array;
pub use self::native::NativeEnum;
use self::parameter::Parameter;
use crate::backend::Driver;

impl Driver for Postgres {
    fn parameter_type(types: &[Type]) -> PgTypeInfo {
        Parameter::of_all(types).type_info()
    }

    fn buffer() -> PgArgumentBuffer {
        PgArgumentBuffer::default()
    }

    fn bind(
        value: Node,
        ty: Type,
        types: &[Type],
        buffer: &mut PgArgumentBuffer,
    ) -> Result<IsNull, Errors> {
        bind::value(value, ty, Parameter::of_all(types), buffer).map_err(|error| {
            match error.downcast::<typefence::Error>() {
                Ok(problem) => (*problem).into(),
                Err(other) => Errors::custom(other),
            }
        })
    }

    fn read(value: PgValueRef<'_>, ty: Type, types: &dyn Fn() -> Vec<Type>) -> Node {
        read::value(value, ty, &|| {
            Parameter::of_all(&types()) == Parameter::JSON
        })
    }

    fn column(row: &PgRow, index: usize) -> Result<PgValueRef<'_>, sqlx::Error> {
        row.try_get_raw(index)
    }
}

/// The type of an array of `T`.
pub fn array_type_info<T: Boundary>() -> PgTypeInfo {
    let item = model::of::<T>();
    let array = Parameter {
        column: Column::of(item),
        native: native::name(item),
        is_array: true,
    };
    array.type_info()
}
