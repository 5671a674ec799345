//! The values that a struct's fields have when none is given.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::constraints::make_function;
use super::draft::Draft;
use crate::model::{Field, Role};

/// Whether the field has no value unless it is given one.
pub fn must_be_given(field: &Field) -> bool {
    let has_fallback = field.constraints.default.is_some() || field.typed.is_spelled_optional;
    field.is_required || !(has_fallback || field.role == Role::Rest)
}

impl Draft<'_> {
    /// The members of a struct literal: each field's default, or else what `given` makes.
    pub fn values(&self, given: impl Fn(&Field) -> TokenStream) -> TokenStream {
        let value = |(index, field): (usize, &Field)| {
            let name = &field.member;
            let rt = self.head.rt;
            let value = match &field.constraints.default {
                Some(default) => {
                    let codec = rt.codec(&field.typed);
                    let record = self.model();
                    let model = quote!(&#record.fields[#index]);
                    let make = make_function(Some(default));
                    quote!(#rt::default_field(#codec::default_value(#model, #make), #model))
                }
                None if must_be_given(field) => given(field),
                None => type_default(field),
            };
            quote!(#name: #value,)
        };
        self.record.fields.iter().enumerate().map(value).collect()
    }

    /// The members of a struct literal in which a field with no default has that of its type.
    pub fn default_values(&self) -> TokenStream {
        self.values(type_default)
    }

    /// `Default` for `ty`, with a `body` that uses [`default_values`](Self::default_values).
    pub fn default_impl(&self, ty: &TokenStream, body: TokenStream) -> TokenStream {
        let default = quote!(::core::default::Default);
        let needs_bound = |field: &&Field| field.typed.is_generic && must_be_given(field);
        let types = self.record.fields.iter().filter(needs_bound);
        let types = types.map(|field| &field.typed.ty);
        let bounds = &self.head.bounds;
        let bounds = quote!(#bounds #(#types: #default,)*);
        let function = quote!(fn default() -> Self { #body });
        self.head.implement_for(default, ty, &bounds, function)
    }
}

/// A type that has no `Default` is reported where the field names it.
fn type_default(field: &Field) -> TokenStream {
    let span = Span::call_site().located_at(field.typed.ty.span());
    quote_spanned!(span=> ::core::default::Default::default())
}
