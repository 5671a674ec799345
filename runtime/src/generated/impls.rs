//! The trait impls that every boundary type has.

/// Implements the serde and schemars traits over `Wire`, and with `via`, `Wire` itself over the
/// functions of one module of the engine's `declared`.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire_impls {
    ([$($params:tt)*] $ty:ty where [$($bounds:tt)*] via $($module:ident)::+ as $wire_type:expr) => {
        #[doc(hidden)]
        #[automatically_derived]
        impl<$($params)*> $crate::__private::Wire for $ty where $($bounds)* {
            const WIRE_TYPE: &'static $crate::__private::Type = $wire_type;
            type WireLeaf = Self;

            #[inline(always)]
            fn read_wire<__I: $crate::__private::Input>(
                __input: __I,
                __constraints: &'static $crate::__private::Constraints,
                __cx: &mut $crate::__private::Context,
            ) -> $crate::__private::Decoded<Self, __I::Error> {
                $crate::__private::$($module)::+::read(__input, __constraints, __cx)
            }

            #[inline]
            fn check_wire(
                __this: &mut Self,
                __constraints: &'static $crate::__private::Constraints,
                __cx: &mut $crate::__private::Context,
            ) -> ::core::primitive::bool {
                $crate::__private::$($module)::+::check(__this, __constraints, __cx)
            }

            fn write_wire<__S: $crate::__private::serde::Serializer>(
                __this: &Self,
                __out: __S,
                __secrets: $crate::__private::Secrets,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                $crate::__private::$($module)::+::write(__this, __out, __secrets)
            }

            #[inline]
            fn wire_leaf(__this: &Self) -> ::core::option::Option<&Self> {
                ::core::option::Option::Some(__this)
            }

            #[inline]
            fn wire_is_set(__this: &Self) -> ::core::primitive::bool {
                $crate::__private::$($module)::+::is_set(__this)
            }
        }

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

        #[automatically_derived]
        impl<$($params)*> $crate::__private::schemars::JsonSchema for $ty where $($bounds)* {
            #[inline]
            fn inline_schema() -> ::core::primitive::bool {
                $crate::__private::schema::Described::<Self>::inline_schema()
            }

            #[inline]
            fn schema_name() -> $crate::__private::schema::Name {
                $crate::__private::schema::Described::<Self>::schema_name()
            }

            #[inline]
            fn schema_id() -> $crate::__private::schema::Name {
                $crate::__private::schema::Described::<Self>::schema_id()
            }

            #[inline]
            fn json_schema(
                __generator: &mut $crate::__private::schemars::SchemaGenerator,
            ) -> $crate::__private::schemars::Schema {
                $crate::__private::schema::Described::<Self>::json_schema(__generator)
            }
        }
    };
}
