//! Formats as people, browsers and other libraries write them.
//!
//! Text is rewritten in its strict form, so that each type keeps one parser.

use super::duration;
use crate::check::Mode;
use crate::model::Format;
use crate::problem::Reason;

/// The strict form of text that its parser refused. [`Reason::UnlikeExample`] adds nothing to that refusal.
pub(super) fn strict_form(format: Format, text: &str, mode: Mode) -> Result<String, Reason> {
    let trimmed = text.trim();
    match (format, mode) {
        (_, Mode::Exact) => Err(Reason::UnlikeExample),
        #[cfg(feature = "url")]
        (Format::Url | Format::HttpUrl | Format::FileUrl, Mode::Strict) => {
            Ok(super::url::percent_encoded(text))
        }
        (_, Mode::Strict) => Err(Reason::UnlikeExample),
        #[cfg(feature = "url")]
        (Format::Url | Format::HttpUrl | Format::FileUrl, _) => Ok(super::url::percent_encoded(
            &super::url::with_ascii_host(trimmed),
        )),
        #[cfg(feature = "uuid")]
        (Format::Uuid, _) => {
            let uuid = uuid::Uuid::try_parse(trimmed).map_err(|_| Reason::UnlikeExample)?;
            Ok(uuid.to_string())
        }
        (Format::Duration, _) => Ok(duration::render(duration::parse_human(trimmed)?)),
        (Format::Time, _) => Ok(with_seconds(trimmed)),
        (Format::DateTime, _) => date_time(trimmed),
        (Format::Timestamp, _) => date_time(without_zone(trimmed)),
        _ => Err(Reason::UnlikeExample),
    }
}

fn date_time(text: &str) -> Result<String, Reason> {
    let (date, time) = text
        .split_once(['T', 't', ' '])
        .ok_or(Reason::UnlikeExample)?;
    let end_of_clock = time.find(['+', '-', 'Z', 'z', ' ']).unwrap_or(time.len());
    let (clock, offset) = time.split_at(end_of_clock);
    let offset = full_offset(offset.trim_start());
    Ok(format!("{date}T{}{offset}", with_seconds(clock)))
}

/// Drops the `[Europe/Oslo]` that Java, jiff and Temporal add. The offset alone fixes the instant.
fn without_zone(text: &str) -> &str {
    let is_name = |zone: &str| {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "/_-+:.".contains(c);
        !zone.is_empty() && zone.chars().all(is_allowed)
    };
    match text.strip_suffix(']').and_then(|text| text.split_once('[')) {
        Some((timestamp, zone)) if is_name(zone) => timestamp,
        _ => text,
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
