//! The subset construction: each deterministic state stands for a set of NFA states.

use std::collections::HashMap;

use super::alphabet::Alphabet;
use super::budget::{Budget, TOO_BIG};
use super::dfa::{self, Dfa, Edge, START};
use super::nfa::{Nfa, State, StateId};

/// States times classes. At two bytes each, a pattern adds at most 256 KiB of them to a program.
const MAX_TRANSITIONS: usize = 1 << 17;
/// The number of every state, the dead one too, must fit a `u16`.
const MAX_STATES: usize = u16::MAX as usize;

const STEPS_PER_STATE: usize = 30;
const STEPS_PER_EDGE: usize = 30;
const STEPS_PER_MEMBER: usize = 4;

/// How much of a text a regex must match.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    Prefix,
}

impl Extent {
    /// Whether a text that comes to `state` matches, whatever follows.
    pub fn stops_at(self, state: &dfa::State) -> bool {
        self == Self::Prefix && state.accepts && !state.needs_end
    }
}

pub fn max_states(alphabet: &Alphabet) -> usize {
    MAX_STATES.min(MAX_TRANSITIONS / alphabet.class_count)
}

pub fn determinize(
    nfa: &Nfa,
    start: StateId,
    extent: Extent,
    alphabet: &Alphabet,
    budget: &Budget,
) -> Result<Dfa, String> {
    let mut explorer = Explorer {
        nfa,
        alphabet,
        budget,
        last_visitor: vec![[None; 2]; nfa.states.len()],
        successors: vec![Vec::new(); alphabet.class_count],
    };
    // The start is left out of `ids`: only there does `^` hold, so no other state equals it.
    let mut subsets = vec![vec![start]];
    let mut ids = HashMap::new();
    let mut states = Vec::new();
    while let Some(subset) = subsets.get(states.len()) {
        budget.spend(STEPS_PER_STATE + alphabet.class_count)?;
        let mut state = explorer.explore(states.len(), subset)?;
        if extent.stops_at(&state) {
            explorer.successors.iter_mut().for_each(Vec::clear);
        }
        for (class, successor) in explorer.successors.iter_mut().enumerate() {
            if successor.is_empty() {
                continue;
            }
            budget.spend(STEPS_PER_EDGE + successor.len() * STEPS_PER_MEMBER)?;
            successor.sort_unstable();
            successor.dedup();
            let target = ids.get(successor).copied().unwrap_or_else(|| {
                ids.insert(successor.clone(), subsets.len());
                subsets.push(successor.clone());
                subsets.len() - 1
            });
            state.edges.push(Edge { class, target });
            successor.clear();
        }
        states.push(state);
        if subsets.len() > max_states(alphabet) {
            return Err(TOO_BIG.into());
        }
    }
    Ok(Dfa::new(states))
}

struct Explorer<'a> {
    nfa: &'a Nfa,
    alphabet: &'a Alphabet,
    budget: &'a Budget,
    /// For each NFA state, the subset that last came to it, before and after a `$`.
    last_visitor: Vec<[Option<usize>; 2]>,
    /// For each class, the NFA states that reading it leads to.
    successors: Vec<Vec<StateId>>,
}

impl Explorer<'_> {
    /// Fills in the successors of a subset, and gives its state without the edges.
    fn explore(&mut self, id: usize, subset: &[StateId]) -> Result<dfa::State, String> {
        let mut accepts = false;
        let mut needs_end = true;
        let mut pending: Vec<_> = subset.iter().map(|&state| (state, false)).collect();
        while let Some((state, ended)) = pending.pop() {
            if self.last_visitor[state][usize::from(ended)].replace(id) == Some(id) {
                continue;
            }
            self.budget.spend(STEPS_PER_MEMBER)?;
            match self.nfa.states[state] {
                State::Accept => {
                    accepts = true;
                    needs_end &= ended;
                }
                State::Fork(left, right) => {
                    pending.push((left, ended));
                    pending.push((right, ended));
                }
                State::AtStart(next) if id == START => pending.push((next, ended)),
                State::AtEnd(next) => pending.push((next, true)),
                State::Read { set, next } if !ended => {
                    let classes = &self.alphabet.classes_of_set[set];
                    self.budget.spend(classes.len())?;
                    for &class in classes {
                        self.successors[class].push(next);
                    }
                }
                State::AtStart(_) | State::Read { .. } => {}
            }
        }
        Ok(dfa::State {
            accepts,
            needs_end: accepts && needs_end,
            edges: Vec::new(),
        })
    }
}
