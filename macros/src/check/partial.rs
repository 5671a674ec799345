//! The partial type of a struct, which is a struct like any other.

use proc_macro2::TokenStream;
use quote::format_ident;
use syn::ext::IdentExt;
use syn::{Type, parse_quote};

use crate::model::{
    Computed, Constraints, Field, Inherited, Item, Record, Role, Structure, Typed, Way,
};

/// `rt` is the path of the runtime, which the types of the fields name.
pub fn of(whole: &Structure, rt: &TokenStream) -> Structure {
    let (item, record) = (&whole.item, &whole.record);
    let (ident, arguments) = (&item.ident, item.generics.split_for_impl().1);
    let owner: Type = parse_quote!(#ident #arguments);
    let kept = (record.fields.iter().zip(&whole.declared).enumerate())
        .filter(|(_, (field, _))| field.role != Role::Skipped && !field.is_read_only);
    let (fields, declared) = kept
        .map(|(index, (field, declared))| {
            let field = partial_field(field, (&owner, index), rt);
            let mut declared = syn::Field {
                ty: field.typed.ty.clone(),
                ..declared.clone()
            };
            declared.attrs.retain(|attr| attr.path().is_ident("doc"));
            (field, declared)
        })
        .unzip();

    let doc = format!(
        "A part of a [`{0}`]: any field may be absent. [`{0}::apply`] lays it over a whole one.",
        ident.unraw()
    );
    let mut attrs: Vec<_> = item
        .attrs
        .iter()
        .filter(|attr| attr.path().is_ident("allow") || attr.path().is_ident("non_exhaustive"))
        .cloned()
        .collect();
    attrs.push(parse_quote!(#[doc = #doc]));
    let mut generics = item.generics.clone();
    for field in record
        .fields
        .iter()
        .filter(|field| field.typed.is_generic && is_merged(field))
    {
        let ty = &field.typed.ty;
        generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(#ty: #rt::Wire));
    }
    let read_only = record.fields.iter().filter(|field| field.is_read_only);
    Structure {
        item: Item {
            ident: format_ident!("{}Partial", ident.unraw(), span = ident.span()),
            title: item.title.as_ref().map(|title| format!("Part of {title}")),
            derives: Vec::new(),
            derives_default: true,
            superseded: Vec::new(),
            attrs,
            generics,
            ..item.clone()
        },
        record: Record {
            fields,
            computed: record
                .computed
                .iter()
                .map(|computed| Computed {
                    function: None,
                    ..computed.clone()
                })
                .collect(),
            refused: read_only
                .flat_map(|field| field.aliases.iter().chain([&field.key]).cloned())
                .collect(),
            ignores_extra: record.ignores_extra,
            removed: record.removed.clone(),
            env_prefix: record.env_prefix.clone(),
            ..Record::default()
        },
        declared,
        fields_derives: Vec::new(),
        default: Some(ident.span()),
        fields_default: true,
        partial: None,
    }
}

/// Whether the field's type says what a change to it is. Any other is replaced whole.
fn is_merged(field: &Field) -> bool {
    field.typed.way.is_native()
}

fn partial_field(field: &Field, (owner, index): (&Type, usize), rt: &TokenStream) -> Field {
    let whole = &field.typed.ty;
    let change: Type = match is_merged(field) {
        true => parse_quote!(#rt::PartialOf<#whole>),
        false => whole.clone(),
    };
    let (ty, way) = match field.role {
        Role::Rest => (change, Way::Native),
        Role::Flattened => (parse_quote!(::core::option::Option<#change>), Way::Native),
        _ => (
            parse_quote!(::core::option::Option<#change>),
            Way::Present(field.typed.way.clone().into()),
        ),
    };
    Field {
        member: field.member.clone(),
        name: field.name.clone(),
        key: field.key.clone(),
        aliases: field.aliases.clone(),
        env: field.env.clone(),
        description: field.description.clone(),
        typed: Typed {
            ty,
            way,
            is_spelled_optional: true,
            ..field.typed
        },
        constraints: Constraints {
            inherited: Some(Inherited {
                owner: owner.clone(),
                index,
                merged: is_merged(field).then(|| whole.clone()),
            }),
            is_sensitive: field.constraints.is_sensitive,
            ..Constraints::default()
        },
        is_required: false,
        role: field.role,
        storage: field.storage,
        is_read_only: false,
        // A `None` or a default that was sent must be written again.
        omit: field
            .omit
            .filter(|omit| matches!(omit, crate::model::Omit::Own(_, "Always"))),
    }
}
