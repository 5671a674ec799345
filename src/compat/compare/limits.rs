//! Bounds on numbers and sizes, and steps.

use std::cmp::Ordering;

use serde_json::Value;

use super::Comparison;
use crate::compat::branch::Branch;
use crate::compat::kind::Kind;
use crate::compat::number::{Number, number};

/// One end of a range.
#[derive(Clone, Copy)]
struct RangeEnd {
    keyword: &'static str,
    exclusive_keyword: Option<&'static str>,
    /// How a tighter limit compares with a looser one.
    inward: Ordering,
}

#[derive(Clone, Copy)]
struct Bound {
    at: Number,
    is_exclusive: bool,
}

fn ends(kind: Kind) -> Option<[RangeEnd; 2]> {
    let (lower, upper) = match kind {
        Kind::Number => ("minimum", "maximum"),
        Kind::String => ("minLength", "maxLength"),
        Kind::Array => ("minItems", "maxItems"),
        Kind::Object => ("minProperties", "maxProperties"),
        Kind::Boolean | Kind::Null => return None,
    };
    let end = |keyword, exclusive, inward| RangeEnd {
        keyword,
        exclusive_keyword: (kind == Kind::Number).then_some(exclusive),
        inward,
    };
    Some([
        end(lower, "exclusiveMinimum", Ordering::Greater),
        end(upper, "exclusiveMaximum", Ordering::Less),
    ])
}

impl RangeEnd {
    fn implies(self, limit: Bound, other: Bound) -> bool {
        let order = limit.at.compare(other.at);
        order == self.inward || order.is_eq() && (limit.is_exclusive || !other.is_exclusive)
    }

    /// The tightest limit that the branch's keywords set.
    fn stated(self, branch: &Branch<'_>) -> Option<Bound> {
        let limits = |keyword, is_exclusive| {
            let numbers = branch.all(keyword).filter_map(number);
            numbers.map(move |at| Bound { at, is_exclusive })
        };
        let exclusive = self.exclusive_keyword.into_iter();
        limits(self.keyword, false)
            .chain(exclusive.flat_map(|keyword| limits(keyword, true)))
            .reduce(|a, b| if self.implies(a, b) { a } else { b })
    }

    /// Every limit that the branch is known to keep.
    fn known(self, branch: &Branch<'_>) -> impl Iterator<Item = Bound> {
        let stated = self.stated(branch);
        let next_integer = stated.and_then(|limit| match limit.at {
            Number::Int(at) if limit.is_exclusive && branch.is_integer => {
                at.checked_add(self.inward as i128).map(Number::Int)
            }
            _ => None,
        });
        let is_least_size = branch.kind != Kind::Number && self.inward.is_gt();
        let empty = is_least_size.then_some(Number::Int(0));
        let inclusive = [next_integer, empty, branch.value.and_then(measure)];
        let inclusive = inclusive.into_iter().flatten().map(|at| Bound {
            at,
            is_exclusive: false,
        });
        stated.into_iter().chain(inclusive)
    }
}

impl Bound {
    fn text(self) -> String {
        let suffix = if self.is_exclusive { " exclusive" } else { "" };
        format!("{}{suffix}", self.at)
    }
}

/// What limits apply to: a number itself, or else the value's size.
fn measure(value: &Value) -> Option<Number> {
    let size = match value {
        Value::String(text) => text.chars().count(),
        Value::Array(items) => items.len(),
        Value::Object(entries) => entries.len(),
        _ => return number(value),
    };
    Some(Number::Int(size as i128))
}

impl Comparison<'_> {
    pub(super) fn limits(&mut self, narrow: &Branch<'_>, wide: &Branch<'_>) {
        if narrow.kind == Kind::Number {
            self.steps(narrow, wide);
        }
        for end in ends(narrow.kind).into_iter().flatten() {
            let Some(limit) = end.stated(wide) else {
                continue;
            };
            if !end.known(narrow).any(|known| end.implies(known, limit)) {
                let former = end.stated(narrow).map(Bound::text);
                self.report_break(end.keyword, former.as_deref(), Some(&limit.text()));
            }
        }
    }

    fn steps(&mut self, narrow: &Branch<'_>, wide: &Branch<'_>) {
        let stated = || narrow.all("multipleOf").filter_map(number);
        let is_multiple = |step: Number| {
            let whole = narrow.is_integer.then_some(Number::Int(1));
            let mut factors = stated().chain(whole).chain(narrow.value.and_then(number));
            factors.any(|factor| match (factor, step) {
                (Number::Int(factor), Number::Int(step)) => factor.checked_rem(step) == Some(0),
                _ => factor.compare(step).is_eq(),
            })
        };
        if wide.is_integer && !is_multiple(Number::Int(1)) {
            self.report_break("type", Some("number"), Some("integer"));
        }
        for step in wide.all("multipleOf").filter_map(number) {
            if !is_multiple(step) {
                let former = stated().next().map(|step| step.to_string());
                self.report_break("multipleOf", former.as_deref(), Some(&step.to_string()));
            }
        }
    }
}
