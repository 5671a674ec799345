//! Bounds on dates, durations and decimals, which the browser compares as big integers.

use std::time::Duration;

use typefence::model::Format;
use typefence::serde_json::Value;
use typefence::{Boundary, Mode, Parser};

/// The helper that measures a value, and the bound as text that it can read.
///
/// The model has a bound as it was declared: in any form that a forgiving mode reads, or as Rust
/// prints it. This gives `None` for a form that the helper could misread.
pub fn of(format: Format, bound: &str) -> Option<(&'static str, String)> {
    match format {
        Format::Date | Format::DateTime | Format::Time | Format::Timestamp => {
            is_instant(bound).then(|| ("instant", bound.into()))
        }
        Format::Duration => Some(("nanoseconds", iso_duration(bound)?)),
        Format::Decimal => Value::from_json(bound)
            .ok()?
            .is_number()
            .then(|| ("units", bound.into())),
        _ => None,
    }
}

/// Whether it is a date, a time or both, as RFC 3339 has them but perhaps with no seconds.
fn is_instant(text: &str) -> bool {
    let outline = text.replace(|c: char| c.is_ascii_digit(), "0");
    let time = outline.strip_prefix("0000-00-00T").unwrap_or(&outline);
    let offsets = ["Z", "+00:00", "-00:00"];
    let time = (offsets.iter().find_map(|offset| time.strip_suffix(offset))).unwrap_or(time);
    let has_fraction = time.trim_end_matches('0') == "00:00:00.";
    outline == "0000-00-00" || has_fraction || matches!(time, "00:00" | "00:00:00")
}

fn iso_duration(text: &str) -> Option<String> {
    let (sign, length) = text
        .strip_prefix('-')
        .map_or(("", text), |length| ("-", length));
    let length: Duration = Parser::new()
        .mode(Mode::Lenient)
        .value(&length.into())
        .ok()?;
    let iso = String::from_json(&length.to_json().ok()?).ok()?;
    Some(format!("{sign}{iso}"))
}
