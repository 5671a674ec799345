//! `rust_decimal::Decimal`: written as text, and read from text or from a number's own digits.

use rust_decimal::Decimal;
use schemars::json_schema;
use serde::Serializer;

use crate::check::{Context, Mode};
use crate::decode::{Decoded, Input, JsonTypes, Reader};
use crate::encode::Secrets;
use crate::model::{Bound, Broken, Constraint, Constraints, Format, Grammar, Kind, Number, Type};
use crate::problem::{Cause, Found, Reason};
use crate::wire::{Wire, own_leaf};

const GRAMMAR: &Grammar = &Grammar {
    format: Format::Decimal,
    example: "19.99",
    keeps_offset: false,
    keywords: || {
        json_schema!({
            "format": "decimal",
            "pattern": r"^-?[0-9]+(?:\.[0-9]+)?$",
            "description": "A decimal number of at most 28 digits.",
        })
    },
};

/// Reads the digits of a number, with or without an exponent, and never rounds.
fn exact(number: &str) -> Option<Decimal> {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let exponent: i64 = exponent.parse().ok()?;
    scaled(mantissa, exponent).or_else(|| {
        // Zeros at the end only pad the value, as a column of `numeric(65, 30)` does.
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = [whole, fraction].concat();
        let kept = digits.trim_end_matches('0');
        if matches!(kept, "" | "-") {
            return Some(Decimal::ZERO);
        }
        let shift = whole.len() as i64 - kept.len() as i64;
        scaled(kept, exponent.checked_add(shift)?)
    })
}

fn scaled(mantissa: &str, exponent: i64) -> Option<Decimal> {
    let mut decimal = Decimal::from_str_exact(mantissa).ok()?;
    let scale = i64::from(decimal.scale()).checked_sub(exponent)?;
    decimal.set_scale(scale.max(0).try_into().ok()?).ok()?;
    // Any number but zero has overflowed by the thirtieth step.
    (scale.max(-30)..0).try_fold(decimal, |decimal, _| decimal.checked_mul(Decimal::TEN))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is digits with at most a sign and a point, which is what the schema allows.
fn is_plain(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    unsigned.splitn(2, '.').all(is_digits)
}

/// Whether it is a plain number and an exponent, as Python writes a small decimal: `1E-7`.
fn is_scientific(text: &str) -> bool {
    text.split_once(['e', 'E'])
        .is_some_and(|(mantissa, exponent)| {
            is_plain(mantissa) && is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
        })
}

fn check(decimal: Decimal, constraints: &'static Constraints, cx: &mut Context) -> bool {
    let of = |number: Number| exact(&number.to_string());
    let excludes = |bound: &Bound| match of(bound.limit).map(|limit| decimal.cmp(&limit)) {
        Some(order) if order.is_eq() => bound.is_exclusive,
        Some(order) => order.is_lt() == bound.is_lower,
        // No decimal holds the bound, so it is not near enough for rounding to matter.
        None => bound.excludes(Number::Float(
            decimal.to_string().parse().unwrap_or_default(),
        )),
    };
    let step = constraints.multiple_of.and_then(of);
    let is_off_step =
        step.is_some_and(|step| decimal.checked_rem(step).is_none_or(|rest| !rest.is_zero()));
    let broken = ([constraints.lower, constraints.upper].into_iter().flatten())
        .fold(Broken::NONE, |broken, bound| {
            broken.and(bound.constraint(), excludes(&bound))
        })
        .and(Constraint::MultipleOf, is_off_step);
    if !broken.is_empty() {
        cx.report_broken(broken, constraints, |_| Found::digits(&decimal.to_string()));
    }
    broken.is_empty()
}

struct DecimalReader(&'static Constraints);

impl Reader for DecimalReader {
    type Value = Decimal;
    const TAKES: JsonTypes = JsonTypes::TEXT.and(JsonTypes::DIGITS);

    fn expected(&self) -> &'static Type {
        Decimal::WIRE_TYPE
    }

    fn integer(self, int: i128, cx: &mut Context) -> Option<Decimal> {
        self.digits(&int.to_string(), cx)
    }

    /// The format has rounded already. The shortest digits are those that were sent, up to 15.
    fn float(self, float: f64, cx: &mut Context) -> Option<Decimal> {
        if float.is_finite() {
            self.digits(&format!("{float:e}"), cx)
        } else {
            cx.refuse(Cause::NotFinite, Found::Float(float))
        }
    }

    fn digits(self, digits: &str, cx: &mut Context) -> Option<Decimal> {
        let too_long = || {
            cx.refuse(
                Cause::Format(GRAMMAR, Reason::TooManyDigits),
                Found::digits(digits),
            )
        };
        exact(digits)
            .or_else(too_long)
            .filter(|&decimal| check(decimal, self.0, cx))
    }

    fn text(self, sent: &str, cx: &mut Context) -> Option<Decimal> {
        let text = match cx.mode {
            Mode::Lenient | Mode::Text => sent.trim().trim_start_matches('+'),
            Mode::Exact | Mode::Strict => sent,
        };
        if is_plain(text) || (cx.mode != Mode::Exact && is_scientific(text)) {
            self.digits(text, cx)
        } else {
            cx.refuse(
                Cause::Format(GRAMMAR, Reason::UnlikeExample),
                Found::text(sent),
            )
        }
    }
}

#[diagnostic::do_not_recommend]
impl Wire for Decimal {
    const WIRE_TYPE: &'static Type = &Type::of(Kind::Format(GRAMMAR));
    own_leaf!();

    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        input.read(DecimalReader(constraints), cx)
    }

    fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
        check(*this, constraints, cx)
    }

    fn write_wire<S: Serializer>(this: &Self, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
        out.serialize_str(&compact_str::format_compact!("{this}"))
    }
}
