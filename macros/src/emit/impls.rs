//! The generics and bounds that a declaration's impls share, and the impls that every declaration has.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Fields, GenericParam, Generics};

use crate::model::{Field, FieldType, Item};
use crate::runtime::{Runtime, option};
use crate::syntax::mentions;

/// What the runtime's `wire_impls!` needs to know of one kind of type.
pub struct WireImpls {
    /// The runtime's module that reads and writes this kind.
    pub module: TokenStream,
    /// How a change is merged into a value.
    pub merge: TokenStream,
    pub model: TypeModel,
}

/// The expression from which a type's model is made.
pub enum TypeModel {
    /// The `Kind` of a struct or an enum.
    Declared(TokenStream),
    /// The `Constraints` of a newtype.
    Newtype(TokenStream),
}

/// What is particular to one kind of sealed type.
pub struct Sealing<'a> {
    pub field: SealedField,
    pub inner: &'a TokenStream,
    /// What it derefs to.
    pub target: &'a TokenStream,
    /// The derives that this kind has unasked, each with a comma.
    pub derives: TokenStream,
}

/// The one field of a sealed type. The compiler's error for a literal of the type shows the
/// field's name, which is the only place that we have for advice.
#[derive(Clone, Copy)]
pub enum SealedField {
    Boundary,
    Pattern,
}

impl ToTokens for SealedField {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Boundary => quote!(call_new_or_declare_the_type_unsealed),
            Self::Pattern => quote!(call_new_or_lit_to_make_one),
        });
    }
}

/// A field, as far as the bounds of an impl depend on it.
pub struct BoundField<'a> {
    pub typed: &'a FieldType,
    pub is_flattened: bool,
}

impl<'a> BoundField<'a> {
    pub fn unnamed(typed: &'a FieldType) -> Self {
        Self {
            typed,
            is_flattened: false,
        }
    }

    pub fn named(field: &'a Field) -> Self {
        Self {
            typed: &field.typed,
            is_flattened: field.is_flattened(),
        }
    }
}

/// What stands between `impl` and the opening brace, for one declaration.
pub struct ImplHead<'a> {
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

