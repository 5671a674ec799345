//! Spelling `Self` out, since the user's types and expressions end up in other types' impls.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::DeriveInput;

use super::mentions;

pub fn replace(arguments: TokenStream, input: DeriveInput) -> (TokenStream, DeriveInput) {
    let arguments = spell_out(arguments, &input);
    let tokens = input.to_token_stream();
    if !mentions(tokens.clone(), &|ident| ident == "Self") {
        return (arguments, input);
    }
    (
        arguments,
        syn::parse2(spell_out(tokens, &input)).unwrap_or(input),
    )
}

fn spell_out(tokens: TokenStream, input: &DeriveInput) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(word) if word == "Self" => {
            let mut name = input.ident.clone();
            name.set_span(name.span().located_at(word.span()));
            let (_, arguments, _) = input.generics.split_for_impl();
            let arguments = arguments.as_turbofish();
            quote!(#name #arguments)
        }
        TokenTree::Group(group) if mentions(group.stream(), &|ident| ident == "Self") => {
            let mut replaced = Group::new(group.delimiter(), spell_out(group.stream(), input));
            replaced.set_span(group.span());
            replaced.into_token_stream()
        }
        other => other.into(),
    };
    tokens.into_iter().map(replace).collect()
}
