//! Numbers, and the dates and durations that can be counted as numbers.

use jiff::civil::{self, DateTime};
use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp};
use typefence::model::{Format, Kind, Type};
use typefence::serde_json::Value;
use typefence::tree::Node;

use crate::dice::Dice;

const MILLISECOND: i128 = 1_000_000;
const SECOND: i128 = 1000 * MILLISECOND;
const DAY: i128 = 86_400 * SECOND;
const EPOCH: DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);
/// From the year 0000 to the last day that every date type holds.
const CALENDAR: (i128, i128) = (-719_528 * DAY, 2_932_895 * DAY);
/// The largest decimal or duration that is drawn where no bound is declared, in its own units.
const DEFAULT_RANGE: i128 = 1_000_000_000_000_000_000;

/// What a [`Stepped`] counts.
#[derive(Clone, Copy)]
enum Unit {
    Integer,
    /// An integer that a codec writes as text.
    IntegerText,
    /// The last of this many decimal places, in a float.
    Float(usize),
    /// The last of this many decimal places, in text.
    Decimal(usize),
    /// Nanoseconds, written in this format.
    Time(Format),
}

/// A whole number of steps, so that all of these values are drawn and shrink as an integer does.
#[derive(Clone, Copy)]
pub struct Stepped {
    steps: i128,
    /// The fewest and the most steps that the bounds allow.
    range: (i128, i128),
    /// The units in one step.
    step: i128,
    unit: Unit,
}

impl Stepped {
    /// There is none if the type's values cannot be counted.
    pub fn draw(ty: Type, dice: &mut Dice) -> Option<Self> {
        let mut count = match (ty.kind(), ty.format()) {
            (Kind::Integer, _) => Self::integer(ty, dice),
            (Kind::Float, _) if ty.constraint("multiple_of").is_some() => {
                Self::fixed_point(ty, 0, Unit::Float)
            }
            (_, Some(Format::Decimal)) => Self::fixed_point(ty, dice.within(0..=4), Unit::Decimal),
            (_, Some(format)) => Self::time(ty, format, dice)?,
            // Nothing says what a codec's text holds, and most often that is an integer.
            (Kind::Text, _) if ty.has_codec() && dice.one_in(2) => {
                Self::new(ty, (0, DEFAULT_RANGE), 1, Unit::IntegerText, |text| {
                    text.parse().ok()
                })
            }
            _ => return None,
        };
        count.steps = count.roll(dice);
        if count.steps == 0 && ty.is_non_zero() {
            count.steps = if count.range.1 > 0 { 1 } else { -1 };
        }
        Some(count)
    }

    fn integer(ty: Type, dice: &mut Dice) -> Self {
        let all = ty.integer_range().map_or((0, 0), |all| all.into_inner());
        let step = arguments(ty, "multiple_of").find_map(|text| scaled(&text, 0));
        // A codec's bound may be a time, and nothing says in which unit the wire counts it.
        let unit = [SECOND, MILLISECOND][dice.within(0..=1)];
        let read = |text: &str| scaled(text, 0).or_else(|| Some(nanoseconds(text)? / unit));
        Self::new(ty, all, step.unwrap_or(1), Unit::Integer, read)
    }

    /// It has enough decimal places to reach each bound exactly.
    fn fixed_point(ty: Type, places: usize, unit: fn(usize) -> Unit) -> Self {
        let all = ["ge", "gt", "le", "lt", "multiple_of"].map(|name| arguments(ty, name));
        let needed = all
            .into_iter()
            .flatten()
            .filter_map(|text| Some(text.split_once('.')?.1.len()))
            .fold(places, usize::max);
        let places = needed.min(28);
        let read = |text: &str| scaled(text, places);
        let step = arguments(ty, "multiple_of").find_map(|text| read(&text));
        // A float holds 15 decimal digits exactly.
        let far = if ty.kind() == Kind::Float {
            DEFAULT_RANGE / 1000
        } else {
            DEFAULT_RANGE
        };
        Self::new(ty, (-far, far), step.unwrap_or(1), unit(places), read)
    }

    fn time(ty: Type, format: Format, dice: &mut Dice) -> Option<Self> {
        let precision = [SECOND, SECOND, MILLISECOND, 1][dice.within(0..=3)];
        let (all, step) = match format {
            Format::Date => (CALENDAR, DAY),
            Format::DateTime | Format::Timestamp => (CALENDAR, precision),
            Format::Time => ((0, DAY - 1), precision),
            Format::Duration | Format::HumanDuration => ((0, DEFAULT_RANGE), precision),
            _ => return None,
        };
        let read = |text: &str| match format {
            Format::Time => nanoseconds(&format!("{}T{text}", EPOCH.date())),
            _ => nanoseconds(text),
        };
        Some(Self::new(ty, all, step, Unit::Time(format), read))
    }

