//! What stands for each variant on the wire, and which take an unknown or an absent tag.

use std::mem::discriminant;

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::{DataEnum, Fields, LitStr};

use super::names::Names;
use crate::faults::Faults;
use crate::model::{Tag, TagValue, Tagging};
use crate::options::attributes::VariantOptions;
use crate::options::values::{Given, VariantRename};
use crate::options::{self, OptionList, read};
use crate::syntax::attrs::{self, Place};
use crate::syntax::rename::Style;

/// What an enum's own options say about its tags.
pub struct Naming<'a> {
    /// A closed enum has none.
    pub tagging: Option<&'a Tagging>,
    pub style: Style,
    pub ignores_case: bool,
}

pub fn all(data: &DataEnum, naming: &Naming<'_>, faults: &mut Faults) -> Vec<Tag> {
    let Naming {
        tagging,
        style,
        ignores_case,
    } = *naming;
    let has_key = matches!(
        tagging,
        Some(Tagging::Internal { .. } | Tagging::Adjacent { .. })
    );
    let mut names = Names::default();
    let mut tags = Vec::<Tag>::new();
    names.ignores_case = ignores_case;
    for variant in &data.variants {
        attrs::check_placement(&variant.attrs, Place::VARIANT, faults);
        let list = OptionList::of_attributes(&variant.attrs, "variant", faults);
        let mut options: VariantOptions = options::parse(list, faults);
        let (rename, value) = name_and_value(options.rename, faults);
        let value =
            value.and_then(|(span, value)| check_value(span, value, tagging, &tags, faults));
        let other = read::flag(options.other, faults)
            .filter(|&span| allows_other(span, variant, tagging, &tags, faults));
        let default = read::flag(options.default, faults).filter(|&span| {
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
            for alias in options.alias.drain(..) {
                faults.at(alias.span, "`alias` is for a variant that goes by its name");
            }
        }
        let styled = style.variant(&variant.ident.unraw().to_string());
        let name = names.claim_name(&variant.ident, styled, rename, faults);
        let aliases =
            names.claim_aliases(&variant.ident, read::texts(options.alias, faults), faults);
        tags.push(Tag {
            ident: variant.ident.clone(),
            description: attrs::description(&variant.attrs),
            deprecation: attrs::deprecation(&variant.attrs),
            is_other: other.is_some(),
            is_default: default.is_some(),
            name,
            aliases,
            value,
        });
    }
    require_one_type(data, &tags, faults);
    tags
}

/// Sorts a variant's `rename` options into the one that is text and the one that is not.
fn name_and_value(
    renames: Vec<Given<VariantRename>>,
    faults: &mut Faults,
) -> (Option<LitStr>, Option<(Span, TagValue)>) {
    let mut name = None;
    let mut value = None;
    for rename in renames {
        match faults.keep(rename.value) {
            Some(VariantRename::Name(text)) if name.is_none() => name = Some(text),
            Some(VariantRename::Value(tag)) if value.is_none() => value = Some((rename.span, tag)),
            Some(_) => faults.at(rename.span, "`rename` is given twice; keep one"),
            None => {}
        }
    }
    (name, value)
}

/// Returns a tag that is an integer or a boolean, if this enum can have it.
fn check_value(
    span: Span,
    value: TagValue,
    tagging: Option<&Tagging>,
    earlier: &[Tag],
    faults: &mut Faults,
) -> Option<TagValue> {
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

/// All tags have one JSON type. A variant that holds an unknown tag is exempt, as it has none.
fn require_one_type(data: &DataEnum, tags: &[Tag], faults: &mut Faults) {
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
            .any(|field| crate::syntax::type_name(&field.ty).as_deref() == Some("String"));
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
