//! Lays an automaton out as the fields of the runtime's `Pattern`, which documents them.

use std::iter;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::alphabet::{ASCII_END, Alphabet};
use super::dfa::Dfa;
use super::trie;

/// The runtime puts a dead state before ours.
const DEAD_STATES: usize = 1;

pub struct Tables<'a> {
    pub source: &'a str,
    pub ascii_classes: [u8; ASCII_END as usize],
    pub class_trie: Vec<u8>,
    pub transitions: Vec<u8>,
    pub accepting: Vec<u8>,
    pub shifts: Vec<u8>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(source: &'a str, alphabet: &Alphabet, dfa: &Dfa) -> Self {
        let accepting = dfa.states.iter().map(|state| u8::from(state.accepts));
        Self {
            source,
            ascii_classes: ascii_classes(alphabet),
            class_trie: trie::build(alphabet)
                .into_iter()
                .flat_map(two_bytes)
                .collect(),
            transitions: transitions(alphabet, dfa),
            accepting: iter::repeat_n(0, DEAD_STATES).chain(accepting).collect(),
            shifts: shifts(alphabet, dfa).unwrap_or_default(),
        }
    }

    pub(super) fn tokens(&self, runtime: &TokenStream) -> TokenStream {
        let source = self.source;
        let ascii_classes = Literal::byte_string(&self.ascii_classes);
        let class_trie = Literal::byte_string(&self.class_trie);
        let transitions = Literal::byte_string(&self.transitions);
        let accepting = Literal::byte_string(&self.accepting);
        let shifts = Literal::byte_string(&self.shifts);
        quote! {
            #runtime::Pattern {
                source: #source,
                ascii_classes: #ascii_classes,
                class_trie: #class_trie,
                transitions: #transitions,
                accepting: #accepting,
                shifts: #shifts,
            }
        }
    }
}

fn ascii_classes(alphabet: &Alphabet) -> [u8; ASCII_END as usize] {
    let mut classes = [0; ASCII_END as usize];
    for span in alphabet
        .spans
        .iter()
        .take_while(|span| span.code_points.start < ASCII_END)
    {
        let class = u8::try_from(span.class).expect("ASCII's classes are numbered first");
        classes[span.code_points.start as usize..span.code_points.end as usize].fill(class);
    }
    classes
}

fn transitions(alphabet: &Alphabet, dfa: &Dfa) -> Vec<u8> {
    let state_count = DEAD_STATES + dfa.states.len();
    let mut cells = vec![[0; 2]; alphabet.class_count * state_count];
    for (id, state) in (DEAD_STATES..).zip(&dfa.states) {
        for edge in &state.edges {
            cells[edge.class * state_count + id] = two_bytes(DEAD_STATES + edge.target);
        }
    }
    cells.into_flattened()
}

/// `None` unless the pattern matches only ASCII, and its states fit one `u64` at six bits each.
fn shifts(alphabet: &Alphabet, dfa: &Dfa) -> Option<Vec<u8>> {
    let offset = |state: usize| 6 * (DEAD_STATES + state) as u64;
    if offset(dfa.states.len()) > 64 {
        return None;
    }
    let mut rows = [0; 256];
    for (id, state) in dfa.states.iter().enumerate() {
        rows[0xFF] |= u64::from(state.accepts) << offset(id);
        for edge in &state.edges {
            for span in alphabet
                .spans
                .iter()
                .filter(|span| span.class == edge.class)
            {
                let bytes = span.code_points.start as usize..span.code_points.end as usize;
                for row in rows[..ASCII_END as usize].get_mut(bytes)? {
                    *row |= offset(edge.target) << offset(id);
                }
            }
        }
    }
    Some(rows.into_iter().flat_map(u64::to_le_bytes).collect())
}

fn two_bytes(number: usize) -> [u8; 2] {
    u16::try_from(number)
        .expect("the size limits keep every entry within a `u16`")
        .to_le_bytes()
}
