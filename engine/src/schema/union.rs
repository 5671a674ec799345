//! Enums with data, and the records that they are flattened into.

use schemars::SchemaGenerator;
use serde_json::{Value, json};

use super::record::{Extra, Object};
use super::{Keywords, describe, is_output, of_choices, portable, unknown_tag};
use crate::model::{Constraints, Field, Payload, Record, Tagging, UnionModel, Unknown};

/// A record is one object, or with flattened enums, one for each choice of their variants. Each is
/// whole, as `additionalProperties` sees only the properties beside it.
pub(super) fn describe_record(
    record: &'static Record,
    generator: &mut SchemaGenerator,
) -> Keywords {
    // A change is written as it was sent, and so may lack any key.
    if record.has_change() && is_output(generator) {
        return Keywords::typed("object").with("additionalProperties", true);
    }
    let mut objects = objects(Object::of(record, generator), record, generator);
    if record.has_enum() {
        let may_overlap = (record.unions().iter()).any(|(_, union)| may_overlap(union));
        either(objects, may_overlap, generator)
    } else {
        objects.remove(0).into_keywords(generator)
    }
}

pub(super) fn describe_union(
    union: &'static UnionModel,
    generator: &mut SchemaGenerator,
) -> Keywords {
    if union.has_only_names() && matches!(union.unknown(), None | Some(Unknown::Name)) {
        return of_choices(&union.tags, union.tags.other.is_some());
    }
    if union.is_object() {
        return either(variants(union, generator), may_overlap(union), generator);
    }
    let variants = (0..union.payloads.len()).map(|index| {
        let choice = &union.tags.all[index];
        let mut schema = match (union.tagging, content(&union.payloads[index], generator)) {
            _ if takes_unknown(union, index, generator) => unknown_external(union),
            (Tagging::External, Some(content)) => {
                Object::keyed(choice.name, content, true).into_keywords(generator)
            }
            (Tagging::External, None) => tag_schema(union, index),
            (_, content) => content.unwrap_or_else(|| Keywords::typed("null")),
        };
        schema.lead_description(choice.description);
        schema.deprecate(choice.deprecation);
        Value::from(schema)
    });
    let keyword = if union.tagging == Tagging::Untagged {
        "anyOf"
    } else {
        "oneOf"
    };
    Keywords::default().with(keyword, Value::from_iter(variants))
}

/// Whether one object may fit two choices of variants, since some enum in it has no tag.
fn may_overlap(union: &UnionModel) -> bool {
    let has_overlap = |payload: &Payload| match payload {
        Payload::Record(record) => record.unions().iter().any(|(_, inner)| may_overlap(inner)),
        _ => false,
    };
    union.tagging == Tagging::Untagged || union.shared_payloads().iter().any(has_overlap)
}

fn either(objects: Vec<Object>, may_overlap: bool, generator: &mut SchemaGenerator) -> Keywords {
    let branches = objects
        .into_iter()
        .map(|object| Value::from(object.into_keywords(generator)));
    let branches = Value::from_iter(branches);
    let keyword = if may_overlap { "anyOf" } else { "oneOf" };
    portable::around_objects(generator).with(keyword, branches)
}

/// `own` joined with each choice of the record's flattened enums.
fn objects(own: Object, record: &'static Record, generator: &mut SchemaGenerator) -> Vec<Object> {
    record
        .unions()
        .into_iter()
        .fold(vec![own], |objects, (field, union)| {
            let variants = flattened(field, union, generator);
            let is_open_untagged = union.tagging == Tagging::Untagged && union.is_open();
            let join = |outer: &Object, variant: &Object| {
                let extra = match (outer.extra, variant.extra) {
                    // An unknown variant that drops its keys leaves them to `rest`.
                    (Extra::Rest(_), Extra::Taken) if union.unknown() != Some(Unknown::Whole) => {
                        outer.extra
                    }
                    (_, Extra::Taken | Extra::Rest(_)) => variant.extra,
                    // Every other key is tried on each variant, since one of them would keep it.
                    (_, Extra::Refused) if is_open_untagged => Extra::Refused,
                    _ => outer.extra,
                };
                let mut joined = outer.clone().joined(variant.clone());
                joined.extra = extra;
                joined
            };
            objects
                .iter()
                .flat_map(|outer| variants.iter().map(|variant| join(outer, variant)))
                .collect()
        })
}

