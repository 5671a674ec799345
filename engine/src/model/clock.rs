//! Telling that a default was read from the clock.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::Value;

const DAY: f64 = 86_400.0;

/// Whether the value is the present, or an expiry counted from it: as a Unix time in any unit, a
/// date or a timestamp.
pub(super) fn is_present(value: &Value) -> bool {
    // Asking for the time would panic there.
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return false;
    }
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs_f64();
    // Two days cover every time zone. A midnight far ahead is more likely a fixed deadline.
    let is_near = |seconds: f64| {
        let ahead = if seconds % DAY == 0.0 { 2.0 } else { 400.0 };
        (-2.0 * DAY..ahead * DAY).contains(&(seconds - now))
    };
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
    match number {
        Some(number) => [1.0, 1e3, 1e6, 1e9]
            .iter()
            .any(|unit| is_near(number / unit)),
        None => value.as_str().and_then(seconds).is_some_and(is_near),
    }
}

/// The Unix time of text that starts with a date, whatever its offset.
fn seconds(text: &str) -> Option<f64> {
    let clock = text.get(11..19).unwrap_or("00:00:00");
    let time = humantime::parse_rfc3339_weak(&format!("{} {clock}", text.get(..10)?)).ok()?;
    Some(time.duration_since(UNIX_EPOCH).ok()?.as_secs_f64())
}
