//! The run-time side of each constraint.

pub(crate) mod custom;
pub(crate) mod number;
pub(crate) mod text;
pub(crate) mod unique;

use crate::decode::Context;
use crate::error::{Problem, Unit};

#[inline]
pub(crate) fn length(
    found: usize,
    (min, max): (usize, usize),
    unit: Unit,
    cx: &mut Context,
) -> bool {
    let fits = (min..=max).contains(&found);
    if !fits {
        cx.report(Problem::Length {
            min,
            max,
            found: Some(found).filter(|_| !cx.conceals),
            too_short: found < min,
            unit,
        });
    }
    fits
}
