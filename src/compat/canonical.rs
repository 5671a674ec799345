//! JSON Schema's equality: key order does not count, and `1.0` is `1`.

use serde_json::Value;
use typefence_runtime::__private::Number;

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

/// An `Int` whenever the number is whole and no wider than the integers that JSON values hold.
pub(super) fn number(value: &Value) -> Option<Number> {
    let number = value.as_number()?;
    if let Some(int) = number.as_i128() {
        return Some(Number::Int(int));
    }
    let float = number.as_f64()?;
    Some(match float.fract() == 0.0 && float.abs() < 1e20 {
        true => Number::Int(float as i128),
        false => Number::Float(float),
    })
}
