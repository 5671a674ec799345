//! Bounds and steps.

use super::Context;
use crate::model::{Broken, Constraint, Constraints, DecimalDigits, Kind, Number, Type};
use crate::problem::{Cause, Found};

/// At this size and above, one float stands for several integers.
const EXACT_FLOATS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Settles the usual case without a call. If it says no, the full check decides. The type's own
/// range is the caller's to check, and NaN and the infinities are within no bounds.
#[inline(always)]
pub(crate) fn passes_quick_check(number: Number, constraints: &Constraints) -> bool {
    let integers = constraints.integers;
    let floats = constraints.floats;
    let is_in_range = match number {
        Number::Int(int) => integers.0 <= int && int <= integers.1,
        Number::Float(float) => floats.0 <= float && float <= floats.1,
    };
    is_in_range && constraints.multiple_of.is_none()
}

/// The integer that a float such as `1.0` stands for.
pub(crate) fn whole(float: f64) -> Option<i128> {
    (float.fract() == 0.0 && float.abs() < EXACT_FLOATS).then_some(float as i128)
}

/// Whether a number, as JSON spells it, is no integer.
#[cold]
pub(crate) fn has_fraction(digits: &str) -> bool {
    let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
    let Some(last) = mantissa.rfind(|digit| matches!(digit, '1'..='9')) else {
        return false;
    };
    // The power of ten of the last digit that is not zero.
    let point = mantissa.find('.').unwrap_or(mantissa.len());
    let place = point as f64 - last as f64 - f64::from(last < point);
    place + exponent.parse().unwrap_or(0.0) < 0.0
}

#[cold]
pub(crate) fn check_integer(
    int: i128,
    ty: &'static Type,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    let broken = constraints.broken_by_integer(int);
    check(
        Number::Int(int),
        broken,
        &Found::integer(int),
        ty,
        constraints,
        cx,
    )
}

#[cold]
pub(crate) fn check_float(
    float: f64,
    ty: &'static Type,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    // A whole number is shown without the `.0` that its sender probably did not write.
    let found = whole(float).map_or(Found::Float(float), Found::integer);
    if !float.is_finite() {
        cx.report(Cause::NotFinite, found);
        return false;
    }
    let is_off_step = (constraints.multiple_of).is_some_and(|step| {
        !DecimalDigits::of(float).is_multiple_of(DecimalDigits::of(step.as_f64()))
    });
    let broken =
        (constraints.broken_bound(Number::Float(float))).and(Constraint::MultipleOf, is_off_step);
    check(Number::Float(float), broken, &found, ty, constraints, cx)
}

/// Checks an integer against the options of a float, without rounding it to one.
pub(crate) fn check_unrounded(
    int: i128,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    let is_off_step = constraints
        .multiple_of
        .is_some_and(|step| match step.as_integer() {
            Some(step) => int % step != 0,
            None => !DecimalDigits::of(int as f64).is_multiple_of(DecimalDigits::of(step.as_f64())),
        });
    let bounds = [constraints.lower, constraints.upper].into_iter().flatten();
    let broken = bounds.fold(Broken::NONE, |broken, bound| {
        broken.and(bound.constraint(), bound.excludes(Number::Int(int)))
    });
    let broken = broken.and(Constraint::MultipleOf, is_off_step);
    if !broken.is_empty() {
        cx.report_broken(broken, constraints, |_| Found::integer(int));
    }
    broken.is_empty()
}

/// Reports why a float that is not [`whole`] is no integer of this type.
#[cold]
pub(crate) fn report_not_whole(
    float: f64,
    ty: &'static Type,
    constraints: &'static Constraints,
    cx: &mut Context,
) {
    let found = Found::Float(float);
    if float.fract() != 0.0 {
        return cx.report(Cause::WrongType(ty), found);
    }
    // The integers just below the least `i64` arrive as the float that equals it.
    let sent = Number::Int(float as i128 - i128::from(float == i64::MIN as f64));
    if check(
        sent,
        constraints.broken_bound(sent),
        &found,
        ty,
        constraints,
        cx,
    ) {
        cx.report(Cause::InexactInteger, found);
    }
}

/// Reports what is `broken`, and a number that its type cannot hold.
fn check(
    number: Number,
    broken: Broken,
    found: &Found,
    ty: &'static Type,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    let mark = cx.mark();
    let (is_low, is_high, is_zero) = match (ty.kind, number) {
        (Kind::Integer { min, max, zero }, Number::Int(int)) => {
            (int < min, int > max, int == 0 && !zero)
        }
        (Kind::Float { max, .. }, Number::Float(float)) => (float < -max, float > max, false),
        _ => (false, false, false),
    };
    // A declared bound is tighter than the type's range, so it is the only one to report.
    if constraints.broken_bound(number).is_empty() {
        if is_low || is_high {
            cx.report(
                Cause::OutsideType {
                    ty,
                    constraints,
                    is_low,
                },
                found.clone(),
            );
        } else if is_zero {
            cx.report(Cause::Zero, Found::Nothing);
        }
    }
    cx.report_broken(broken, constraints, |_| found.clone());
    cx.mark() == mark
}
