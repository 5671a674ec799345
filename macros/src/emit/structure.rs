//! A sealed struct, and the plain struct of its fields.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Member;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::constraints::make_function;
use super::draft::Draft;
use super::impls::{BoundField, ImplHead, TypeModel, WireImpls};
use super::standard::Shape;
use super::{partial, rule};
use crate::model::{Computed, Field, Role, Structure};
use crate::runtime::Runtime;

pub fn structure(model: &Structure, rt: &Runtime) -> TokenStream {
    let Structure { item, record, .. } = model;
    let bound_fields: Vec<_> = record.fields.iter().map(BoundField::named).collect();
    let head = &ImplHead::new(item, &bound_fields, rt);
    let name = format_ident!("{}Fields", item.ident.unraw(), span = item.ident.span());
    let arguments = &head.arguments;
    let emitter = StructEmitter {
        model,
        head,
        draft: Draft {
            head,
            name: format_ident!("__Draft"),
            record,
        },
        fields: quote!(#name #arguments),
        name,
    };
    let fields = &emitter.fields;
    let draft = &emitter.draft;
    let (sealed, seal) = head.sealed(
        fields,
        fields,
        quote!(::core::clone::Clone, ::core::cmp::PartialEq,),
    );
    let plain = emitter.fields_struct();
    let draft_ty = draft.ty();
    let path = emitter.name.clone();
    let impls = [
        seal,
        draft.declare(&quote!(#path), true),
        head.wire(WireImpls {
            module: quote!(record),
            merge: if model.partial.is_some() {
                quote!(#rt::OwnPartial)
            } else {
                quote!(#rt::Overlay)
            },
            model: TypeModel::Declared(quote!(#rt::record::kind::<#draft_ty>())),
        }),
        head.try_from(fields),
        emitter.methods(),
        emitter.runtime_impls(),
        emitter.standard(),
        emitter.defaults(),
        head.hooks(),
        partial::merging(model, &emitter.draft).into_token_stream(),
    ];
    let partial = model.partial.as_ref().map(|partial| structure(partial, rt));
    quote! {
        #sealed
        #plain
        #partial
        const _: () = { #(#impls)* };
    }
}

struct StructEmitter<'a> {
    model: &'a Structure,
    head: &'a ImplHead<'a>,
    draft: Draft<'a>,
    /// The name of the `…Fields` struct.
    name: Ident,
    /// Its type, which has the generic arguments too.
    fields: TokenStream,
}

impl StructEmitter<'_> {
    fn fields_struct(&self) -> TokenStream {
        let Structure {
            item,
            declared,
            fields_derives,
            ..
        } = self.model;
        let vis = &item.vis;
        let generics = &item.generics;
        let derives = &item.derives;
        let name = &self.name;
        let own_bounds = &self.head.own_bounds;
        let doc = format!(
            "The fields of [`{0}`], unchecked. [`{0}::new`] checks them.",
            item.ident.unraw()
        );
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
            #[derive(#(#derives,)* #(#fields_derives),*)]
            #vis struct #name #generics where #own_bounds { #(#declared),* }
        }
    }

    fn methods(&self) -> TokenStream {
        let ImplHead {
            item,
            rt,
            params,
            ty,
            bounds,
            ..
        } = self.head;
        let vis = &item.vis;
        let fields = &self.fields;
        let errors = rt.errors();
        let required = self
            .model
            .record
            .fields
            .iter()
            .filter(|field| is_argument(field));
        let parameters = required.map(|field| {
            let name = parameter(field);
            let ty = &field.typed.ty;
            quote!(#name: #ty)
        });
        let values = self.values(parameter);
        quote! {
            impl<#params> #ty where #bounds {
                /// Normalizes and checks the fields.
                ///
                /// # Errors
                ///
                /// Every constraint and rule that they break.
                #[inline]
                #vis fn new(fields: #fields) -> ::core::result::Result<Self, #errors> {
                    #rt::new_struct(fields)
                }

                /// Changes the fields and checks them again.
                ///
                /// # Errors
                ///
                /// Every constraint and rule that they break. The value is then unchanged.
                #vis fn update(
                    &mut self,
                    change: impl ::core::ops::FnOnce(&mut #fields),
                ) -> ::core::result::Result<(), #errors> {
                    #rt::update(self, change)
                }

                /// Unwraps the fields.
                #[inline]
                #[must_use]
                #vis fn into_fields(self) -> #fields {
                    #rt::Sealed::into_inner(self.use_new_to_build)
                }
            }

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

    /// The members of a struct literal: each field's default, or else what `otherwise` gives.
    fn values(&self, otherwise: impl Fn(&Field) -> TokenStream) -> TokenStream {
        let value = |(index, field): (usize, &Field)| {
            let name = &field.member;
            let rt = self.head.rt;
            let value = match &field.constraints.default {
                Some(default) => {
                    let member = rt.codec(&field.typed);
                    let model = self.draft.field(index);
                    let make = make_function(Some(default));
                    quote!(#rt::default_field(#member::default_value(#model, #make), #model))
                }
                None if is_argument(field) => otherwise(field),
                None => quote!(::core::default::Default::default()),
            };
            quote!(#name: #value,)
        };
        self.model
            .record
            .fields
            .iter()
            .enumerate()
            .map(value)
            .collect()
    }

    /// The traits through which the runtime builds the struct and writes it out.
    fn runtime_impls(&self) -> TokenStream {
        let rt = self.head.rt;
        let fields = &self.fields;
        let draft = &self.draft;
        let draft_ty = draft.ty();
        let draft_name = &draft.name;
        let all = &self.model.record.fields;
        let slots = all.iter().enumerate().map(|(index, field)| {
            let name = &field.member;
            let member = rt.codec(&field.typed);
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
                    quote!(#member::check_argument(__fields.#name, #model, __cx))
                }
            }
        });
        let values: Vec<_> = all
            .iter()
            .map(|Field { member, .. }| quote!(&__fields.#member))
            .collect();
        let verify_all = draft.verify_all(&values);
        let context_checks = rule::context_checks(&self.model.record, &draft.model(), rt);
        let structure = self.head.implement_hidden(
            quote!(Struct),
            quote! {
                #[inline]
                fn check_fields(__fields: #fields, __cx: &mut #rt::Context) -> #draft_ty {
                    #draft_name(#(#slots,)* ::core::marker::PhantomData)
                }

                #[inline]
                fn verify_fields(__this: &Self, __verifier: &mut #rt::Verifier<'_>) {
                    let __fields = #rt::Seal::inner(__this);
                    #verify_all
                    #context_checks
                }
            },
        );
        let put_all = draft.put_all(&values);
        let computed = self.model.record.computed.iter().filter_map(
            |Computed {
                 key,
                 typed,
                 function,
                 ..
             }| {
                let member = rt.codec(typed);
                let function = function.as_ref()?;
                let value = rt.call_at(
                    function.span(),
                    quote!(call_with),
                    quote!(__fields, #function),
                );
                Some(quote!(#member::put_computed(|| #value, #key, __sink)?;))
            },
        );
        let flatten = self.head.implement_hidden(quote!(Flatten), quote! {
            type Draft = #draft_ty;

            #[inline]
            fn assemble(__value: Self) -> Self {
                __value
            }

            fn put_all<__K: #rt::Sink>(__this: &Self, __sink: &mut __K) -> ::core::result::Result<(), __K::Error> {
                let __fields = #rt::Seal::inner(__this);
                #put_all
                #(#computed)*
                ::core::result::Result::Ok(())
            }
        });
        quote!(#structure #flatten)
    }

    fn standard(&self) -> TokenStream {
        let head = self.head;
        let name = &self.name;
        let rt = self.head.rt;
        let shape = Shape::named(quote!(#name), &self.model.record.fields);
        let impls = [
            head.debug(
                &head.ty,
                quote!(#rt::Seal::inner(self)),
                &[(&head.item.ident, &shape)],
            ),
            head.debug(&self.fields, quote!(self), &[(name, &shape)]),
            head.clone_and_eq(&self.fields, &[&shape]),
        ];
        quote!(#(#impls)*)
    }

    fn defaults(&self) -> TokenStream {
        let head = self.head;
        let rt = self.head.rt;
        let default = quote!(::core::default::Default);
        let on_fields = self.model.fields_default.then(|| {
            let values = self.values(|_| quote!(#default::default()));
            let body = quote!(fn default() -> Self { Self { #values } });
            head.implement_for(default.clone(), &self.fields, &head.bounds, body)
        });
        let on_sealed = self.model.default.map(|span| {
            let model = self.draft.model();
            let assertion = head.evaluate(rt.call_at(
                span,
                quote!(require_valid_default),
                quote!(#model.fields),
            ));
            head.implement(
                default.clone(),
                quote! {
                    fn default() -> Self {
                        #assertion
                        #rt::default_struct()
                    }
                },
            )
        });
        quote!(#on_fields #on_sealed)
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

/// Whether `…Fields::new` takes the field.
fn is_argument(field: &Field) -> bool {
    let has_fallback = field.constraints.default.is_some() || field.typed.is_spelled_optional;
    field.is_required || !(has_fallback || field.role == Role::Rest)
}
