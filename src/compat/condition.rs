//! A demand of a schema that can only be compared as a whole.

use serde_json::Value;

use super::canonical;
use super::document::Document;
use super::kind::Kind;

/// A demand that is known only by its text: it is either the same in both schemas, or not.
#[derive(Clone)]
pub(super) struct Condition {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) effect: Effect,
    /// Whether all that it refers to is unchanged.
    is_stable: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    /// It can only refuse values, so a schema without it accepts at least as much.
    Narrows,
    Unknown,
}

impl Condition {
    pub(super) fn new(name: &str, text: String, effect: Effect) -> Self {
        Self {
            name: name.into(),
            text,
            effect,
            is_stable: true,
        }
    }

    pub(super) fn of(name: &str, value: &Value, effect: Effect, document: &Document<'_>) -> Self {
        Self {
            is_stable: document.is_stable(value),
            ..Self::new(name, canonical::text(value), effect)
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.is_stable && self.name == other.name && self.text == other.text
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
