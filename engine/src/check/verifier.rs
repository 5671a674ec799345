//! The state of `verify`, which runs the context rules of a value that is otherwise valid.

use std::any::Any;

use super::Context;
use crate::echo::MASK;
use crate::problem::Segment;

/// One run of `verify`.
pub struct Verifier<'a> {
    /// The user's contexts. A rule gets the first one of its type.
    pub contexts: &'a [&'a dyn Any],
    pub cx: &'a mut Context,
}

impl Verifier<'_> {
    /// Runs `verify`, and puts its problems under `segment`.
    pub(crate) fn at(&mut self, segment: Segment<'_>, verify: impl FnOnce(&mut Self)) {
        let mark = self.cx.mark();
        verify(self);
        if self.cx.mark() != mark {
            self.cx.locate(mark, segment);
        }
    }

    /// Does the same under the key of a map, which is masked inside a sensitive field.
    pub(crate) fn at_entry(&mut self, key: &str, verify: impl FnOnce(&mut Self)) {
        let key = if self.cx.conceals { MASK } else { key };
        self.at(Segment::Key(key), verify);
    }

    /// Runs `verify`, with no input shown in its problems if `conceal` is set.
    pub(crate) fn concealing(&mut self, conceal: bool, verify: impl FnOnce(&mut Self)) {
        let outer = self.cx.conceals;
        self.cx.conceals |= conceal;
        verify(self);
        self.cx.conceals = outer;
    }
}
