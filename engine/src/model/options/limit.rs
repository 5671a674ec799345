//! Bounds on dates, times, durations, decimals and what a codec makes.

use crate::model::date::{Day, split_hour_and_minute};
use crate::model::refusal::refuse;
use crate::model::{Constraint, Constraints, Format, Kind, Limit};

impl Constraints {
    /// `written` is the bound if it is a literal, which is then checked as far as a constant can.
    #[track_caller]
    pub const fn limit(mut self, is_lower: bool, limit: Limit, written: Option<&str>) -> Self {
        let option = Constraint::of_bound(is_lower, limit.is_exclusive).name();
        match (self.ty.kind, written) {
            _ if self.ty.codec.is_some() => {}
            (Kind::Format(grammar), _) if is_ordered(grammar.format) => {
                if matches!(written, Some(text) if !looks_like(grammar.format, text.as_bytes())) {
                    refuse!(
                        "`",
                        option,
                        "` is written like this type's input, as in \"",
                        grammar.example,
                        "\""
                    );
                }
            }
            (Kind::Integer { .. } | Kind::Float { .. }, _) => {
                refuse!(
                    "`",
                    option,
                    "` takes a number or a constant here, without quotes"
                )
            }
            _ => refuse!(
                "`",
                option,
                "` applies to numbers, dates, times and durations, and this is ",
                self.ty.noun()
            ),
        }
        self.limits[!is_lower as usize] = Some(limit);
        self.has_functions = true;
        self
    }
}

pub(super) const fn is_ordered(format: Format) -> bool {
    use Format::{Date, DateTime, Decimal, Duration, Time, Timestamp};
    matches!(
        format,
        Date | DateTime | Decimal | Duration | Time | Timestamp
    )
}

/// Catches the usual slips. The type's own parser has the last word, at run time.
const fn looks_like(format: Format, text: &[u8]) -> bool {
    match (format, text.split_at_checked(10)) {
        (Format::Date, _) => is_date(text),
        (Format::Time, _) => is_time(text),
        // A date alone is its midnight.
        (Format::DateTime | Format::Timestamp, Some((date, []))) => is_date(date),
        (Format::DateTime, Some((date, [b'T' | b' ', time @ ..]))) => {
            is_date(date) && is_time(time) && !has_offset(time)
        }
        (Format::Timestamp, Some((date, [b'T' | b' ', time @ ..]))) => {
            is_date(date) && is_time(time) && has_offset(time)
        }
        (Format::Duration, _) => match text {
            [b'-', length @ ..] | length => matches!(
                length,
                [b'P', .., b'W' | b'D' | b'H' | b'M' | b'S'] | [b'0'..=b'9', .., b'a'..=b'z']
            ),
        },
        (Format::Decimal, _) => match text {
            [b'-', digits @ ..] | digits => is_decimal(digits),
        },
        _ => false,
    }
}

const fn is_date(text: &[u8]) -> bool {
    matches!(Day::split(text), Some((day, [])) if day.exists())
}

const fn is_time(text: &[u8]) -> bool {
    matches!(split_hour_and_minute(text), Some((..24, ..60, _)))
}

const fn has_offset(time: &[u8]) -> bool {
    matches!(time, [.., b'Z'] | [.., b'+' | b'-', _, _, b':', _, _])
}

const fn is_decimal(mut digits: &[u8]) -> bool {
    let mut has_point = false;
    loop {
        digits = match digits {
            [b'0'..=b'9'] => return true,
            [b'0'..=b'9', b'.', rest @ ..] if !has_point => {
                has_point = true;
                rest
            }
            [b'0'..=b'9', rest @ ..] => rest,
            _ => return false,
        }
    }
}
