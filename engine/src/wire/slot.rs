//! The state of one field while its record is read.

use crate::check::Context;

/// A field while its record is read.
pub enum Slot<T> {
    Empty,
    /// Sent, but as a way of saying "not given".
    Blank,
    Failed,
    Filled(T),
}

impl<T> Slot<T> {
    #[inline]
    pub fn get(&self) -> Option<&T> {
        match self {
            Self::Filled(value) => Some(value),
            _ => None,
        }
    }

    #[inline]
    pub fn take(&mut self) -> Option<T> {
        match std::mem::replace(self, Self::Empty) {
            Self::Filled(value) => Some(value),
            _ => None,
        }
    }

    /// Replaces a slot that holds no value. Saying so spares every field a check for one to drop.
    #[inline(always)]
    pub(super) fn fill_empty(&mut self, new: Self) {
        std::mem::forget(std::mem::replace(self, new));
    }

    /// The slot for a field's value, whose problems since `mark` are located at `key`.
    #[inline]
    pub(super) fn of(value: Option<T>, mark: usize, key: &str, cx: &mut Context) -> Self {
        if value.is_none() {
            cx.locate_field(mark, key);
        }
        value.map_or(Self::Failed, Self::Filled)
    }
}
