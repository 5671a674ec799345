#![doc = include_str!("../README.md")]
#![cfg(any(feature = "postgres", feature = "sqlite"))]

mod backend;
mod field;
mod impls;
#[cfg(feature = "postgres")]
mod postgres;
#[cfg(feature = "sqlite")]
mod sqlite;
mod wrappers;

pub use backend::Backend;
pub use field::{Field, field, storable};
#[cfg(feature = "sqlite")]
pub use sqlite::convert_column;
pub use wrappers::Sql;

/// `impls(typefence_sqlx::pg_enum)` binds a closed enum as a native PostgreSQL enum, whose name is
/// the type's in snake case. In all else it is `impls(typefence_sqlx)`.
pub mod pg_enum {
    pub use crate::__pg_enum_impls as impls;
}

/// Every problem in the row or the column that a query could not read.
#[must_use]
pub fn problems(error: &sqlx::Error) -> Option<&typefence::Errors> {
    match error {
        sqlx::Error::Decode(source) | sqlx::Error::ColumnDecode { source, .. } => {
            source.downcast_ref()
        }
        _ => None,
    }
}

#[doc(hidden)]
pub mod __private {
    pub use crate::backend::{decode, encode, from_row, type_info};
    #[cfg(feature = "postgres")]
    pub use crate::postgres::{NativeEnum, array_type_info, is_array};
    #[cfg(feature = "postgres")]
    pub use inventory;
    pub use {sqlx, typefence};
}
