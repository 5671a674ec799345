//! The run-time side of each constraint, and the state that a pass carries.
//!
//! Each `check` function notes what is wrong in the [`Context`], and says whether the value is valid.

mod context;
mod mode;
pub(crate) mod number;
mod outcomes;
pub(crate) mod text;
mod verifier;

pub(crate) use context::Trial;
pub use context::{Context, Limits};
pub use mode::Mode;
pub(crate) use outcomes::Outcome;
pub use verifier::Verifier;

use crate::model::Constraints;
use crate::problem::{Cause, Found};

/// Checks how many items or entries there are.
#[inline]
pub(crate) fn length(count: usize, constraints: &'static Constraints, cx: &mut Context) -> bool {
    let fits = (constraints.min_length..=constraints.max_length).contains(&count);
    if !fits {
        cx.report_broken(constraints.broken_by_length(count), constraints, |_| {
            Found::Count(count)
        });
    }
    fits
}

/// Checks that an array or a tuple has the length that its type fixes.
#[inline]
pub(crate) fn count(count: usize, expected: usize, cx: &mut Context) -> bool {
    if count != expected {
        cx.report(Cause::WrongCount(expected), Found::Count(count));
    }
    count == expected
}
