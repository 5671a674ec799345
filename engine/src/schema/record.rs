//! One object: the fields of a record, and all that is asked of them together.

use schemars::SchemaGenerator;
use serde_json::{Map, Value, json};

use super::{
    Keywords, OPTIONAL_GROUP_COMMENT, PARTIAL_COMMENT, RuleWords, describe, is_output, portable,
    property_names, rule,
};
use crate::model::{ChoiceName, Field, Kind, Omit, Record, Role};

#[derive(Clone, Default)]
pub(super) struct Object {
    /// In their declared order, which a `Map` keeps only with `preserve_order`.
    properties: Vec<(String, Value)>,
    requirements: Requirements,
    pub(super) extra: Extra,
    /// Keys that are refused even if others are let in.
    pub(super) banned: Vec<&'static str>,
    /// Keys that only `Exact` mode refuses, and that no `rest` takes for that.
    aliases: Vec<&'static str>,
    /// The variants that it stands for.
    pub(super) variants: Vec<&'static ChoiceName>,
}

/// What becomes of a key that is no property.
#[derive(Clone, Copy, Default)]
pub(super) enum Extra {
    #[default]
    Refused,
    Ignored,
    /// An unknown variant takes it, whatever its value.
    Taken,
    Rest(&'static Field),
}

impl Object {
    /// All of the record but its flattened enums.
    pub(super) fn of(record: &'static Record, generator: &mut SchemaGenerator) -> Self {
        let is_output = is_output(generator);
        let mut object = Self {
            requirements: Requirements::of(record, is_output),
            extra: match (record.rest(), record.ignores_extra) {
                (Some(rest), _) => Extra::Rest(rest),
                (None, true) => Extra::Ignored,
                (None, false) => Extra::Refused,
            },
            banned: record.all_removed().iter().map(|(key, _)| *key).collect(),
            ..Self::default()
        };
        for field in record.inlined_fields() {
            if field.role == Role::Refused {
                object.banned.push(field.key);
                object.banned.extend(field.aliases);
            } else if field.has_key() && !(is_output && field.omit == Omit::Always) {
                let schema = object.describe(field, generator);
                object.properties.push((field.key.into(), schema.into()));
                object.aliases.extend(field.aliases);
            }
        }
        object
    }

    fn describe(&self, field: &'static Field, generator: &mut SchemaGenerator) -> Keywords {
        let mut schema = match field.role {
            // Whatever is sent under its key is passed over.
            Role::Computed if !is_output(generator) => Keywords::default(),
            _ => describe(field.constraints.ty, field.constraints, generator),
        };
        // Where a change is a whole value, null is read as the default, and written as that.
        let merges = matches!(
            field.constraints.ty.kind,
            Kind::Record(_) | Kind::Union(_) | Kind::Map { .. }
        );
        if field.constraints.restored_by_null().is_some() && (merges || !is_output(generator)) {
            schema = schema.or_null();
        }
        if field.role == Role::Computed || field.read_only {
            schema.set("readOnly", true);
        } else if field.omit == Omit::Always {
            schema.set("writeOnly", true);
        }
        schema.lead_description(field.description);
        schema.deprecate(field.deprecation);
        if field.partial && field.role != Role::Computed {
            schema.set("$comment", PARTIAL_COMMENT);
        }
        if self.requirements.group_starts.contains(&field.key) && schema.get("$comment").is_none() {
            schema.set("$comment", OPTIONAL_GROUP_COMMENT);
        }
        schema
    }

    /// An object of one property.
    pub(super) fn keyed(key: &str, schema: Keywords, is_required: bool) -> Self {
        let mut object = Self::default();
        object.properties.push((key.into(), schema.into()));
        object
            .requirements
            .required
            .extend(is_required.then(|| key.into()));
        object
    }