    /// `all` is what there is without bounds, and `read` gives a bound in the same units.
    fn new(
        ty: Type,
        all: (i128, i128),
        step: i128,
        unit: Unit,
        read: impl Fn(&str) -> Option<i128>,
    ) -> Self {
        let read = &read;
        let bounds = |name, inward: i128| {
            arguments(ty, name).filter_map(move |text| read(&text)?.checked_add(inward))
        };
        let low = bounds("ge", 0).chain(bounds("gt", 1)).max();
        let high = bounds("le", 0).chain(bounds("lt", -1)).min();
        let (low, high) = match (low, high) {
            (Some(low), None) if low > all.1 => (low, low.saturating_add(all.1)),
            (None, Some(high)) if high < all.0 => (high.saturating_add(all.0), high),
            _ => (low.unwrap_or(all.0), high.unwrap_or(all.1)),
        };
        let (low, high) = match ty.kind() {
            Kind::Integer => (low.max(all.0), high.min(all.1)),
            _ => (low, high),
        };
        let step = step.max(1);
        let fewest = low.div_euclid(step) + i128::from(low.rem_euclid(step) != 0);
        Self {
            steps: 0,
            range: (fewest, high.div_euclid(step).max(fewest)),
            step,
            unit,
        }
    }

    fn simplest(self) -> i128 {
        0.clamp(self.range.0, self.range.1)
    }

    fn roll(self, dice: &mut Dice) -> i128 {
        let (low, high) = self.range;
        match dice.within(0..=9) {
            0 => self.simplest(),
            1 => low,
            2 => high,
            3 | 4 => low.wrapping_add_unsigned(dice.up_to(high.abs_diff(low))),
            // Each number of digits is as likely as any other.
            _ => {
                let down = low < self.simplest() && (high == self.simplest() || dice.one_in(2));
                let room = self.simplest().abs_diff(if down { low } else { high });
                let bits = dice.within(0..=(u128::BITS - room.leading_zeros()).max(1) as usize - 1);
                let distance = dice.up_to(room >> bits);
                if down {
                    self.simplest().wrapping_sub_unsigned(distance)
                } else {
                    self.simplest().wrapping_add_unsigned(distance)
                }
            }
        }
    }

    /// From the simplest value to this one's neighbour, halving the distance each time.
    pub fn simpler(self) -> impl Iterator<Item = Self> {
        let distance = self.steps - self.simplest();
        let moves = std::iter::successors(Some(distance), |distance| Some(distance / 2));
        // A test that fails only on every other value would stop at a neighbour.
        let moves = moves
            .take_while(|&distance| distance != 0)
            .chain((distance.unsigned_abs() > 2).then_some(2 * distance.signum()));
        moves.map(move |distance| Self {
            steps: self.steps - distance,
            ..self
        })
    }

    /// The values just outside the bounds, and one between two steps.
    pub fn just_outside(self) -> impl Iterator<Item = Node> {
        let outside = [self.range.0.checked_sub(1), self.range.1.checked_add(1)];
        let outside = outside.map(|steps| steps?.checked_mul(self.step));
        // A JSON value rounds an integer past 64 bits, which could bring it back to the bound.
        let is_rounded = |int: i128| i64::try_from(int).is_err() && u64::try_from(int).is_err();
        let outside = outside.map(|units| match (units?, self.unit) {
            (int, Unit::Integer) if is_rounded(int) => int.checked_mul(2),
            _ => units,
        });
        let between = (self.steps * self.step)
            .checked_add(1)
            .filter(|_| self.step > 1);
        outside
            .into_iter()
            .chain([between])
            .flatten()
            .map(move |units| self.unit.write(units))
    }

    pub fn node(self) -> Node {
        self.unit.write(self.steps * self.step)
    }
}

impl Unit {
    fn write(self, units: i128) -> Node {
        match self {
            Self::Integer => Node::Integer(units),
            Self::IntegerText => Node::Text(units.to_string()),
            Self::Float(places) => Node::Float(decimal(units, places).parse().unwrap_or_default()),
            Self::Decimal(places) => Node::Text(decimal(units, places)),
            Self::Time(format @ (Format::Duration | Format::HumanDuration)) => {
                let sign = if units < 0 { "-" } else { "" };
                let seconds = (units / SECOND).abs();
                Node::Text(match (format, (units % SECOND).abs()) {
                    (Format::Duration, 0) => format!("{sign}PT{seconds}S"),
                    (Format::Duration, rest) => format!("{sign}PT{seconds}.{rest:09}S"),
                    (_, 0) => format!("{sign}{seconds}s"),
                    (_, rest) => format!("{sign}{seconds}s {rest}ns"),
                })
            }
            Self::Time(format) => {
                let seconds = units / SECOND;
                let rest = units % SECOND;
                let at = EPOCH.saturating_add(SignedDuration::new(seconds as i64, rest as i32));
                Node::Text(match format {
                    Format::Date => at.date().to_string(),
                    Format::Time => at.time().to_string(),
                    Format::DateTime => at.to_string(),
                    _ => format!("{at}Z"),
                })
            }
        }
    }
}