impl<'a> ImplHead<'a> {
    pub fn new(item: &'a Item, fields: &[BoundField<'_>], rt: &'a Runtime) -> Self {
        let ident = &item.ident;
        let generics = &item.generics;
        let arguments = generics.split_for_impl().1.to_token_stream();
        let own = generics
            .where_clause
            .iter()
            .flat_map(|clause| &clause.predicates);
        let own_bounds = quote!(#(#own,)*);
        let mut bounds = own_bounds.clone();
        for param in generics.type_params().map(|param| &param.ident) {
            let is_native = |BoundField { typed, .. }: &BoundField<'_>| {
                typed.via.is_native() && mentions(typed.ty.to_token_stream(), &|name| name == param)
            };
            let bound = if fields.iter().any(is_native) {
                rt.boundary()
            } else {
                quote!(::core::fmt::Debug + ::core::clone::Clone + ::core::cmp::PartialEq + 'static)
            };
            bounds.extend(quote!(#param: #bound,));
        }
        for BoundField {
            typed,
            is_flattened,
        } in fields.iter().filter(|field| field.typed.is_generic)
        {
            let ty = &typed.ty;
            let via = rt.via(&typed.via);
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

    pub fn is_generic(&self) -> bool {
        !self.item.generics.params.is_empty()
    }

    /// A statement that evaluates a constant. `cargo check` does so too, unless the type is generic.
    pub fn evaluate(&self, constant: TokenStream) -> TokenStream {
        if self.is_generic() {
            quote!(const { #constant };)
        } else {
            quote!(const _: () = #constant;)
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

    /// `Boundary`, with the traits of serde and schemars.
    pub fn wire(
        &self,
        WireImpls {
            module,
            merge,
            model,
        }: WireImpls,
    ) -> TokenStream {
        let (constructor, subject) = match model {
            TypeModel::Declared(kind) => (quote!(declared), kind),
            TypeModel::Newtype(constraints) => (quote!(newtype), constraints),
        };
        let Self {
            item,
            rt,
            params,
            ty,
            bounds,
            ..
        } = self;
        let name = item.ident.unraw().to_string();
        let description = &item.description;
        let title = option(item.title.as_ref());
        let replaced_derives = &item.replaced_derives;
        let derives_default = item.derives_default;
        let runtime = rt.full_path();
        quote! {
            #(#[allow(unused_imports)] use #replaced_derives as _;)*
            #runtime::wire_impls!([#params] #ty where [#bounds] via #module, #merge as &#rt::Type::#constructor(
                #subject,
                const { &#rt::named::<Self>(#name, #title, #description, #derives_default) },
            ));
        }
    }

    /// Calls the `impls!` macro of each path in `impls(..)`.
    pub fn hooks(&self) -> TokenStream {
        // The call has the span of the user's path, so that a missing macro is reported there.
        let hook = |path: &syn::Path| {
            let name = Ident::new("impls", path.span());
            let span = Span::call_site().located_at(path.span());
            self.call_macro(quote_spanned!(span=> #path::#name))
        };
        self.item.impls.iter().map(hook).collect()
    }

    /// Lets a scalar type be bound as a parameter, where the `sqlite` feature is on.
    pub fn sql(&self) -> TokenStream {
        let runtime = self.rt.full_path();
        self.item
            .has_sql
            .then(|| self.call_macro(quote!(#runtime::sql_impls)))
            .into_token_stream()
    }

    /// Calls a macro that implements traits for the declared type. Adapters rely on this form.
    fn call_macro(&self, path: TokenStream) -> TokenStream {
        let Self {
            params, ty, bounds, ..
        } = self;
        quote!(#path!([#params] #ty where [#bounds]);)
    }

    /// A block for the impls, which keeps their helpers out of the user's module.
    pub fn block(&self, impls: &[TokenStream]) -> TokenStream {
        // Allowing it always would be an error under `forbid(deprecated)`.
        let allow = (self.item.mentions_deprecated).then(|| quote!(#[allow(deprecated)]));
        let import = self.rt.import();
        quote!(#allow const _: () = { #import #(#impls)* };)
    }

    /// The code, unless `without(..)` has its name.
    pub fn optional(&self, name: &str, code: TokenStream) -> TokenStream {
        self.item.has(name).then_some(code).into_token_stream()
    }

    /// The visibility of a generated method. In a `macro_rules!`, the user's own `pub` would make
    /// the method theirs, and the compiler would warn them if they did not call it.
    pub fn method_vis(&self) -> TokenStream {
        let mut tokens = self.item.vis.to_token_stream().into_iter();
        let keyword = tokens.next().map(|_| quote!(pub));
        quote!(#keyword #(#tokens)*)
    }

    /// The type as it was written, with `body` as its fields.
    pub fn unsealed(&self, body: &Fields) -> TokenStream {
        let Item {
            vis,
            ident,
            generics,
            attrs,
            derives,
            ..
        } = self.item;
        let own_bounds = &self.own_bounds;
        let body = match body {
            Fields::Named(_) => quote!(where #own_bounds #body),
            Fields::Unnamed(_) | Fields::Unit => quote!(#body where #own_bounds;),
        };
        quote! {
            #[derive(::core::clone::Clone, ::core::cmp::PartialEq, #(#derives),*)]
            #(#attrs)*
            #vis struct #ident #generics #body
        }
    }

    /// Returns the sealed struct, and its impls of `Seal` and `Deref`.
    pub fn sealed(
        &self,
        Sealing {
            field,
            inner,
            target,
            derives,
        }: Sealing<'_>,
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
        // The field is as visible as the type, so that an error in any module shows its name. That
        // opens nothing: only a valid value of this type has anything to put there.
        let field_vis = self.method_vis();
        let runtime = rt.full_path();
        let declaration = quote! {
            #[derive(#derives #(#asked),*)]
            #(#attrs)*
            #vis struct #ident #generics where #own_bounds {
                #[doc(hidden)]
                #field_vis #field: #runtime::Sealed<Self, #inner>,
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
                    Self { #field: __sealed }
                }

                #[inline]
                fn inner(__this: &Self) -> &#inner {
                    #rt::Sealed::get(&__this.#field)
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

    /// `TryFrom<source>`, which gives `made`, an expression on `__value`.
    pub fn try_from(&self, source: &TokenStream, made: TokenStream) -> TokenStream {
        let errors = self.rt.errors();
        let implementation = self.implement(
            quote!(::core::convert::TryFrom<#source>),
            quote! {
                type Error = #errors;

                #[inline]
                fn try_from(__value: #source) -> ::core::result::Result<Self, #errors> {
                    #made
                }
            },
        );
        self.optional("TryFrom", implementation)
    }

    /// `Display` as that of `value`, an expression on `self`.
    pub fn display(&self, value: TokenStream, extra_bounds: TokenStream) -> TokenStream {
        let own_bounds = &self.own_bounds;
        let implementation = self.implement_for(
            quote!(::core::fmt::Display),
            &self.ty,
            &quote!(#own_bounds #extra_bounds),
            quote! {
                fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Display::fmt(#value, __f)
                }
            },
        );
        self.optional("Display", implementation)
    }

    /// `FromStr` through a function of the runtime.
    pub fn parse_with(&self, function: TokenStream) -> TokenStream {
        let errors = self.rt.errors();
        let implementation = self.implement(quote!(::core::str::FromStr), quote! {
            type Err = #errors;

            fn from_str(__text: &::core::primitive::str) -> ::core::result::Result<Self, #errors> {
                #function(__text)
            }
        });
        self.optional("FromStr", implementation)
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
