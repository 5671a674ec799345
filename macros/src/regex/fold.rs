//! Spells out `(?i)`, which a JSON Schema pattern cannot say.
//!
//! Unicode makes the Kelvin sign a case of `k`, and the long s one of `s`. Here no letter has a case
//! across the edge of ASCII, or `(?i)sk-.*` would let in text that its author never thought of.

use std::cell::OnceCell;

use regex_syntax::hir::ClassUnicode;

use super::budget::Budget;
use super::class::{Class, ClassMember};
use super::property::Property;
use super::sets::{ranges_of, set_of};

const STEPS_PER_CLASS: usize = 100;
const STEPS_PER_RANGE: usize = 10;
const STEPS_PER_LETTER: usize = 50;

#[derive(Default)]
pub struct CaseFolder {
    /// Folding visits every code point of a range, so a set is first cut down to these.
    cased: OnceCell<Result<ClassUnicode, String>>,
}

impl CaseFolder {
    /// The class of `members` and their other cases. Negation comes after folding.
    pub fn class(
        &self,
        mut members: Vec<ClassMember>,
        negated: bool,
        budget: &Budget,
    ) -> Result<Class, String> {
        budget.spend(STEPS_PER_CLASS)?;
        let listed = members
            .iter()
            .filter(|member| !matches!(member, ClassMember::Shorthand { .. }))
            .flat_map(ClassMember::ranges);
        let listed = set_of(listed, false);
        let mut others = ClassUnicode::empty();
        for is_outside_ascii in [false, true] {
            let side = set_of([('\0', '\x7F')], is_outside_ascii);
            let mut cases = listed.clone();
            cases.intersect(&side);
            cases = self.folded(cases, budget)?;
            cases.intersect(&side);
            others.union(&cases);
        }
        others.difference(&set_of(members.iter().flat_map(ClassMember::ranges), false));
        let others = ranges_of(&others).into_iter();
        members.extend(others.map(|(first, last)| ClassMember::Range(first, last)));
        Ok(Class::new(members, negated))
    }

    fn folded(&self, mut set: ClassUnicode, budget: &Budget) -> Result<ClassUnicode, String> {
        if !set.is_ascii() {
            let find = || Ok(Property::find("Changes_When_Casemapped", false, budget)?.set);
            let cased = self.cased.get_or_init(find).as_ref()?;
            budget.spend((set.ranges().len() + cased.ranges().len()) * STEPS_PER_RANGE)?;
            set.intersect(cased);
        }
        budget.spend(set.iter().map(|range| range.len()).sum::<usize>() * STEPS_PER_LETTER)?;
        set.case_fold_simple();
        Ok(set)
    }
}
