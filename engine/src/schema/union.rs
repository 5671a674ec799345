use schemars::SchemaGenerator;
use serde_json::{Map, Value, json};

use super::record::describe_record;
use super::{Keywords, describe};
use crate::model::{Constraints, Payload, Tagging, UnionModel};

pub(super) fn describe_union(union: &UnionModel, generator: &mut SchemaGenerator) -> Keywords {
    let is_unit = |payload: &Payload| matches!(payload, Payload::Unit);
    if union.tagging == Tagging::External && union.payloads.iter().all(is_unit) {
        return super::of_choices(&union.tags);
    }
    let variants = (union.tags.all.iter().zip(union.payloads)).map(|(tag, payload)| {
        let mut schema = describe_variant(union, tag.name, payload, generator);
        schema.lead_description(tag.description);
        Value::from(schema)
    });
    let variants: Vec<_> = variants.collect();
    match union.tagging {
        Tagging::Untagged => Keywords::default().with("anyOf", variants),
        Tagging::External => Keywords::default().with("oneOf", variants),
        Tagging::Internal { .. } | Tagging::Adjacent { .. } => {
            Keywords::typed("object").with("oneOf", variants)
        }
    }
}

fn describe_variant(
    union: &UnionModel,
    name: &str,
    payload: &Payload,
    generator: &mut SchemaGenerator,
) -> Keywords {
    let tag_schema = Keywords::typed("string").with("const", name);
    let content = match (payload, union.tagging) {
        (Payload::Record(record), Tagging::Internal { tag }) => {
            return describe_record(record, Some((tag, tag_schema.into())), generator);
        }
        (Payload::Record(record), _) => Some(describe_record(record, None, generator)),
        (Payload::Single(ty) | Payload::Tuple(ty), _) => {
            Some(describe(ty, Constraints::NONE, generator))
        }
        (Payload::Unit, _) => None,
    };
    match (union.tagging, content) {
        (Tagging::Adjacent { tag, content: key }, content) => {
            let content = content.map(|schema| (key, schema));
            object(
                [(tag, tag_schema)].into_iter().chain(content),
                union.ignores_extra,
            )
        }
        (Tagging::External, Some(content)) => object([(name, content)], false),
        (Tagging::External, None) => tag_schema,
        (_, content) => content.unwrap_or_else(|| Keywords::typed("null")),
    }
}

fn object<'a>(
    properties: impl IntoIterator<Item = (&'a str, Keywords)>,
    is_open: bool,
) -> Keywords {
    let entry = |(key, schema): (&str, Keywords)| (key.to_owned(), schema.into());
    let properties: Map<String, Value> = properties.into_iter().map(entry).collect();
    let required = json!(properties.keys().collect::<Vec<_>>());
    let schema = Keywords::typed("object")
        .with("properties", properties)
        .with("required", required);
    if is_open {
        schema
    } else {
        schema.with("additionalProperties", false)
    }
}
