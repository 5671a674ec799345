//! The rusqlite impls that the macros give a scalar type.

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
                let __value = $crate::sqlite::to_value(self).map_err(|__errors| {
                    $crate::sqlite::rusqlite::Error::ToSqlConversionFailure(__errors.into())
                })?;
                $crate::sqlite::rusqlite::ToSql::into_sql(__value, __parameter)
            }
        }

        #[automatically_derived]
        impl<$($params)*> $crate::sqlite::rusqlite::types::FromSql for $ty where $($bounds)* {
            fn column_result(
                __value: $crate::sqlite::rusqlite::types::ValueRef<'_>,
            ) -> $crate::sqlite::rusqlite::types::FromSqlResult<Self> {
                $crate::sqlite::from_value(__value)
                    .map_err($crate::sqlite::rusqlite::types::FromSqlError::other)
            }
        }
    };
}
