//! The impls that a declaration asks for.

/// What `impls(typefence_utoipa)` calls. It implements `ToSchema` and `IntoParams`.
#[macro_export]
macro_rules! impls {
    ([$($params:tt)*] $ty:ty where [$($bounds:tt)*]) => {
        const _: () = {
            use ::std::vec::Vec as __Vec;
            use $crate::__private::utoipa as __utoipa;
            use __utoipa::openapi::path as __path;

            type __Schema = __utoipa::openapi::RefOr<__utoipa::openapi::Schema>;

            // utoipa's macros ask this trait for a generic type, and derive `PartialSchema` from it.
            #[automatically_derived]
            impl<$($params)*> __utoipa::__dev::ComposeSchema for $ty where $($bounds)* {
                fn compose(_: __Vec<__Schema>) -> __Schema {
                    $crate::__private::Description::of_input::<Self>().schema()
                }
            }

            #[automatically_derived]
            impl<$($params)*> __utoipa::ToSchema for $ty where $($bounds)* {
                fn name() -> ::std::borrow::Cow<'static, ::core::primitive::str> {
                    $crate::__private::short_name::<Self>().into()
                }

                fn schemas(__schemas: &mut __Vec<(::std::string::String, __Schema)>) {
                    __schemas.extend($crate::__private::Description::of_input::<Self>().components());
                }
            }

            #[automatically_derived]
            impl<$($params)*> __utoipa::IntoParams for $ty where $($bounds)* {
                fn into_params(
                    __place: impl ::core::ops::Fn() -> ::core::option::Option<__path::ParameterIn>,
                ) -> __Vec<__path::Parameter> {
                    $crate::__private::parameters::<Self>(__place())
                }
            }
        };
    };
}
