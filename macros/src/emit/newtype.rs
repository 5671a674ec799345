//! A sealed newtype.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::constraints::{constraints, make_function};
use super::impls::{BoundField, ImplHead, TypeModel, WireImpls};
use crate::model::{Constraints, FieldType, Newtype, Sample, Source};
use crate::runtime::Runtime;
use crate::syntax::type_name;

pub fn newtype(model: &Newtype, rt: &Runtime) -> TokenStream {
    let Newtype {
        item, inner: typed, ..
    } = model;
    let head = &ImplHead::new(item, &[BoundField::unnamed(typed)], rt);
    let ImplHead {
        params,
        ty,
        bounds,
        own_bounds,
        ..
    } = head;
    let vis = &item.vis;
    let inner = &typed.ty.to_token_stream();
    let errors = rt.errors();
    let (sealed, seal) = head.sealed(inner, inner, TokenStream::new());
    let value = quote!(#rt::Seal::inner(self));
    let eq = head.eq_of(typed);
    let clone = if head.is_generic() {
        quote!(Self {
            use_new_to_build: ::core::clone::Clone::clone(&self.use_new_to_build)
        })
    } else {
        quote!(#rt::newtype::duplicate(self))
    };
    // `TryFrom<T>` would overlap with the standard library's own for every `T`.
    let is_parameter = item
        .generics
        .type_params()
        .any(|param| type_name(&typed.ty).is_some_and(|name| param.ident == name));
    let impls = [
        seal,
        head.newtype(&model.constraints, typed),
        head.clone_and_eq_with(ty, clone, quote!(#eq(#value, #rt::Seal::inner(__other)))),
        head.implement_for(
            quote!(::core::convert::AsRef<#inner>),
            ty,
            own_bounds,
            quote! {
                fn as_ref(&self) -> &#inner { #value }
            },
        ),
        (!is_parameter)
            .then(|| head.try_from(inner))
            .into_token_stream(),
        model
            .has_display
            .then(|| head.display(value.clone(), quote!(#inner: ::core::fmt::Display)))
            .into_token_stream(),
        model
            .has_from_str
            .then(|| head.parse_with(quote!(#rt::from_untyped)))
            .into_token_stream(),
        default(model, head).into_token_stream(),
    ];
    quote! {
        #sealed
        const _: () = {
            impl<#params> #ty where #bounds {
                /// Normalizes and checks the value.
                ///
                /// # Errors
                ///
                /// Every constraint that it breaks.
                #[inline]
                #vis fn new(value: #inner) -> ::core::result::Result<Self, #errors> {
                    #rt::new_newtype(value)
                }

                /// Unwraps the value.
                #[inline]
                #[must_use]
                #vis fn into_inner(self) -> #inner {
                    #rt::Sealed::into_inner(self.use_new_to_build)
                }

                #[doc(hidden)]
                #[inline]
                #vis const fn __from_scalar<__L: #rt::constant::Constant>() -> Self
                where
                    #inner: #rt::constant::Scalar<__L>,
                {
                    Self { use_new_to_build: #rt::constant::scalar::<Self, __L>() }
                }

                #[doc(hidden)]
                #[inline]
                #vis fn __from_literal<__L: #rt::constant::Constant>() -> Self {
                    #rt::from_literal(__L::LITERAL)
                }
            }

            #(#impls)*
        };
    }
}

impl ImplHead<'_> {
    /// What a newtype and a pattern type share.
    pub fn newtype(&self, declared: &Constraints, inner: &FieldType) -> TokenStream {
        let Self { item, rt, ty, .. } = self;
        let constraints = constraints(declared, inner, rt);
        let via = rt.via(&inner.via);
        let name = item.ident.unraw().to_string();
        let value = self.debug_of(inner, quote!(#rt::Seal::inner(self)), declared.is_sensitive);
        let impls = [
            self.implement_hidden(
                quote!(Newtype),
                quote! {
                    type Via = #via;
                    const CONSTRAINTS: &'static #rt::Constraints = #constraints;
                },
            ),
            self.wire(WireImpls {
                module: quote!(newtype),
                merge: quote!(#rt::newtype::MergeOf<Self>),
                model: TypeModel::Newtype(quote!(<Self as #rt::Newtype>::CONSTRAINTS)),
            }),
            self.sql(),
            self.hooks(),
            self.derive(
                quote!(::core::fmt::Debug),
                ty,
                quote! {
                    #[inline]
                    fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                        #rt::debug(__f, #name, &[], &[#value])
                    }
                },
            ),
        ];
        let check = (!self.is_generic())
            .then(|| quote!(const _: &#rt::Constraints = <#ty as #rt::Newtype>::CONSTRAINTS;));
        quote!(#(#impls)* #check)
    }
}

/// `Default`, from the `default` option or else from a derive over the inner type's own.
fn default(model: &Newtype, head: &ImplHead<'_>) -> Option<TokenStream> {
    let ImplHead { rt, ty, .. } = head;
    let derived = model.default.map(|span| Sample {
        span,
        source: Source::Empty,
    });
    let assertion = model.default.map(|span| {
        let constraints = quote!(<#ty as #rt::Newtype>::CONSTRAINTS);
        head.evaluate(rt.call_at(span, quote!(require_valid_empty), constraints))
    });
    let make = make_function(Some(
        model.constraints.default.as_ref().or(derived.as_ref())?,
    ));
    Some(head.implement(
        quote!(::core::default::Default),
        quote! {
            #[track_caller]
            fn default() -> Self {
                #assertion
                #rt::default_newtype(#make)
            }
        },
    ))
}
