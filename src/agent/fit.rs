//! Compares the schemas of a stored definition with those of today's types.

use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::Value;

use super::canonical::Canonical;
use crate::{Code, Error, echo};

/// The schema without what only a reader needs, so that a new doc comment changes nothing.
pub(super) fn without_words(schema: &Schema) -> Schema {
    let mut schema = schema.clone();
    let mut remove = RecursiveTransform(|schema: &mut Schema| {
        for keyword in ["title", "description", "examples"] {
            schema.remove(keyword);
        }
    });
    remove.transform(&mut schema);
    schema
}

pub(super) fn differences(stored: &Value, today: &Value) -> Vec<Error> {
    if let (Some(old), Some(new)) = (stored.as_object(), today.as_object()) {
        let keys = old
            .keys()
            .chain(new.keys().filter(|key| !old.contains_key(*key)));
        let inside = |key: &String| {
            let differences = differences(&stored[key], &today[key]).into_iter();
            Vec::from_iter(differences.map(|error| error.at(key)))
        };
        return keys.flat_map(inside).collect();
    }
    let [stored, today] = [stored, today].map(|value| match value {
        Value::Null => "absent".to_owned(),
        value => Canonical(value).to_string(),
    });
    if stored == today {
        return Vec::new();
    }
    let [stored, today] = [stored, today].map(|json| echo::escape(&echo::clip(&json)));
    vec![Error::new(
        Code::Type,
        format!("was {stored}, and is now {today}"),
    )]
}
