//! The deterministic automaton, and what can be read from its shape.

use std::collections::VecDeque;

pub const START: usize = 0;

pub struct Edge {
    pub class: usize,
    pub target: usize,
}

pub struct State {
    pub accepts: bool,
    /// Whether it accepts only through a `$`, which matters where text may follow the match.
    pub needs_end: bool,
    /// In the order of their classes.
    pub edges: Vec<Edge>,
}

/// Every edge is on the way to some match, and none returns to the start.
pub struct Dfa {
    pub states: Vec<State>,
}

impl Dfa {
    pub fn new(states: Vec<State>) -> Self {
        let mut dfa = Self { states };
        dfa.remove_dead_ends();
        dfa
    }

    /// An anchor in the middle, as in `a$b|c`, leaves states that lead to no match.
    fn remove_dead_ends(&mut self) {
        let mut sources = vec![Vec::new(); self.states.len()];
        for (source, state) in self.states.iter().enumerate() {
            for edge in &state.edges {
                sources[edge.target].push(source);
            }
        }
        let mut live: Vec<_> = self.states.iter().map(|state| state.accepts).collect();
        let mut pending: Vec<_> = (0..live.len()).filter(|&state| live[state]).collect();
        while let Some(state) = pending.pop() {
            for &source in &sources[state] {
                if !live[source] {
                    live[source] = true;
                    pending.push(source);
                }
            }
        }
        for state in &mut self.states {
            state.edges.retain(|edge| live[edge.target]);
        }
    }

    pub fn matches_nothing(&self) -> bool {
        let start = &self.states[START];
        !start.accepts && start.edges.is_empty()
    }

    /// The state that reading a character of `class` leads to, if a match is still possible.
    pub fn step(&self, state: usize, class: usize) -> Option<usize> {
        let edges = &self.states[state].edges;
        let index = edges.binary_search_by_key(&class, |edge| edge.class).ok()?;
        Some(edges[index].target)
    }

    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.states.iter().flat_map(|state| &state.edges)
    }

    pub fn shortest(&self) -> usize {
        let mut seen = vec![false; self.states.len()];
        let mut pending = VecDeque::from([(START, 0)]);
        while let Some((state, length)) = pending.pop_front() {
            if self.states[state].accepts {
                return length;
            }
            for edge in &self.states[state].edges {
                if !seen[edge.target] {
                    seen[edge.target] = true;
                    pending.push_back((edge.target, length + 1));
                }
            }
        }
        unreachable!("a pattern that matches nothing does not compile")
    }

    /// Walks the states in topological order, which never reaches the edges of a loop.
    pub fn longest(&self) -> Option<usize> {
        let mut unwalked_into = vec![0_usize; self.states.len()];
        for edge in self.edges() {
            unwalked_into[edge.target] += 1;
        }
        let mut longest = 0;
        let mut ready = VecDeque::from([(START, 0)]);
        while let Some((state, length)) = ready.pop_front() {
            longest = length;
            for edge in &self.states[state].edges {
                unwalked_into[edge.target] -= 1;
                if unwalked_into[edge.target] == 0 {
                    ready.push_back((edge.target, length + 1));
                }
            }
        }
        unwalked_into
            .iter()
            .all(|&edges| edges == 0)
            .then_some(longest)
    }
}
