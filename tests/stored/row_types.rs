//! The rows of `f83ecf8/rows.sqlite`. They must stay as that commit saw them.

use std::time::Duration;

use chrono::{DateTime, FixedOffset};
use jiff::Timestamp;
use typefence::prelude::*;

#[boundary]
pub struct Lap {
    pub at: Timestamp,
    pub took: Duration,
    pub note: String,
}

#[boundary]
pub struct Run {
    pub id: u8,
    pub at: Timestamp,
    pub took: Option<Duration>,
    pub local: DateTime<FixedOffset>,
    pub laps: Vec<Lap>,
}

/// Every column but `laps` ascends with `id`.
pub fn runs() -> Vec<Run> {
    let json = r#"[
        {"id": 1, "at": "1969-12-31T23:59:59.999999999Z", "took": null, "local": "2025-03-04T11:30:00+02:00", "laps": []},
        {"id": 2, "at": "2025-03-04T09:30:00Z", "took": "PT9S", "local": "2025-03-04T09:30:00.5Z",
         "laps": [{"at": "2025-03-04T09:30:00Z", "took": "PT1M30S", "note": "PT9S"}]},
        {"id": 3, "at": "2025-03-04T09:30:00.1Z", "took": "PT10S", "local": "2025-03-04T04:31:00-05:00", "laps": []},
        {"id": 4, "at": "2025-03-04T09:30:00.12Z", "took": "PT1M", "local": "2025-03-04T15:02:00+05:30", "laps": []},
        {"id": 5, "at": "2025-03-04T09:30:01Z", "took": "P2DT1H", "local": "2025-03-04T10:00:00Z", "laps": []}
    ]"#;
    Vec::from_json(json).unwrap()
}