/// The variants of a flattened enum, and for an `Option`, the object that has none.
fn flattened(
    field: &Field,
    union: &'static UnionModel,
    generator: &mut SchemaGenerator,
) -> Vec<Object> {
    let mut objects = Vec::new();
    let mut signs = Vec::new();
    for index in 0..union.payloads.len() {
        let mut variant = variant(union, index, generator);
        let has_no_tag = union.default == Some(index) || union.tagging == Tagging::Untagged;
        if field.constraints.ty.optional && has_no_tag {
            variant.iter_mut().for_each(Object::require_any);
            signs.extend(variant.iter().flat_map(Object::keys).cloned());
        }
        objects.extend(variant);
    }
    if field.constraints.ty.optional {
        let mut none = Object::default();
        none.banned = match union.tagging {
            Tagging::External => union.tags.names().collect(),
            _ => union.spellings(),
        };
        none.banned
            .retain(|key| union.default.is_none() || signs.iter().any(|sign| sign == key));
        objects.push(none);
    }
    objects
}

fn variants(union: &'static UnionModel, generator: &mut SchemaGenerator) -> Vec<Object> {
    (0..union.payloads.len())
        .flat_map(|index| variant(union, index, generator))
        .collect()
}

/// A variant as the entries of an object. It is several objects if it has a flattened enum.
fn variant(
    union: &'static UnionModel,
    index: usize,
    generator: &mut SchemaGenerator,
) -> Vec<Object> {
    let choice = &union.tags.all[index];
    let payload = &union.payloads[index];
    let is_required = union.default != Some(index) || is_output(generator);
    let tag = |key| Object::keyed(key, tag_schema(union, index), is_required);
    let mut objects = match (union.tagging, payload) {
        (Tagging::Internal { tag } | Tagging::Adjacent { tag, .. }, _)
            if takes_unknown(union, index, generator) =>
        {
            let mut object = Object::keyed(tag, unknown_tag(&union.tags), true);
            object.extra = Extra::Taken;
            vec![object]
        }
        (Tagging::Internal { tag: key }, Payload::Record(record)) => {
            let own = Object::of(record, generator);
            let extra = own.extra;
            let mut object = tag(key).joined(own);
            object.extra = extra;
            objects(object, record, generator)
        }
        (Tagging::Untagged, Payload::Record(record)) => {
            let mut own = Object::of(record, generator);
            if matches!(own.extra, Extra::Refused) {
                let known = record.spellings();
                let of_others = union.spellings().into_iter();
                own.banned
                    .extend(of_others.filter(|key| !known.contains(key)));
            }
            objects(own, record, generator)
        }
        (
            Tagging::Adjacent {
                tag: key,
                content: content_key,
            },
            _,
        ) => {
            let content =
                content(payload, generator).map(|schema| Object::keyed(content_key, schema, true));
            let mut object = content.into_iter().fold(tag(key), Object::joined);
            object.extra = if union.ignores_extra {
                Extra::Ignored
            } else {
                Extra::Refused
            };
            vec![object]
        }
        _ => {
            let content = content(payload, generator).unwrap_or_else(|| Keywords::typed("null"));
            let mut object = Object::keyed(choice.name, content, true);
            object.banned = union
                .tags
                .names()
                .filter(|name| *name != choice.name)
                .collect();
            vec![object]
        }
    };
    objects
        .iter_mut()
        .for_each(|object| object.variants.insert(0, choice));
    objects
}

/// Whether the variant stands for tags that are not its own. One that keeps nothing writes its own.
fn takes_unknown(union: &UnionModel, index: usize, generator: &SchemaGenerator) -> bool {
    union.tags.other == Some(index)
        && !(is_output(generator) && union.unknown() == Some(Unknown::Nothing))
}

/// An unknown name, alone or as the one key of an object.
fn unknown_external(union: &UnionModel) -> Keywords {
    let name = unknown_tag(&union.tags);
    if union.unknown() == Some(Unknown::Name) {
        return name;
    }
    let object = Keywords::typed("object")
        .with("propertyNames", name.clone())
        .with("additionalProperties", true);
    let object = object.with("minProperties", 1).with("maxProperties", 1);
    Keywords::default().with("anyOf", json!([Value::from(name), Value::from(object)]))
}

fn tag_schema(union: &UnionModel, index: usize) -> Keywords {
    super::of_form(union.tags.form).with("const", union.tags.value(&union.tags.all[index]))
}

fn content(payload: &Payload, generator: &mut SchemaGenerator) -> Option<Keywords> {
    match payload {
        Payload::Record(record) => Some(describe_record(record, generator)),
        Payload::Single(ty) | Payload::Tuple(ty) => {
            Some(describe(ty, Constraints::NONE, generator))
        }
        Payload::Unit => None,
    }
}
