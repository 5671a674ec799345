//! One schema object, with its keywords sorted by how they can be compared.

use serde_json::{Map, Value};

use super::annotation::{self, Facts};
use super::condition::{Condition, Effect};
use super::context::FactSource;
use super::document::SchemaDocument;
use super::kind::Kind;
use super::{budget, canonical, facts, words};

/// Keywords that no value can fail.
pub(super) const NOTES: [&str; 8] = [
    "title",
    "description",
    "default",
    "examples",
    "deprecated",
    "readOnly",
    "writeOnly",
    "$comment",
];

/// Keywords that mean something only together.
const GROUPS: [(&str, [&str; 3]); 2] = [
    ("rule", ["if", "then", "else"]),
    ("contains", ["contains", "minContains", "maxContains"]),
];

#[derive(Default)]
pub(super) struct SchemaPart<'a> {
    /// Absent when the whole schema is one condition.
    pub(super) keywords: Option<&'a Map<String, Value>>,
    facts: Option<&'a Facts>,
    known: Vec<(&'a str, &'a Value)>,
    pub(super) conditions: Vec<Condition>,
    pub(super) notes: Vec<(&'a str, String)>,
    /// The steps that it takes to read, without the schemas inside it.
    pub(super) size: usize,
}

impl<'a> SchemaPart<'a> {
    pub(super) fn read(schema: &'a Value, document: &SchemaDocument<'a>) -> Self {
        let is_understood = |keywords: &&Map<String, Value>| {
            let mut all = keywords.iter();
            all.all(|(keyword, value)| stands_alone(keyword, value))
                && (document.is_latest_draft() || is_same_in_older_drafts(keywords))
                && keywords
                    .get("$ref")
                    .is_none_or(|to| document.resolve(to).is_some())
        };
        let Some(keywords) = schema.as_object().filter(is_understood) else {
            return Self::opaque("schema", schema, document);
        };
        let mut part = Self {
            keywords: Some(keywords),
            facts: keywords
                .get(annotation::KEYWORD)
                .and_then(Value::as_object)
                .filter(|_| document.is_annotated),
            ..Self::default()
        };
        for (keyword, value) in keywords {
            part.classify(keyword, value, document);
        }
        for (name, group) in GROUPS {
            let entry = |keyword: &str| Some((keyword.to_owned(), keywords.get(keyword)?.clone()));
            let group: Map<_, _> = group.into_iter().filter_map(entry).collect();
            if !group.is_empty() {
                let condition = Condition::of(name, &group.into(), Effect::Narrows, document);
                part.conditions.push(condition);
            }
        }
        part.measured()
    }

    pub(super) fn opaque(name: &str, schema: &Value, document: &SchemaDocument<'_>) -> Self {
        Self {
            conditions: vec![Condition::of(name, schema, Effect::Narrows, document)],
            ..Self::default()
        }
        .measured()
    }

    fn measured(mut self) -> Self {
        let members =
            ["properties", "required", "prefixItems"].map(|keyword| match self.get(keyword) {
                Some(Value::Object(entries)) => entries.len(),
                Some(Value::Array(items)) => items.len(),
                _ => 0,
            });
        let texts = self
            .conditions
            .iter()
            .map(|condition| &condition.text)
            .chain(self.notes.iter().map(|(_, text)| text))
            .map(|text| budget::text_size(text));
        // Each value of an enum looks up only its own name and aliases.
        let is_enum = self.get("enum").is_some();
        let facts = self.known.iter().filter(|_| !is_enum);
        let facts = facts.map(|(_, fact)| budget::size(fact));
        self.size = 1 + texts.chain(members).chain(facts).sum::<usize>();
        self
    }

