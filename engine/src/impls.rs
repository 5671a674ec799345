//! The impls of a declared type that word no error. The runtime adds those of serde.

/// Implements `Wire` over the functions of one module of `declared`.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire {
    ([$($params:tt)*] $ty:ty where [$($bounds:tt)*] via $($module:ident)::+, $merge:ty as $wire_type:expr) => {
        #[doc(hidden)]
        #[automatically_derived]
        impl<$($params)*> $crate::wire::Wire for $ty where $($bounds)* {
            const WIRE_TYPE: &'static $crate::model::Type = $wire_type;
            type WireLeaf = Self;
            type WireMerge = $merge;

            #[inline(always)]
            fn read_wire<__I: $crate::decode::Input>(
                __input: __I,
                __constraints: &'static $crate::model::Constraints,
                __cx: &mut $crate::check::Context,
            ) -> $crate::decode::Decoded<Self, __I::Error> {
                $crate::declared::$($module)::+::read(__input, __constraints, __cx)
            }

            #[inline]
            fn check_wire(
                __this: &mut Self,
                __constraints: &'static $crate::model::Constraints,
                __cx: &mut $crate::check::Context,
            ) -> ::core::primitive::bool {
                $crate::declared::$($module)::+::check(__this, __constraints, __cx)
            }

            fn write_wire<__S: $crate::serde::Serializer>(
                __this: &Self,
                __out: __S,
                __secrets: $crate::encode::Secrets,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                $crate::declared::$($module)::+::write(__this, __out, __secrets)
            }

            #[inline]
            fn verify_wire(__this: &Self, __verifier: &mut $crate::check::Verifier<'_>) {
                $crate::declared::$($module)::+::verify(__this, __verifier);
            }

            #[inline]
            fn wire_leaf(__this: &Self) -> ::core::option::Option<&Self> {
                ::core::option::Option::Some(__this)
            }

            #[inline]
            fn wire_is_set(__this: &Self) -> ::core::primitive::bool {
                $crate::declared::$($module)::+::is_set(__this)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __json_schema {
    ([$($params:tt)*] $ty:ty where [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> $crate::schemars::JsonSchema for $ty where $($bounds)* {
            #[inline]
            fn inline_schema() -> ::core::primitive::bool {
                $crate::schema::Described::<Self>::inline_schema()
            }

            #[inline]
            fn schema_name() -> $crate::schema::Name {
                $crate::schema::Described::<Self>::schema_name()
            }

            #[inline]
            fn schema_id() -> $crate::schema::Name {
                $crate::schema::Described::<Self>::schema_id()
            }

            #[inline]
            fn json_schema(
                __generator: &mut $crate::schemars::SchemaGenerator,
            ) -> $crate::schemars::Schema {
                $crate::schema::Described::<Self>::json_schema(__generator)
            }
        }
    };
}
