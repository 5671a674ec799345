//! A bound on the work, since a small schema can stand for very many branches.
//!
//! A step is roughly one read of one JSON value. Work that can be repeated costs steps in
//! proportion to its size.

use std::cell::Cell;

use serde_json::Value;

use super::Incomparable;

const BASE_STEPS: usize = 200_000;
/// The budget grows with the input, so that no schema is refused only for being large.
const STEPS_PER_VALUE: usize = 64;
const BYTES_PER_STEP: usize = 256;

pub(super) struct WorkBudget(Cell<usize>);

impl WorkBudget {
    pub(super) fn new(old: &Value, new: &Value) -> Self {
        let earned = STEPS_PER_VALUE.saturating_mul(size(old) + size(new));
        Self(BASE_STEPS.saturating_add(earned).into())
    }

    pub(super) fn spend(&self, steps: usize) -> Result<(), Incomparable> {
        let left = self.0.get().checked_sub(steps);
        self.0
            .set(left.ok_or(Incomparable("they have too many combinations"))?);
        Ok(())
    }
}

/// The steps that it takes to read all of a value.
pub(super) fn size(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(size).sum::<usize>(),
        Value::Object(entries) => 1 + entries.values().map(size).sum::<usize>(),
        Value::String(text) => text_size(text),
        _ => 1,
    }
}

pub(super) fn text_size(text: &str) -> usize {
    1 + text.len() / BYTES_PER_STEP
}
