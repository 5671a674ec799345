//! A newtype, sealed or not.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Fields, parse_quote};

use super::constraints::{constraints, make_function};
use super::impls::{BoundField, ImplHead, SealedField, Sealing, TypeModel, WireImpls};
use super::literal::TextConstructor;
use crate::model::{Constraints, FieldType, Newtype, Sample, Source};
use crate::runtime::Runtime;
use crate::syntax::type_name;

/// The inner types whose constants a `match` can compare.
const MATCHABLE: [&str; 11] = [
    "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "isize", "bool",
];

pub fn newtype(model: &Newtype, rt: &Runtime) -> TokenStream {
    let head = &ImplHead::new(&model.item, &[BoundField::unnamed(&model.inner)], rt);
    let inner = &model.inner.ty;
    let (declaration, own_impls) = match &model.unsealed {
        Some(field) => unsealed(model, field, head),
        None => sealed(model, head),
    };
    let value = quote!(#rt::Seal::inner(self));
    let block = head.block(&[
        own_impls,
        head.serde_modules([&model.inner]),
        model
            .has_display
            .then(|| head.display(value, quote!(#inner: ::core::fmt::Display)))
            .into_token_stream(),
        model
            .has_from_str
            .then(|| head.parse_with(quote!(#rt::from_untyped)))
            .into_token_stream(),
        default(model, head).into_token_stream(),
    ]);
    quote!(#declaration #block)
}

/// Returns the declaration, and the impls that only an unsealed newtype has.
fn unsealed(
    model: &Newtype,
    field: &syn::Field,
    head: &ImplHead<'_>,
) -> (TokenStream, TokenStream) {
    let rt = head.rt;
    let inner = &field.ty;
    let seal = head.implement_for(
        quote!(#rt::Seal),
        &head.ty,
        &head.own_bounds,
        quote! {
            type Inner = #inner;

            #[inline]
            fn wrap(__sealed: #rt::Sealed<Self, #inner>) -> Self {
                Self(#rt::Sealed::into_inner(__sealed))
            }

            #[inline]
            fn inner(__this: &Self) -> &#inner {
                &__this.0
            }
        },
    );
    let access = quote! {
        #[inline]
        fn unsealed(__this: &mut Self) -> ::core::option::Option<&mut #inner> {
            ::core::option::Option::Some(&mut __this.0)
        }
    };
    let shared = head.newtype(&model.constraints, &model.inner, access);
    let declaration = head.unsealed(&Fields::Unnamed(parse_quote!((#field))));
    (declaration, quote!(#[doc(hidden)] #seal #shared))
}

/// Returns the declaration, and the impls that only a sealed newtype has.
fn sealed(model: &Newtype, head: &ImplHead<'_>) -> (TokenStream, TokenStream) {
    let ImplHead { item, rt, ty, .. } = head;
    let typed = &model.inner;
    let inner = &typed.ty.to_token_stream();
    let field = SealedField::Boundary;
    let inner_name = type_name(&typed.ty).unwrap_or_default();
    // A constant can be a pattern in a `match` only if its `PartialEq` is derived.
    let is_matchable = MATCHABLE.contains(&&*inner_name);
    let (declaration, seal) = head.sealed(Sealing {
        field,
        inner,
        target: inner,
        derives: is_matchable
            .then(|| quote!(::core::cmp::PartialEq,))
            .into_token_stream(),
    });
    let value = quote!(#rt::Seal::inner(self));
    let eq = head.eq_of(typed);
    let clone = if head.is_generic() {
        quote!(Self { #field: ::core::clone::Clone::clone(&self.#field) })
    } else {
        quote!(#rt::newtype::duplicate(self))
    };
    let as_ref = head.implement_for(
        quote!(::core::convert::AsRef<#inner>),
        ty,
        &head.own_bounds,
        quote!(fn as_ref(&self) -> &#inner { #value }),
    );
    // `TryFrom<T>` would overlap with the standard library's own for every `T`.
    let is_parameter = (item.generics.type_params()).any(|param| param.ident == inner_name);
    let impls = [
        methods(head, inner),
        seal,
        head.newtype(&model.constraints, typed, TokenStream::new()),
        head.clone_with(ty, clone),
        (!is_matchable)
            .then(|| head.eq_with(ty, quote!(#eq(#value, #rt::Seal::inner(__other)))))
            .into_token_stream(),
        head.optional("AsRef", as_ref),
        (!is_parameter)
            .then(|| head.try_from(inner, quote!(#rt::new_newtype(__value))))
            .into_token_stream(),
    ];
    (declaration, quote!(#(#impls)*))
}

fn methods(head: &ImplHead<'_>, inner: &TokenStream) -> TokenStream {
    let ImplHead {
        rt,
        params,
        ty,
        bounds,
        ..
    } = head;
    let vis = head.method_vis();
    let errors = rt.errors();
    let field = SealedField::Boundary;
    let new = quote! {
        /// Normalizes and checks the value.
        ///
        /// # Errors
        ///
        /// Every constraint that it breaks.
        #[inline]
        #vis fn new(value: #inner) -> ::core::result::Result<Self, #errors> {
            #rt::new_newtype(value)
        }
    };
    let into_inner = quote! {
        /// Unwraps the value.
        #[inline]
        #[must_use]
        #vis fn into_inner(self) -> #inner {
            #rt::Sealed::into_inner(self.#field)
        }
    };
    let new = head.optional("new", new);
    let into_inner = head.optional("into_inner", into_inner);
    quote! {
        impl<#params> #ty where #bounds {
            #new
            #into_inner

            #[doc(hidden)]
            #[inline]
            #vis const fn __from_scalar<__L: #rt::constant::Constant>() -> Self
            where
                #inner: #rt::constant::Scalar<__L>,
            {
                Self { #field: #rt::constant::scalar::<Self, __L>() }
            }

            #[doc(hidden)]
            #[inline]
            #vis fn #TextConstructor<__L: #rt::constant::Constant>() -> Self {
                #rt::from_literal(__L::LITERAL)
            }
        }
    }
}

impl ImplHead<'_> {
    /// What a newtype and a pattern type share. `more` joins the items of the `Newtype` impl.
    pub fn newtype(
        &self,
        declared: &Constraints,
        inner: &FieldType,
        more: TokenStream,
    ) -> TokenStream {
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
                    #more
                },
            ),
            self.wire(WireImpls {
                module: quote!(newtype),
                merge: quote!(#rt::newtype::MergeOf<Self>),
                model: TypeModel::Newtype(quote!(<Self as #rt::Newtype>::CONSTRAINTS)),
            }),
            self.sql(),
            self.hooks(),
            self.optional(
                "Debug",
                self.debug_with(ty, quote!(#rt::debug(__f, #name, &[], &[#value]))),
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
