//! Making a default or an example.

use serde_json::Value;

use super::{Constraints, Sample};

impl Sample {
    /// The value, unless it is invalid or differs from one call to the next.
    pub fn exposed(&self, constraints: &'static Constraints) -> Option<Value> {
        let value = (self.make)(self.source, constraints)?;
        ((self.make)(self.source, constraints)? == value).then_some(value)
    }

    /// The value, if a schema or a generated file may show it.
    pub fn shown(&self, constraints: &'static Constraints) -> Option<Value> {
        let value = self.exposed(constraints)?;
        let is_empty = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        (is_empty || !constraints.holds_secret()).then_some(value)
    }
}
