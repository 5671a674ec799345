//! The length of text, a list or a map.

use crate::model::refusal::refuse;
use crate::model::{Broken, Constraint, Constraints, Kind};

impl Constraints {
    #[track_caller]
    pub const fn min_length(mut self, length: usize) -> Self {
        self.min_length = length;
        self.length("min_length", "ge")
    }

    #[track_caller]
    pub const fn max_length(mut self, length: usize) -> Self {
        self.max_length = length;
        self.length("max_length", "le")
    }

    #[inline]
    pub(crate) const fn broken_by_length(&self, length: usize) -> Broken {
        Broken::NONE
            .and(Constraint::MinLength, length < self.min_length)
            .and(Constraint::MaxLength, length > self.max_length)
    }

    #[track_caller]
    const fn length(self, option: &str, for_numbers: &str) -> Self {
        if self.takes_number_options() {
            refuse!(
                "`",
                option,
                "` counts characters or items; for a number, use `",
                for_numbers,
                "`"
            );
        }
        if self.min_length > self.max_length {
            refuse!("`min_length` is greater than `max_length`, so no value fits");
        }
        self.require_room_in_seals(option);
        if let Kind::List {
            length: Some(_), ..
        } = self.ty.kind
        {
            refuse!("an array's type fixes its length; remove `", option, "`");
        }
        let suits = self.takes_text_options()
            || matches!(self.ty.kind, Kind::List { .. } | Kind::Map { .. });
        self.only_for(suits, option, "text, lists and maps")
    }
}
