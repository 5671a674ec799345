//! Taking `verify` into each member, with its path.

use std::convert::Infallible;

use super::{Part, Parts, Secrets, Sink, Walk};
use crate::echo::MASK;
use crate::family::Family;
use crate::problem::Segment;

impl Walk<'_> {
    /// Visits a part whose problems belong under `segment`.
    pub(crate) fn at(&mut self, segment: Segment<'_>, part: &impl Part) {
        let mark = self.cx.mark();
        part.visit(self);
        if self.cx.mark() != mark {
            self.cx.locate(mark, segment);
        }
    }

    /// Visits the value under a key that is data, which a sensitive field does not show.
    pub(crate) fn entry(&mut self, key: &str, value: &impl Part) {
        let key = if self.cx.conceals { MASK } else { key };
        self.at(Segment::Key(key), value);
    }

    /// `index` is that of the first member if they are those of a tuple.
    pub(crate) fn parts<T: Parts>(&mut self, value: &T, index: Option<usize>) {
        let Ok(()) = T::parts(value, &mut WalkSink { walk: self, index });
    }
}

struct WalkSink<'w, 'a> {
    walk: &'w mut Walk<'a>,
    index: Option<usize>,
}

impl Sink for WalkSink<'_, '_> {
    type Error = Infallible;

    fn secrets(&self) -> Secrets {
        Secrets::Whole
    }

    fn family(&self) -> Family {
        Family::Json
    }

    fn put(&mut self, key: &'static str, value: &impl Part) -> Result<(), Infallible> {
        match (self.index, key) {
            (Some(index), _) => {
                self.index = Some(index + 1);
                self.walk.at(Segment::Index(index), value);
            }
            (None, "") => value.visit(self.walk),
            (None, key) => self.walk.at(Segment::Key(key), value),
        }
        Ok(())
    }

    fn put_entry(&mut self, key: &str, value: &impl Part) -> Result<(), Infallible> {
        self.walk.entry(key, value);
        Ok(())
    }

    fn walk(&mut self) -> Option<Walk<'_>> {
        Some(Walk {
            contexts: self.walk.contexts,
            cx: self.walk.cx,
        })
    }
}
