//! Turning values into parameters, and the impls that the macros give a type.

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSqlError, FromSqlResult, Value, ValueRef};
use serde_json::Value as Json;
use typefence_runtime::__private::{Kind, Secrets, encode};

use super::cell;
use crate::types::Bytes;
use crate::{Boundary, Code, Error, Errors};

/// The SQLite value that reads back as `value`. A secret gives its real content.
///
/// Patterns, closed enums and newtypes bind as they are. This serves every other type.
///
/// ```
/// use typefence::sqlite::{self, rusqlite::types::Value};
///
/// assert_eq!(sqlite::to_value(&vec![true, false])?, Value::Text("[true,false]".into()));
/// assert!(sqlite::to_value(&u64::MAX).is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// A value that SQLite cannot hold, such as a NaN or an integer above `i64::MAX`.
pub fn to_value<T: Boundary>(value: &T) -> Result<Value, Errors> {
    let ty = T::WIRE_TYPE;
    let refuse = |code, message: &str| Err(Errors::from(Error::new(code, message)).of(ty));
    let stored = match encode::to_value(value, Secrets::Exposed)? {
        Json::Null => Value::Null,
        any if matches!(ty.kind, Kind::Any) => Value::Text(any.to_string()),
        base64 if cell::is_blob(ty) => Value::Blob(Bytes::from_value(&base64)?.into_vec()),
        Json::Bool(flag) => Value::Integer(flag.into()),
        Json::Number(number) => match (number.as_i64(), number.as_f64()) {
            (Some(int), _) => Value::Integer(int),
            (None, Some(float)) if number.is_f64() => Value::Real(float),
            _ => return refuse(Code::Range, "is too large for a SQLite integer"),
        },
        Json::String(text) => Value::Text(text),
        container => Value::Text(container.to_string()),
    };
    if cell::is_mixed(ty) && cell::parse::<T>((&stored).into()).as_ref() != Ok(value) {
        return refuse(
            Code::Type,
            "would be read back from SQLite as another value",
        );
    }
    Ok(stored)
}

#[doc(hidden)]
pub fn __to_sql<T: Boundary>(value: &T, parameter: Assign) -> rusqlite::Result<()> {
    let value =
        to_value(value).map_err(|errors| rusqlite::Error::ToSqlConversionFailure(errors.into()));
    value?.into_sql(parameter)
}

#[doc(hidden)]
pub fn __from_sql<T: Boundary>(value: ValueRef<'_>) -> FromSqlResult<T> {
    cell::parse(value).map_err(FromSqlError::other)
}

#[doc(hidden)]
#[macro_export]
macro_rules! __sql_impls {
    ([$($params:tt)*] $ty:ty where [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> $crate::sqlite::rusqlite::ToSql for $ty where $($bounds)* {
            fn to_sql(
                &self,
                __parameter: $crate::sqlite::rusqlite::types::Assign,
            ) -> $crate::sqlite::rusqlite::Result<()> {
                $crate::sqlite::__to_sql(self, __parameter)
            }
        }

        #[automatically_derived]
        impl<$($params)*> $crate::sqlite::rusqlite::types::FromSql for $ty where $($bounds)* {
            fn column_result(
                __value: $crate::sqlite::rusqlite::types::ValueRef<'_>,
            ) -> $crate::sqlite::rusqlite::types::FromSqlResult<Self> {
                $crate::sqlite::__from_sql(__value)
            }
        }
    };
}
