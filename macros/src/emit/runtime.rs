//! The path by which generated code reaches the runtime.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use crate::model::Typed;

pub struct Runtime {
    krate: TokenStream,
}

impl Runtime {
    pub fn new(krate: &TokenStream) -> Self {
        let krate = krate.clone();
        Self { krate }
    }

    pub fn errors(&self) -> TokenStream {
        let krate = &self.krate;
        quote!(#krate::Errors)
    }

    pub fn boundary(&self) -> TokenStream {
        let krate = &self.krate;
        quote!(#krate::Boundary)
    }

    /// How a field's type crosses the wire.
    pub fn via(&self, typed: &Typed) -> TokenStream {
        let is_optional = typed.is_spelled_optional;
        let via = match (typed.is_skipped, typed.is_serde) {
            (true, _) => quote!(#self::Skipped),
            (_, true) => quote!(#self::Serde<#is_optional>),
            _ => quote!(#self::Native),
        };
        match typed.is_lenient {
            true => quote!(#self::Leniently<#via>),
            false => via,
        }
    }

    /// `<Type as Member>`, through which all code reaches a field.
    pub fn member(&self, typed: &Typed) -> TokenStream {
        let is_native = !(typed.is_serde || typed.is_lenient || typed.is_skipped);
        let (ty, via) = (&typed.ty, (!is_native).then(|| self.via(typed)).into_iter());
        quote!(<#ty as #self::Member #(<#via>)*>)
    }

    /// `<Type as Flatten>`, which is to a flattened field what `Member` is to any other.
    pub fn flatten(&self, Typed { ty, .. }: &Typed) -> TokenStream {
        quote!(<#ty as #self::Flatten>)
    }

    /// Calls a function of the runtime from the place of the user's token, where a panic in a
    /// constant is then reported.
    pub fn call_at(
        &self,
        place: Span,
        function: TokenStream,
        arguments: TokenStream,
    ) -> TokenStream {
        let relocate = |mut token: TokenTree| {
            token.set_span(token.span().located_at(place));
            token
        };
        let path: TokenStream = quote!(#self::#function).into_iter().map(relocate).collect();
        quote_spanned!(Span::call_site().located_at(place)=> #path(#arguments))
    }
}

impl ToTokens for Runtime {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let krate = &self.krate;
        tokens.extend(quote!(#krate::__private));
    }
}

/// `Some(..)` or `None`, by full path.
pub fn option(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
