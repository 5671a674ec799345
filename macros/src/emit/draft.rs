//! A record's model, and the struct of slots that gathers its fields.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Index;
use syn::spanned::Spanned;

use super::constraints::{constraints, make_function};
use super::impls::ImplHead;

use super::rule;
use crate::model::{
    Computed, Constraints, Field, FieldType, Omit, Record, Role, Rule, Source, Storage,
};
use crate::runtime::Runtime;
use crate::syntax::mentions_parameter;

pub struct Draft<'a> {
    pub head: &'a ImplHead<'a>,
    pub name: Ident,
    pub record: &'a Record,
}

impl Draft<'_> {
    pub fn ty(&self) -> TokenStream {
        let name = &self.name;
        let arguments = &self.head.arguments;
        quote!(#name #arguments)
    }

    pub fn model(&self) -> TokenStream {
        let ty = self.ty();
        let rt = self.head.rt;
        quote!(<#ty as #rt::Draft>::RECORD)
    }

    /// A statement that names the fields' models, which is cheaper to compile than a path to each.
    pub fn bind_models(&self) -> TokenStream {
        let model = self.model();
        quote!(let __models = #model.fields;)
    }

    /// The model of the field at `index`, after [`bind_models`](Self::bind_models).
    pub fn field(&self, index: usize) -> TokenStream {
        quote!(&__models[#index])
    }

    /// The draft and its impl. It builds a struct literal that starts with `path`.
    pub fn declare(&self, path: &TokenStream, is_sealed: bool) -> TokenStream {
        let ImplHead {
            item,
            rt,
            params,
            ty,
            bounds,
            ..
        } = self.head;
        let vis = &item.vis;
        let name = &self.name;
        let fields = &self.record.fields;
        let slot = |Field {
                        typed: FieldType { ty, .. },
                        role,
                        ..
                    }: &Field| match role {
            Role::Flattened => (
                quote!(#rt::FlattenSlot<#ty, <#ty as #rt::Flatten>::Draft>),
                quote!(#rt::FlattenSlot::EMPTY),
            ),
            Role::Rest => (quote!(#rt::RestSlot<#ty>), quote!(#rt::RestSlot::EMPTY)),
            Role::Plain | Role::Skipped => (quote!(#rt::Slot<#ty>), quote!(#rt::Slot::Empty)),
        };
        let (slots, empties): (Vec<_>, Vec<_>) = fields.iter().map(slot).unzip();
        let model = self.describe();
        let read = self.read();
        let fill_defaults = self.fill_defaults();
        let build = self.build(path, is_sealed);
        let (check_items, check_statements) = self.checks();
        let implementation = self.head.implement_for(
            quote!(#rt::Draft),
            &self.ty(),
            bounds,
            quote! {
                type Value = #ty;
                const RECORD: &'static #rt::Record = &#model;

                #[inline]
                fn empty() -> Self {
                    #check_statements
                    Self(#(#empties,)* ::core::marker::PhantomData)
                }

                #read

                #[inline]
                fn fill_defaults(&mut self, __cx: &mut #rt::Context) {
                    #fill_defaults
                }

                #[inline]
                fn build(&mut self, __permit: #rt::Permit<Self>, __cx: &mut #rt::Context) -> ::core::option::Option<#ty> {
                    #build
                }
            },
        );
        quote! {
            #[doc(hidden)]
            #vis struct #name<#params>(#(#slots,)* ::core::marker::PhantomData<fn() -> #ty>) where #bounds;
            #implementation
            #check_items
        }
    }

    /// Statements that hand each of `values`, which are references, to `__sink`.
    pub fn put_all(&self, values: &[impl quote::ToTokens]) -> TokenStream {
        let rt = self.head.rt;
        let put = |(index, (field, value)): (usize, (&Field, _))| {
            let ty = &field.typed.ty;
            let key = &field.key;
            let member = rt.codec(&field.typed);
            if field.is_flattened() {
                quote!(<#ty as #rt::Flatten>::put_all(#value, __sink)?;)
            } else if field.role == Role::Rest {
                let model = self.field(index);
                quote!(<#ty as #rt::RestMap>::put_all(#value, #model, __sink)?;)
            } else if field.role == Role::Skipped {
                TokenStream::new()
            } else if field.omit.is_some()
                || field.constraints.is_sensitive
                || null_differs_from_absent(field)
            {
                let model = self.field(index);
                let make = make_function(field.constraints.default.as_ref());
                quote!(#member::put_field(#value, #model, #make, __sink)?;)
            } else {
                quote!(#member::put(#value, #key, __sink)?;)
            }
        };
        let models = self.bind_models();
        let puts = self.record.fields.iter().zip(values).enumerate().map(put);
        quote!(#models #(#puts)*)
    }

    /// An expression that checks each of `values`, which are mutable references.
    pub fn check_all(&self, values: &[impl quote::ToTokens]) -> TokenStream {
        let check = |(index, (field, value)): (usize, (&Field, _))| {
            let codec = self.head.rt.codec(&field.typed);
            let model = self.field(index);
            quote!(#codec::check_field(#value, #model, __cx))
        };
        let checks = self.record.fields.iter().zip(values).enumerate().map(check);
        let models = self.bind_models();
        quote!({ #models true #(& #checks)* })
    }

    /// Statements that run the context rules inside each of `values`, which are references.
    pub fn verify_all(&self, values: &[impl quote::ToTokens]) -> TokenStream {
        let verify = |(index, (field, value)): (usize, (&Field, _))| {
            let codec = self.head.rt.codec(&field.typed);
            let model = self.field(index);
            quote!(#codec::verify_field(#value, #model, __verifier);)
        };
        let models = self.bind_models();
        let statements = self
            .record
            .fields
            .iter()
            .zip(values)
            .enumerate()
            .map(verify);
        quote!(#models #(#statements)*)
    }

    fn describe(&self) -> TokenStream {
        let rt = self.head.rt;
        let record = self.record;
        let Record {
            ignores_extra,
            env_prefix,
            ..
        } = record;
        let fields = record.fields.iter().map(|field| describe_field(field, rt));
        let computed = record
            .computed
            .iter()
            .map(|computed| describe_computed(computed, rt));
        let refused = record.refused.iter().map(|key| {
            quote!(#rt::Field { key: #key, role: #rt::Role::Refused, partial: true, ..#rt::Field::PLAIN })
        });
        let rules = |rules: &[Rule]| {
            let described = rules
                .iter()
                .map(|declared| rule::describe(declared, &record.fields, rt));
            (!rules.is_empty()).then(|| quote!(&[#(#described),*]))
        };
        let removed = record
            .removed
            .iter()
            .map(|(key, advice)| quote!((#key, #advice)));
        let details = [
            rules(&record.rules).map(|rules| quote!(rules: #rules)),
            rules(&record.context_rules).map(|rules| quote!(context_rules: #rules)),
            ignores_extra.then(|| quote!(ignores_extra: true)),
            (!record.removed.is_empty()).then(|| quote!(removed: &[#(#removed),*])),
            (!env_prefix.is_empty()).then(|| quote!(env_prefix: #env_prefix)),
            record
                .tag
                .as_ref()
                .map(|tag| quote!(tag: ::core::option::Option::Some(#tag))),
        ];
        let details = details.iter().flatten();
        quote!(#rt::Record { fields: &[#(#fields,)* #(#computed,)* #(#refused,)*], #(#details,)* ..#rt::Record::PLAIN })
    }

    /// Makes the compiler evaluate the model. Returns items, which `cargo check` evaluates, and
    /// statements for the checks that need type parameters.
    fn checks(&self) -> (TokenStream, TokenStream) {
        let rt = self.head.rt;
        let model = self.model();
        let fields = &self.record.fields;
        let flattened = fields
            .iter()
            .enumerate()
            .filter(|(_, field)| field.is_flattened());
        let collisions = flattened.map(|(index, field)| {
            rt.call_at(
                field.typed.ty.span(),
                quote!(Record::require_distinct_keys),
                quote!(#model, #index),
            )
        });
        if !self.head.is_generic() {
            let items = quote!(const _: &#rt::Record = #model; #(const _: () = #collisions;)*);
            return (items, TokenStream::new());
        }
        let all = fields
            .iter()
            .map(|field| constraints(&field.constraints, &field.typed, rt));
        let concrete = all.filter(|tokens| !mentions_parameter(tokens, &self.head.item.generics));
        (
            quote!(#(const _: &#rt::Constraints = #concrete;)*),
            quote!(#(const { #collisions };)*),
        )
    }

    fn slots(&self) -> impl Iterator<Item = (usize, Index, &Field)> {
        self.record
            .fields
            .iter()
            .enumerate()
            .map(|(index, field)| (index, Index::from(index), field))
    }

    /// The functions that lead from a key to its slot.
    fn read(&self) -> TokenStream {
        let rt = self.head.rt;
        let mut keys = TokenStream::new();
        let mut fills = TokenStream::new();
        let mut flattened = Vec::new();
        let mut rest = Vec::new();
        for (index, slot, field) in self.slots() {
            let flatten = rt.flatten(&field.typed);
            let model = self.field(index);
            match field.role {
                Role::Plain => {
                    let member = rt.codec(&field.typed);
                    let key = &field.key;
                    let aliases = &field.aliases;
                    let guard = (!aliases.is_empty())
                        .then(|| quote!(if __key == #key || __cx.takes_aliases()));
                    keys.extend(quote!(#key #(| #aliases)* #guard => #index,));
                    fills.extend(quote!(#index => #member::fill(&mut self.#slot, #model, __key, __entries, __cx),));
                }
                Role::Skipped => {}
                Role::Flattened => {
                    flattened.push(quote!(#flatten::read(&mut self.#slot, __key, __entries, __cx)))
                }
                Role::Rest => {
                    let ty = &field.typed.ty;
                    rest.push(quote!(<#ty as #rt::RestMap>::read(&mut self.#slot, #model, __key, __entries, __cx)));
                }
            }
        }
        let arguments =
            quote!(__key: &::core::primitive::str, __entries: &mut __E, __cx: &mut #rt::Context);
        let models = self.bind_models();
        let shared = (flattened.len() + rest.len() > 0).then(|| quote! {
            #[inline]
            fn read_shared<__E: #rt::Entries>(&mut self, #arguments) -> ::core::result::Result<::core::primitive::bool, __E::Error> {
                #models
                ::core::result::Result::Ok(false #(|| #flattened?)* #(|| #rest?)*)
            }
        });
        let find = if keys.is_empty() {
            quote!(::core::option::Option::None)
        } else {
            quote!(::core::option::Option::Some(match __key { #keys _ => return ::core::option::Option::None }))
        };
        quote! {
            #[inline]
            fn find(__key: &::core::primitive::str, __cx: &#rt::Context) -> ::core::option::Option<::core::primitive::usize> {
                #find
            }

            #[inline]
            fn read_field<__E: #rt::Entries>(&mut self, __index: ::core::primitive::usize, #arguments) -> ::core::result::Result<(), __E::Error> {
                #models
                match __index { #fills _ => ::core::result::Result::Ok(()) }
            }

            #shared
        }
    }

    fn fill_defaults(&self) -> TokenStream {
        let fill_defaults = |(index, slot, field): (_, Index, &Field)| {
            if field.is_flattened() {
                let flatten = self.head.rt.flatten(&field.typed);
                return quote!(#flatten::fill_defaults(&mut self.#slot, __cx););
            }
            let member = self.head.rt.codec(&field.typed);
            let model = self.field(index);
            if field.role == Role::Rest {
                let ty = &field.typed.ty;
                let rt = self.head.rt;
                return quote!(<#ty as #rt::RestMap>::fill_defaults(&mut self.#slot, #model, __cx););
            }
            let Some(default) = &field.constraints.default else {
                return quote!(#member::fill_absent(&mut self.#slot, #model, __cx););
            };
            let make = make_function(Some(default));
            quote!(#member::fill_defaults(&mut self.#slot, #model, #make, __cx);)
        };
        let models = self.bind_models();
        let statements = self.slots().map(fill_defaults);
        quote!(#models #(#statements)*)
    }

    fn build(&self, path: &TokenStream, is_sealed: bool) -> TokenStream {
        let flattened =
            self.slots()
                .filter(|(.., field)| field.is_flattened())
                .map(|(_, slot, field)| {
                    let flatten = self.head.rt.flatten(&field.typed);
                    quote!(#flatten::build(&mut self.#slot, __cx);)
                });
        let members = self
            .slots()
            .map(|(_, slot, Field { member, .. })| quote!(#member: self.#slot.take()?));
        let ty = &self.head.ty;
        let rt = self.head.rt;
        let mut value = quote!(#path { #(#members),* });
        if is_sealed {
            value = quote!(#rt::record::seal(#value, __permit));
        }
        let (before, after) = rule::checks(self.record, &self.model(), self.head.rt);
        quote! {
            #(#flattened)*
            #before
            let __value: #ty = #value;
            #after
            ::core::option::Option::Some(__value)
        }
    }
}

fn describe_field(field: &Field, rt: &Runtime) -> TokenStream {
    let Field {
        name,
        key,
        aliases,
        description,
        env,
        typed,
        ..
    } = field;
    let constraints = constraints(&field.constraints, typed, rt);
    let ty = &typed.ty;
    // A key that needs an escape is rare enough to be looked up each time.
    let is_plain = !key.contains(|c| c == '"' || c == '\\' || c < ' ');
    let json_key = format!(",\"{key}\":");
    let details = [
        (field.role == Role::Plain && is_plain).then(|| quote!(json_key: #json_key)),
        (!aliases.is_empty()).then(|| quote!(aliases: &[#(#aliases),*])),
        (!description.is_empty()).then(|| quote!(description: #description)),
        (field.deprecation.as_ref())
            .map(|note| quote!(deprecation: ::core::option::Option::Some(#note))),
        (!env.is_empty()).then(|| quote!(env: &[#(#env),*])),
        (field.role == Role::Skipped).then(|| quote!(role: #rt::Role::Skipped)),
        (field.role == Role::Rest).then(|| quote!(role: #rt::Role::Rest)),
        field
            .constraints
            .inherited
            .is_some()
            .then(|| quote!(partial: true)),
        field.is_required.then(|| quote!(required: true)),
        field.is_read_only.then(|| quote!(read_only: true)),
        field.storage.map(|storage| match storage {
            Storage::Stored => quote!(storage: #rt::Storage::Stored),
            Storage::Dropped => quote!(storage: #rt::Storage::Dropped),
        }),
        field.is_flattened().then(
            || quote!(flattened: ::core::option::Option::Some(<#ty as #rt::Flatten>::RECORD)),
        ),
    ];
    let details = details.iter().flatten();
    let model = quote!(#rt::Field { name: #name, key: #key, constraints: #constraints, #(#details,)* ..#rt::Field::PLAIN });
    let omitting = |span, when: TokenStream| {
        rt.call_at(
            span,
            quote!(Field::omitting),
            quote!(#model, #rt::Omit::#when),
        )
    };
    match field.omit {
        Some(Omit::IfNone(span)) => omitting(span, quote!(None)),
        Some(Omit::IfDefault(span)) => omitting(span, quote!(Default)),
        Some(Omit::Always(span)) => omitting(span, quote!(Always)),
        Some(Omit::IfOption) => quote!(#rt::Field::omitting_none(#model)),
        None => model,
    }
}

fn describe_computed(computed: &Computed, rt: &Runtime) -> TokenStream {
    let Computed {
        name,
        key,
        description,
        typed,
        function,
    } = computed;
    let constraints = constraints(&Constraints::default(), typed, rt);
    let omit = if function.is_some() {
        quote!(Never)
    } else {
        quote!(Always)
    };
    quote!(#rt::Field {
        name: #name,
        key: #key,
        description: #description,
        constraints: #constraints,
        role: #rt::Role::Computed,
        omit: #rt::Omit::#omit,
        ..#rt::Field::PLAIN
    })
}

/// Whether a null in the field may mean something other than an absent key does.
fn null_differs_from_absent(field: &Field) -> bool {
    let default = field.constraints.default.as_ref();
    field.typed.is_spelled_optional
        && default.is_some_and(|default| !matches!(default.source, Source::Empty))
}
