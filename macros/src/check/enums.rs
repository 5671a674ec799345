//! `#[closed_enum]`, and `#[boundary]` on an enum.

use syn::spanned::Spanned;
use syn::{DataEnum, DeriveInput, Fields, Member};

use super::claims::Claims;
use super::field::{self, Owner};
use super::names::Names;
use super::{item, mirror, tags};
use crate::faults::Faults;
use crate::model::{
    ClosedEnum, Constraints, Field, FieldType, Payload, Record, Role, Tag, Tagging, Union, Variant,
    Via,
};
use crate::options::attributes::{ClosedEnumOptions, EnumOptions};
use crate::options::constraints::LIMITS;
use crate::options::values::Extra;
use crate::options::{self, OptionList, read};
use crate::runtime::Runtime;
use crate::syntax::attrs::{self, Place};

pub fn closed_enum(
    input: &DeriveInput,
    data: &DataEnum,
    mut list: OptionList,
    rt: &Runtime,
    faults: &mut Faults,
) -> ClosedEnum {
    let why = "is for an enum with data; use `#[boundary]`";
    list.forbid(&["tag", "content", "untagged"], why, faults);
    let options = options::parse(list, faults);
    let optional = ["Debug", "Display", "FromStr", "ALL", "as_str", "normalize"];
    let (mut item, options) =
        item::item::<ClosedEnumOptions>(input, Place::CLOSED_ENUM, &optional, options, faults);

    item::refuse_generics(&mut item, "a closed enum", faults);
    item::drop_ordering(&mut item);
    item::take_derive(&mut item.derives, "Copy");
    let ignores_case = read::flag(options.ignore_case, faults).is_some();
    let is_integer = read::flag(options.integer, faults).is_some();
    let style = read::value(options.rename_all, faults).unwrap_or_default();
    let naming = tags::Naming {
        tagging: None,
        style,
        ignores_case,
    };
    let tags = tags::all(data, &naming, faults);
    let claims = Claims::new(options.safe_as, options.subset_of, faults);
    claims.prove_of_names(&tags, faults);
    let mut closed_enum = ClosedEnum {
        item,
        declared: declared_variants(data),
        tags,
        ignores_case,
        is_integer,
        safe_sets: claims.safe_sets(),
    };
    mirror::closed_enum(&mut closed_enum, rt, faults);
    closed_enum
}

pub fn union(
    input: &DeriveInput,
    data: &DataEnum,
    mut list: OptionList,
    rt: &Runtime,
    faults: &mut Faults,
) -> Union {
    list.forbid(
        &["ignore_case", "integer"],
        "is for `#[closed_enum]`",
        faults,
    );
    let of_structs = [
        "removed",
        "env_prefix",
        "fields_derive",
        "fields_attr",
        "fields_name",
        "partial",
        "computed",
    ];
    list.forbid(&of_structs, "is for a struct", faults);
    let why = "is for a struct; an enum is never sealed, so remove it";
    list.forbid(&["unsealed"], why, faults);
    let options = options::parse(list, faults);
    let (item, mut options) =
        item::item::<EnumOptions>(input, Place::NEWTYPE_OR_ENUM, &["Debug"], options, faults);

    let tagging = tagging(&mut options, faults);
    let style = read::value(options.rename_all, faults).unwrap_or_default();
    let naming = tags::Naming {
        tagging: Some(&tagging),
        style,
        ignores_case: false,
    };
    let tags = tags::all(data, &naming, faults);
    let ignores_extra = read::value(options.extra, faults) == Some(Extra::Ignore);
    let owner = Owner {
        generics: &input.generics,
        style: read::value(options.rename_all_fields, faults).unwrap_or_default(),
        refusal: Some(field::NOT_ON_A_VARIANT),
        omits_none: read::flag(options.omit_none, faults).is_some(),
    };
    let variant = |(variant, tag): (&syn::Variant, Tag)| {
        // What an `other` variant holds is never flattened beside the tag.
        let holds_unknown = tag.is_other && matches!(variant.fields, Fields::Unnamed(_));
        let mut payload = payload(
            &variant.fields,
            if holds_unknown {
                &Tagging::External
            } else {
                &tagging
            },
            &owner,
            faults,
        );
        if let Payload::Record(record) = &mut payload {
            let keeps_extra = record.fields.iter().any(|field| field.role == Role::Rest);
            record.ignores_extra = ignores_extra && !keeps_extra;
        }
        Variant { tag, payload }
    };
    let mut union = Union {
        variants: data.variants.iter().zip(tags).map(variant).collect(),
        declared: declared_variants(data),
        item,
        tagging,
        ignores_extra,
    };
    mirror::union(&mut union, rt, faults);
    union
}

