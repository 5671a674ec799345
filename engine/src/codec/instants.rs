use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::OutOfRange;
use crate::check::Context;
use crate::decode::{Decoded, Input, InputNode, JsonTypes, Reader};
use crate::fields::Codec;
use crate::model::{Constraints, Type};
use crate::wire::Wire;

/// An instant as whole seconds since 1970. It serves `SystemTime`, and the instants of jiff,
/// chrono and time.
///
/// ```
/// use typefence::{codec::UnixSeconds, prelude::*};
///
/// #[boundary(with = UnixSeconds)]
/// struct Value(std::time::SystemTime);
///
/// let value = Value::from_json(r#"0"#)?;
/// assert_eq!(*value, std::time::UNIX_EPOCH);
/// assert_eq!(value.to_json()?, r#"0"#);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct UnixSeconds;

/// An instant as whole milliseconds since 1970, for the same types as [`UnixSeconds`].
///
/// ```
/// use typefence::{codec::UnixMillis, prelude::*};
///
/// #[boundary(with = UnixMillis)]
/// struct Value(std::time::SystemTime);
///
/// let value = Value::from_json(r#"-1"#)?;
/// assert_eq!(*value + std::time::Duration::from_millis(1), std::time::UNIX_EPOCH);
/// assert_eq!(value.to_json()?, r#"-1"#);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct UnixMillis;

/// Each type converts to and from milliseconds, dropping anything finer.
macro_rules! instants {
    ($($(#[$cfg:meta])* $ty:ty: $from_millis:expr, $to_millis:expr;)*) => {$(
        $(#[$cfg])*
        impl Codec<$ty> for UnixMillis {
            type Wire = i64;
            type Error = OutOfRange;

            fn decode(millis: i64) -> Result<$ty, OutOfRange> {
                let from_millis: fn(i64) -> Option<$ty> = $from_millis;
                from_millis(millis).ok_or(OutOfRange::VALUE)
            }

            fn encode(value: &$ty) -> i64 {
                let to_millis: fn(&$ty) -> i64 = $to_millis;
                to_millis(value)
            }

            fn read_wire<I: Input>(
                input: I,
                constraints: &'static Constraints,
                cx: &mut Context,
            ) -> Decoded<i64, I::Error> {
                input.read(CountReader(constraints), cx)
            }
        }

        $(#[$cfg])*
        impl Codec<$ty> for UnixSeconds {
            type Wire = i64;
            type Error = OutOfRange;

            fn decode(seconds: i64) -> Result<$ty, OutOfRange> {
                let instant = seconds.checked_mul(1000).and_then(|millis| UnixMillis::decode(millis).ok());
                instant.ok_or(OutOfRange::SECONDS)
            }

            fn encode(value: &$ty) -> i64 {
                UnixMillis::encode(value).div_euclid(1000)
            }

            fn read_wire<I: Input>(
                input: I,
                constraints: &'static Constraints,
                cx: &mut Context,
            ) -> Decoded<i64, I::Error> {
                input.read(CountReader(constraints), cx)
            }
        }
    )*};
}

instants! {
    SystemTime: system_time, millis_of;
    #[cfg(feature = "chrono")]
    chrono::DateTime<chrono::Utc>: chrono::DateTime::from_timestamp_millis, |at| at.timestamp_millis();
    #[cfg(feature = "jiff")]
    jiff::Timestamp: |millis| jiff::Timestamp::from_millisecond(millis).ok(), |at| at.as_millisecond();
    #[cfg(feature = "time")]
    time::OffsetDateTime:
        |millis| time::OffsetDateTime::from_unix_timestamp_nanos(i128::from(millis) * 1_000_000).ok(),
        |at| at.unix_timestamp() * 1000 + i64::from(at.millisecond());
    #[cfg(feature = "time")]
    time::UtcDateTime:
        |millis| time::UtcDateTime::from_unix_timestamp_nanos(i128::from(millis) * 1_000_000).ok(),
        |at| at.unix_timestamp() * 1000 + i64::from(at.millisecond());
}

/// Reads an `i64`. The forgiving modes also take a number with a fraction, such as Python's
/// `time.time()`, for the second or the millisecond that it falls in.
struct CountReader(&'static Constraints);

impl CountReader {
    fn read(self, number: &InputNode<'_>, cx: &mut Context) -> Option<i64> {
        let Ok(count) = i64::read_wire(number, self.0, cx);
        count
    }
}

impl Reader for CountReader {
    type Value = i64;
    const TAKES: JsonTypes = JsonTypes::NUMBER;

    fn expected(&self) -> &'static Type {
        i64::WIRE_TYPE
    }

    fn integer(self, int: i128, cx: &mut Context) -> Option<i64> {
        self.read(&InputNode::Integer(int), cx)
    }

    fn float(self, float: f64, cx: &mut Context) -> Option<i64> {
        let count = if cx.forgives() { float.floor() } else { float };
        self.read(&InputNode::Float(count), cx)
    }
}

fn system_time(millis: i64) -> Option<SystemTime> {
    let distance = Duration::from_millis(millis.unsigned_abs());
    if millis < 0 {
        UNIX_EPOCH.checked_sub(distance)
    } else {
        UNIX_EPOCH.checked_add(distance)
    }
}

fn millis_of(time: &SystemTime) -> i64 {
    let millis = |distance: Duration| i64::try_from(distance.as_millis()).unwrap_or(i64::MAX);
    time.duration_since(UNIX_EPOCH)
        .map_or_else(|before| -millis(before.duration()), millis)
}
