//! `#[closed_enum]`, and `#[boundary]` on an enum.

use syn::spanned::Spanned;
use syn::{DataEnum, DeriveInput, Fields, Member};

use super::field::{self, Owner};
use super::names::Names;
use super::{constraints, item, tags};
use crate::faults::Faults;
use crate::model::{
    ClosedEnum, Constraints, Field, Payload, Record, Role, Tag, Tagging, Typed, Union, Variant, Via,
};
use crate::syntax::attrs::{self, Place};
use crate::syntax::options::Options;
use crate::syntax::rename::Style;

pub fn closed_enum(
    input: &DeriveInput,
    data: &DataEnum,
    mut options: Options,
    faults: &mut Faults,
) -> ClosedEnum {
    let place = Place {
        takes: "",
        options_in: "closed_enum",
    };
    let mut item = item::item(input, place, &mut options, faults);
    item::refuse_generics(&mut item, "a closed enum", faults);
    item::drop_ordering(&mut item);
    item::take_derive(&mut item.derives, "Copy");
    let ignores_case = options.flag("ignore_case", faults).is_some();
    let is_integer = options.flag("integer", faults).is_some();
    let tags = tags::all(data, None, ignores_case, &mut options, faults);
    options.forbid(
        &["tag", "content", "untagged"],
        "is for an enum with data; use `#[boundary]`",
        faults,
    );
    options.finish(faults);
    ClosedEnum {
        item,
        declared: plain(data),
        tags,
        ignores_case,
        is_integer,
    }
}

pub fn union(
    input: &DeriveInput,
    data: &DataEnum,
    mut options: Options,
    faults: &mut Faults,
) -> Union {
    let place = Place {
        takes: "",
        options_in: "boundary",
    };
    let item = item::item(input, place, &mut options, faults);
    let tagging = tagging(&mut options, faults);
    let tags = tags::all(data, Some(&tagging), false, &mut options, faults);
    let ignores_extra = item::ignores_extra(&mut options, faults);
    let owner = Owner {
        generics: &input.generics,
        style: Style::take(&mut options, "rename_all_fields", faults),
        is_sealed: false,
        omits_none: options.flag("omit_none", faults).is_some(),
    };
    options.forbid(
        &["ignore_case", "integer"],
        "is for `#[closed_enum]`",
        faults,
    );
    options.forbid(
        &[
            "removed",
            "env_prefix",
            "fields_derive",
            "partial",
            "computed",
        ],
        "is for a struct",
        faults,
    );
    options.finish(faults);
    let variant = |(variant, tag): (&syn::Variant, Tag)| {
        // What an `other` variant keeps is a value of its own, whatever the tagging.
        let keeps = tag.is_other && matches!(variant.fields, Fields::Unnamed(_));
        let mut payload = payload(
            &variant.fields,
            if keeps { &Tagging::External } else { &tagging },
            &owner,
            faults,
        );
        if let Payload::Record(record) = &mut payload {
            record.ignores_extra = ignores_extra;
        }
        Variant { tag, payload }
    };
    Union {
        variants: data.variants.iter().zip(tags).map(variant).collect(),
        declared: plain(data),
        item,
        tagging,
        ignores_extra,
    }
}

fn tagging(options: &mut Options, faults: &mut Faults) -> Tagging {
    let (tag, content) = (options.text("tag", faults), options.text("content", faults));
    let untagged = options.flag("untagged", faults);
    match (tag, content, untagged) {
        (None, None, None) => return Tagging::External,
        (None, None, Some(_)) => return Tagging::Untagged,
        (Some(tag), None, None) => return Tagging::Internal { tag: tag.value() },
        (Some(tag), Some(content), None) if tag.value() != content.value() => {
            let (tag, content) = (tag.value(), content.value());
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
                (Some(_), [only]) => vec![inlined(only.clone())],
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

fn positional(field: &syn::Field, owner: &Owner<'_>, faults: &mut Faults) -> Typed {
    attrs::sift(&field.attrs, Place::FIELD, faults);
    let mut options = Options::of_attributes(&field.attrs, "field", faults);
    options.forbid(constraints::NAMES, field::NEEDS_A_TYPE, faults);
    for given in options.into_given() {
        given.fault(
            faults,
            "an unnamed field takes no options; name it, or give it a `#[boundary]` type",
        );
    }
    item::typed(&field.ty, Via::Native, owner.generics)
}

/// The struct of an internally tagged newtype variant, which is read as a flattened field.
fn inlined(typed: Typed) -> Field {
    Field {
        member: Member::Unnamed(0.into()),
        name: "0".into(),
        key: "0".into(),
        aliases: Vec::new(),
        env: Vec::new(),
        typed,
        description: String::new(),
        constraints: Constraints::default(),
        is_required: false,
        role: Role::Flattened,
        omit: None,
        storage: None,
        is_read_only: false,
    }
}

/// The variants as they are to be declared.
fn plain(data: &DataEnum) -> Vec<syn::Variant> {
    let mut variants: Vec<_> = data.variants.iter().cloned().collect();
    for variant in &mut variants {
        variant.attrs.retain(attrs::stays);
        variant
            .fields
            .iter_mut()
            .for_each(|field| *field = field::plain(field));
    }
    variants
}
