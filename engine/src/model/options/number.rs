//! Bounds and steps.

use super::limit::is_ordered;
use crate::model::refusal::refuse;
use crate::model::{Bound, Broken, Constraint, Constraints, Kind, Number};

impl Constraints {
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
            if most.div_euclid(step).saturating_mul(step) < least {
                refuse!("no multiple of this step lies within the bounds");
            }
        }
        self.only_for(self.takes_number_options(), "multiple_of", "numbers")
    }

    /// The bound that a number breaks. The range of its own type is the caller's to check.
    pub(crate) const fn broken_bound(&self, number: Number) -> Broken {
        let (is_low, is_high) = match number {
            Number::Int(int) => (int < self.integers.0, int > self.integers.1),
            Number::Float(float) => (float < self.floats.0, float > self.floats.1),
        };
        match (self.lower, self.upper) {
            (Some(lower), _) if is_low => Broken::NONE.and(lower.constraint(), true),
            (_, Some(upper)) => Broken::NONE.and(upper.constraint(), is_high),
            _ => Broken::NONE,
        }
    }

    pub(crate) const fn broken_by_integer(&self, int: i128) -> Broken {
        let is_off_step = match self.multiple_of {
            Some(step) => matches!(step.as_integer(), Some(step) if int % step != 0),
            None => false,
        };
        (self.broken_bound(Number::Int(int))).and(Constraint::MultipleOf, is_off_step)
    }

    /// The least and greatest integer that both the bounds and a type's own range let in.
    const fn integer_range(&self, min: i128, max: i128) -> (i128, i128) {
        let (least, most) = self.integers;
        (
            if least > min { least } else { min },
            if most < max { most } else { max },
        )
    }

    #[track_caller]
    const fn bound(mut self, limit: Number, is_lower: bool, is_exclusive: bool) -> Self {
        let bound = Bound {
            limit,
            is_lower,
            is_exclusive,
        };
        let option = bound.constraint().name();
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
                    self.integers.0 = limit.saturating_add(is_exclusive as i128);
                } else {
                    self.integers.1 = limit.saturating_sub(is_exclusive as i128);
                }
                let (least, most) = self.integer_range(min, max);
                least > most
            }
            Kind::Float { max, .. } => {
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
            Kind::Format(_) if self.ty.is_decimal() => {
                matches!((self.lower, is_lower), (Some(lower), false) if lower.limit.as_f64() > limit.as_f64())
            }
            Kind::Format(grammar) if is_ordered(grammar.format) => refuse!(
                "`",
                option,
                "` is written like this type's input, as in \"",
                grammar.example,
                "\""
            ),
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
