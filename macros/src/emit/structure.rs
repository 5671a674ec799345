//! A struct with named fields, and what it has whether or not it is sealed.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;

use super::draft::Draft;
use super::impls::{BoundField, ImplHead, TypeModel, WireImpls};
use super::standard::Shape;
use super::{partial, rule, sealed_struct};
use crate::model::{Computed, Field, Structure};
use crate::runtime::Runtime;

pub fn structure(model: &Structure, rt: &Runtime) -> TokenStream {
    let Structure { item, record, .. } = model;
    let bound_fields: Vec<_> = record.fields.iter().map(BoundField::named).collect();
    let head = &ImplHead::new(item, &bound_fields, rt);
    let draft = &Draft {
        head,
        name: format_ident!("__Draft"),
        record,
    };
    let draft_ty = draft.ty();
    let is_sealed = model.fields_struct.is_some();
    let plain = (model.fields_struct.as_ref()).map_or(&item.ident, |fields| &fields.ident);
    let (declarations, own_impls) = match &model.fields_struct {
        Some(fields) => sealed_struct::emit(model, fields, draft),
        None => {
            let shape = Shape::named(quote!(#plain), &record.fields);
            let debug = head.debug(&[(&item.ident, &shape)]);
            let default = unsealed_default(model, draft);
            (head.unsealed(&model.declared), quote!(#debug #default))
        }
    };
    let block = head.block(&[
        draft.declare(&quote!(#plain), is_sealed),
        head.wire(WireImpls {
            module: quote!(record),
            merge: if model.partial.is_some() {
                quote!(#rt::OwnPartial)
            } else {
                quote!(#rt::Overlay)
            },
            model: TypeModel::Declared(quote!(#rt::record::kind::<#draft_ty>())),
        }),
        own_impls,
        head.serde_modules(record.types()),
        struct_impl(model, draft),
        flatten_impl(model, draft),
        head.hooks(),
        partial::merging(model, draft).into_token_stream(),
    ]);
    let partial = model.partial.as_ref().map(|partial| structure(partial, rt));
    quote!(#declarations #partial #block)
}

/// A reference to the plain struct that has the fields of `__this`.
fn fields_of(model: &Structure, rt: &Runtime) -> TokenStream {
    match model.fields_struct {
        Some(_) => quote!(#rt::Seal::inner(__this)),
        None => quote!(__this),
    }
}

/// A reference to each field of `__fields`.
fn references(fields: &[Field]) -> Vec<TokenStream> {
    let reference = |Field { member, .. }: &Field| quote!(&__fields.#member);
    fields.iter().map(reference).collect()
}

fn struct_impl(model: &Structure, draft: &Draft<'_>) -> TokenStream {
    let rt = draft.head.rt;
    let all = &model.record.fields;
    let fields = fields_of(model, rt);
    let verify_all = draft.verify_all(&references(all));
    let context_checks = rule::context_checks(&model.record, &draft.model(), rt);
    let checks = model.fields_struct.is_none().then(|| {
        let values = all
            .iter()
            .map(|Field { member, .. }| quote!(&mut __this.#member));
        let check_all = draft.check_all(&Vec::from_iter(values));
        quote! {
            const IS_SEALED: ::core::primitive::bool = false;

            #[inline]
            fn check_fields(__this: &mut Self, __cx: &mut #rt::Context) -> ::core::primitive::bool {
                #check_all
            }
        }
    });
    draft.head.implement_hidden(
        quote!(Struct),
        quote! {
            #checks

            #[inline]
            fn verify_fields(__this: &Self, __verifier: &mut #rt::Verifier<'_>) {
                let __fields = #fields;
                #verify_all
                #context_checks
            }
        },
    )
}

fn flatten_impl(model: &Structure, draft: &Draft<'_>) -> TokenStream {
    let rt = draft.head.rt;
    let draft_ty = draft.ty();
    let fields = fields_of(model, rt);
    let put_all = draft.put_all(&references(&model.record.fields));
    let put_computed = |computed: &Computed| {
        let codec = rt.codec(&computed.typed);
        let key = &computed.key;
        let function = computed.function.as_ref()?;
        let arguments = quote!(__fields, #function);
        let value = rt.call_at(function.span(), quote!(call_with), arguments);
        Some(quote!(#codec::put_computed(|| #value, #key, __sink)?;))
    };
    let computed = model.record.computed.iter().filter_map(put_computed);
    draft.head.implement_hidden(quote!(Flatten), quote! {
        type Draft = #draft_ty;

        #[inline]
        fn assemble(__value: Self) -> Self {
            __value
        }

        fn put_all<__K: #rt::Sink>(__this: &Self, __sink: &mut __K) -> ::core::result::Result<(), __K::Error> {
            let __fields = #fields;
            #put_all
            #(#computed)*
            ::core::result::Result::Ok(())
        }
    })
}

/// The derive would pass over the declared defaults, and so disagree with a parse of `{}`.
fn unsealed_default(model: &Structure, draft: &Draft<'_>) -> TokenStream {
    let values = draft.default_values();
    let body = quote!(Self { #values });
    let implementation = model
        .default
        .map(|_| draft.default_impl(&draft.head.ty, body));
    implementation.into_token_stream()
}
