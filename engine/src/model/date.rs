//! The fixed-width parts of RFC 3339.
//!
//! They are `const`, so that a bound in a declaration and input at run time are read by the same
//! code. `fields::formats::rfc3339` builds the rest of the grammar on them.

/// The numbers of a date, which the calendar may not have.
#[derive(Clone, Copy)]
pub(crate) struct Day {
    pub(crate) year: i32,
    pub(crate) month: u32,
    pub(crate) day: u32,
}

impl Day {
    /// Reads `2025-01-31` from the start of the text, and gives what follows it too.
    pub(crate) const fn split(text: &[u8]) -> Option<(Self, &[u8])> {
        let &[a, b, c, d, b'-', m, n, b'-', x, y, ref rest @ ..] = text else {
            return None;
        };
        let (Some(century), Some(year), Some(month), Some(day)) = (
            two_digits(a, b),
            two_digits(c, d),
            two_digits(m, n),
            two_digits(x, y),
        ) else {
            return None;
        };
        let year = (century * 100 + year).cast_signed();
        Some((Self { year, month, day }, rest))
    }

    /// Whether the calendar has this day. It serves constants, which cannot call a date library.
    pub(super) const fn exists(self) -> bool {
        let is_leap = self.year % 4 == 0 && (self.year % 100 != 0 || self.year % 400 == 0);
        let days = match self.month {
            2 => 28 + is_leap as u32,
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        matches!(self.month, 1..=12) && 1 <= self.day && self.day <= days
    }
}

/// Reads the hour and the minute of `09:30` from the start of the text, and gives what follows too.
pub(crate) const fn split_hour_and_minute(text: &[u8]) -> Option<(u32, u32, &[u8])> {
    let &[a, b, b':', c, d, ref rest @ ..] = text else {
        return None;
    };
    match (two_digits(a, b), two_digits(c, d)) {
        (Some(hour), Some(minute)) => Some((hour, minute, rest)),
        _ => None,
    }
}

pub(crate) const fn two_digits(tens: u8, ones: u8) -> Option<u32> {
    match (tens, ones) {
        (b'0'..=b'9', b'0'..=b'9') => Some(((tens - b'0') * 10 + (ones - b'0')) as u32),
        _ => None,
    }
}
