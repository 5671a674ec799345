//! One builder for each option. Each refuses, at compile time, a type that it does not suit.

use super::constraints::Check;
use super::refusal::refuse;
use super::verdict::require_valid_sample;
use super::{Bound, Case, Constraints, Kind, Layer, Number, Pattern, Sample, Source};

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
        settled: bool,
        lengths: (usize, usize),
    ) -> Self {
        if lengths.0 > self.max_length || lengths.1 < self.min_length {
            refuse!(
                "no match of this pattern has a length that `min_length` and `max_length` allow"
            );
        }
        self.pattern = Some(pattern);
        self.settled = settled;
        self.only_for(self.takes_text_options(), "pattern", "text")
    }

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

    #[track_caller]
    pub const fn ge(self, limit: Number) -> Self {
        self.bound(limit, true, false)
    }

    #[track_caller]
    pub const fn gt(self, limit: Number) -> Self {
        self.bound(limit, true, true)
    }

    #[track_caller]
    pub const fn le(self, limit: Number) -> Self {
        self.bound(limit, false, false)
    }

    #[track_caller]
    pub const fn lt(self, limit: Number) -> Self {
        self.bound(limit, false, true)
    }

    #[track_caller]
    pub const fn multiple_of(mut self, step: Number) -> Self {
        if !(step.as_f64() > 0.0 && step.as_f64().is_finite()) {
            refuse!("`multiple_of` must be greater than zero");
        }
        self.multiple_of = Some(step);
        if let Kind::Integer { min, max, .. } = self.ty.kind {
            let Some(step) = step.as_integer() else {
                refuse!("`multiple_of` must be a whole number, as this type is an integer");
            };
            let (least, most) = self.integer_range(min, max);
            if most.div_euclid(step) * step < least {
                refuse!("no multiple of this step lies within the bounds");
            }
        }
        self.only_for(self.takes_number_options(), "multiple_of", "numbers")
    }

    #[track_caller]
    pub const fn unique(mut self) -> Self {
        self.unique = true;
        self.only_for(matches!(self.ty.kind, Kind::List { .. }), "unique", "lists")
    }

    pub const fn each(mut self, each: &'static Self) -> Self {
        self.each = Some(each);
        self.active = true;
        self
    }

    /// Makes the items of a list known, so that those of a literal can be judged.
    pub const fn listing(mut self, items: Option<&'static Self>) -> Self {
        if self.each.is_none() {
            self.each = items;
        }
        self
    }

    pub const fn keys(mut self, keys: &'static Self) -> Self {
        self.keys = Some(keys);
        self.active = true;
        self
    }

    pub const fn check(mut self, check: Check) -> Self {
        self.check = Some(check);
        self
    }

    /// Comes after every constraint, as it is judged against them.
    #[track_caller]
    pub const fn default(mut self, default: Sample) -> Self {
        if matches!(self.ty.layer, Layer::Patch(_)) && !matches!(default.source, Source::Empty) {
            refuse!("a `Patch` that is left out is `Patch::Absent`; remove the default");
        }
        require_valid_sample(&self, &default, "default");
        self.default = Some(default);
        self
    }

    /// Takes the examples so far, and judges the last.
    #[track_caller]
    pub const fn example(mut self, examples: &'static [Sample]) -> Self {
        if let Some(example) = examples.last() {
            require_valid_sample(&self, example, "example");
        }
        self.examples = examples;
        self
    }

    /// The least and greatest integer that both the bounds and a type's own range let in.
    const fn integer_range(&self, min: i128, max: i128) -> (i128, i128) {
        let (least, most) = self.integers;
        (
            if least > min { least } else { min },
            if most < max { most } else { max },
        )
    }

    const fn plain_bytes(&self) -> (usize, usize) {
        let may_change = match self.pattern {
            Some(_) => !self.settled,
            None => self.case.is_some() || self.normalize.is_some(),
        };
        // A character is one to four bytes.
        let fewest = self.min_length.saturating_mul(4).saturating_sub(3);
        if may_change {
            (1, 0)
        } else {
            (fewest, self.max_length)
        }
    }

    /// A field's options add to those of a sealed type, so the two must agree.
    #[track_caller]
    const fn require_room_in_seals(&self, option: &str) {
        let mut ty = self.ty;
        while let Some(own) = ty.seal() {
            let is_empty = (self.min_length > own.max_length || self.max_length < own.min_length)
                || (self.integers.0 > own.integers.1 || self.integers.1 < own.integers.0)
                || (self.floats.0 > own.floats.1 || self.floats.1 < own.floats.0);
            if is_empty {
                refuse!(
                    "`",
                    option,
                    "` leaves no value that the type's own declaration allows"
                );
            }
            ty = own.ty;
        }
    }

    const fn takes_text_options(&self) -> bool {
        matches!(self.ty.kind, Kind::Text | Kind::Format(_))
    }

    const fn takes_number_options(&self) -> bool {
        matches!(self.ty.kind, Kind::Integer { .. } | Kind::Float { .. })
    }

    #[track_caller]
    const fn only_for(mut self, suits: bool, option: &str, types: &str) -> Self {
        if !suits {
            let (noun, hint) = match self.ty.kind {
                Kind::List { .. } | Kind::Map { .. } => (
                    self.ty.noun(),
                    "; for its items, put the option in `each(..)`",
                ),
                _ => (self.ty.noun(), "; remove the option"),
            };
            refuse!(
                "`",
                option,
                "` applies to ",
                types,
                ", and this is ",
                noun,
                hint
            );
        }
        self.active = true;
        self.plain_bytes = self.plain_bytes();
        self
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

    #[track_caller]
    const fn bound(mut self, limit: Number, is_lower: bool, is_exclusive: bool) -> Self {
        let bound = Bound {
            limit,
            is_lower,
            is_exclusive,
        };
        let option = bound.option();
        let is_empty = match self.ty.kind {
            Kind::Integer { min, max, .. } => {
                let Some(limit) = limit.as_integer() else {
                    refuse!(
                        "`",
                        option,
                        "` must be a whole number, as this type is an integer"
                    );
                };
                if limit < min || limit > max {
                    refuse!(
                        "`",
                        option,
                        "` lies outside what this integer type holds; change the bound or widen the type"
                    );
                }
                if is_lower {
                    self.integers.0 = limit + is_exclusive as i128;
                } else {
                    self.integers.1 = limit - is_exclusive as i128;
                }
                let (least, most) = self.integer_range(min, max);
                least > most
            }
            Kind::Float { max } => {
                let limit = limit.as_f64();
                if limit.is_nan() || limit.abs() > max {
                    refuse!(
                        "`",
                        option,
                        "` must be a finite number that this type holds"
                    );
                }
                match (is_lower, is_exclusive) {
                    (true, true) => self.floats.0 = limit.next_up(),
                    (true, false) => self.floats.0 = limit,
                    (false, true) => self.floats.1 = limit.next_down(),
                    (false, false) => self.floats.1 = limit,
                }
                self.floats.0 > self.floats.1
            }
            Kind::Text => {
                let instead = if is_lower { "min_length" } else { "max_length" };
                refuse!(
                    "`",
                    option,
                    "` applies to numbers; for the length of text, use `",
                    instead,
                    "`"
                )
            }
            _ => false,
        };
        if is_empty {
            refuse!("no value is within these bounds; the lower one must be below the upper one");
        }
        if is_lower {
            self.lower = Some(bound);
        } else {
            self.upper = Some(bound);
        }
        self.require_room_in_seals(option);
        self.only_for(self.takes_number_options(), option, "numbers")
    }
}