/// A float with no `multiple_of`.
#[derive(Clone, Copy)]
pub struct Float {
    pub value: f64,
    range: (f64, f64),
}

impl Float {
    pub fn draw(ty: Type, dice: &mut Dice) -> Self {
        let most = ty.float_range().map_or(f64::MAX, |all| *all.end());
        let bounds = |name| arguments(ty, name).filter_map(|text| text.parse::<f64>().ok());
        // The neighbour of a bound must still differ from it once it is rounded to an `f32`.
        let above = |bound: f64| {
            if most < f64::MAX {
                (bound as f32).next_up().into()
            } else {
                bound.next_up()
            }
        };
        let low = bounds("ge")
            .chain(bounds("gt").map(above))
            .fold(-most, f64::max);
        let below = bounds("lt").map(|bound| -above(-bound));
        let high = bounds("le").chain(below).fold(most, f64::min).max(low);

        let simplest = 0_f64.clamp(low, high);
        let fraction = dice.up_to(1 << 53) as f64 / (1_u64 << 53) as f64;
        let value = match dice.within(0..=9) {
            0 => simplest,
            1 => low,
            2 => high,
            3..=5 => low * (1.0 - fraction) + high * fraction,
            _ => {
                let reach = 10_f64.powi(dice.within(0..=12) as i32 - 3);
                let from = low.max(simplest - reach);
                let to = high.min(simplest + reach);
                from + (to - from) * fraction
            }
        };
        Self {
            value: value.clamp(low, high),
            range: (low, high),
        }
    }

    /// Values nearer to zero: far smaller ones, then whole ones, then those with fewer places.
    pub fn simpler(self) -> impl Iterator<Item = Self> {
        let value = self.value;
        let smaller = [1e100, 1e10, 1e3].map(|by| (value / by).trunc());
        let nearer = (1..=53).map(move |halvings| (value - value / 2_f64.powi(halvings)).trunc());
        let shorter = [1e1, 1e2, 1e3].map(|by| (value * by).trunc() / by);
        let mut all = Vec::from_iter(smaller.into_iter().chain(nearer).chain(shorter));
        all.retain(|new| new.abs() < value.abs() && (self.range.0..=self.range.1).contains(new));
        all.dedup();
        all.into_iter().map(move |value| Self { value, ..self })
    }

    pub fn just_outside(self) -> impl Iterator<Item = Node> {
        let (low, high) = self.range;
        let outside = [low.next_down(), low - 1.0, high.next_up(), high + 1.0];
        outside
            .into_iter()
            .filter(|value| value.is_finite())
            .map(Node::Float)
    }
}

/// Each argument of the option, as text with no exponent. A field and its newtype may both have one.
fn arguments(ty: Type, name: &'static str) -> impl Iterator<Item = String> {
    let all = ty.constraints().into_iter();
    all.filter(move |constraint| constraint.name() == name)
        .map(|constraint| match constraint.value() {
            Value::String(text) => text,
            float if float.is_f64() => float.as_f64().unwrap_or_default().to_string(),
            integer => integer.to_string(),
        })
}

/// Decimal text as a number of its last place, so that `1.5` with two places is 150.
fn scaled(text: &str, places: usize) -> Option<i128> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    format!("{whole}{fraction:0<places$.places$}").parse().ok()
}

fn decimal(units: i128, places: usize) -> String {
    let digits = format!("{:0>width$}", units.unsigned_abs(), width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let minus = if units < 0 { "-" } else { "" };
    let point = if places > 0 { "." } else { "" };
    format!("{minus}{whole}{point}{fraction}")
}

/// A duration, or the time since 1970 of a timestamp or a date.
fn nanoseconds(text: &str) -> Option<i128> {
    let timestamp = text.parse().ok().map(|at: Timestamp| at.as_duration());
    let civil = || Some(EPOCH.duration_until(text.parse().ok()?));
    let span = || {
        let span: Span = text.parse().ok()?;
        span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()
    };
    Some(timestamp.or_else(civil).or_else(span)?.as_nanos())
}
