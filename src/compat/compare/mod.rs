//! Compares a narrow and a wide branch of one type, one level deep.

mod aliases;
mod containers;
mod defaults;
mod limits;
mod meaning;

use super::branch::{Branch, Schemas, forbids_all};
use super::budget::{self, WorkBudget};
use super::condition::{Condition, Effect};
use super::context::{ComparisonContext, Dependent, FactSource};
use super::kind::Kind;
use super::part::NOTES;
use super::{Incomparable, Side};

/// One step of the path from a value to one inside it.
#[derive(Clone, Copy)]
pub(super) enum ValueStep<'a> {
    Here,
    Key(&'a str),
    Index(usize),
    Each,
    Keys,
}

pub(super) struct Finding<'a> {
    pub(super) step: ValueStep<'a>,
    pub(super) message: String,
    pub(super) breaks: bool,
}

/// Schemas for a value inside, which are still to be compared.
pub(super) struct Inner<'a> {
    pub(super) step: ValueStep<'a>,
    pub(super) dependent: Dependent,
    pub(super) narrow: Schemas<'a>,
    pub(super) wide: Schemas<'a>,
}

/// If no finding breaks and every inner pair is safe, the wide branch accepts all of the narrow.
pub(super) struct Comparison<'a> {
    side: Side,
    source: FactSource,
    formats_differ: bool,
    dependent: Dependent,
    pub(super) findings: Vec<Finding<'a>>,
    pub(super) inner: Vec<Inner<'a>>,
}

impl<'a> Comparison<'a> {
    pub(super) fn of(
        context: ComparisonContext,
        narrow: &Branch<'a>,
        wide: &Branch<'a>,
        budget: &WorkBudget,
    ) -> Result<Self, Incomparable> {
        budget.spend(narrow.size() + wide.size())?;
        let mut comparison = Self::new(context);
        comparison.limits(narrow, wide);
        comparison.conditions(narrow, wide);
        comparison.notes(narrow, wide);
        comparison.meaning(narrow, wide);
        match narrow.kind {
            Kind::Object => comparison.object(narrow, wide),
            Kind::Array => comparison.array(narrow, wide),
            Kind::String => comparison.spellings(narrow, wide),
            _ => {}
        }
        // `distance` compares the inner schemas whole, so their size is paid for here.
        let inside = comparison.inner.iter().flat_map(|inner| &inner.narrow);
        budget.spend(inside.copied().map(budget::size).sum())?;
        Ok(comparison)
    }

    pub(super) fn broken(context: ComparisonContext, message: String) -> Self {
        let mut comparison = Self::new(context);
        comparison.report(ValueStep::Here, message, true);
        comparison
    }

    fn new(context: ComparisonContext) -> Self {
        Self {
            side: context.side,
            source: context.source,
            formats_differ: context.formats_differ,
            dependent: context.dependent,
            findings: Vec::new(),
            inner: Vec::new(),
        }
    }

    /// The number of breaking findings, and the number of inner pairs that differ. The best pair
    /// has the least.
    pub(super) fn distance(&self) -> (usize, usize) {
        let breaks = self.findings.iter().filter(|finding| finding.breaks);
        let differ = self.inner.iter().filter(|inner| inner.narrow != inner.wide);
        (breaks.count(), differ.count())
    }

    pub(super) fn report(&mut self, step: ValueStep<'a>, message: String, breaks: bool) {
        self.findings.push(Finding {
            step,
            message,
            breaks,
        });
    }

    fn report_break(&mut self, name: &str, narrow: Option<&str>, wide: Option<&str>) {
        self.report(
            ValueStep::Here,
            self.side.describe_change(name, narrow, wide),
            true,
        );
    }

    /// Reports a change that breaks only because something depends on the value.
    fn report_if_depended_on(&mut self, step: ValueStep<'a>, dependent: Dependent, change: &str) {
        if let Some(reason) = dependent.reason() {
            self.report(step, format!("{change} {reason}"), true);
        }
    }

    fn descend(
        &mut self,
        step: ValueStep<'a>,
        dependent: Dependent,
        narrow: Schemas<'a>,
        wide: Schemas<'a>,
    ) {
        if !wide.is_empty() && !forbids_all(&narrow) {
            self.inner.push(Inner {
                step,
                dependent,
                narrow,
                wide,
            });
        }
    }

    fn conditions(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        let narrow = narrow.conditions();
        let wide = wide.conditions();
        let [lifted, imposed] = [without(&narrow, &wide), without(&wide, &narrow)].map(reported);
        for condition in &imposed {
            let former = counterpart(condition, &imposed, &lifted);
            let message = self
                .side
                .describe_change(&condition.name, former, Some(&condition.text));
            self.report(
                ValueStep::Here,
                message,
                condition.effect != Effect::Forgives,
            );
        }
        for condition in &lifted {
            let is_relied_on = condition.effect == Effect::Forgives && self.side == Side::Senders;
            if condition.effect == Effect::Unknown || is_relied_on {
                let later = counterpart(condition, &lifted, &imposed);
                self.report_break(&condition.name, Some(&condition.text), later);
            }
        }
    }

    fn notes(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        for keyword in NOTES {
            let narrow = narrow.notes(keyword);
            let wide = wide.notes(keyword);
            if narrow != wide {
                let is_short = !matches!(keyword, "description" | "examples" | "$comment");
                let [narrow, wide] =
                    [narrow, wide].map(|notes| notes.first().copied().filter(|_| is_short));
                self.report(
                    ValueStep::Here,
                    self.side.describe_change(keyword, narrow, wide),
                    false,
                );
            }
        }
    }
}

/// Takes each of `others` away once: two checks with one wording are still two checks.
fn without<'c>(conditions: &[&'c Condition], others: &[&Condition]) -> Vec<&'c Condition> {
    let mut left = conditions.to_vec();
    for other in others {
        if let Some(position) = left.iter().position(|one| one.is_same(other)) {
            left.remove(position);
        }
    }
    left
}

/// Leaves out doc comments, and the keywords of rules where the annotation tells of a change.
fn reported(mut conditions: Vec<&Condition>) -> Vec<&Condition> {
    let has_rule = conditions.iter().any(|one| one.rule.is_some());
    conditions.retain(|one| {
        one.effect != Effect::None && !(has_rule && one.name == "rule" && one.rule.is_none())
    });
    conditions
}

/// The text that stands in the condition's place, when each side has only one of its name.
fn counterpart<'c>(
    condition: &Condition,
    own: &[&'c Condition],
    others: &[&'c Condition],
) -> Option<&'c str> {
    let only = |conditions: &[&'c Condition]| {
        let mut named = conditions.iter().filter(|one| one.name == condition.name);
        named.next().filter(|_| named.next().is_none()).copied()
    };
    only(own).and(only(others)).map(|other| other.text.as_str())
}
