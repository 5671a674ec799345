//! What a struct with a partial type has besides: `apply`, and the merge beneath it.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::draft::Draft;
use super::impls::{ImplHead, SealedField};
use crate::model::{Field, Role, Structure};

pub fn merging(model: &Structure, draft: &Draft<'_>) -> Option<TokenStream> {
    let ImplHead {
        rt,
        params,
        arguments,
        ty,
        bounds,
        ..
    } = draft.head;
    let name = &model.partial.as_ref()?.item.ident;
    let fields = &model.record.fields;
    let vis = draft.head.method_vis();
    let unwrap = |value: TokenStream| match model.fields_struct {
        Some(_) => {
            let field = SealedField::Boundary;
            quote!(#rt::Sealed::into_inner(#value.#field))
        }
        None => value,
    };
    let change = unwrap(quote!(__change));
    let old = unwrap(quote!(__old));
    let errors = rt.errors();
    let draft_name = &draft.name;
    let olds: Vec<_> = (0..fields.len())
        .map(|index| format_ident!("__old_{index}"))
        .collect();
    let members = fields.iter().map(|field| &field.member);
    let nones = fields.iter().map(|_| quote!(::core::option::Option::None));
    let slots = fields
        .iter()
        .zip(&olds)
        .enumerate()
        .map(|(index, (field, old))| {
            let Field { member, typed, .. } = field;
            let model = draft.field(index);
            let ty = &typed.ty;
            let change = quote!(__change.#member);
            match field.role {
                _ if field.is_read_only => quote!(#rt::partial::keep(#old)),
                Role::Skipped => quote!(#rt::partial::keep(#old)),
                Role::Flattened => {
                    quote!(#rt::partial::merge_flattened::<#ty>(#old, #change, __cx))
                }
                Role::Rest => quote!(#rt::partial::merge_rest::<#ty>(#old, #change, #model, __cx)),
                Role::Plain if typed.via.is_native() => {
                    quote!(#rt::partial::merge::<#ty>(#old, #change, #model, __cx))
                }
                Role::Plain => {
                    let via = rt.via(&typed.via);
                    quote!(#rt::partial::merge_via::<#ty, #via>(#old, #change, #model, __cx))
                }
            }
        });
    let models = draft.bind_models();
    let merge = draft.head.implement_for(quote!(#rt::Merge<#ty>), &quote!(#rt::OwnPartial), bounds, quote! {
        type Partial = #name #arguments;
        type MergeKind = #rt::Overlay;

        fn merge(__old: ::core::option::Option<#ty>, __change: Self::Partial, __cx: &mut #rt::Context) -> ::core::option::Option<#ty> {
            #models
            let __change = #change;
            let (#(#olds,)*) = match __old.map(|__old| #old) {
                ::core::option::Option::Some(__old) => (#(::core::option::Option::Some(__old.#members),)*),
                ::core::option::Option::None => (#(#nones,)*),
            };
            #rt::partial::build::<#ty>(|__cx| #draft_name(#(#slots,)* ::core::marker::PhantomData), __cx)
        }
    });
    Some(quote! {
        #[doc(hidden)]
        #merge

        impl<#params> #ty where #bounds {
            /// Lays a change over the value as RFC 7396 does, and checks the result.
            ///
            /// # Errors
            ///
            /// Every constraint and rule that the result breaks. The value is then unchanged.
            #vis fn apply(&mut self, change: #name #arguments) -> ::core::result::Result<(), #errors> {
                #rt::apply(self, change)
            }
        }
    })
}
