//! What stands for each variant on the wire, and which take an unknown or an absent tag.

use std::mem::discriminant;

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::{DataEnum, Fields};

use super::names::Names;
use crate::faults::Faults;
use crate::model::{Tag, TagValue, Tagging};
use crate::syntax::attrs::{self, Place};
use crate::syntax::literal::{self, Literal};
use crate::syntax::options::Options;
use crate::syntax::rename::Style;

/// A closed enum has no `tagging`.
pub fn all(
    data: &DataEnum,
    tagging: Option<&Tagging>,
    ignores_case: bool,
    options: &mut Options,
    faults: &mut Faults,
) -> Vec<Tag> {
    let style = Style::take(options, "rename_all", faults);
    let has_key = matches!(
        tagging,
        Some(Tagging::Internal { .. } | Tagging::Adjacent { .. })
    );
    let (mut names, mut tags) = (Names::default(), Vec::<Tag>::new());
    names.ignores_case = ignores_case;
    for variant in &data.variants {
        attrs::sift(&variant.attrs, Place::VARIANT, faults);
        let mut options = Options::of_attributes(&variant.attrs, "variant", faults);
        let value = take_value(&mut options, tagging, &tags, faults);
        let other = options
            .flag("other", faults)
            .filter(|&span| allows_other(span, variant, tagging, &tags, faults));
        let default = options.flag("default", faults).filter(|&span| {
            let fault = match (has_key, other) {
                (false, _) => "`default` is for an enum with `tag = \"..\"`, whose tag may be absent; for a field that may be, use `#[field(default = ..)]`",
                (_, Some(_)) => "`other` takes an unknown tag and `default` an absent one; give each its own variant",
                _ if tags.iter().any(|tag| tag.is_default) => "only one variant can be the `default`; remove it from this one",
                _ => return true,
            };
            faults.at(span, fault);
            false
        });
        if value.is_some() || other.is_some() {
            options.forbid(&["alias"], "is for a variant that goes by its name", faults);
        }
        let styled = style.variant(&variant.ident.unraw().to_string());
        let (name, aliases) = names.claim_options(&variant.ident, styled, &mut options, faults);
        options.finish(faults);
        tags.push(Tag {
            ident: variant.ident.clone(),
            description: attrs::description(&variant.attrs),
            is_other: other.is_some(),
            is_default: default.is_some(),
            name,
            aliases,
            value,
        });
    }
    require_one_form(data, &mut tags, faults);
    tags
}

/// Takes a `rename` that is an integer or a boolean.
fn take_value(
    options: &mut Options,
    tagging: Option<&Tagging>,
    earlier: &[Tag],
    faults: &mut Faults,
) -> Option<TagValue> {
    let (span, value) = options.take_if("rename", |expr| match literal::parse(expr)? {
        Literal::Integer(int) => Some(TagValue::Integer(int)),
        Literal::Boolean(boolean) => Some(TagValue::Boolean(boolean)),
        _ => None,
    })?;
    let fault = match (tagging, earlier.iter().find(|tag| tag.value == Some(value))) {
        (None, _) => "a closed enum is renamed with text; for numbers, add `integer` to it and write `= 1` after the variant".into(),
        (Some(Tagging::External | Tagging::Untagged), _) => "a tag that is no text needs a key; add `tag = \"..\"` to the enum".into(),
        (_, Some(Tag { ident, .. })) => format!("this tag is already taken by `{ident}`; change one"),
        _ if matches!(value, TagValue::Integer(int) if i64::try_from(int).is_err()) => "an integer tag must fit in an `i64`".into(),
        _ => return Some(value),
    };
    faults.at(span, fault);
    None
}

fn allows_other(
    span: Span,
    variant: &syn::Variant,
    tagging: Option<&Tagging>,
    earlier: &[Tag],
    faults: &mut Faults,
) -> bool {
    let fault = match (&variant.fields, tagging) {
        (_, Some(Tagging::Untagged)) => {
            "an untagged enum has no tag to be unknown; for any other value, end it with a variant that holds a `Value`"
        }
        _ if earlier.iter().any(|tag| tag.is_other) => {
            "only one variant can be `other`; remove it from this one"
        }
        (Fields::Unit, _) => return true,
        (Fields::Unnamed(fields), _) if fields.unnamed.len() == 1 => return true,
        _ => {
            "an `other` variant holds nothing, one `String` for the name, or one `serde_json::Value` for the whole"
        }
    };
    faults.at(span, fault);
    false
}

/// A tag has one JSON type. Only a variant that keeps an unknown tag needs none of its own.
fn require_one_form(data: &DataEnum, tags: &mut [Tag], faults: &mut Faults) {
    let Some(first) = tags.iter().find_map(|tag| tag.value) else {
        return;
    };
    let (kind, example) = match first {
        TagValue::Integer(_) => ("integers", "2"),
        TagValue::Boolean(_) => ("booleans", "false"),
    };
    for (tag, variant) in tags.iter().zip(&data.variants) {
        let keeps_its_tag = tag.is_other && !variant.fields.is_empty();
        let holds_text = variant
            .fields
            .iter()
            .any(|field| crate::syntax::spelling(&field.ty).as_deref() == Some("String"));
        if keeps_its_tag && holds_text {
            faults.add(
                &variant.fields,
                format!(
                    "the tags are {kind}, so there is no name to keep; hold a `serde_json::Value`"
                ),
            );
        } else if !keeps_its_tag
            && tag
                .value
                .is_none_or(|value| discriminant(&value) != discriminant(&first))
        {
            faults.add(&tag.ident, format!("the other tags are {kind}, so this needs one too, as in `#[variant(rename = {example})]`"));
        }
    }
}
