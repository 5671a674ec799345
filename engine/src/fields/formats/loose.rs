//! Formats as people and browsers write them, for `Mode::Lenient` and `Mode::Text`.
//!
//! Text is rewritten in its strict form, so that each type keeps one parser.

use super::duration;
use crate::model::Format;
use crate::problem::Reason;

/// The strict form of text that its parser refused. [`Reason::Unlike`] adds nothing to that refusal.
pub(super) fn respell(format: Format, text: &str) -> Result<String, Reason> {
    let text = text.trim();
    match format {
        Format::Duration => Ok(duration::render(Some(duration::parse_loosely(text)?))?.into()),
        Format::Time => Ok(with_seconds(text)),
        Format::DateTime | Format::Timestamp => {
            let (date, time) = text.split_once(['T', 't', ' ']).ok_or(Reason::Unlike)?;
            let (clock, offset) =
                time.split_at(time.find(['+', '-', 'Z', 'z', ' ']).unwrap_or(time.len()));
            Ok(format!(
                "{date}T{}{}",
                with_seconds(clock),
                full_offset(offset.trim_start())
            ))
        }
        #[cfg(feature = "url")]
        Format::Url | Format::HttpUrl | Format::FileUrl => {
            super::url::encode(text).ok_or(Reason::Unlike)
        }
        _ => Err(Reason::Unlike),
    }
}

fn with_seconds(clock: &str) -> String {
    match clock.matches(':').count() {
        1 => format!("{clock}:00"),
        _ => clock.into(),
    }
}

/// `+01:00` for `+01` or `+0100`, and `Z` for `UTC`.
fn full_offset(offset: &str) -> String {
    match offset.split_at_checked(3) {
        Some(("UTC", "")) => "Z".into(),
        Some((hours, "")) => format!("{hours}:00"),
        Some((hours, minutes)) if minutes.len() == 2 => format!("{hours}:{minutes}"),
        _ => offset.into(),
    }
}