fn tagging(options: &mut EnumOptions, faults: &mut Faults) -> Tagging {
    let tag = read::text(options.tag.take(), faults);
    let content = read::text(options.content.take(), faults);
    let untagged = read::flag(options.untagged.take(), faults);
    match (tag, content, untagged) {
        (None, None, None) => return Tagging::External,
        (None, None, Some(_)) => return Tagging::Untagged,
        (Some(tag), None, None) => return Tagging::Internal { tag: tag.value() },
        (Some(tag), Some(content), None) if tag.value() != content.value() => {
            let tag = tag.value();
            let content = content.value();
            return Tagging::Adjacent { tag, content };
        }
        (Some(_), Some(content), None) => {
            faults.add(content, "`tag` and `content` need different keys")
        }
        (None, Some(content), None) => faults.add(content, "`content` needs a `tag` beside it"),
        (.., Some(span)) => faults.at(
            span,
            "an untagged enum has no `tag` or `content`; keep one or the other",
        ),
    }
    Tagging::External
}

fn payload(fields: &Fields, tagging: &Tagging, owner: &Owner<'_>, faults: &mut Faults) -> Payload {
    let tag = match tagging {
        Tagging::Internal { tag } => Some(tag.clone()),
        _ => None,
    };
    let mut names = Names::default();
    if let Some(tag) = &tag {
        names.claim(tag, "the enum's tag", fields.span(), faults);
    }
    let fields = match fields {
        Fields::Unit if tag.is_none() => return Payload::Unit,
        Fields::Unit | Fields::Named(_) => field::named(fields, owner, &mut names, faults),
        Fields::Unnamed(_) => {
            let types: Vec<_> = fields
                .iter()
                .map(|field| positional(field, owner, faults))
                .collect();
            match (&tag, &types[..]) {
                (Some(_), [only]) => vec![flattened_payload(only.clone())],
                (None, [_, ..]) => return Payload::Positional(types),
                (_, []) => {
                    faults.add(fields, "remove the empty parentheses");
                    Vec::new()
                }
                (Some(_), _) => {
                    let message = "a tuple has no keys to put beside the tag; name the fields, or add `content = \"..\"`";
                    faults.add(fields, message);
                    return Payload::Positional(types);
                }
            }
        }
    };
    Payload::Record(Record {
        fields,
        tag,
        ..Record::default()
    })
}

fn positional(field: &syn::Field, owner: &Owner<'_>, faults: &mut Faults) -> FieldType {
    attrs::check_placement(&field.attrs, Place::FIELD, faults);
    let mut list = OptionList::of_attributes(&field.attrs, "field", faults);
    list.forbid(LIMITS, field::NOT_ON_A_VARIANT, faults);
    let why = "does not go on an unnamed field; name it, or give it a `#[boundary]` type";
    list.forbid_if(|_| true, why, faults);
    // All that can be left is a literal, which this reports.
    options::parse::<()>(list, faults);
    item::typed(&field.ty, Via::Native, owner.generics)
}

/// The struct of an internally tagged newtype variant, which is read as a flattened field.
fn flattened_payload(typed: FieldType) -> Field {
    Field {
        member: Member::Unnamed(0.into()),
        name: "0".into(),
        key: "0".into(),
        aliases: Vec::new(),
        env: Vec::new(),
        typed,
        description: String::new(),
        deprecation: None,
        constraints: Constraints::default(),
        is_required: false,
        role: Role::Flattened,
        omit: None,
        storage: None,
        is_read_only: false,
    }
}

/// The variants as they are to be declared.
fn declared_variants(data: &DataEnum) -> Vec<syn::Variant> {
    let mut variants: Vec<_> = data.variants.iter().cloned().collect();
    for variant in &mut variants {
        variant.attrs.retain(attrs::is_kept);
        variant.fields = field::declared(&variant.fields);
    }
    variants
}
