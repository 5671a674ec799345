//! Bounds and steps.

use crate::Code;
use crate::decode::Context;
use crate::error::{Found, Problem};
use crate::model::{Bound, Constraints, Kind, Number, Type};

/// From here on, a float no longer tells which integer was sent.
const EXACT_FLOATS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Whether the number is within the declared bounds. The type's own range is its caller's to
/// check. NaN and the infinities are within none.
#[inline(always)]
fn is_in_range(number: Number, constraints: &Constraints) -> bool {
    let (integers, floats) = (constraints.integers, constraints.floats);
    match number {
        Number::Int(int) => integers.0 <= int && int <= integers.1,
        Number::Float(float) => floats.0 <= float && float <= floats.1,
    }
}

/// Settles the usual case without a call. If it says no, [`passes`] decides.
#[inline(always)]
pub(crate) fn is_plainly_valid(number: Number, constraints: &Constraints) -> bool {
    is_in_range(number, constraints) && constraints.multiple_of.is_none()
}

pub(crate) fn passes(number: Number, constraints: &Constraints) -> bool {
    is_in_range(number, constraints)
        && (constraints.multiple_of).is_none_or(|step| is_on_step(number, &step))
}

/// The integer that a float such as `1.0` stands for.
pub(crate) fn whole(float: f64) -> Option<i128> {
    (float.fract() == 0.0 && float.abs() < EXACT_FLOATS).then_some(float as i128)
}

/// Reports why a float that is not [`whole`] is no integer of this type.
#[cold]
pub(crate) fn report_not_whole(
    float: f64,
    ty: &'static Type,
    constraints: &Constraints,
    cx: &mut Context,
) {
    let (mark, found) = (cx.mark(), cx.echo_float(float));
    if float.fract() != 0.0 {
        return cx.report(Problem::Mistyped(ty, found));
    }
    // The integers just below the least `i64` arrive as the float that equals it.
    let sent = if float == i64::MIN as f64 {
        float.next_down()
    } else {
        float
    };
    report_bounds(Number::Float(sent), ty, constraints, &found, cx);
    if cx.mark() == mark {
        let message = format!("must be written in full, with no fraction or exponent{found}");
        cx.report(Problem::Stated(Code::Type, message));
    }
}

/// Reports all that is wrong with a number that did not pass.
#[cold]
pub(crate) fn report(
    number: Number,
    ty: &'static Type,
    constraints: &Constraints,
    cx: &mut Context,
) {
    let found = cx.echo(&number);
    if !number.as_f64().is_finite() {
        return cx.report(Problem::Stated(
            Code::Type,
            format!("must be a finite number{found}"),
        ));
    }
    report_bounds(number, ty, constraints, &found, cx);
    if let Some(step) = constraints
        .multiple_of
        .filter(|step| !is_on_step(number, step))
    {
        cx.report(Problem::MultipleOf(step.into(), found));
    }
}

fn report_bounds(
    number: Number,
    ty: &Type,
    constraints: &Constraints,
    found: &Found,
    cx: &mut Context,
) {
    let (min, max, zero) = match ty.kind {
        Kind::Integer { min, max, zero } => (Number::Int(min), Number::Int(max), zero),
        Kind::Float { max } => (Number::Float(-max), Number::Float(max), true),
        _ => return,
    };
    let lower = constraints.lower.unwrap_or(Bound::inclusive(min, true));
    let upper = constraints.upper.unwrap_or(Bound::inclusive(max, false));
    // The message gives the other end too, if the user chose it and a sealed type allows it.
    let sealed = constraints.ty.seal().unwrap_or(Constraints::NONE);
    let is_reached = |own: Option<Bound>| {
        move |end: &Bound| own.is_none_or(|own| !is_broken_by(end.limit, &own))
    };
    let ends = [
        (lower, constraints.upper.filter(is_reached(sealed.upper))),
        (upper, constraints.lower.filter(is_reached(sealed.lower))),
    ];
    if let Some(bounds) = ends
        .into_iter()
        .find(|(bound, _)| is_broken_by(number, bound))
    {
        cx.report(Problem::Range(bounds.into(), found.clone()));
    } else if !zero && number.as_f64() == 0.0 {
        cx.report(Problem::Stated(Code::Range, "must not be zero".into()));
    }
}

fn is_broken_by(number: Number, bound: &Bound) -> bool {
    let order = number.compare(bound.limit);
    let is_beyond = if bound.is_lower {
        order.is_lt()
    } else {
        order.is_gt()
    };
    is_beyond || (order.is_eq() && bound.is_exclusive)
}

fn is_on_step(number: Number, step: &Number) -> bool {
    match (number, step.as_integer()) {
        (Number::Int(int), Some(step)) => int % step == 0,
        _ => is_multiple(number.as_f64(), step.as_f64()),
    }
}

/// Divides the decimals that were written, so that 0.3 is a multiple of 0.1.
fn is_multiple(value: f64, step: f64) -> bool {
    let ((digits, exponent), (step_digits, step_exponent)) = (decimal(value), decimal(step));
    match u32::try_from(step_exponent - exponent) {
        Ok(shift) => {
            let divisor = (10_u128.checked_pow(shift)).and_then(|ten| ten.checked_mul(step_digits));
            digits == 0 || divisor.is_some_and(|divisor| digits % divisor == 0)
        }
        Err(_) => (step_exponent..exponent).fold(digits, |rest, _| rest * 10 % step_digits) == 0,
    }
}

/// The shortest digits that give back a finite float, and their power of ten.
fn decimal(float: f64) -> (u128, i32) {
    let text = compact_str::format_compact!("{:e}", float.abs());
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let digits = mantissa.bytes().filter(u8::is_ascii_digit);
    let (value, count) = digits.fold((0, 0), |(value, count), digit| {
        (value * 10 + u128::from(digit - b'0'), count + 1)
    });
    (value, exponent.parse::<i32>().unwrap_or(0) + 1 - count)
}
