//! Spells out `(?i)`, which a JSON Schema pattern cannot say, as ECMA-262's `i` flag reads it.

use std::cell::OnceCell;

use regex_syntax::hir::ClassUnicode;

use super::budget::Budget;
use super::class::{Class, Member, Ranges, WORD};
use super::property::Property;
use super::sets::{ranges_of, set_of};

const STEPS_PER_CLASS: usize = 100;
const STEPS_PER_RANGE: usize = 10;
const STEPS_PER_LETTER: usize = 50;

/// The long s and the Kelvin sign fold to `s` and `k`, so `\w` gains them and `\W` loses them.
const FOLDED_WORD: &Ranges = &[
    ('A', 'Z'),
    ('a', 'z'),
    ('0', '9'),
    ('_', '_'),
    ('\u{17F}', '\u{17F}'),
    ('\u{212A}', '\u{212A}'),
];

#[derive(Default)]
pub struct Folder {
    /// Folding visits every code point of a range, so a set is first cut down to these.
    cased: OnceCell<Result<ClassUnicode, String>>,
}

impl Folder {
    /// The class of `members` and their other cases. Negation comes after folding.
    pub fn class(
        &self,
        mut members: Vec<Member>,
        negated: bool,
        budget: &Budget,
    ) -> Result<Class, String> {
        let mut listed = Vec::new();
        for member in &mut members {
            match member {
                Member::Shorthand { ranges, .. } if *ranges == WORD => *ranges = FOLDED_WORD,
                Member::Shorthand { .. } => {}
                _ => listed.extend(member.ranges()),
            }
        }
        let mut others = self.folded(set_of(listed, false), budget)?;
        others.difference(&set_of(members.iter().flat_map(Member::ranges), false));
        let others = ranges_of(&others).into_iter();
        members.extend(others.map(|(first, last)| Member::Range(first, last)));
        Ok(Class::new(members, negated))
    }

    fn folded(&self, mut set: ClassUnicode, budget: &Budget) -> Result<ClassUnicode, String> {
        budget.spend(STEPS_PER_CLASS)?;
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
