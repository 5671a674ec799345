//! `#[cfg]` on fields and variants, which an attribute macro sees unevaluated.
//!
//! The declaration is written twice, with and without the parts under one condition, and our
//! attribute on each. The compiler drops one and calls again for the next condition, so the work
//! is linear and no later stage has to know.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, Fields, Meta, Token};

/// Writes the two copies, or returns `None` if no part has a condition.
pub fn split(input: &DeriveInput, attribute: &TokenStream) -> Option<TokenStream> {
    let mut condition = None;
    let with = resolve(input.clone(), &mut condition, true);
    let without = resolve(input.clone(), &mut condition, false);
    let condition = condition?;
    Some(quote! {
        #[cfg(#condition)] #attribute #with
        #[cfg(not(#condition))] #attribute #without
    })
}

/// The declaration as it is if `condition` holds, or if it does not. If there is no condition yet,
/// the first one that is found becomes it.
fn resolve(
    mut input: DeriveInput,
    condition: &mut Option<TokenStream>,
    holds: bool,
) -> DeriveInput {
    let mut keeps = |attrs: &mut Vec<Attribute>| {
        let count = attrs.len();
        attrs.retain(|attr| match &attr.meta {
            Meta::List(cfg) if cfg.path.is_ident("cfg") => {
                condition
                    .get_or_insert_with(|| cfg.tokens.clone())
                    .to_string()
                    != cfg.tokens.to_string()
            }
            _ => true,
        });
        holds || attrs.len() == count
    };
    match &mut input.data {
        Data::Struct(data) => retain_fields(&mut data.fields, &mut keeps),
        Data::Enum(data) => retain(&mut data.variants, |variant| {
            retain_fields(&mut variant.fields, &mut keeps);
            keeps(&mut variant.attrs)
        }),
        Data::Union(_) => {}
    }
    input
}

fn retain_fields(fields: &mut Fields, keeps: &mut impl FnMut(&mut Vec<Attribute>) -> bool) {
    match fields {
        Fields::Named(fields) => retain(&mut fields.named, |field| keeps(&mut field.attrs)),
        Fields::Unnamed(fields) => retain(&mut fields.unnamed, |field| keeps(&mut field.attrs)),
        Fields::Unit => {}
    }
}

fn retain<T>(list: &mut Punctuated<T, Token![,]>, mut keeps: impl FnMut(&mut T) -> bool) {
    let items = std::mem::take(list).into_iter();
    *list = items
        .filter_map(|mut item| keeps(&mut item).then_some(item))
        .collect();
}
