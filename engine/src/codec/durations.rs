use std::borrow::Cow;
use std::time::Duration;

use schemars::json_schema;

use super::OutOfRange;
use crate::fields::Codec;
use crate::fields::formats::{TextFormat, duration, wire_format};
use crate::model::{Format, Grammar};
use crate::problem::Reason;

/// A duration as a whole number of seconds.
///
/// ```
/// use typefence::{codec::Seconds, prelude::*};
///
/// #[boundary(with = Seconds)]
/// struct Value(std::time::Duration);
///
/// let value = Value::from_json(r#"90"#)?;
/// assert_eq!(value.as_secs(), 90);
/// assert_eq!(value.to_json()?, r#"90"#);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Seconds;

/// A duration as a whole number of milliseconds.
///
/// ```
/// use typefence::{codec::Millis, prelude::*};
///
/// #[boundary(with = Millis)]
/// struct Value(std::time::Duration);
///
/// let value = Value::from_json(r#"1500"#)?;
/// assert_eq!(value.as_secs_f64(), 1.5);
/// assert_eq!(value.to_json()?, r#"1500"#);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Millis;

/// A duration as people write it: `500ms`, `1m30s` or `2 hours`. ISO 8601 is read too.
///
/// ```
/// use typefence::{codec::HumanDuration, prelude::*};
///
/// #[boundary(with = HumanDuration)]
/// struct Value(std::time::Duration);
///
/// let value = Value::from_json(r#""1s 500ms""#)?;
/// assert_eq!(value.as_millis(), 1500);
/// assert_eq!(value.to_json()?, r#""1s 500ms""#);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HumanDuration;

/// Each type of duration goes by way of the standard one. A negative value has none, so it is
/// written as zero, and `new` refuses it for that.
macro_rules! durations {
    ($($(#[$cfg:meta])* $ty:ty: $from_std:expr, $to_std:expr;)*) => {$(
        $(#[$cfg])*
        const _: () = {
            const FROM_STD: fn(Duration) -> Option<$ty> = $from_std;
            const TO_STD: fn($ty) -> Option<Duration> = $to_std;

            impl Codec<$ty> for Seconds {
                type Wire = u64;
                type Error = OutOfRange;

                fn decode(seconds: u64) -> Result<$ty, OutOfRange> {
                    FROM_STD(Duration::from_secs(seconds)).ok_or(OutOfRange::VALUE)
                }

                fn encode(value: &$ty) -> u64 {
                    TO_STD(*value).unwrap_or_default().as_secs()
                }
            }

            impl Codec<$ty> for Millis {
                type Wire = u64;
                type Error = OutOfRange;

                fn decode(millis: u64) -> Result<$ty, OutOfRange> {
                    FROM_STD(Duration::from_millis(millis)).ok_or(OutOfRange::VALUE)
                }

                fn encode(value: &$ty) -> u64 {
                    TO_STD(*value).unwrap_or_default().as_millis().try_into().unwrap_or(u64::MAX)
                }
            }

            impl Codec<$ty> for HumanDuration {
                type Wire = DurationText;
                type Error = OutOfRange;

                fn decode(text: DurationText) -> Result<$ty, OutOfRange> {
                    FROM_STD(text.0).ok_or(OutOfRange::VALUE)
                }

                fn encode(value: &$ty) -> DurationText {
                    DurationText(TO_STD(*value).unwrap_or_default())
                }
            }
        };
    )*};
}

durations! {
    Duration: Some, Some;
    #[cfg(feature = "chrono")]
    chrono::TimeDelta: |std| chrono::TimeDelta::from_std(std).ok(), |delta| delta.to_std().ok();
    #[cfg(feature = "jiff")]
    jiff::SignedDuration: |std| std.try_into().ok(), |signed| signed.try_into().ok();
    #[cfg(feature = "time")]
    time::Duration: |std| std.try_into().ok(), |signed| signed.try_into().ok();
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct DurationText(Duration);

impl TextFormat for DurationText {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::HumanDuration,
        example: "1m 30s",
        keywords: || {
            json_schema!({
                "description": "A duration in d, h, m, s, ms, us and ns, such as 500ms or 1m 30s.",
            })
        },
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        duration::parse_human(text.trim()).map(Self)
    }

    /// humantime would write months and years, which have no fixed length.
    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        const DAY: u64 = 86_400;
        let days = self.0.as_secs() / DAY;
        let rest = humantime::format_duration(self.0 - Duration::from_secs(days * DAY));
        Ok(match (days, rest.get_ref().is_zero()) {
            (0, _) => rest.to_string().into(),
            (_, true) => format!("{days}d").into(),
            _ => format!("{days}d {rest}").into(),
        })
    }
}

wire_format!(DurationText);
