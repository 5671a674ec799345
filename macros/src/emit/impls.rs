//! The head that a declaration's impls share, and the impls that every declaration has.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{GenericParam, Generics};

use crate::model::{Field, Item, Typed};
use crate::runtime::{Runtime, option};
use crate::syntax::mentions;

pub struct Head<'a> {
    pub item: &'a Item,
    pub rt: &'a Runtime,
    /// The parameters as an `impl` declares them, without angle brackets.
    pub params: TokenStream,
    /// The type's arguments, with angle brackets.
    pub arguments: TokenStream,
    pub ty: TokenStream,
    /// The user's own `where` predicates.
    pub own_bounds: TokenStream,
    /// Those, and what makes the type a `Boundary`.
    pub bounds: TokenStream,
}

impl<'a> Head<'a> {
    /// `members` holds each field's type, and whether the field is flattened.
    pub fn new(item: &'a Item, members: &[(&Typed, bool)], rt: &'a Runtime) -> Self {
        let (ident, generics) = (&item.ident, &item.generics);
        let arguments = generics.split_for_impl().1.to_token_stream();
        let own = generics
            .where_clause
            .iter()
            .flat_map(|clause| &clause.predicates);
        let own_bounds = quote!(#(#own,)*);
        let mut bounds = own_bounds.clone();
        for param in generics.type_params().map(|param| &param.ident) {
            let is_native = |(typed, _): &(&Typed, bool)| {
                typed.via.is_native() && mentions(typed.ty.to_token_stream(), &|name| name == param)
            };
            let bound = match members.iter().any(is_native) {
                true => rt.boundary(),
                false => quote!(
                    ::core::fmt::Debug + ::core::clone::Clone + ::core::cmp::PartialEq + 'static
                ),
            };
            bounds.extend(quote!(#param: #bound,));
        }
        for &(typed, is_flattened) in members.iter().filter(|(typed, _)| typed.is_generic) {
            let (ty, via) = (&typed.ty, rt.via(&typed.via));
            bounds.extend(is_flattened.then(|| quote!(#ty: #rt::Flatten,)));
            bounds.extend((!typed.via.is_native()).then(|| quote!(#ty: #rt::FieldCodec<#via>,)));
        }
        Self {
            params: without_defaults(generics),
            ty: quote!(#ident #arguments),
            item,
            rt,
            arguments,
            own_bounds,
            bounds,
        }
    }

    pub fn members(fields: &[Field]) -> impl Iterator<Item = (&Typed, bool)> {
        fields
            .iter()
            .map(|field| (&field.typed, field.is_flattened()))
    }

    pub fn is_generic(&self) -> bool {
        !self.item.generics.params.is_empty()
    }

    /// A statement that evaluates a constant: under `cargo check`, unless the type is generic.
    pub fn evaluate(&self, constant: TokenStream) -> TokenStream {
        match self.is_generic() {
            true => quote!(const { #constant };),
            false => quote!(const _: () = #constant;),
        }
    }

    /// An impl of a trait for the declared type, wherever it is a `Boundary`.
    pub fn implement(&self, name: TokenStream, body: TokenStream) -> TokenStream {
        self.implement_for(name, &self.ty, &self.bounds, body)
    }

    /// An impl of one of the runtime's traits, which stays out of the user's docs.
    pub fn implement_hidden(&self, name: TokenStream, body: TokenStream) -> TokenStream {
        let rt = self.rt;
        let implementation = self.implement(quote!(#rt::#name), body);
        quote!(#[doc(hidden)] #implementation)
    }

    pub fn implement_for(
        &self,
        name: TokenStream,
        ty: &TokenStream,
        bounds: &TokenStream,
        body: TokenStream,
    ) -> TokenStream {
        let params = &self.params;
        quote! {
            #[automatically_derived]
            impl<#params> #name for #ty where #bounds { #body }
        }
    }

    /// `Boundary` with the serde and schemars traits. `module` is the runtime's module for this
    /// kind of type, `merge` is how it takes a change, and `constructor` makes its `Type` from `subject` and its names.
    pub fn wire(
        &self,
        (module, merge): (TokenStream, TokenStream),
        constructor: TokenStream,
        subject: TokenStream,
    ) -> TokenStream {
        let Self {
            item,
            rt,
            params,
            ty,
            bounds,
            ..
        } = self;
        let (name, description) = (item.ident.unraw().to_string(), &item.description);
        let (title, superseded) = (option(item.title.as_ref()), &item.superseded);
        let derives_default = item.derives_default;
        quote! {
            #(#[allow(unused_imports)] use #superseded as _;)*
            #rt::wire_impls!([#params] #ty where [#bounds] via #module, #merge as &#rt::Type::#constructor(
                #subject,
                const { &#rt::named::<Self>(#name, #title, #description, #derives_default) },
            ));
        }
    }

    /// Calls the `impls!` macro of each path in `impls(..)`.
    pub fn hooks(&self) -> TokenStream {
        // At the user's path, so that one with no such macro is reported there.
        let hook = |path: &syn::Path| {
            let (name, span) = (
                Ident::new("impls", path.span()),
                Span::call_site().located_at(path.span()),
            );
            self.call(quote_spanned!(span=> #path::#name))
        };
        self.item.impls.iter().map(hook).collect()
    }

    /// Lets a scalar type be bound as a parameter, where the `sqlite` feature is on.
    pub fn sql(&self) -> TokenStream {
        let rt = self.rt;
        self.item
            .has_sql
            .then(|| self.call(quote!(#rt::sql_impls)))
            .into_token_stream()
    }

    /// Calls a macro that implements traits for the declared type. Adapters rely on this form.
    fn call(&self, path: TokenStream) -> TokenStream {
        let Self {
            params, ty, bounds, ..
        } = self;
        quote!(#path!([#params] #ty where [#bounds]);)
    }

    /// The sealed struct around `inner`, with `Seal`, and `Deref` to `target`.
    pub fn sealed(
        &self,
        inner: &TokenStream,
        target: &TokenStream,
        derives: TokenStream,
    ) -> (TokenStream, TokenStream) {
        let Self {
            item,
            rt,
            ty,
            own_bounds,
            ..
        } = self;
        let Item {
            vis,
            ident,
            generics,
            attrs,
            derives: asked,
            ..
        } = item;
        // The field's name is all that the compiler's message on a struct literal can say for us.
        let declaration = quote! {
            #(#attrs)*
            #[derive(#derives #(#asked),*)]
            #vis struct #ident #generics where #own_bounds {
                use_new_to_build: #rt::Sealed<Self, #inner>,
            }
        };
        let seal = self.implement_for(
            quote!(#rt::Seal),
            ty,
            own_bounds,
            quote! {
                type Inner = #inner;

                #[inline]
                fn wrap(__sealed: #rt::Sealed<Self, #inner>) -> Self {
                    Self { use_new_to_build: __sealed }
                }

                #[inline]
                fn inner(__this: &Self) -> &#inner {
                    #rt::Sealed::get(&__this.use_new_to_build)
                }
            },
        );
        let deref = self.implement_for(
            quote!(::core::ops::Deref),
            ty,
            own_bounds,
            quote! {
                type Target = #target;

                #[inline]
                fn deref(&self) -> &#target {
                    <Self as #rt::Seal>::inner(self)
                }
            },
        );
        (declaration, quote!(#[doc(hidden)] #seal #deref))
    }

    /// `TryFrom<source>` through `new`.
    pub fn try_from(&self, source: &TokenStream) -> TokenStream {
        let errors = self.rt.errors();
        self.implement(
            quote!(::core::convert::TryFrom<#source>),
            quote! {
                type Error = #errors;

                #[inline]
                fn try_from(__value: #source) -> ::core::result::Result<Self, #errors> {
                    Self::new(__value)
                }
            },
        )
    }

    /// `Display` as that of `value`, an expression on `self`.
    pub fn display(&self, value: TokenStream, extra_bounds: TokenStream) -> TokenStream {
        let own_bounds = &self.own_bounds;
        self.implement_for(
            quote!(::core::fmt::Display),
            &self.ty,
            &quote!(#own_bounds #extra_bounds),
            quote! {
                fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Display::fmt(#value, __f)
                }
            },
        )
    }

    /// `FromStr` through a function of the runtime.
    pub fn parse_with(&self, function: TokenStream) -> TokenStream {
        let errors = self.rt.errors();
        self.implement(quote!(::core::str::FromStr), quote! {
            type Err = #errors;

            fn from_str(__text: &::core::primitive::str) -> ::core::result::Result<Self, #errors> {
                #function(__text)
            }
        })
    }
}

fn without_defaults(generics: &Generics) -> TokenStream {
    let mut params = generics.params.clone();
    for param in &mut params {
        match param {
            GenericParam::Type(param) => param.default = None,
            GenericParam::Const(param) => param.default = None,
            GenericParam::Lifetime(_) => {}
        }
    }
    params.into_token_stream()
}
