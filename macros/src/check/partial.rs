//! The partial type of a struct, which is a struct like any other.

use quote::format_ident;
use syn::ext::IdentExt;
use syn::{Fields, Ident, Type, parse_quote};

use crate::model::{
    Computed, Constraints, Field, FieldType, FieldsStruct, Inherited, Item, Omit, Record, Role,
    Structure, Via,
};
use crate::runtime::Runtime;
use crate::syntax::type_name;

/// It is sealed if the whole type is.
pub fn of(whole: &Structure, name: Option<Ident>, rt: &Runtime) -> Structure {
    let item = &whole.item;
    let record = &whole.record;
    let ident = &item.ident;
    let arguments = item.generics.split_for_impl().1;
    let owner: Type = parse_quote!(#ident #arguments);
    let kept = record
        .fields
        .iter()
        .zip(&whole.declared)
        .enumerate()
        .filter(|(_, (field, _))| field.role != Role::Skipped && !field.is_read_only);
    let (fields, declared): (_, Vec<_>) = kept
        .map(|(index, (field, declared))| {
            let field = partial_field(field, &owner, index, rt);
            let mut declared = syn::Field {
                ty: field.typed.ty.clone(),
                ..declared.clone()
            };
            let is_shared = |path: &syn::Path| path.is_ident("doc") || path.is_ident("deprecated");
            declared.attrs.retain(|attr| is_shared(attr.path()));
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
    for Field { typed, .. } in record.fields.iter().filter(|field| field.typed.is_generic) {
        let ty = &typed.ty;
        let via = rt.via(&typed.via);
        let bound = match typed.via {
            Via::Skipped => continue,
            _ if typed.via.is_native() => parse_quote!(#ty: #rt::Wire),
            _ => parse_quote!(#ty: #rt::FieldCodec<#via> + #rt::ValueTraits),
        };
        generics.make_where_clause().predicates.push(bound);
    }
    let read_only = record.fields.iter().filter(|field| field.is_read_only);
    let name =
        name.unwrap_or_else(|| format_ident!("{}Partial", ident.unraw(), span = ident.span()));
    Structure {
        fields_struct: whole.fields_struct.as_ref().map(|_| FieldsStruct {
            ident: format_ident!("{}Fields", name.unraw(), span = name.span()),
            derives: Vec::new(),
            derives_default: true,
            attrs: Vec::new(),
        }),
        item: Item {
            ident: name,
            left_out: Vec::new(),
            title: item.title.as_ref().map(|title| format!("Part of {title}")),
            derives: Vec::new(),
            derives_default: true,
            replaced_derives: Vec::new(),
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
        declared: Fields::Named(parse_quote!({ #(#declared),* })),
        default: Some(ident.span()),
        partial: None,
    }
}

/// Whether null in a change to the field restores its default, and is no value of its type.
fn is_reset_by_null(field: &Field) -> bool {
    let takes_null = field.typed.is_spelled_optional
        || type_name(&field.typed.ty).is_some_and(|name| name == "Value");
    field.constraints.default.is_some() && !takes_null
}

fn partial_field(field: &Field, owner: &Type, index: usize, rt: &Runtime) -> Field {
    let whole = &field.typed.ty;
    let via = rt.via(&field.typed.via);
    let (change, change_via): (Type, _) = if field.typed.via.is_native() {
        (
            parse_quote!(#rt::PartialOf<#whole>),
            field.typed.via.clone(),
        )
    } else {
        let change_via = Via::ChangeTo(field.typed.clone().into());
        (parse_quote!(#rt::ChangeOf<#whole, #via>), change_via)
    };
    let (ty, via) = match field.role {
        Role::Rest => (change, Via::Native),
        Role::Flattened => (parse_quote!(::core::option::Option<#change>), Via::Native),
        _ => {
            let present = if is_reset_by_null(field) {
                parse_quote!(#rt::OrNull<#whole, #via, #change>)
            } else {
                change.clone()
            };
            let via = Via::Present {
                change: change.into(),
                via: change_via.into(),
            };
            (parse_quote!(::core::option::Option<#present>), via)
        }
    };
    Field {
        member: field.member.clone(),
        name: field.name.clone(),
        key: field.key.clone(),
        aliases: field.aliases.clone(),
        env: field.env.clone(),
        description: field.description.clone(),
        deprecation: field.deprecation.clone(),
        typed: FieldType {
            ty,
            via,
            is_spelled_optional: true,
            ..field.typed
        },
        constraints: Constraints {
            inherited: Some(Inherited {
                owner: owner.clone(),
                index,
                whole: field.typed.clone(),
            }),
            is_sensitive: field.constraints.is_sensitive,
            ..Constraints::default()
        },
        is_required: false,
        role: field.role,
        storage: field.storage,
        is_read_only: false,
        // A `None` or a default that was sent must be written again.
        omit: field.omit.filter(|omit| matches!(omit, Omit::Always(_))),
    }
}
