//! The trait impls that every boundary type has.

/// Implements the serde and schemars traits over `Wire`, and with `via`, `Wire` itself.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire_impls {
    ([$($params:tt)*] $ty:ty where [$($bounds:tt)*] via $($how:tt)*) => {
        $crate::__private::wire!([$($params)*] $ty where [$($bounds)*] via $($how)*);
        $crate::__wire_impls!([$($params)*] $ty where [$($bounds)*]);
    };
    ([$($params:tt)*] $ty:ty where [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> $crate::__private::serde::Serialize for $ty where $($bounds)* {
            fn serialize<__S: $crate::__private::serde::Serializer>(
                &self,
                __out: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                $crate::__private::serialize(self, __out)
            }
        }

        #[automatically_derived]
        impl<'__de, $($params)*> $crate::__private::serde::Deserialize<'__de> for $ty
        where
            $($bounds)*
        {
            #[inline]
            fn deserialize<__D: $crate::__private::serde::Deserializer<'__de>>(
                __input: __D,
            ) -> ::core::result::Result<Self, __D::Error> {
                $crate::__private::deserialize(__input)
            }
        }

        $crate::__private::json_schema!([$($params)*] $ty where [$($bounds)*]);
    };
}
