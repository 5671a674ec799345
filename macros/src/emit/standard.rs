//! `Debug`, `Clone` and `PartialEq`. Derives would each add an error of their own for a field
//! that is no `Boundary`; going through `FieldCodec` leaves the one that says what to do.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Member;
use syn::ext::IdentExt;

use super::impls::ImplHead;
use crate::model::{Field, FieldType};

/// A struct or a variant.
pub struct Shape<'a> {
    pub path: TokenStream,
    pub members: Vec<(Member, &'a FieldType)>,
    /// The members that `Debug` masks.
    pub sensitive: Vec<&'a Member>,
}

impl<'a> Shape<'a> {
    pub fn named(path: TokenStream, fields: &'a [Field]) -> Self {
        let members = fields
            .iter()
            .map(|field| (field.member.clone(), &field.typed))
            .collect();
        let sensitive = fields.iter().filter(|field| field.constraints.is_sensitive);
        let sensitive = sensitive.map(|field| &field.member).collect();
        Self {
            path,
            members,
            sensitive,
        }
    }

    /// A pattern that binds each member, and those bindings.
    pub fn bind(&self, prefix: &str) -> (TokenStream, Vec<Ident>) {
        let bindings: Vec<_> = (0..self.members.len())
            .map(|at| format_ident!("__{prefix}_{at}"))
            .collect();
        let path = &self.path;
        let members = self.members.iter().map(|(member, _)| member);
        (quote!(#path { #(#members: #bindings),* }), bindings)
    }
}

impl ImplHead<'_> {
    /// An impl that asks each type parameter for the same trait, as a derive would.
    fn derive(&self, name: TokenStream, ty: &TokenStream, body: TokenStream) -> TokenStream {
        let bounds = self.derive_bounds(&name);
        self.implement_for(name, ty, &bounds, body)
    }

    fn derive_bounds(&self, name: &TokenStream) -> TokenStream {
        let own = &self.own_bounds;
        let params = self.item.generics.type_params().map(|param| &param.ident);
        quote!(#own #(#params: #name,)*)
    }

    /// The function for one field: `FieldCodec`'s, or the trait's own if the type is generic.
    fn function(
        &self,
        typed: &FieldType,
        of_member: TokenStream,
        of_trait: TokenStream,
    ) -> TokenStream {
        let member = self.rt.codec(typed);
        if typed.is_generic {
            of_trait
        } else {
            quote!(#member::#of_member)
        }
    }

    /// What `Debug` shows for `value`, which is a reference.
    pub fn debug_of(
        &self,
        typed: &FieldType,
        value: impl ToTokens,
        is_sensitive: bool,
    ) -> TokenStream {
        let rt = self.rt;
        let function = self.function(typed, quote!(debug), TokenStream::new());
        if is_sensitive {
            quote!(&#rt::Masked)
        } else {
            quote!(#function(#value))
        }
    }

    fn clone_of(&self, typed: &FieldType) -> TokenStream {
        self.function(
            typed,
            quote!(duplicate),
            quote!(::core::clone::Clone::clone),
        )
    }

    pub fn eq_of(&self, typed: &FieldType) -> TokenStream {
        self.function(typed, quote!(equals), quote!(::core::cmp::PartialEq::eq))
    }

    /// The arm of a `match` that shows `shape` under `name`, which is an expression.
    fn debug_arm(&self, name: impl ToTokens, shape: &Shape<'_>) -> TokenStream {
        let rt = self.rt;
        let (pattern, bindings) = shape.bind("own");
        let keys = shape.members.iter().filter_map(|(member, _)| match member {
            Member::Named(key) => Some(key.unraw().to_string()),
            Member::Unnamed(_) => None,
        });
        let members = shape.members.iter().zip(bindings);
        let values = members.map(|((member, typed), value)| {
            self.debug_of(typed, value, shape.sensitive.contains(&member))
        });
        quote!(#pattern => #rt::debug(__f, #name, &[#(#keys),*], &[#(#values),*]))
    }

    /// `Debug` for the declared type, which is one of the shapes, each shown under its name.
    pub fn debug(&self, shapes: &[(&Ident, &Shape<'_>)]) -> TokenStream {
        let arms =
            (shapes.iter()).map(|(name, shape)| self.debug_arm(name.unraw().to_string(), shape));
        let debug = self.debug_with(&self.ty, quote!(match self { #(#arms,)* }));
        self.optional("Debug", debug)
    }

    /// `Debug` for a sealed struct and for its `…Fields`, which differ only in their names.
    pub fn debug_sealed(&self, fields_ident: &Ident, shape: &Shape<'_>) -> TokenStream {
        let Self {
            rt,
            params,
            arguments,
            ty,
            ..
        } = self;
        let fields = &quote!(#fields_ident #arguments);
        let bounds = self.derive_bounds(&quote!(::core::fmt::Debug));
        let arm = self.debug_arm(quote!(__name), shape);
        let fields_name = fields_ident.unraw().to_string();
        let of_fields = self.debug_with(fields, quote!(__debug(self, #fields_name, __f)));
        let name = self.item.ident.unraw().to_string();
        let of_sealed = self.debug_with(ty, quote!(__debug(#rt::Seal::inner(self), #name, __f)));
        let of_sealed = self.optional("Debug", of_sealed);
        quote! {
            #[inline]
            #[allow(clippy::multiple_bound_locations)]
            fn __debug<#params>(__this: &#fields, __name: &::core::primitive::str, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result
            where #bounds
            {
                match __this { #arm }
            }

            #of_fields
            #of_sealed
        }
    }

    pub fn debug_with(&self, ty: &TokenStream, body: TokenStream) -> TokenStream {
        let function = quote! {
            #[inline]
            fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #body }
        };
        self.derive(quote!(::core::fmt::Debug), ty, function)
    }

    pub fn clone_and_eq(&self, ty: &TokenStream, shapes: &[&Shape<'_>]) -> TokenStream {
        let clones = shapes.iter().map(|shape| {
            let (pattern, bindings) = shape.bind("own");
            let path = &shape.path;
            let members = shape.members.iter().map(|(member, _)| member);
            let functions = shape.members.iter().map(|(_, typed)| self.clone_of(typed));
            quote!(#pattern => #path { #(#members: #functions(#bindings)),* })
        });
        let comparisons = shapes.iter().map(|shape| {
            let (own, left) = shape.bind("own");
            let (other, right) = shape.bind("other");
            let functions = shape.members.iter().map(|(_, typed)| self.eq_of(typed));
            quote!((#own, #other) => true #(&& #functions(#left, #right))*)
        });
        let otherwise = (shapes.len() > 1).then(|| quote!(_ => false));
        let clone = self.clone_with(ty, quote!(match self { #(#clones,)* }));
        let eq = self.eq_with(
            ty,
            quote!(match (self, __other) { #(#comparisons,)* #otherwise }),
        );
        quote!(#clone #eq)
    }

    pub fn clone_with(&self, ty: &TokenStream, body: TokenStream) -> TokenStream {
        let function = quote!(#[inline] fn clone(&self) -> Self { #body });
        self.derive(quote!(::core::clone::Clone), ty, function)
    }

    pub fn eq_with(&self, ty: &TokenStream, body: TokenStream) -> TokenStream {
        let function =
            quote!(#[inline] fn eq(&self, __other: &Self) -> ::core::primitive::bool { #body });
        self.derive(quote!(::core::cmp::PartialEq), ty, function)
    }
}
