//! The product construction: one automaton that runs several side by side, such as a pattern and
//! its lookaheads.

use std::collections::HashMap;
use std::{iter, slice};

use super::alphabet::Alphabet;
use super::budget::{Budget, TOO_BIG};
use super::dfa::{Dfa, Edge, START, State};
use super::lookaheads::Alternative;
use super::nfa::Nfa;
use super::subsets::{self, Extent};

const STEPS_PER_STATE: usize = 30;
const STEPS_PER_EDGE: usize = 30;
const STEPS_PER_PART: usize = 12;

/// How far one part has come.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Progress {
    At(usize),
    /// It holds, whatever follows.
    Passed,
    /// It does not hold, whatever follows.
    Failed,
}

/// One of the automata, such as that of a branch or of one of its lookaheads.
pub struct Part<'a> {
    dfa: &'a Dfa,
    extent: Extent,
    negated: bool,
}

pub fn build(alternatives: &[Alternative], budget: &Budget) -> Result<(Alphabet, Dfa), String> {
    let mut regexes = Vec::new();
    let mut roles = Vec::new();
    let mut widths = Vec::new();
    for alternative in alternatives {
        regexes.push(slice::from_ref(alternative.branch));
        roles.push((Extent::Whole, false));
        for lookahead in &alternative.lookaheads {
            regexes.push(&lookahead.branches);
            roles.push((Extent::Prefix, lookahead.negated));
        }
        widths.push(1 + alternative.lookaheads.len());
    }
    let nfa = Nfa::new(&regexes, budget)?;
    let alphabet = Alphabet::new(&nfa.sets, budget)?;
    let mut dfas = Vec::new();
    for (&start, &(extent, _)) in nfa.starts.iter().zip(&roles) {
        budget.spend(nfa.states.len())?;
        dfas.push(subsets::determinize(
            &nfa, start, extent, &alphabet, budget,
        )?);
    }
    let parts = iter::zip(&dfas, roles).map(|(dfa, (extent, negated))| Part {
        dfa,
        extent,
        negated,
    });
    let parts = parts.collect();
    let dfa = Product { parts, widths }.explore(&alphabet, budget)?;
    Ok((alphabet, dfa))
}

pub struct Product<'a> {
    parts: Vec<Part<'a>>,
    /// How many of the parts belong to each alternative.
    widths: Vec<usize>,
}

impl<'a> Product<'a> {
    /// Accepts a text of which every part holds.
    pub fn all_of(parts: Vec<Part<'a>>) -> Self {
        let widths = vec![parts.len()];
        Self { parts, widths }
    }

    pub fn start(&self) -> Vec<Progress> {
        self.parts
            .iter()
            .map(|part| part.enter(Some(START)))
            .collect()
    }

    fn explore(&self, alphabet: &Alphabet, budget: &Budget) -> Result<Dfa, String> {
        let mut tuples = vec![self.start()];
        let mut ids = HashMap::new();
        let mut states = Vec::new();
        while let Some(tuple) = tuples.get(states.len()).cloned() {
            let steps = STEPS_PER_EDGE + self.parts.len() * STEPS_PER_PART;
            budget.spend(STEPS_PER_STATE + alphabet.class_count * steps)?;
            let mut edges = Vec::new();
            for class in 0..alphabet.class_count {
                if let Some(next) = self.step(&tuple, |_| class) {
                    let target = *ids.entry(next).or_insert_with_key(|next| {
                        tuples.push(next.clone());
                        tuples.len() - 1
                    });
                    edges.push(Edge { class, target });
                }
            }
            let accepts = self.accepts(&tuple);
            states.push(State {
                accepts,
                needs_end: false,
                edges,
            });
            if tuples.len() > subsets::max_states(alphabet) {
                return Err(TOO_BIG.into());
            }
        }
        Ok(Dfa::new(states))
    }

    /// Reads a character, given its class for the part at each index. The result is `None` once
    /// every alternative has failed.
    pub fn step(
        &self,
        tuple: &[Progress],
        class_for: impl Fn(usize) -> usize,
    ) -> Option<Vec<Progress>> {
        let mut next = Vec::with_capacity(tuple.len());
        let mut is_alive = false;
        for &width in &self.widths {
            let first = next.len();
            let step = |index: usize| self.parts[index].step(tuple[index], class_for(index));
            next.extend((first..first + width).map(step));
            // The other parts of a failed alternative would only multiply the states.
            if next[first..].contains(&Progress::Failed) {
                next[first..].fill(Progress::Failed)
            } else {
                is_alive = true
            }
        }
        is_alive.then_some(next)
    }

    pub fn accepts(&self, tuple: &[Progress]) -> bool {
        let mut holds = iter::zip(&self.parts, tuple).map(|(part, &at)| part.holds_at_end(at));
        let mut count_holding = |width| holds.by_ref().take(width).filter(|&holds| holds).count();
        self.widths
            .iter()
            .any(|&width| count_holding(width) == width)
    }
}

impl<'a> Part<'a> {
    /// Holds of a text that the automaton accepts.
    pub fn matching(dfa: &'a Dfa) -> Self {
        Self {
            dfa,
            extent: Extent::Whole,
            negated: false,
        }
    }

    /// Holds of a text that the automaton does not accept.
    pub fn refusing(dfa: &'a Dfa) -> Self {
        Self {
            negated: true,
            ..Self::matching(dfa)
        }
    }

    fn step(&self, progress: Progress, class: usize) -> Progress {
        let Progress::At(state) = progress else {
            return progress;
        };
        self.enter(self.dfa.step(state, class))
    }

    fn enter(&self, state: Option<usize>) -> Progress {
        let is_found = match state {
            None => false,
            Some(id) if self.extent.stops_at(&self.dfa.states[id]) => true,
            Some(id) => return Progress::At(id),
        };
        if is_found == self.negated {
            Progress::Failed
        } else {
            Progress::Passed
        }
    }

    fn holds_at_end(&self, progress: Progress) -> bool {
        match progress {
            Progress::At(state) => self.dfa.states[state].accepts != self.negated,
            settled => settled == Progress::Passed,
        }
    }
}
