//! The product construction: one automaton that runs a pattern and its lookaheads side by side.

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
enum Progress {
    At(usize),
    /// It holds, whatever follows.
    Passed,
    /// It does not hold, whatever follows.
    Failed,
}

/// A branch, or one of its lookaheads.
struct Part {
    dfa: Dfa,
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
    let mut parts = Vec::new();
    for (&start, (extent, negated)) in nfa.starts.iter().zip(roles) {
        budget.spend(nfa.states.len())?;
        let dfa = subsets::determinize(&nfa, start, extent, &alphabet, budget)?;
        parts.push(Part {
            dfa,
            extent,
            negated,
        });
    }
    let dfa = Product { parts, widths }.explore(&alphabet, budget)?;
    Ok((alphabet, dfa))
}

struct Product {
    parts: Vec<Part>,
    /// How many of the parts belong to each alternative.
    widths: Vec<usize>,
}

impl Product {
    fn explore(&self, alphabet: &Alphabet, budget: &Budget) -> Result<Dfa, String> {
        let start = self.parts.iter().map(|part| part.enter(Some(START)));
        let mut tuples = vec![start.collect::<Vec<_>>()];
        let mut ids = HashMap::new();
        let mut states = Vec::new();
        while let Some(tuple) = tuples.get(states.len()).cloned() {
            let steps = STEPS_PER_EDGE + self.parts.len() * STEPS_PER_PART;
            budget.spend(STEPS_PER_STATE + alphabet.class_count * steps)?;
            let mut edges = Vec::new();
            for class in 0..alphabet.class_count {
                if let Some(next) = self.step(&tuple, class) {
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

    /// `None` once every alternative has failed.
    fn step(&self, tuple: &[Progress], class: usize) -> Option<Vec<Progress>> {
        let mut next = Vec::with_capacity(tuple.len());
        let mut is_alive = false;
        for &width in &self.widths {
            let first = next.len();
            let parts = iter::zip(&self.parts[first..first + width], &tuple[first..]);
            next.extend(parts.map(|(part, &progress)| part.step(progress, class)));
            // The other parts of a failed alternative would only multiply the states.
            if next[first..].contains(&Progress::Failed) {
                next[first..].fill(Progress::Failed)
            } else {
                is_alive = true
            }
        }
        is_alive.then_some(next)
    }

    fn accepts(&self, tuple: &[Progress]) -> bool {
        let mut holds = iter::zip(&self.parts, tuple).map(|(part, &at)| part.holds_at_end(at));
        let mut count_holding = |width| holds.by_ref().take(width).filter(|&holds| holds).count();
        self.widths
            .iter()
            .any(|&width| count_holding(width) == width)
    }
}

impl Part {
    fn step(&self, progress: Progress, class: usize) -> Progress {
        let Progress::At(state) = progress else {
            return progress;
        };
        let edges = &self.dfa.states[state].edges;
        let edge = edges.binary_search_by_key(&class, |edge| edge.class);
        self.enter(edge.ok().map(|edge| edges[edge].target))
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
