//! An enum of plain names.

use proc_macro2::TokenStream;
use quote::quote;

use super::impls::{ImplHead, TypeModel, WireImpls};
use super::literal::change_case;
use crate::model::{ClosedEnum, Item, Tag, TagValue};
use crate::regex::Case;
use crate::runtime::Runtime;

/// For this many variants, trying each name in turn is faster than a binary search.
const MAX_LINEAR_SEARCH: usize = 32;

pub fn closed_enum(model: &ClosedEnum, rt: &Runtime) -> TokenStream {
    let ClosedEnum {
        item,
        declared,
        tags,
        ..
    } = model;
    let Item {
        vis,
        ident,
        attrs,
        derives,
        ..
    } = item;
    let head = &ImplHead::new(item, &[], rt);
    let variants: Vec<_> = tags.iter().map(|tag| &tag.ident).collect();
    let names = tags.iter().map(|tag| &tag.name);
    let indices = 0..tags.len();
    let discriminant =
        |Tag { ident: variant, .. }: &Tag| quote!(#ident::#variant as ::core::primitive::i128);
    let choices = choices(
        tags.iter(),
        model.ignores_case,
        model.is_integer.then_some(&discriminant),
        rt,
    );
    let method_vis = head.method_vis();
    let methods = [
        head.optional("ALL", quote! {
            /// Every variant, in the order of declaration.
            #method_vis const ALL: &'static [Self] = <Self as #rt::Choice>::VALUES;
        }),
        head.optional("as_str", quote! {
            /// The variant's name on the wire.
            #[inline]
            #[must_use]
            #method_vis const fn as_str(&self) -> &'static ::core::primitive::str {
                match self { #(Self::#variants => #names,)* }
            }
        }),
        head.optional("normalize", quote! {
            /// The variant that the text names, whatever its case and the space around it.
            #[must_use]
            #method_vis fn normalize(text: impl ::core::convert::AsRef<::core::primitive::str>) -> ::core::option::Option<Self> {
                #rt::choice::normalize(::core::convert::AsRef::as_ref(&text))
            }
        }),
    ];
    let block = head.block(&[
        quote!(impl #ident { #(#methods)* }),
        head.implement_hidden(quote!(Choice), quote! {
            const CHOICES: &'static #rt::Choices = &#choices;
            const VALUES: &'static [Self] = &[#(Self::#variants),*];

            #[inline]
            fn index(__this: &Self) -> ::core::primitive::usize {
                match __this { #(Self::#variants => #indices,)* }
            }
        }),
        head.wire(WireImpls {
            module: quote!(choice),
            merge: quote!(#rt::Replace),
            model: TypeModel::Declared(quote!(#rt::Kind::Choices(<Self as #rt::Choice>::CHOICES))),
        }),
        head.sql(),
        head.hooks(),
        head.safe_as(
            &model.safe_sets,
            quote!(#rt::choice::name(self)),
        ),
        head.display(quote!(#rt::choice::name(self)), TokenStream::new()),
        head.parse_with(quote!(#rt::from_name)),
        // A derive would order the variants by their discriminants, and not as they are declared.
        head.implement(quote!(::core::cmp::Ord), quote! {
            #[inline]
            fn cmp(&self, __other: &Self) -> ::core::cmp::Ordering {
                ::core::cmp::Ord::cmp(&#rt::Choice::index(self), &#rt::Choice::index(__other))
            }
        }),
        head.implement(quote!(::core::cmp::PartialOrd), quote! {
            #[inline]
            fn partial_cmp(&self, __other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                ::core::option::Option::Some(::core::cmp::Ord::cmp(self, __other))
            }
        }),
    ]);
    let debug = head.optional("Debug", quote!(::core::fmt::Debug,));
    quote! {
        #[derive(
            #debug ::core::clone::Clone, ::core::marker::Copy,
            ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash, #(#derives),*
        )]
        #(#attrs)*
        #vis enum #ident { #(#declared),* }

        #block
    }
}

/// The runtime's `Choices`. With `discriminant`, the wire holds integers.
pub fn choices<'a>(
    tags: impl Iterator<Item = &'a Tag> + Clone,
    ignores_case: bool,
    discriminant: Option<&dyn Fn(&Tag) -> TokenStream>,
    rt: &Runtime,
) -> TokenStream {
    let form = match tags.clone().find_map(|tag| tag.value) {
        Some(TagValue::Boolean(_)) => Some(quote!(Boolean)),
        value => (value.is_some() || discriminant.is_some()).then(|| quote!(Integer)),
    };
    let is_integer = form.is_some();
    let other = tags.clone().position(|tag| tag.is_other);
    let is_large = tags.clone().count() > MAX_LINEAR_SEARCH;
    let (find_name, spellings) = if is_large {
        sorted_lookups(tags.clone(), rt)
    } else {
        let arms = tags.clone().enumerate();
        let arms = arms
            .map(|(index, Tag { name, .. })| quote!(#name => ::core::option::Option::Some(#index)));
        (
            quote!(match __name { #(#arms,)* _ => ::core::option::Option::None }),
            quote!(&[]),
        )
    };
    let ordered = (is_large && is_integer).then(|| quote!(.ordered()));
    let all = tags.map(|tag| {
        let Tag {
            name,
            aliases,
            description,
            ..
        } = tag;
        let discriminant = match (tag.value, discriminant) {
            (Some(TagValue::Integer(int)), _) => quote!(#int),
            (Some(TagValue::Boolean(boolean)), _) => quote!(#boolean as ::core::primitive::i128),
            (None, Some(of)) => of(tag),
            // An `other` variant has no tag, so it gets a number that no real tag can be.
            (None, None) if is_integer => quote!(::core::primitive::i128::MAX),
            (None, None) => quote!(0),
        };
        let rust_name = syn::ext::IdentExt::unraw(&tag.ident).to_string();
        let details = [
            (!aliases.is_empty()).then(|| quote!(aliases: &[#(#aliases),*])),
            (!description.is_empty()).then(|| quote!(description: #description)),
            (tag.deprecation.as_ref())
                .map(|note| quote!(deprecation: ::core::option::Option::Some(#note))),
        ];
        let details = details.iter().flatten();
        quote!(#rt::ChoiceName {
            name: #name,
            rust_name: #rust_name,
            discriminant: #discriminant,
            #(#details,)*
            ..#rt::ChoiceName::PLAIN
        })
    });
    let details = [
        is_large.then(|| quote!(spellings: #spellings)),
        ignores_case.then(|| quote!(ignore_case: true)),
        form.map(|form| quote!(form: #rt::ChoiceType::#form)),
        other.map(|other| quote!(other: ::core::option::Option::Some(#other))),
    ];
    let details = details.iter().flatten();
    quote!(#rt::Choices { all: &[#(#all),*], find_name: |__name| #find_name, #(#details,)* ..#rt::Choices::PLAIN } #ordered)
}

/// The body of `find_name`, and the table of spellings, for an enum with many variants.
fn sorted_lookups<'a>(
    tags: impl Iterator<Item = &'a Tag> + Clone,
    rt: &Runtime,
) -> (TokenStream, TokenStream) {
    let table = |mut entries: Vec<(String, usize)>| {
        entries.sort();
        let entries = entries.iter().map(|(text, index)| quote!((#text, #index)));
        quote!(&[#(#entries),*])
    };
    let names = table(tags.clone().map(|tag| tag.name.clone()).zip(0..).collect());
    let spellings = tags.enumerate().flat_map(|(index, tag)| {
        let all = [&tag.name].into_iter().chain(&tag.aliases);
        all.map(move |text| (change_case(text, Case::Lower), index))
    });
    (
        quote!(#rt::Choices::find_sorted(#names, __name)),
        table(spellings.collect()),
    )
}
