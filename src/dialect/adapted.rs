use serde_json::Value;

use crate::Error;

/// A schema in one dialect, and the constraints that it states only in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adapted {
    pub(super) schema: Value,
    pub(super) relaxed: Vec<Relaxed>,
}

impl Adapted {
    /// The schema to send.
    #[must_use]
    pub fn as_value(&self) -> &Value {
        &self.schema
    }

    /// The schema to send.
    #[must_use]
    pub fn into_value(self) -> Value {
        self.schema
    }

    /// The constraints that the provider does not enforce. The parser still does.
    #[must_use]
    pub fn relaxed(&self) -> &[Relaxed] {
        &self.relaxed
    }
}

/// A constraint that moved from a keyword into a description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relaxed(pub(super) Error);