    /// The object with the keys of both. This one says what becomes of other keys.
    pub(super) fn joined(mut self, other: Self) -> Self {
        self.properties.extend(other.properties);
        self.requirements
            .required
            .extend(other.requirements.required);
        self.requirements
            .conditions
            .extend(other.requirements.conditions);
        self.requirements.words.extend(other.requirements.words);
        self.banned.extend(other.banned);
        self.aliases.extend(other.aliases);
        self.variants.extend(other.variants);
        self
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &String> {
        self.properties.iter().map(|(key, _)| key)
    }

    /// Asks for at least one of its properties.
    pub(super) fn require_any(&mut self) {
        let any: Vec<_> = self
            .keys()
            .map(|key| json!({ "required": [key] }))
            .collect();
        self.requirements.conditions.push(json!({ "anyOf": any }));
    }

    pub(super) fn into_keywords(mut self, generator: &mut SchemaGenerator) -> Keywords {
        let keys: Vec<_> = self.keys().cloned().collect();
        let mut schema =
            Keywords::typed("object").with("properties", Map::from_iter(self.properties));
        schema.add_description(&self.requirements.words.join("\n"));
        if portable::applies(generator) {
            self.requirements
                .conditions
                .iter_mut()
                .for_each(portable::use_pattern_properties);
        }
        schema = schema.merged(self.requirements.into_keywords());
        match self.extra {
            Extra::Refused => schema.set("additionalProperties", false),
            Extra::Ignored => {}
            Extra::Taken => schema.set("additionalProperties", true),
            Extra::Rest(rest) => add_rest(&mut schema, rest, keys, generator),
        }
        if matches!(self.extra, Extra::Taken | Extra::Rest(_)) {
            self.banned.extend(self.aliases);
        }
        if !matches!(self.extra, Extra::Refused) && !self.banned.is_empty() {
            schema.require("propertyNames", json!({ "not": { "enum": self.banned } }));
        }
        for variant in self.variants.iter().rev() {
            schema.lead_description(variant.description);
            schema.deprecate(variant.deprecation);
        }
        schema
    }
}

fn add_rest(
    schema: &mut Keywords,
    rest: &'static Field,
    keys: Vec<String>,
    generator: &mut SchemaGenerator,
) {
    let all = rest.constraints;
    let Kind::Map { key, value, .. } = all.ty.kind else {
        return;
    };
    let mut values = describe(value(), all.for_items(), generator);
    values.lead_description(rest.description);
    schema.set("additionalProperties", values);
    let names = property_names(key(), all.for_keys(), generator);
    if names != Keywords::typed("string") {
        let declared = (!keys.is_empty()).then(|| json!({ "enum": keys }));
        schema.set(
            "propertyNames",
            json!({ "anyOf": Value::from_iter(declared.into_iter().chain([names.into()])) }),
        );
    }
    // The keywords that count properties would count the fields too.
    if all.min_length > 0 {
        schema.add_description(&format!("At least {} other keys.", all.min_length));
    }
    if all.max_length < usize::MAX {
        schema.add_description(&format!("At most {} other keys.", all.max_length));
    }
}

fn may_be_absent(field: &Field, is_output: bool) -> bool {
    if is_output {
        field.may_be_unwritten()
    } else {
        field.may_be_absent()
    }
}

/// What a record asks of its properties together, with its flattened structs'.
#[derive(Clone, Default)]
struct Requirements {
    required: Vec<String>,
    conditions: Vec<Value>,
    /// The rules that no keyword can state.
    words: Vec<String>,
    /// The first key of each flattened `Option`.
    group_starts: Vec<&'static str>,
}

impl Requirements {
    fn of(record: &'static Record, is_output: bool) -> Self {
        let mut requirements = Self::default();
        for field in record.fields {
            match field.flattened {
                Some(inner) => requirements.inline(inner, field.constraints.ty.optional, is_output),
                None if !field.has_key() || may_be_absent(field, is_output) => {}
                None => requirements.required.push(field.key.into()),
            }
        }
        // A rule holds of the value, and need not hold of what is left once fields are hidden.
        let hides =
            |field: &Field| field.omit == Omit::Always || field.constraints.ty.hides_some_output();
        let is_in_words = is_output && record.fields.iter().any(hides);
        for declared in record.rules {
            match rule::condition(declared, record).filter(|_| !is_in_words) {
                Some(condition) => requirements.conditions.push(condition),
                None => {
                    let name_of = &str::to_owned;
                    let statement = RuleWords { record, name_of }.statement(declared);
                    requirements
                        .words
                        .push(format!("Rule: {}.", statement.trim_end_matches('.')));
                }
            }
        }
        requirements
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
        let has_requirements = !(inner.required.is_empty() && inner.conditions.is_empty());
        if let Some(is_some) = rule::has_any_key(record).filter(|_| has_requirements) {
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
