//! Compiles a regex to the tables that the runtime's `Pattern` runs.
//!
//! A regex means what it means in JSON Schema (ECMA-262 with the `u` flag), and matches the whole
//! text. The stages are `parse` -> `nfa` -> `alphabet` -> `dfa` -> `tables`; `print` writes the
//! parsed regex back for the schema. With lookaheads, `product` joins several automata into one.
//! `proof` tells whether one compiled regex stays within another.

mod alphabet;
mod anchors;
mod ast;
mod budget;
mod class;
mod cursor;
mod dfa;
mod escape;
mod fold;
mod lookaheads;
mod nfa;
mod normalizers;
mod parse;
mod print;
mod product;
mod proof;
mod property;
mod property_names;
mod sets;
mod subsets;
mod tables;
mod trie;

use proc_macro2::TokenStream;

use self::alphabet::Alphabet;
use self::budget::Budget;
use self::dfa::{Dfa, START};
use self::nfa::Nfa;
pub use self::normalizers::{Case, Normalizers};
pub use self::proof::{Size, Values, Verdict};
use self::subsets::Extent;
use self::tables::Tables;

/// A regex that matches at least one text.
pub struct Compiled {
    source: String,
    alphabet: Alphabet,
    dfa: Dfa,
    is_half_anchored: bool,
}

/// The error is the text of a compile error: what is wrong, and the fix.
pub fn compile(source: &str) -> Result<Compiled, String> {
    let budget = Budget::new();
    let mut branches = parse::parse(source, &budget)?;
    let is_half_anchored = anchors::is_one_sided(&branches);
    anchors::remove_leading(&mut branches);
    anchors::remove_trailing(&mut branches);
    let alternatives = lookaheads::alternatives(&branches, &[], &budget)?;
    let looks_ahead = alternatives.iter().any(|one| !one.lookaheads.is_empty());
    let (alphabet, dfa) = if looks_ahead {
        product::build(&alternatives, &budget)?
    } else {
        let nfa = Nfa::new(&[&branches], &budget)?;
        let alphabet = Alphabet::new(&nfa.sets, &budget)?;
        let dfa = subsets::determinize(&nfa, nfa.starts[0], Extent::Whole, &alphabet, &budget)?;
        (alphabet, dfa)
    };
    if dfa.matches_nothing() && looks_ahead {
        return Err("this pattern matches nothing that its lookaheads allow; \
                    the part after them must match the whole text, as in `(?=.*[0-9]).+`"
            .into());
    }
    if dfa.matches_nothing() {
        return Err("this pattern matches nothing; \
                    remove the `^` or `$` in its middle, or write `\\^` or `\\$` for the character"
            .into());
    }
    Ok(Compiled {
        source: print::anchored(&branches, source),
        alphabet,
        dfa,
        is_half_anchored,
    })
}

impl Compiled {
    /// Whether it has an anchor at one end only, so that its author may have meant a search.
    pub fn is_half_anchored(&self) -> bool {
        self.is_half_anchored
    }

    pub fn matches(&self, text: &str) -> bool {
        let step = |state, c| self.dfa.step(state, self.alphabet.class_of(c));
        let end = text.chars().try_fold(START, step);
        end.is_some_and(|state| self.dfa.states[state].accepts)
    }

    /// The length of the shortest match, in code points.
    pub fn shortest(&self) -> usize {
        self.dfa.shortest()
    }

    /// The length of the longest match in code points, if there is a longest.
    pub fn longest(&self) -> Option<usize> {
        self.dfa.longest()
    }

    /// Whether the normalizers leave some match unchanged.
    pub fn matches_some_output_of(&self, normalizers: Normalizers) -> bool {
        normalizers.keep_some_match(&self.dfa, &self.alphabet)
    }

    /// Whether the normalizers leave every match unchanged, so that a match can skip them.
    pub fn is_settled(&self, normalizers: Normalizers) -> bool {
        normalizers.keep_every_match(&self.dfa, &self.alphabet)
    }

    /// A const expression of type `#runtime::Pattern`.
    pub fn tokens(&self, runtime: &TokenStream) -> TokenStream {
        self.tables().tokens(runtime)
    }

    /// The fields of that `Pattern`.
    pub fn tables(&self) -> Tables<'_> {
        Tables::new(&self.source, &self.alphabet, &self.dfa)
    }
}
