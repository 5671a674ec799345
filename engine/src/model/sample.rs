//! Making a default or an example.

use serde_json::Value;

use super::{Constraints, Field, Kind, Layer, Role, Sample, Source, Type};
use crate::echo;

impl Sample {
    /// Whether a function makes it, so that the declaration does not say what it is.
    pub fn is_computed(&self, ty: &Type) -> bool {
        match self.source {
            Source::Literal(_) | Source::Expression => false,
            Source::Empty => has_computed_default(ty),
            Source::Computed => true,
        }
    }

    /// The value, if it is valid and a schema or a generated file may show it.
    pub fn shown(&self, constraints: &'static Constraints) -> Option<Value> {
        if self.is_computed(constraints.ty) {
            return None;
        }
        let value = (self.make)(self.source, constraints)?;
        let is_empty = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        let has_password = any_scalar(&value, &|scalar| {
            scalar.as_str().is_some_and(echo::holds_password)
        });
        (is_empty || !(has_password || constraints.holds_secret())).then_some(value)
    }
}

impl Constraints {
    pub(crate) fn has_computed_default(&self) -> bool {
        self.default
            .is_some_and(|default| default.is_computed(self.ty))
    }
}

/// Whether the type's `Default` runs code that no declaration shows.
fn has_computed_default(ty: &Type) -> bool {
    let is_by_hand = ty.named.is_some_and(|named| !named.derives_default);
    let is_computed = |field: &Field| match field.constraints.default {
        _ if field.partial || matches!(field.role, Role::Skipped | Role::Computed) => false,
        Some(default) => default.is_computed(field.constraints.ty),
        None => has_computed_default(field.constraints.ty),
    };
    match (ty.layer, ty.kind) {
        _ if ty.optional => false,
        _ if ty.codec.is_some() => true,
        (Layer::Newtype(inner), _) if inner.default.is_some() => inner.has_computed_default(),
        (Layer::Newtype(inner), _) => is_by_hand || has_computed_default(inner.ty),
        (_, Kind::Record(record)) => is_by_hand || record().fields.iter().any(is_computed),
        (_, Kind::Tuple(items)) => items.iter().any(|item| has_computed_default(item())),
        (_, Kind::List { item, length, .. }) => length.is_some() && has_computed_default(item()),
        (_, kind) => matches!(kind, Kind::Foreign(_)),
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
