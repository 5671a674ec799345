//! The path by which generated code reaches the runtime.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use crate::model::{Typed, Way};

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

    /// The runtime's type for a way.
    pub fn via(&self, way: &Way) -> TokenStream {
        let around = |name: TokenStream, inner: &[&Way]| {
            let inner = inner.iter().map(|way| self.via(way));
            quote!(#self::#name<#(#inner),*>)
        };
        match way {
            Way::Native => quote!(#self::Native),
            Way::Skipped => quote!(#self::Skipped),
            Way::Serde(is_optional) => quote!(#self::Serde<#is_optional>),
            Way::Codec(codec) => quote!(#self::With<#codec>),
            Way::Inside(keys, items) => around(quote!(Inside), &[keys, items]),
            Way::Lenient(inner) => around(quote!(Leniently), &[inner]),
            Way::Present(change, inner) => {
                let inner = self.via(inner);
                quote!(#self::Present<#change, #inner>)
            }
            Way::ChangeTo(whole) => {
                let (ty, inner) = (&whole.ty, self.via(&whole.way));
                quote!(#self::ViaOf<#ty, #inner>)
            }
        }
    }

    /// `<Type as Member>`, through which all code reaches a field.
    pub fn member(&self, Typed { ty, way, .. }: &Typed) -> TokenStream {
        let via = (!matches!(way, Way::Native))
            .then(|| self.via(way))
            .into_iter();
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
