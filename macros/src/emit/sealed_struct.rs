//! What only a sealed struct has: its `…Fields`, and the methods that lead from one to the other.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Member;
use syn::ext::IdentExt;

use super::defaults::must_be_given;
use super::draft::Draft;
use super::impls::{ImplHead, SealedField, Sealing};
use super::standard::Shape;
use crate::model::{Field, FieldsStruct, Role, Structure};

/// Returns the two declarations, and their impls.
pub fn emit(
    model: &Structure,
    plain: &FieldsStruct,
    draft: &Draft<'_>,
) -> (TokenStream, TokenStream) {
    let head = draft.head;
    let rt = head.rt;
    let name = &plain.ident;
    let arguments = &head.arguments;
    let fields = &quote!(#name #arguments);
    let (sealed, seal) = head.sealed(Sealing {
        field: SealedField::Boundary,
        inner: fields,
        target: fields,
        derives: quote!(::core::clone::Clone, ::core::cmp::PartialEq,),
    });
    let declaration = declare_fields(model, plain, head);
    let shape = Shape::named(quote!(#name), &model.record.fields);
    let values = draft.default_values();
    let impls = [
        seal,
        head.try_from(fields, quote!(#rt::new_struct(__value))),
        methods(head, fields),
        fields_new(draft, fields),
        check_arguments(draft, fields),
        head.debug_sealed(name, &shape),
        head.clone_and_eq(fields, &[&shape]),
        (plain.derives_default)
            .then(|| draft.default_impl(fields, quote!(Self { #values })))
            .into_token_stream(),
        (model.default)
            .map(|span| default(span, draft, quote!(#name { #values })))
            .into_token_stream(),
    ];
    (quote!(#sealed #declaration), quote!(#(#impls)*))
}

fn declare_fields(model: &Structure, plain: &FieldsStruct, head: &ImplHead<'_>) -> TokenStream {
    let item = &model.item;
    let vis = &item.vis;
    let generics = &item.generics;
    let derives = item.derives.iter().chain(&plain.derives);
    let FieldsStruct { ident, attrs, .. } = plain;
    let own_bounds = &head.own_bounds;
    let declared = model.declared.iter();
    let link = item.ident.unraw();
    let mut doc = format!("The fields of [`{link}`], unchecked.");
    if item.has("new") {
        doc += &format!(" [`{link}::new`] checks them.");
    }
    let is_shared = |attr: &&syn::Attribute| {
        let is_hidden = attr.path().is_ident("doc") && matches!(attr.meta, syn::Meta::List(_));
        is_hidden
            || ["allow", "non_exhaustive"]
                .iter()
                .any(|name| attr.path().is_ident(name))
    };
    let shared = item.attrs.iter().filter(is_shared);
    quote! {
        #[doc = #doc]
        #(#shared)*
        #[derive(#(#derives),*)]
        #(#[#attrs])*
        #vis struct #ident #generics where #own_bounds { #(#declared),* }
    }
}

fn methods(head: &ImplHead<'_>, fields: &TokenStream) -> TokenStream {
    let ImplHead {
        rt,
        params,
        ty,
        bounds,
        ..
    } = head;
    let vis = head.method_vis();
    let errors = rt.errors();
    let field = SealedField::Boundary;
    let new = quote! {
        /// Normalizes and checks the fields.
        ///
        /// # Errors
        ///
        /// Every constraint and rule that they break.
        #[inline]
        #vis fn new(fields: #fields) -> ::core::result::Result<Self, #errors> {
            #rt::new_struct(fields)
        }
    };
    let update = quote! {
        /// Changes the fields, checks them again, and returns what `change` did.
        ///
        /// # Errors
        ///
        /// Every constraint and rule that they break. The value is then unchanged.
        #vis fn update<__Returned>(
            &mut self,
            change: impl ::core::ops::FnOnce(&mut #fields) -> __Returned,
        ) -> ::core::result::Result<__Returned, #errors> {
            #rt::update(self, change)
        }
    };
    let into_fields = quote! {
        /// Unwraps the fields.
        #[inline]
        #[must_use]
        #vis fn into_fields(self) -> #fields {
            #rt::Sealed::into_inner(self.#field)
        }
    };
    let methods = [
        head.optional("new", new),
        head.optional("update", update),
        head.optional("into_fields", into_fields),
    ];
    quote!(impl<#params> #ty where #bounds { #(#methods)* })
}

/// `…Fields::new`.
fn fields_new(draft: &Draft<'_>, fields: &TokenStream) -> TokenStream {
    let ImplHead { params, bounds, .. } = draft.head;
    let vis = draft.head.method_vis();
    let required = (draft.record.fields.iter()).filter(|field| must_be_given(field));
    let parameters = required.map(|field| {
        let name = parameter(field);
        let ty = &field.typed.ty;
        quote!(#name: #ty)
    });
    let values = draft.values(parameter);
    quote! {
        impl<#params> #fields where #bounds {
            /// Takes the required fields in order, and gives the rest their defaults.
            ///
            /// # Panics
            ///
            /// If a default breaks its field's constraints.
            #[inline]
            #[must_use]
            #[track_caller]
            #[allow(clippy::too_many_arguments, clippy::fn_params_excessive_bools)]
            #vis fn new(#(#parameters),*) -> Self {
                Self { #values }
            }
        }
    }
}

/// The field's name as a parameter. The span is ours, so that lints on the names of bindings
/// skip it, and a default's expression cannot mistake it for something of the user's.
fn parameter(field: &Field) -> TokenStream {
    let mut name = field.member.clone();
    if let Member::Named(ident) = &mut name {
        ident.set_span(Span::mixed_site());
    }
    quote!(#name)
}

/// The impl through which `new` checks each field.
fn check_arguments(draft: &Draft<'_>, fields: &TokenStream) -> TokenStream {
    let rt = draft.head.rt;
    let draft_ty = draft.ty();
    let draft_name = &draft.name;
    let slots = draft
        .record
        .fields
        .iter()
        .enumerate()
        .map(|(index, field)| {
            let name = &field.member;
            let codec = rt.codec(&field.typed);
            let model = draft.field(index);
            let ty = &field.typed.ty;
            match field.role {
                Role::Flattened => {
                    quote!(<#ty as #rt::Flatten>::check_argument(__fields.#name, __cx))
                }
                Role::Rest => {
                    quote!(<#ty as #rt::RestMap>::check_argument(__fields.#name, #model, __cx))
                }
                Role::Plain | Role::Skipped => {
                    quote!(#codec::check_argument(__fields.#name, #model, __cx))
                }
            }
        });
    let models = draft.bind_models();
    draft.head.implement_hidden(
        quote!(SealedStruct),
        quote! {
            #[inline]
            fn check_arguments(__fields: #fields, __cx: &mut #rt::Context) -> #draft_ty {
                #models
                #draft_name(#(#slots,)* ::core::marker::PhantomData)
            }
        },
    )
}

/// `Default` for the sealed type, if the compiler can tell that `fields` are valid.
fn default(span: Span, draft: &Draft<'_>, fields: TokenStream) -> TokenStream {
    let head = draft.head;
    let rt = head.rt;
    let model = draft.model();
    let check = rt.call_at(span, quote!(require_valid_default), quote!(#model.fields));
    let assertion = head.evaluate(check);
    draft.default_impl(&head.ty, quote!(#assertion #rt::default_struct(#fields)))
}
