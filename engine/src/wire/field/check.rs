//! The checks that look at a whole Rust value: its limits, and the user's own functions.

use super::{FieldCodec, Written};
use crate::check::Context;
use crate::encode::{self, Secrets};
use crate::model::{Constraint, Constraints, Rule, Wording};
use crate::problem::{Cause, Found, Problems, UserFunction};
use crate::wire::Wire;
use crate::wire::function::{self, Argument};

/// The error of a `check` function. It brings the function that reports it, which is large, so
/// that a program with no `check` does not link that.
pub struct FailedCheck {
    problems: Problems,
    report: fn(Problems, UserFunction, Wording, Argument<'_>, &mut Context),
}

impl FailedCheck {
    pub fn new(problems: Problems) -> Self {
        let report = function::report;
        Self { problems, report }
    }
}

#[inline(never)]
pub(super) fn keep_if_valid<T: FieldCodec<Via>, Via>(
    value: T,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Option<T> {
    run_check::<T, Via>(&value, constraints, cx).then_some(value)
}

/// Applies the limits and then the `check` function, unless the value is `None`.
pub(super) fn run_check<T: FieldCodec<Via>, Via>(
    value: &T,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    let Some(leaf) = T::leaf(value).filter(|_| constraints.has_functions) else {
        return true;
    };
    let write = |secrets| encode::to_value(&Written::<T, Via>::via(value, secrets));
    if let Some(cause) = broken_limit(leaf, constraints) {
        let shown = write(Secrets::Redacted)
            .ok()
            .filter(|_| !T::TYPE.secret && !T::TYPE.sensitive);
        cx.report(cause, shown.as_ref().map_or(Found::Nothing, Found::scalar));
        return false;
    }
    let Some(check) = constraints.check else {
        return true;
    };
    let Err(failure) = check(leaf) else {
        return true;
    };
    let FailedCheck { problems, report } =
        *failure.downcast().expect("the macros wrap every check");
    report(
        problems,
        UserFunction::Check,
        constraints.wording,
        Argument {
            ty: T::TYPE,
            write: &write,
        },
        cx,
    );
    false
}

fn broken_limit(leaf: &dyn std::any::Any, constraints: &'static Constraints) -> Option<Cause> {
    (constraints.limits.into_iter().zip([true, false])).find_map(|(limit, is_lower)| {
        let limit = limit?;
        let end = Constraint::of_bound(is_lower, limit.is_exclusive);
        match (limit.compare)(leaf) {
            None => Some(Cause::UnreadableLimit(end, constraints)),
            Some(order) if order.is_eq() => limit
                .is_exclusive
                .then_some(Cause::BeyondLimit(end, constraints)),
            Some(order) => {
                (order.is_lt() == is_lower).then_some(Cause::BeyondLimit(end, constraints))
            }
        }
    })
}

/// Reports what the function of a `with` rule said of `value`.
pub fn report_rule<T: Wire>(problems: Problems, rule: &'static Rule, value: &T, cx: &mut Context) {
    let wording = Wording {
        message: None,
        code: rule.code,
    };
    let write = |secrets| encode::to_value(&Written::new(value, secrets));
    function::report(
        problems,
        UserFunction::With(rule),
        wording,
        Argument {
            ty: T::WIRE_TYPE,
            write: &write,
        },
        cx,
    );
}

/// Takes over the problems that a check outside any declaration found in `value`.
pub fn report_check<T: Wire>(problems: Problems, value: &T, cx: &mut Context) {
    let write = |secrets| encode::to_value(&Written::new(value, secrets));
    let argument = Argument {
        ty: T::WIRE_TYPE,
        write: &write,
    };
    function::report(
        problems,
        UserFunction::Check,
        Wording::default(),
        argument,
        cx,
    );
}
