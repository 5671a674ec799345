//! Forms of one width, whose order as text is their order as values.

use std::time::Duration;

use super::calendar;
use crate::model::Format;
use crate::{Boundary, Code, Error};

/// Rewrites text that a value of this format was written as.
///
/// Dates, times and civil date-times stay: nothing follows their fraction, so they sort already.
pub(super) fn restate(text: &mut String, format: Format) -> Result<(), Error> {
    match format {
        Format::Timestamp => {
            *text = timestamp(text).ok_or_else(|| {
                Error::new(Code::Range, "is outside the years 0000 to 9999 in UTC")
                    .with_param("kind", "utc_year_range")
            })?;
        }
        Format::Duration => {
            if let Ok(duration) = Duration::from_value(&text.as_str().into()) {
                *text = format!("PT{:020}S", duration.as_secs());
            }
        }
        _ => {}
    }
    Ok(())
}

/// Only whole minutes are shifted, so that a leap second stays one.
fn timestamp(text: &str) -> Option<String> {
    let (minute, rest) = text.split_at_checked("2025-01-31T09:30".len())?;
    let (seconds, offset) = rest.split_at(rest.find(['Z', '+', '-'])?);
    let east = match offset[1..].split_once(':') {
        Some((hours, minutes)) => hours.parse::<i64>().ok()? * 60 + minutes.parse::<i64>().ok()?,
        None => 0,
    };
    let east = if offset.starts_with('-') { -east } else { east };
    let utc = calendar::text(calendar::unix_time(minute)? - east * 60)?;
    let (seconds, fraction) = seconds.split_once('.').unwrap_or((seconds, ""));
    Some(format!("{}{seconds}.{fraction:0<9}Z", &utc[..minute.len()]))
}
