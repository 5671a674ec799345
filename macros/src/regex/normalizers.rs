//! How `trim`, `lowercase` and `uppercase` act on the matches of a pattern.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::dfa::{Dfa, Edge, START};

/// No character from here on has case or is white space, which spares a million tests.
const CHANGEABLE_END: u32 = 0x2_0000;

/// A normalizer of letter case.
#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Lower,
    Upper,
}

impl Case {
    /// Whether the normalizer leaves `c` unchanged. It never turns other characters into ASCII.
    pub fn keeps(self, c: char) -> bool {
        match self {
            Self::Lower => is_kept(c, c.to_lowercase()),
            Self::Upper => is_kept(c, c.to_uppercase()),
        }
    }
}

fn is_kept(original: char, mut mapped: impl Iterator<Item = char> + Clone) -> bool {
    mapped.clone().eq([original]) || (!original.is_ascii() && mapped.any(|c| c.is_ascii()))
}

/// The built-in normalizers that run before a pattern.
#[derive(Clone, Copy, Default)]
pub struct Normalizers {
    pub trim: bool,
    pub case: Option<Case>,
}

impl Normalizers {
    fn keep_inside(self, c: char) -> bool {
        self.case.is_none_or(|case| case.keeps(c))
    }

    fn keep_at_either_end(self, c: char) -> bool {
        !(self.trim && c.is_whitespace()) && self.keep_inside(c)
    }

    pub(super) fn keep_some_match(self, dfa: &Dfa, alphabet: &Alphabet) -> bool {
        let fits_inside =
            alphabet.classes_where(|span| characters(span).any(|c| self.keep_inside(c)));
        let fits_an_end =
            alphabet.classes_where(|span| characters(span).any(|c| self.keep_at_either_end(c)));
        let start = &dfa.states[START];
        let mut seen = vec![false; dfa.states.len()];
        let mut pending: Vec<_> = start
            .edges
            .iter()
            .filter(|edge| fits_an_end[edge.class])
            .collect();
        while let Some(edge) = pending.pop() {
            let state = &dfa.states[edge.target];
            if state.accepts && fits_an_end[edge.class] {
                return true;
            }
            if !seen[edge.target] {
                seen[edge.target] = true;
                pending.extend(state.edges.iter().filter(|edge| fits_inside[edge.class]));
            }
        }
        start.accepts
    }

    pub(super) fn keep_every_match(self, dfa: &Dfa, alphabet: &Alphabet) -> bool {
        let case_changes_one = self
            .case
            .is_some_and(|case| reads_any(dfa.edges(), alphabet, |c| !case.keeps(c)));
        let first_edges = dfa.states[START].edges.iter();
        let last_edges = dfa.edges().filter(|edge| dfa.states[edge.target].accepts);
        let trim_changes_one =
            self.trim && reads_any(first_edges.chain(last_edges), alphabet, char::is_whitespace);
        !case_changes_one && !trim_changes_one
    }
}

fn reads_any<'a>(
    edges: impl Iterator<Item = &'a Edge>,
    alphabet: &Alphabet,
    is_changed: impl Fn(char) -> bool,
) -> bool {
    let mut is_read = vec![false; alphabet.class_count];
    for edge in edges {
        is_read[edge.class] = true;
    }
    let spans = alphabet.spans.iter().filter(|span| is_read[span.class]);
    spans
        .flat_map(|span| {
            characters(span.code_points.start..span.code_points.end.min(CHANGEABLE_END))
        })
        .any(is_changed)
}

fn characters(code_points: Range<u32>) -> impl Iterator<Item = char> {
    code_points.filter_map(char::from_u32)
}
