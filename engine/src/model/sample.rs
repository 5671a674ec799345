//! Making a default or an example.

use serde_json::Value;

use super::{Constraints, Sample, Source, clock};
use crate::echo;

impl Sample {
    /// The value, unless it is invalid or differs from one time to the next.
    pub fn exposed(&self, constraints: &'static Constraints) -> Option<Value> {
        let value = (self.make)(self.source, constraints)?;
        // A clock that counts seconds or days gives the same answer twice.
        let is_clock =
            matches!(self.source, Source::Call) && any_scalar(&value, &clock::is_present);
        (!is_clock && (self.make)(self.source, constraints)? == value).then_some(value)
    }

    /// The value, if a schema or a generated file may show it.
    pub fn shown(&self, constraints: &'static Constraints) -> Option<Value> {
        let value = self.exposed(constraints)?;
        let is_empty = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        let has_password = any_scalar(&value, &|scalar| {
            scalar.as_str().is_some_and(echo::holds_password)
        });
        (is_empty || !(has_password || constraints.holds_secret())).then_some(value)
    }
}

/// Whether any scalar or key in the value passes the test.
fn any_scalar(value: &Value, test: &dyn Fn(&Value) -> bool) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| any_scalar(item, test)),
        Value::Object(entries) => (entries.iter())
            .any(|(key, value)| test(&key.as_str().into()) || any_scalar(value, test)),
        scalar => test(scalar),
    }
}
