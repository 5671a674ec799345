//! What a type must do to be a [`Boundary`](crate::Boundary).

use std::fmt::Debug;

use serde::Serializer;

use crate::decode::{Context, Decoded, Input};
use crate::encode::Secrets;
use crate::model::{Constraints, Type};

/// The working half of `Boundary`. A `T: Boundary` bound brings these names into the user's
/// scope, so each has `wire` in it and none takes `self`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Boundary` type",
    label = "mark it with `#[boundary]`, `#[pattern]` or `#[closed_enum]`"
)]
pub trait Wire: Debug + Clone + PartialEq + 'static {
    const WIRE_TYPE: &'static Type;

    /// The items of a list, with no options. It stands apart from the type's model so that it is
    /// evaluated only where a literal has items to judge, which lets a type hold itself.
    const WIRE_ITEMS: Option<&'static Constraints> = None;

    /// What options apply to, once `Option`, `Box` and `Secret` are seen through.
    type WireLeaf: 'static;

    /// Reads a value and applies every constraint but `check`.
    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error>;

    /// Does for a value built in Rust what `read_wire` does for input.
    fn admit_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool;

    fn write_wire<S: Serializer>(this: &Self, out: S, secrets: Secrets) -> Result<S::Ok, S::Error>;

    fn wire_leaf(this: &Self) -> Option<&Self::WireLeaf>;

    /// Whether rules count the value as set.
    fn wire_is_set(_this: &Self) -> bool {
        true
    }

    /// The value of a field that was left out, if it may be.
    fn wire_absent() -> Option<Self> {
        None
    }

    /// Whether the value is written by leaving its field out.
    fn wire_is_absent(_this: &Self) -> bool {
        false
    }
}

/// Names the type that `each(..)` applies to.
#[diagnostic::on_unimplemented(
    message = "`each` applies to the items of a list, set or map, and `{Self}` is none",
    label = "move the options out of `each(..)`"
)]
pub trait Listed {
    type Item;
}

/// Names the type that `keys(..)` applies to.
#[diagnostic::on_unimplemented(
    message = "`keys` applies to a map, and `{Self}` is not one",
    label = "for the items of a list, use `each(..)`"
)]
pub trait Keyed {
    type Key;
}

/// The items of a `Wire` impl for a type that options do not see through.
macro_rules! own_leaf {
    () => {
        type WireLeaf = Self;

        fn wire_leaf(this: &Self) -> Option<&Self> {
            Some(this)
        }
    };
}
pub(crate) use own_leaf;

/// Implements the serde and schemars traits over `Wire`, and with `via`, `Wire` itself over the
/// functions of one module of `declared`.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire_impls {
    ([$($params:tt)*] $ty:ty where [$($bounds:tt)*] via $($module:ident)::+ as $wire_type:expr) => {
        #[doc(hidden)]
        #[automatically_derived]
        impl<$($params)*> $crate::wire::Wire for $ty where $($bounds)* {
            const WIRE_TYPE: &'static $crate::model::Type = $wire_type;
            type WireLeaf = Self;

            #[inline(always)]
            fn read_wire<__I: $crate::decode::Input>(
                __input: __I,
                __constraints: &'static $crate::model::Constraints,
                __cx: &mut $crate::decode::Context,
            ) -> $crate::decode::Decoded<Self, __I::Error> {
                $crate::__private::$($module)::+::read(__input, __constraints, __cx)
            }

            #[inline]
            fn admit_wire(
                __this: &mut Self,
                __constraints: &'static $crate::model::Constraints,
                __cx: &mut $crate::decode::Context,
            ) -> ::core::primitive::bool {
                $crate::__private::$($module)::+::admit(__this, __constraints, __cx)
            }

            fn write_wire<__S: $crate::__private::serde::Serializer>(
                __this: &Self,
                __out: __S,
                __secrets: $crate::encode::Secrets,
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
                $crate::wire::Wire::write_wire(self, __out, $crate::encode::Secrets::Masked)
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
                $crate::decode::deserialize(__input)
            }
        }

        #[automatically_derived]
        impl<$($params)*> $crate::__private::schemars::JsonSchema for $ty where $($bounds)* {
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
                __generator: &mut $crate::__private::schemars::SchemaGenerator,
            ) -> $crate::__private::schemars::Schema {
                $crate::schema::Described::<Self>::json_schema(__generator)
            }
        }
    };
}
