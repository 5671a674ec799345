//! Bounds the work that one pattern may cause, because macros run unoptimized.

use std::cell::Cell;

pub const TOO_BIG: &str = "this pattern is too big to compile; replace large counts such as \
    `{1,5000}` with `+` and set `max_length`, or move part of it to a `check` function";

/// A step is about 60 ns unoptimized. Counting steps, not time, gives every machine one verdict.
const STEPS: usize = 4_000_000;

pub struct Budget {
    steps_left: Cell<usize>,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            steps_left: Cell::new(STEPS),
        }
    }

    pub fn spend(&self, steps: usize) -> Result<(), String> {
        let left = self.steps_left.get().checked_sub(steps).ok_or(TOO_BIG)?;
        self.steps_left.set(left);
        Ok(())
    }
}
