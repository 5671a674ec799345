//! A constraint of a schema that can only be compared as a whole.

use serde_json::Value;

use super::document::SchemaDocument;
use super::kind::Kind;
use super::{annotation, canonical};

/// A constraint that is known only by its text: it is either the same in both schemas, or not.
#[derive(Clone)]
pub(super) struct Condition {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) effect: Effect,
    /// A rule of an annotation, in which the mask may stand for a value.
    pub(super) rule: Option<Value>,
    /// Whether all that it refers to is unchanged.
    is_stable: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    /// It can only refuse values, so a schema without it accepts at least as much.
    Narrows,
    /// It can only let in more input, and changes no value that is written.
    Forgives,
    /// It is a line of a doc comment, which a snapshot of format 1 cannot tell from a demand.
    None,
    Unknown,
}

impl Condition {
    pub(super) fn new(name: &str, text: String, effect: Effect) -> Self {
        Self {
            name: name.into(),
            text,
            effect,
            rule: None,
            is_stable: true,
        }
    }

    pub(super) fn rule(fact: &Value) -> Self {
        Self {
            rule: Some(fact.clone()),
            ..Self::new("rule", canonical::text(fact), Effect::Narrows)
        }
    }

    pub(super) fn of(
        name: &str,
        value: &Value,
        effect: Effect,
        document: &SchemaDocument<'_>,
    ) -> Self {
        Self {
            is_stable: document.is_stable(value),
            ..Self::new(name, canonical::text(value), effect)
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (&self.rule, &other.rule) {
            (Some(rule), Some(other)) => annotation::is_same(rule, other),
            // A sentence masks the literals of a rule over a secret.
            _ if self.name == "rule" && self.text.starts_with('"') => {
                other.name == "rule" && annotation::is_same_text(&self.text, &other.text)
            }
            _ => self.is_stable && self.name == other.name && self.text == other.text,
        }
    }

    pub(super) fn applies_to(&self, kind: Kind) -> bool {
        match self.name.as_str() {
            "pattern" | "contentEncoding" | "contentMediaType" => kind == Kind::String,
            "format" => matches!(kind, Kind::String | Kind::Number),
            "uniqueItems" | "contains" => kind == Kind::Array,
            "check" | "normalizer" if self.text.starts_with('"') => kind != Kind::Null,
            _ => true,
        }
    }
}
