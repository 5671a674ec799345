//! Thompson's construction, built back to front so that each state is made after its successor.

use std::collections::BTreeMap;
use std::ptr;

use super::ast::{Branch, Quantifier, RegexNode};
use super::budget::Budget;
use super::class::Class;
use super::sets::ranges_of;

const STEPS_PER_NODE: usize = 12;

pub type StateId = usize;

#[derive(Clone, Copy)]
pub enum State {
    Accept,
    /// Reads one character of the set with this index.
    Read {
        set: usize,
        next: StateId,
    },
    Fork(StateId, StateId),
    AtStart(StateId),
    AtEnd(StateId),
}

pub struct Nfa {
    pub states: Vec<State>,
    /// The first state of each regex.
    pub starts: Vec<StateId>,
    /// The distinct sets of characters that the states read.
    pub sets: Vec<Vec<(char, char)>>,
}

impl Nfa {
    pub fn new(regexes: &[&[Branch]], budget: &Budget) -> Result<Self, String> {
        let mut builder = Builder {
            states: Vec::new(),
            sets: Vec::new(),
            set_by_ranges: BTreeMap::new(),
            set_by_class: BTreeMap::new(),
            budget,
        };
        let accept = builder.add(State::Accept);
        let starts = regexes
            .iter()
            .map(|branches| builder.branches(branches, accept));
        let starts = starts.collect::<Result<_, _>>()?;
        Ok(Self {
            states: builder.states,
            starts,
            sets: builder.sets,
        })
    }
}

struct Builder<'a> {
    states: Vec<State>,
    sets: Vec<Vec<(char, char)>>,
    set_by_ranges: BTreeMap<Vec<(char, char)>, usize>,
    /// Spares `\p{L}{64}` from comparing its hundreds of ranges for every copy.
    set_by_class: BTreeMap<*const Class, usize>,
    budget: &'a Budget,
}

impl Builder<'_> {
    fn add(&mut self, state: State) -> StateId {
        self.states.push(state);
        self.states.len() - 1
    }

    fn branches(&mut self, branches: &[Branch], next: StateId) -> Result<StateId, String> {
        self.budget.spend(branches.len() * STEPS_PER_NODE)?;
        let mut entry = None;
        for branch in branches {
            let first = branch
                .iter()
                .try_rfold(next, |next, node| self.node(node, next))?;
            entry = Some(entry.map_or(first, |others| self.add(State::Fork(first, others))));
        }
        Ok(entry.unwrap_or(next))
    }

    fn node(&mut self, node: &RegexNode, next: StateId) -> Result<StateId, String> {
        self.budget.spend(STEPS_PER_NODE)?;
        let state = match node {
            RegexNode::Start => State::AtStart(next),
            RegexNode::End => State::AtEnd(next),
            RegexNode::Literal(only) => State::Read {
                set: self.set(vec![(*only, *only)])?,
                next,
            },
            RegexNode::Class(class) => State::Read {
                set: self.set_of_class(class)?,
                next,
            },
            RegexNode::Group { branches, .. } => return self.branches(branches, next),
            // A lookahead gets an automaton of its own.
            RegexNode::Lookahead(_) => return Ok(next),
            RegexNode::Repeat(node, quantifier) => return self.repeat(node, quantifier, next),
        };
        Ok(self.add(state))
    }

    fn repeat(
        &mut self,
        node: &RegexNode,
        quantifier: &Quantifier,
        exit: StateId,
    ) -> Result<StateId, String> {
        let (tail, copies) = match (quantifier.min, quantifier.max) {
            (min, Some(max)) => (self.at_most(max - min, node, exit)?, min),
            (0, None) => {
                let entry = self.at_least_once(node, exit)?;
                (self.add(State::Fork(entry, exit)), 0)
            }
            (min, None) => (self.at_least_once(node, exit)?, min - 1),
        };
        (0..copies).try_fold(tail, |next, _| self.node(node, next))
    }

    /// Builds `(x(x(x)?)?)?`, because `x?x?x?` is in all of its states at once.
    fn at_most(&mut self, copies: u16, node: &RegexNode, exit: StateId) -> Result<StateId, String> {
        (0..copies).try_fold(exit, |next, _| {
            let copy = self.node(node, next)?;
            Ok(self.add(State::Fork(copy, exit)))
        })
    }

    fn at_least_once(&mut self, node: &RegexNode, exit: StateId) -> Result<StateId, String> {
        let again = self.add(State::Fork(exit, exit));
        let entry = self.node(node, again)?;
        self.states[again] = State::Fork(entry, exit);
        Ok(entry)
    }

    fn set_of_class(&mut self, class: &Class) -> Result<usize, String> {
        if let Some(&set) = self.set_by_class.get(&ptr::from_ref(class)) {
            return Ok(set);
        }
        let set = self.set(ranges_of(&class.set))?;
        self.set_by_class.insert(class, set);
        Ok(set)
    }

    fn set(&mut self, ranges: Vec<(char, char)>) -> Result<usize, String> {
        self.budget.spend(STEPS_PER_NODE * (ranges.len() + 3))?;
        Ok(*self
            .set_by_ranges
            .entry(ranges)
            .or_insert_with_key(|ranges| {
                self.sets.push(ranges.clone());
                self.sets.len() - 1
            }))
    }
}
