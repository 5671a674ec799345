//! JSON in which equal values are equal bytes, whatever features `serde_json` has.
//!
//! Revisions are hashes of this form, so it never changes.

use std::fmt::{self, Write};

use serde_json::{Number, Value};

/// Displays compactly, with keys sorted and one spelling for each number.
pub(super) struct Canonical<'a>(pub &'a Value);

impl fmt::Display for Canonical<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { "," };
        match self.0 {
            Value::Number(number) => write_number(number, f),
            Value::Array(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{}", comma(index), Self(item))?;
                }
                f.write_char(']')
            }
            Value::Object(object) => {
                let mut entries: Vec<_> = object.iter().collect();
                entries.sort_unstable_by_key(|&(key, _)| key);
                f.write_char('{')?;
                for (index, (key, value)) in entries.into_iter().enumerate() {
                    let key = Value::from(key.as_str());
                    write!(f, "{}{key}:{}", comma(index), Self(value))?;
                }
                f.write_char('}')
            }
            other => write!(f, "{other}"),
        }
    }
}

fn write_number(number: &Number, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match number.as_f64() {
        // Adding zero turns `-0.0` into the `0.0` that it equals.
        Some(float) if number.is_f64() => write!(f, "{:?}", float + 0.0),
        _ => write!(f, "{number}"),
    }
}
