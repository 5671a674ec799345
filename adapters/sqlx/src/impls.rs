//! The impls that a declaration asks for.

/// What `impls(typefence_sqlx)` calls. It implements `Type`, `Encode`, `Decode`, `FromRow` and
/// `PgHasArrayType`.
#[macro_export]
macro_rules! impls {
    ([$($params:tt)*] $ty:ty where [$($bounds:tt)*]) => {
        const _: () = {
            use ::core::result::Result as __Result;
            use $crate::__private::sqlx as __sqlx;

            #[automatically_derived]
            impl<__DB: $crate::Backend, $($params)*> __sqlx::Type<__DB> for $ty where $($bounds)* {
                fn type_info() -> __DB::TypeInfo {
                    $crate::__private::type_info::<Self, __DB>()
                }

                // The parser decides, and says more than that the types differ.
                fn compatible(_: &__DB::TypeInfo) -> bool {
                    true
                }
            }

            #[automatically_derived]
            impl<__DB: $crate::Backend, $($params)*> __sqlx::Encode<'_, __DB> for $ty where $($bounds)* {
                fn encode_by_ref(
                    &self,
                    __buffer: &mut __DB::ArgumentBuffer,
                ) -> __Result<__sqlx::encode::IsNull, __sqlx::error::BoxDynError> {
                    $crate::__private::encode::<Self, __DB>(self, __buffer)
                }
            }

            #[automatically_derived]
            impl<'__r, __DB: $crate::Backend, $($params)*> __sqlx::Decode<'__r, __DB> for $ty where $($bounds)* {
                fn decode(__value: __DB::ValueRef<'__r>) -> __Result<Self, __sqlx::error::BoxDynError> {
                    $crate::__private::decode::<Self, __DB>(__value)
                }
            }

            #[automatically_derived]
            impl<__R: __sqlx::Row<Database: $crate::Backend>, $($params)*> __sqlx::FromRow<'_, __R> for $ty where $($bounds)* {
                fn from_row(__row: &__R) -> __Result<Self, __sqlx::Error> {
                    $crate::__private::from_row::<Self, __R::Database>(__row)
                }
            }

            $crate::__array_impl!([$($params)*] $ty where [$($bounds)*]);
        };
    };
}

#[cfg(feature = "postgres")]
#[doc(hidden)]
#[macro_export]
macro_rules! __array_impl {
    ([$($params:tt)*] $ty:ty where [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> $crate::__private::sqlx::postgres::PgHasArrayType for $ty where $($bounds)* {
            fn array_type_info() -> $crate::__private::sqlx::postgres::PgTypeInfo {
                $crate::__private::array_type_info::<Self>()
            }

            fn array_compatible(__column: &$crate::__private::sqlx::postgres::PgTypeInfo) -> bool {
                $crate::__private::is_array(__column)
            }
        }
    };
}

#[cfg(not(feature = "postgres"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __array_impl {
    ($($ignored:tt)*) => {};
}

#[cfg(feature = "postgres")]
#[doc(hidden)]
#[macro_export]
macro_rules! __pg_enum_impls {
    ([] $ty:ty where [$($bounds:tt)*]) => {
        $crate::__private::inventory::submit!($crate::__private::NativeEnum::of::<$ty>());
        $crate::impls!([] $ty where [$($bounds)*]);
    };
}

#[cfg(not(feature = "postgres"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __pg_enum_impls {
    ($($declaration:tt)*) => { $crate::impls!($($declaration)*); };
}
