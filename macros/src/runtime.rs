//! The path by which generated code reaches the runtime.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::DeriveInput;
use syn::spanned::Spanned;

use crate::model::{FieldType, SerdeVia, Via};

#[derive(Clone)]
pub struct Runtime {
    krate: TokenStream,
    /// The declared type, which carries the functions of the serde modules that its fields name.
    owner: TokenStream,
    /// The runtime's name inside the block that holds a type's impls.
    alias: Option<Ident>,
}

impl Runtime {
    pub fn new(krate: &TokenStream) -> Self {
        let krate = krate.clone();
        let owner = TokenStream::new();
        Self {
            krate,
            owner,
            alias: None,
        }
    }

    pub fn for_declaration(krate: &TokenStream, input: &DeriveInput) -> Self {
        let ident = &input.ident;
        let arguments = input.generics.split_for_impl().1;
        Self {
            owner: quote!(#ident #arguments),
            ..Self::new(krate)
        }
    }

    /// The runtime by a name of one word, which [`import`](Self::import) brings into a block. A
    /// type's impls name the runtime hundreds of times, and each segment costs compile time.
    pub fn imported(&self) -> Self {
        let alias = Some(Ident::new("__typefence", Span::call_site()));
        Self {
            alias,
            ..self.clone()
        }
    }

    pub fn import(&self) -> TokenStream {
        let path = self.full_path();
        quote!(use #path as #self;)
    }

    /// The path that holds in any scope.
    pub fn full_path(&self) -> TokenStream {
        let krate = &self.krate;
        quote!(#krate::__private)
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
            Via::Serde(serde) => self.via_serde(serde),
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

    fn via_serde(&self, serde: &SerdeVia) -> TokenStream {
        let is_optional = serde.is_optional;
        let schema = match (&serde.schema, &serde.module) {
            (Some(like), _) => quote!(#self::SchemaAs<#like>),
            (None, Some(_)) => quote!(#self::SchemaAs<#self::serde_json::Value>),
            (None, None) => quote!(#self::OwnImpls),
        };
        let owner = &self.owner;
        let id = serde.module.iter().map(|module| module.id());
        quote!(#self::ViaSerde<#is_optional, #schema #(, #owner, #id)*>)
    }

    /// `<Type as FieldCodec>`, through which all code reaches a field.
    pub fn codec(&self, typed: &FieldType) -> TokenStream {
        let FieldType { ty, via, .. } = typed;
        let marker = match via {
            Via::Native => return quote!(<#ty as #self::FieldCodec>),
            // A generic field has `FieldCodec` as a bound, which says nothing of `Suits`.
            Via::Codec(_) | Via::Serde(_) | Via::Skipped if !typed.is_generic => {
                let marker = self.via(via);
                relocate(quote!(<#marker as #self::Suits<#ty>>::Via), ty.span())
            }
            _ => self.via(via),
        };
        quote!(<#ty as #self::FieldCodec<#marker>>)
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
        let path = relocate(quote!(#self::#function), place);
        quote_spanned!(Span::call_site().located_at(place)=> #path(#arguments))
    }
}

impl ToTokens for Runtime {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match &self.alias {
            Some(alias) => alias.to_tokens(tokens),
            None => tokens.extend(self.full_path()),
        }
    }
}

/// Has errors in the tokens reported at `place`. Their names resolve as before.
fn relocate(tokens: TokenStream, place: Span) -> TokenStream {
    let relocate = |mut token: TokenTree| {
        token.set_span(token.span().located_at(place));
        token
    };
    tokens.into_iter().map(relocate).collect()
}

/// `Some(..)` or `None`, by full path.
pub fn option(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
