//! JSON Schema's equality: key order does not count, and `1.0` is `1`.

use serde_json::Value;

use super::number::number;

/// JSON text that is the same for equal values, and only for those.
pub(super) fn text(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(text).collect();
            format!("[{}]", items.join(","))
        }
        Value::Object(entries) => {
            let entry = |(key, value): (&String, _)| format!("{}:{}", quote(key), text(value));
            let mut entries: Vec<_> = entries.iter().map(entry).collect();
            entries.sort_unstable();
            format!("{{{}}}", entries.join(","))
        }
        _ => number(value).map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}

pub(super) fn quote(key: &str) -> String {
    Value::from(key).to_string()
}
