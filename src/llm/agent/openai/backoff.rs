//! Whether to repeat a failed call, and after how long. The rules are those of OpenAI's own SDK.

use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;

use super::error::CallFailure;

const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(8);
/// A server that asks for more than this is not waited for.
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(120);

/// What a response's headers say about repeating the call.
#[derive(Default)]
pub(super) struct RetryAdvice {
    should_retry: Option<bool>,
    wait: Option<Duration>,
}

impl RetryAdvice {
    pub fn of(headers: &HeaderMap) -> Self {
        let header = |name: &str| Some(headers.get(name)?.to_str().ok()?.trim());
        let seconds = |name, unit: f64| {
            let seconds = header(name)?.parse::<f64>().ok().filter(|it| *it >= 0.0)? * unit;
            Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        };
        let until_date = || {
            let date = httpdate::parse_http_date(header("retry-after")?).ok()?;
            date.duration_since(SystemTime::now()).ok()
        };
        Self {
            should_retry: header("x-should-retry").and_then(|it| it.parse().ok()),
            wait: seconds("retry-after-ms", 0.001)
                .or_else(|| seconds("retry-after", 1.0))
                .or_else(until_date),
        }
    }

    /// How long to wait after `fault`, which follows `earlier` others. `None` is to give up.
    pub fn wait(&self, fault: &CallFailure, earlier: u32) -> Option<Duration> {
        let is_transient = match fault {
            CallFailure::Status(status, _) => matches!(status, 408 | 409 | 429 | 500..),
            CallFailure::Timeout | CallFailure::Connection(_) => true,
            CallFailure::NoQuota(..) | CallFailure::TooLong | CallFailure::Other(_) => false,
        };
        if !self.should_retry.unwrap_or(is_transient) {
            return None;
        }
        if let Some(asked) = self.wait {
            return (asked <= LONGEST_ASKED_WAIT).then_some(asked);
        }
        let doubled = FIRST_WAIT.saturating_mul(2_u32.saturating_pow(earlier));
        // Up to a quarter less, so that clients that failed together do not return together.
        Some(
            doubled
                .min(LONGEST_WAIT)
                .mul_f64(1.0 - fastrand::f64() / 4.0),
        )
    }
}
