//! The path by which generated code reaches the runtime.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use crate::model::{FieldType, Via};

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

    /// The runtime's marker type for a `Via`.
    pub fn via(&self, via: &Via) -> TokenStream {
        let around = |name: TokenStream, inner: &[&Via]| {
            let inner = inner.iter().map(|via| self.via(via));
            quote!(#self::#name<#(#inner),*>)
        };
        match via {
            Via::Native => quote!(#self::ViaWire),
            Via::Skipped => quote!(#self::ViaSkip),
            Via::Serde { is_optional } => quote!(#self::ViaSerde<#is_optional>),
            Via::Codec(codec) => quote!(#self::ViaCodec<#codec>),
            Via::Inside { keys, items } => around(quote!(ViaEach), &[keys, items]),
            Via::Lenient(inner) => around(quote!(ViaLenient), &[inner]),
            Via::Present { change, via: inner } => {
                let inner = self.via(inner);
                quote!(#self::ViaPartial<#change, #inner>)
            }
            Via::ChangeTo(whole) => {
                let ty = &whole.ty;
                let inner = self.via(&whole.via);
                quote!(#self::ChangeVia<#ty, #inner>)
            }
        }
    }

    /// `<Type as FieldCodec>`, through which all code reaches a field.
    pub fn codec(&self, FieldType { ty, via, .. }: &FieldType) -> TokenStream {
        let via = (!matches!(via, Via::Native))
            .then(|| self.via(via))
            .into_iter();
        quote!(<#ty as #self::FieldCodec #(<#via>)*>)
    }

    /// `<Type as Flatten>`, which is to a flattened field what `FieldCodec` is to any other.
    pub fn flatten(&self, FieldType { ty, .. }: &FieldType) -> TokenStream {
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
