//! The size of text or of binary data, in bytes.

use crate::model::refusal::refuse;
use crate::model::{Broken, Constraint, Constraints, Format, Kind};

impl Constraints {
    #[track_caller]
    pub const fn min_bytes(mut self, bytes: usize) -> Self {
        self.min_bytes = bytes;
        self.size("min_bytes")
    }

    #[track_caller]
    pub const fn max_bytes(mut self, bytes: usize) -> Self {
        self.max_bytes = bytes;
        self.size("max_bytes")
    }

    pub(crate) const fn counts_bytes(&self) -> bool {
        self.min_bytes > 0 || self.max_bytes < usize::MAX
    }

    /// The bytes that the text spells if it is binary data, and else those of its UTF-8.
    pub(crate) const fn bytes_in(&self, text: &str) -> usize {
        let Kind::Format(grammar) = self.ty.kind else {
            return text.len();
        };
        match (grammar.format, text.as_bytes()) {
            (
                Format::Base64 | Format::Base64Url,
                [digits @ .., b'=', b'='] | [digits @ .., b'='] | digits,
            ) => digits.len() * 3 / 4,
            (Format::Hex, digits) => digits.len() / 2,
            _ => text.len(),
        }
    }

    pub(super) const fn add_broken_size(&self, broken: Broken, text: &str) -> Broken {
        let bytes = self.bytes_in(text);
        (broken.and(Constraint::MinBytes, bytes < self.min_bytes))
            .and(Constraint::MaxBytes, bytes > self.max_bytes)
    }

    #[track_caller]
    const fn size(self, option: &str) -> Self {
        if self.min_bytes > self.max_bytes {
            refuse!("`min_bytes` is greater than `max_bytes`, so no value fits");
        }
        self.only_for(self.takes_text_options(), option, "text and binary data")
    }
}
