use schemars::SchemaGenerator;
use serde_json::{Map, Value, json};

use super::{Keywords, OPTIONAL_GROUP_COMMENT, Words, describe, is_output, rule};
use crate::model::{Field, Layer, Omit, Record};

/// `tag` is the key and the schema of an internal tag.
pub(super) fn describe_record(
    record: &'static Record,
    tag: Option<(&str, Value)>,
    generator: &mut SchemaGenerator,
) -> Keywords {
    let is_output = is_output(generator);
    let mut demands = Demands::of(record, is_output);
    let mut properties = Map::new();
    if let Some((key, schema)) = tag {
        properties.insert(key.into(), schema);
        demands.required.insert(0, key.into());
    }
    for field in record.members() {
        if is_output && field.omit == Omit::Always {
            continue;
        }
        let mut schema = describe(field.constraints.ty, field.constraints, generator);
        if field.omit == Omit::Always {
            schema.set("writeOnly", true);
        }
        schema.lead_description(field.description);
        if demands.group_starts.contains(&field.key) && schema.get("$comment").is_none() {
            schema.set("$comment", OPTIONAL_GROUP_COMMENT);
        }
        properties.insert(field.key.into(), schema.into());
    }
    let mut schema = Keywords::typed("object").with("properties", properties);
    schema.add_description(&demands.words.join("\n"));
    schema = schema.merged(demands.into_keywords());
    let removed: Vec<_> = record.all_removed().iter().map(|(key, _)| *key).collect();
    if !record.ignores_extra {
        schema.set("additionalProperties", false);
    } else if !removed.is_empty() {
        schema.set("propertyNames", json!({ "not": { "enum": removed } }));
    }
    schema
}

fn may_be_absent(field: &Field, is_output: bool) -> bool {
    match is_output {
        true => field.omit != Omit::Never || matches!(field.constraints.ty.layer, Layer::Patch(_)),
        false => field.may_be_absent(),
    }
}

/// What a record asks of its properties together, with its flattened structs'.
#[derive(Default)]
struct Demands {
    required: Vec<String>,
    conditions: Vec<Value>,
    /// The rules that no keyword can state.
    words: Vec<String>,
    /// The first key of each flattened `Option`.
    group_starts: Vec<&'static str>,
}

impl Demands {
    fn of(record: &'static Record, is_output: bool) -> Self {
        let mut demands = Self::default();
        for field in record.fields {
            match field.flattened {
                Some(inner) => demands.inline(inner, field.constraints.ty.optional, is_output),
                None if field.skipped || may_be_absent(field, is_output) => {}
                None => demands.required.push(field.key.into()),
            }
        }
        // A rule holds of the value, and need not hold of what is left once fields are hidden.
        let hides =
            |field: &Field| field.omit == Omit::Always || field.constraints.ty.hides_some_output();
        let is_in_words = is_output && record.fields.iter().any(hides);
        for declared in record.rules {
            match rule::condition(declared, record).filter(|_| !is_in_words) {
                Some(condition) => demands.conditions.push(condition),
                None => {
                    let name_of = &str::to_owned;
                    let statement = Words { record, name_of }.statement(declared);
                    demands
                        .words
                        .push(format!("Rule: {}.", statement.trim_end_matches('.')));
                }
            }
        }
        demands
    }

    fn inline(&mut self, record: &'static Record, is_optional: bool, is_output: bool) {
        let mut inner = Self::of(record, is_output);
        self.words.append(&mut inner.words);
        self.group_starts.append(&mut inner.group_starts);
        if !is_optional {
            self.required.extend(inner.required);
            self.conditions.extend(inner.conditions);
            return;
        }
        self.group_starts.extend(record.keys().first());
        let has_demands = !(inner.required.is_empty() && inner.conditions.is_empty());
        if let Some(is_some) = rule::has_any_key(record).filter(|_| has_demands) {
            let then = Value::from(inner.into_keywords());
            self.conditions.push(json!({ "if": is_some, "then": then }));
        }
    }

    fn into_keywords(self) -> Keywords {
        let mut keywords = Keywords::default();
        if !self.required.is_empty() {
            keywords.set("required", self.required);
        }
        if !self.conditions.is_empty() {
            keywords.set("allOf", self.conditions);
        }
        keywords
    }
}