    pub(super) fn get(&self, keyword: &str) -> Option<&'a Value> {
        self.keywords?.get(keyword)
    }

    /// A fact of its annotation. One in the wrong form is a condition instead.
    pub(super) fn fact(&self, name: &str) -> Option<&'a Value> {
        self.known
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, fact)| *fact)
    }

    fn classify(&mut self, keyword: &'a str, value: &Value, document: &SchemaDocument<'_>) {
        let effect = match (keyword, value) {
            (annotation::FORMAT_KEYWORD, _) if document.is_annotated => return,
            (annotation::KEYWORD, _) if self.facts.is_some() => {
                return self.classify_facts(document);
            }
            ("description", Value::String(description))
                if document.source != FactSource::Annotations =>
            {
                let (mut conditions, prose) = words::read(description);
                for sentence in &mut conditions {
                    if document.is_annotated && !facts::has_fact_for(self.facts, sentence) {
                        sentence.effect = Effect::None;
                    }
                }
                self.conditions.extend(conditions);
                return self
                    .notes
                    .extend((!prose.is_empty()).then_some((keyword, prose)));
            }
            _ if NOTES.contains(&keyword) => {
                return self.notes.push((keyword, canonical::text(value)));
            }
            ("uniqueItems", Value::Bool(false)) => return,
            _ if is_read_elsewhere(keyword) => return,
            ("pattern" | "format" | "contentEncoding" | "contentMediaType", _)
            | ("not" | "uniqueItems", _)
            | ("dependentRequired" | "dependentSchemas" | "dependencies", _) => Effect::Narrows,
            _ => Effect::Unknown,
        };
        let condition = Condition::of(keyword, value, effect, document);
        self.conditions.push(condition);
    }

    fn classify_facts(&mut self, document: &SchemaDocument<'_>) {
        let Some(all) = self.facts else { return };
        for (name, fact) in all {
            if annotation::is_known(name, fact) {
                self.known.push((name, fact));
            } else {
                let name = format!("annotation {}", canonical::quote(name));
                let condition = Condition::of(&name, fact, Effect::Unknown, document);
                self.conditions.push(condition);
            }
        }
        if document.source == FactSource::Annotations {
            self.conditions.extend(facts::conditions(&self.known));
        }
    }
}

fn is_read_elsewhere(keyword: &str) -> bool {
    const IN_DOCUMENT: [&str; 5] = ["$schema", "$id", "$anchor", "$defs", "definitions"];
    IN_DOCUMENT.contains(&keyword)
        || GROUPS.iter().any(|(_, group)| group.contains(&keyword))
        || form_of(keyword).is_some()
}

/// The form that its value must have, for each keyword whose meaning is compared.
fn form_of(keyword: &str) -> Option<fn(&Value) -> bool> {
    fn is_list_of(value: &Value, is_item: fn(&Value) -> bool) -> bool {
        value.as_array().is_some_and(|all| all.iter().all(is_item))
    }
    fn is_type(name: &Value) -> bool {
        name == "integer" || Kind::ALL.iter().any(|kind| name == kind.name())
    }
    Some(match keyword {
        "const" | "$ref" => |_| true,
        "type" => |value| is_type(value) || is_list_of(value, is_type),
        "required" => |value| is_list_of(value, Value::is_string),
        "properties" => Value::is_object,
        "enum" | "allOf" | "anyOf" | "oneOf" | "prefixItems" => Value::is_array,
        "items" | "additionalProperties" | "propertyNames" => |value| !value.is_array(),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf"
        | "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties"
        | "maxProperties" => |value| super::number::number(value).is_some(),
        _ => return None,
    })
}

/// Whether the keyword is well-formed, and leaves the meaning of its siblings alone.
fn stands_alone(keyword: &str, value: &Value) -> bool {
    let entangled = [
        "patternProperties",
        "unevaluatedProperties",
        "unevaluatedItems",
    ];
    !entangled.contains(&keyword) && form_of(keyword).is_none_or(|is_valid| is_valid(value))
}

/// Older drafts have no `prefixItems`, and ignore what stands beside a `$ref`.
fn is_same_in_older_drafts(keywords: &Map<String, Value>) -> bool {
    let is_inert = |keyword: &String| keyword == "$ref" || form_of(keyword).is_none();
    !keywords.contains_key("prefixItems")
        && (!keywords.contains_key("$ref") || keywords.keys().all(is_inert))
}

/// Whether the schema has no keywords but notes and those `allowed`.
pub(super) fn has_only(allowed: &[&str], schema: &Value) -> bool {
    let is_allowed =
        |key: &String| NOTES.contains(&key.as_str()) || allowed.contains(&key.as_str());
    schema
        .as_object()
        .is_some_and(|keywords| keywords.keys().all(is_allowed))
}
