//! The *runs* of an object in JSON text: stretches of entries that a flattened enum has read.

use std::collections::VecDeque;

use crate::json::{Position, Scanner};

/// Where each run ends that the scanner has yet to jump over.
#[derive(Default)]
pub struct Runs {
    /// It stands apart so that a single run needs no allocation.
    first: Option<Position>,
    later: VecDeque<Position>,
}

impl Runs {
    #[inline]
    pub(super) fn push(&mut self, end: Position) {
        match self.first {
            None => self.first = Some(end),
            Some(_) => self.later.push_back(end),
        }
    }

    #[inline]
    pub(super) fn pass_next(&mut self, scanner: &mut Scanner<'_>) {
        if let Some(end) = self.first.take().or_else(|| self.later.pop_front()) {
            scanner.go_to(end);
        }
    }
}
