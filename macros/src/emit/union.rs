//! An enum with data.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Member;

use super::closed_enum::choices;
use super::draft::Draft;
use super::impls::{BoundField, ImplHead, TypeModel, WireImpls};
use super::standard::Shape;
use crate::model::{FieldType, Item, Payload, Tagging, Union, Variant};
use crate::runtime::{Runtime, option};

pub fn union(model: &Union, rt: &Runtime) -> TokenStream {
    let Union { item, declared, .. } = model;
    let Item {
        vis,
        ident,
        generics,
        attrs,
        derives,
        ..
    } = item;
    let bound_fields = model
        .variants
        .iter()
        .flat_map(|variant| match &variant.payload {
            Payload::Unit => Vec::new(),
            Payload::Positional(types) => types.iter().map(BoundField::unnamed).collect(),
            Payload::Record(record) => record.fields.iter().map(BoundField::named).collect(),
        });
    let bound_fields: Vec<_> = bound_fields.collect();
    let head = &ImplHead::new(item, &bound_fields, rt);
    let arms: Vec<_> = model
        .variants
        .iter()
        .enumerate()
        .map(|(index, variant)| Arm::new(index, variant, head))
        .collect();
    let drafts = arms
        .iter()
        .filter_map(|arm| Some(arm.draft.as_ref()?.declare(&arm.shape.path, false)));
    let named: Vec<_> = arms
        .iter()
        .map(|arm| (&arm.variant.tag.ident, &arm.shape))
        .collect();
    let shapes: Vec<_> = arms.iter().map(|arm| &arm.shape).collect();
    let (module, reading) = match model.tagging {
        Tagging::Internal { .. } => (quote!(internal), read_record_impl(&arms, head)),
        Tagging::External => (quote!(external), read_payload_impl(&arms, head)),
        Tagging::Adjacent { .. } => (quote!(adjacent), read_payload_impl(&arms, head)),
        Tagging::Untagged => (quote!(untagged), read_payload_impl(&arms, head)),
    };
    let block = head.block(&[
        drafts.collect(),
        head.serde_modules(bound_fields.iter().map(|field| field.typed)),
        describe(model, &arms, head),
        reading,
        put_fields(&arms, head),
        match model.tagging {
            Tagging::Untagged => flatten_untagged(&arms, head),
            _ => flatten(head),
        },
        head.wire(WireImpls {
            module,
            merge: quote!(#rt::Overlay),
            model: TypeModel::Declared(quote!(#rt::union::kind::<Self>())),
        }),
        head.debug(&named),
        head.clone_and_eq(&head.ty, &shapes),
        head.hooks(),
    ]);
    let own_bounds = &head.own_bounds;
    quote! {
        #[derive(#(#derives),*)]
        #(#attrs)*
        #vis enum #ident #generics where #own_bounds { #(#declared),* }

        #block
    }
}

/// One variant, with what each `match` needs of it.
struct Arm<'a> {
    index: usize,
    variant: &'a Variant,
    shape: Shape<'a>,
    draft: Option<Draft<'a>>,
    rt: &'a Runtime,
}

impl<'a> Arm<'a> {
    fn new(index: usize, variant: &'a Variant, head: &'a ImplHead<'a>) -> Self {
        let ident = &head.item.ident;
        let name = &variant.tag.ident;
        let path = quote!(#ident::#name);
        let (shape, draft) = match &variant.payload {
            Payload::Unit => (Shape::named(path, &[]), None),
            Payload::Positional(types) => {
                let members = (0..).map(|at: usize| Member::from(at)).zip(types).collect();
                (
                    Shape {
                        path,
                        members,
                        sensitive: Vec::new(),
                    },
                    None,
                )
            }
            Payload::Record(record) => {
                let name = format_ident!("__Draft{index}");
                (
                    Shape::named(path, &record.fields),
                    Some(Draft { head, name, record }),
                )
            }
        };
        Self {
            index,
            variant,
            shape,
            draft,
            rt: head.rt,
        }
    }

    /// `FieldCodec` for what an unnamed payload is read as: its one type, or a tuple of them.
    fn positional(&self, types: &[FieldType]) -> TokenStream {
        let rt = self.rt;
        let types = types.iter().map(|typed| &typed.ty);
        match types.len() {
            1 => quote!(<#(#types)* as #rt::FieldCodec>),
            _ => quote!(<(#(#types),*) as #rt::FieldCodec>),
        }
    }

    fn payload(&self) -> TokenStream {
        let rt = self.rt;
        match (&self.variant.payload, &self.draft) {
            (Payload::Positional(types), _) => {
                let kind = if types.len() == 1 {
                    quote!(Single)
                } else {
                    quote!(Tuple)
                };
                let member = self.positional(types);
                quote!(#rt::Payload::#kind(#member::TYPE))
            }
            (_, Some(draft)) => {
                let model = draft.model();
                quote!(#rt::Payload::Record(#model))
            }
            _ => quote!(#rt::Payload::Unit),
        }
    }

    fn check(&self) -> TokenStream {
        let (pattern, bindings) = self.shape.bind("own");
        if let Some(draft) = &self.draft {
            let checks = draft.check_all(&bindings);
            return quote!(#pattern => #checks);
        }
        let is_tuple = bindings.len() > 1;
        let values = self.shape.members.iter().zip(bindings).enumerate();
        let checks = values.map(|(at, ((_, typed), value))| {
            let codec = self.rt.codec(typed);
            let position = option(is_tuple.then_some(at));
            quote!(#codec::check_position(#value, #position, __cx))
        });
        quote!(#pattern => true #(& #checks)*)
    }

    fn verify(&self) -> TokenStream {
        let (pattern, bindings) = self.shape.bind("own");
        if let Some(draft) = &self.draft {
            let statements = draft.verify_all(&bindings);
            return quote!(#pattern => { #statements });
        }
        let is_tuple = bindings.len() > 1;
        let values = self.shape.members.iter().zip(bindings).enumerate();
        let statements = values.map(|(at, ((_, typed), value))| {
            let codec = self.rt.codec(typed);
            let position = option(is_tuple.then_some(at));
            quote!(#codec::verify_position(#value, #position, __verifier);)
        });
        quote!(#pattern => { #(#statements)* })
    }

    fn put_all(&self) -> TokenStream {
        let (pattern, bindings) = self.shape.bind("own");
        let members = self
            .shape
            .members
            .iter()
            .map(|(_, typed)| self.rt.codec(typed));
        let puts = match &self.draft {
            Some(draft) => draft.put_all(&bindings),
            None => quote!(#(#members::put(#bindings, "", __sink)?;)*),
        };
        quote!(#pattern => { #puts })
    }

    /// The functions of `Union` that only an enum with this as its `other` variant has.
    fn other(&self) -> TokenStream {
        let rt = self.rt;
        let path = &self.shape.path;
        let signature =
            quote!(fn other(__kept: #rt::serde_json::Value) -> ::core::option::Option<Self>);
        let Payload::Positional(types) = &self.variant.payload else {
            return quote!(#signature { ::core::option::Option::Some(#path) });
        };
        let ty = &types[0].ty;
        quote! {
            #signature {
                ::core::option::Option::Some(#path(<#ty as #rt::OtherPayload>::keep(__kept)))
            }

            fn other_content(__this: &Self) -> ::core::option::Option<#rt::OtherContent<'_>> {
                match __this {
                    #path(__kept) => ::core::option::Option::Some(<#ty as #rt::OtherPayload>::other_content(__kept)),
                    #[allow(unreachable_patterns)]
                    _ => ::core::option::Option::None,
                }
            }
        }
    }

    fn read_payload(&self) -> Option<TokenStream> {
        let index = self.index;
        let rt = self.rt;
        let read = match (&self.variant.payload, &self.draft) {
            (Payload::Positional(types), _) => {
                let member = self.positional(types);
                let (value, bindings) = self.shape.bind("own");
                let pattern = if types.len() == 1 {
                    quote!(#(#bindings)*)
                } else {
                    quote!((#(#bindings),*))
                };
                quote! {
                    #member::read_value(__input, #rt::Constraints::NONE, __cx).map(|__read| __read.map(|#pattern| #value))
                }
            }
            (_, draft) => {
                let draft = draft.as_ref()?.ty();
                quote!(#rt::record::read_draft::<#draft, __I>(__input, __cx))
            }
        };
        Some(quote!(#index => #read))
    }
}

fn describe(model: &Union, arms: &[Arm<'_>], head: &ImplHead<'_>) -> TokenStream {
    let rt = head.rt;
    let ty = &head.ty;
    let ignores_extra = model.ignores_extra;
    let tagging = match &model.tagging {
        Tagging::External => quote!(External),
        Tagging::Internal { tag } => quote!(Internal { tag: #tag }),
        Tagging::Adjacent { tag, content } => quote!(Adjacent { tag: #tag, content: #content }),
        Tagging::Untagged => quote!(Untagged),
    };
    let tags = choices(
        model.variants.iter().map(|variant| &variant.tag),
        false,
        None,
        rt,
    );
    let payloads = arms.iter().map(Arm::payload);
    let checks = arms.iter().map(Arm::check);
    let verifications = arms.iter().map(Arm::verify);
    let default = option(
        model
            .variants
            .iter()
            .position(|variant| variant.tag.is_default),
    );
    let other = arms
        .iter()
        .find(|arm| arm.variant.tag.is_other)
        .map(Arm::other);
    let paths = arms.iter().map(|arm| &arm.shape.path);
    let indices = 0..arms.len();
    let union = head.implement_hidden(quote!(Union), quote! {
        const MODEL: &'static #rt::UnionModel = &#rt::UnionModel {
            tagging: #rt::Tagging::#tagging,
            tags: #tags,
            payloads: &[#(#payloads),*],
            default: #default,
            ignores_extra: #ignores_extra,
        };

        #other

        #[inline]
        fn index(__this: &Self) -> ::core::primitive::usize {
            match __this { #(#paths { .. } => #indices,)* }
        }

        #[inline]
        fn check_payload(__this: &mut Self, __cx: &mut #rt::Context) -> ::core::primitive::bool {
            match __this { #(#checks,)* }
        }

        #[inline]
        fn verify_payload(__this: &Self, __verifier: &mut #rt::Verifier<'_>) {
            match __this { #(#verifications)* }
        }
    });
    let check = (!head.is_generic())
        .then(|| quote!(const _: &#rt::UnionModel = <#ty as #rt::Union>::MODEL;));
    quote!(#union #check)
}

fn put_fields(arms: &[Arm<'_>], head: &ImplHead<'_>) -> TokenStream {
    let rt = head.rt;
    let arms = arms.iter().map(Arm::put_all);
    head.implement_hidden(quote!(PutFields), quote! {
        fn put_fields<__K: #rt::Sink>(__this: &Self, __sink: &mut __K) -> ::core::result::Result<(), __K::Error> {
            match __this { #(#arms)* }
            ::core::result::Result::Ok(())
        }
    })
}

fn flatten(head: &ImplHead<'_>) -> TokenStream {
    let rt = head.rt;
    let model = quote!(<Self as #rt::Union>::MODEL);
    let put_all = quote!(#rt::union::put_all(__this, __sink));
    head.implement_hidden(quote!(Flatten), flatten_items(model, put_all, rt))
}

/// An untagged enum can be flattened only if each of its variants has keys.
fn flatten_untagged(arms: &[Arm<'_>], head: &ImplHead<'_>) -> TokenStream {
    let rt = head.rt;
    let mut bounds = head.bounds.clone();
    let mut records = Vec::new();
    let mut puts = Vec::new();
    for arm in arms {
        let path = &arm.shape.path;
        match (&arm.draft, &arm.shape.members[..]) {
            (Some(draft), _) => {
                records.push(draft.model());
                puts.push(quote!(#path { .. } => #rt::union::put_all(__this, __sink)));
            }
            (None, [(_, FieldType { ty, .. })]) => {
                let keys = quote!(#rt::union::PayloadKeys);
                bounds.extend(quote!(for<'__any> #ty: #keys<'__any>,));
                let held = quote!(<#ty as #keys<'static>>);
                records.push(quote!(#held::RECORD));
                puts.push(quote!(#path(__held) => #held::put_all(__held, __sink)));
            }
            _ => return TokenStream::new(),
        }
    }
    let model = quote!(&#rt::UnionModel {
        payloads: &[#(#rt::Payload::Record(#records)),*],
        ..*<Self as #rt::Union>::MODEL
    });
    let put_all = quote! {
        #rt::union::untagged::refuse_ambiguous(__this, __sink)?;
        match __this { #(#puts,)* }
    };
    let items = flatten_items(model, put_all, rt);
    let implementation = head.implement_for(quote!(#rt::Flatten), &head.ty, &bounds, items);
    quote!(#[doc(hidden)] #implementation)
}

fn flatten_items(model: TokenStream, put_all: TokenStream, rt: &Runtime) -> TokenStream {
    quote! {
        type Draft = #rt::FlattenedEnumDraft<Self>;
        const RECORD: &'static #rt::Record = &#rt::Record::of_union(const { #model });

        #[inline]
        fn assemble(__value: Self) -> Self {
            __value
        }

        fn put_all<__K: #rt::Sink>(__this: &Self, __sink: &mut __K) -> ::core::result::Result<(), __K::Error> {
            #put_all
        }
    }
}

/// Reads an enum in which a variant's payload is a value of its own.
fn read_payload_impl(arms: &[Arm<'_>], head: &ImplHead<'_>) -> TokenStream {
    let rt = head.rt;
    let units = arms
        .iter()
        .filter(|arm| matches!(arm.variant.payload, Payload::Unit));
    let units = units.map(
        |Arm {
             index,
             shape: Shape { path, .. },
             ..
         }| { quote!(#index => ::core::option::Option::Some(#path)) },
    );
    let reads = arms.iter().filter_map(Arm::read_payload);
    head.implement_hidden(
        quote!(ReadPayload),
        quote! {
            #[inline]
            fn unit(__index: ::core::primitive::usize) -> ::core::option::Option<Self> {
                match __index { #(#units,)* _ => ::core::option::Option::None }
            }

            fn read_payload<__I: #rt::Input>(
                __index: ::core::primitive::usize,
                __input: __I,
                __cx: &mut #rt::Context,
            ) -> #rt::Decoded<Self, __I::Error> {
                match __index { #(#reads,)* _ => ::core::unreachable!() }
            }
        },
    )
}

/// Reads an enum in which a variant's fields share the object with the tag.
fn read_record_impl(arms: &[Arm<'_>], head: &ImplHead<'_>) -> TokenStream {
    let rt = head.rt;
    let reads = arms.iter().filter_map(|Arm { index, draft, .. }| {
        let draft = draft.as_ref()?.ty();
        Some(quote!(#index => #rt::record::read_entries::<#draft, __E>(__next, __entries, __has_read_tag, __cx)))
    });
    head.implement_hidden(
        quote!(internal::ReadRecord),
        quote! {
            fn read_record<__E: #rt::Entries>(
                __index: ::core::primitive::usize,
                __next: ::core::option::Option<__E::Key>,
                __entries: __E,
                __has_read_tag: ::core::primitive::bool,
                __cx: &mut #rt::Context,
            ) -> #rt::Decoded<Self, __E::Error> {
                match __index { #(#reads,)* _ => ::core::unreachable!() }
            }
        },
    )
}
