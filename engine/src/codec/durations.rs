use std::borrow::Cow;
use std::time::Duration;

use schemars::json_schema;

use super::OutOfRange;
use crate::fields::Codec;
use crate::fields::formats::duration::{self, DAY, Nanoseconds, SECOND};
use crate::fields::formats::{TextFormat, wire_format};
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

macro_rules! duration_codecs {
    ($ty:ty) => {
        impl Codec<$ty> for Seconds {
            type Wire = u64;
            type Error = OutOfRange;

            fn decode(seconds: u64) -> Result<$ty, OutOfRange> {
                from_nanoseconds(i128::from(seconds) * SECOND)
            }

            fn encode(value: &$ty) -> u64 {
                count(value, SECOND)
            }
        }

        impl Codec<$ty> for Millis {
            type Wire = u64;
            type Error = OutOfRange;

            fn decode(millis: u64) -> Result<$ty, OutOfRange> {
                from_nanoseconds(i128::from(millis) * MILLISECOND)
            }

            fn encode(value: &$ty) -> u64 {
                count(value, MILLISECOND)
            }
        }

        impl Codec<$ty> for HumanDuration {
            type Wire = DurationText;
            type Error = OutOfRange;

            fn decode(text: DurationText) -> Result<$ty, OutOfRange> {
                from_nanoseconds(text.0)
            }

            fn encode(value: &$ty) -> DurationText {
                DurationText(value.to_nanoseconds())
            }
        }
    };
}

duration_codecs!(Duration);
#[cfg(feature = "chrono")]
duration_codecs!(chrono::TimeDelta);
#[cfg(feature = "jiff")]
duration_codecs!(jiff::SignedDuration);
#[cfg(feature = "time")]
duration_codecs!(time::Duration);

const MILLISECOND: i128 = SECOND / 1000;

fn from_nanoseconds<T: Nanoseconds>(nanoseconds: i128) -> Result<T, OutOfRange> {
    T::from_nanoseconds(nanoseconds).map_err(|_| OutOfRange::VALUE)
}

/// The nearest count that the wire has. `new` refuses a value that is not exactly that.
fn count(value: &impl Nanoseconds, unit: i128) -> u64 {
    let count = (value.to_nanoseconds() / unit).max(0);
    count.try_into().unwrap_or(u64::MAX)
}

/// A number of nanoseconds, as `HumanDuration` writes it.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct DurationText(i128);

impl TextFormat for DurationText {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::HumanDuration,
        example: "1m 30s",
        keeps_offset: false,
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
        let sign = if self.0 < 0 { "-" } else { "" };
        let days = self.0.abs() / DAY;
        let rest = humantime::format_duration(Duration::from_nanoseconds(self.0.abs() % DAY)?);
        Ok(match (days, rest.get_ref().is_zero()) {
            (0, _) => format!("{sign}{rest}").into(),
            (_, true) => format!("{sign}{days}d").into(),
            _ => format!("{sign}{days}d {rest}").into(),
        })
    }
}

wire_format!(DurationText);
