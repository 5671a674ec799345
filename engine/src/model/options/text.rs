//! Normalizers and patterns.

use crate::model::refusal::refuse;
use crate::model::{Broken, Case, Constraint, Constraints, Pattern};

impl Constraints {
    #[track_caller]
    pub const fn trim(mut self) -> Self {
        self.trim = true;
        self.normalizer("trim")
    }

    #[track_caller]
    pub const fn lowercase(mut self) -> Self {
        self.case = Some(Case::Lower);
        self.normalizer("lowercase")
    }

    #[track_caller]
    pub const fn uppercase(mut self) -> Self {
        self.case = Some(Case::Upper);
        self.normalizer("uppercase")
    }

    #[track_caller]
    pub const fn normalize(mut self, function: fn(&str) -> String) -> Self {
        self.normalize = Some(function);
        self.normalizer("normalize")
    }

    /// `lengths` are those of the shortest and the longest match.
    #[track_caller]
    pub const fn pattern(
        mut self,
        pattern: &'static Pattern,
        pattern_is_normalized: bool,
        lengths: (usize, usize),
    ) -> Self {
        if lengths.0 > self.max_length || lengths.1 < self.min_length {
            refuse!(
                "no match of this pattern has a length that `min_length` and `max_length` allow"
            );
        }
        self.pattern = Some(pattern);
        self.pattern_is_normalized = pattern_is_normalized;
        self.only_for(self.takes_text_options(), "pattern", "text")
    }

    /// The constraints that normalized text of `length` characters breaks.
    #[inline]
    pub(crate) const fn broken_by_text(&self, text: &str, length: usize) -> Broken {
        let is_mismatch = matches!(self.pattern, Some(pattern) if !pattern.matches(text));
        self.add_broken_size(self.broken_by_length(length), text)
            .and(Constraint::Pattern, is_mismatch)
    }

    /// An empty range sends all text to the full check.
    pub(super) const fn plain_bytes(&self) -> (usize, usize) {
        let may_change = match self.pattern {
            Some(_) => !self.pattern_is_normalized,
            None => self.case.is_some() || self.normalize.is_some(),
        };
        // A character is one to four bytes.
        let fewest = self.min_length.saturating_mul(4).saturating_sub(3);
        if may_change || self.counts_bytes() {
            (1, 0)
        } else {
            (fewest, self.max_length)
        }
    }

    #[track_caller]
    const fn normalizer(self, option: &str) -> Self {
        if self.takes_text_options() && self.ty.seal().is_some() {
            refuse!(
                "`",
                option,
                "` cannot change a sealed type; put it on that type's declaration"
            );
        }
        self.only_for(self.takes_text_options(), option, "text")
    }
}
