//! Unix time to and from RFC 3339 text. The `sqlite` feature needs no date library.

use std::ops::Range;

const DAY: i64 = 86_400;

/// The Unix times of the years 0000 to 9999.
pub(super) const UNIX_TIMES: Range<i64> = start_of(0)..start_of(10_000);

/// `2025-01-31T09:30:00` in UTC, if the year has four digits.
pub(super) fn text(unix_time: i64) -> Option<String> {
    if !UNIX_TIMES.contains(&unix_time) {
        return None;
    }
    let earliest = (unix_time - UNIX_TIMES.start) / (366 * DAY);
    let year = (earliest..).find(|year| start_of(year + 1) > unix_time)?;
    let (mut month, mut day) = (0, (unix_time - start_of(year)) / DAY);
    while day >= months(year)[month] {
        day -= months(year)[month];
        month += 1;
    }
    let clock = unix_time.rem_euclid(DAY);
    let (hour, minute, second) = (clock / 3600, clock / 60 % 60, clock % 60);
    let (month, day) = (month + 1, day + 1);
    Some(format!(
        "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}"
    ))
}

/// The Unix time of the minute that a valid `2025-01-31T09:30` starts, taken as UTC.
pub(super) fn unix_time(text: &str) -> Option<i64> {
    let number = |place: Range<usize>| text.get(place)?.parse::<i64>().ok();
    let (year, month) = (number(0..4)?, number(5..7)?);
    let earlier = (1..month).zip(months(year)).map(|(_, days)| days);
    let days = earlier.sum::<i64>() + number(8..10)? - 1;
    Some(start_of(year) + days * DAY + number(11..13)? * 3600 + number(14..16)? * 60)
}

const fn start_of(year: i64) -> i64 {
    const fn days_before(year: i64) -> i64 {
        365 * year + (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400
    }
    (days_before(year) - days_before(1970)) * DAY
}

const fn months(year: i64) -> [i64; 12] {
    let february = (start_of(year + 1) - start_of(year)) / DAY - 337;
    [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
}
