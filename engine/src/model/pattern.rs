//! Runs the tables that the macros compile a regex to.

/// A regex, compiled to a deterministic automaton when its macro expanded.
///
/// Characters that the regex never tells apart share a *class*. State 0 is dead, and state 1 is
/// the start. The tables hold little-endian numbers in byte strings, which cost one token each.
#[derive(Debug)]
pub struct Pattern {
    /// The regex as a JSON Schema states it: anchored, with its classes spelled out.
    pub source: &'static str,
    /// The class of each ASCII character.
    pub ascii_classes: &'static [u8; 128],
    /// The classes of all other characters, in nodes of 64 `u16`. Starting from node 0, the low six
    /// bits of each UTF-8 byte select the next node, and those of the last byte select the class.
    pub class_trie: &'static [u8],
    /// The next state as `u16`, at `class * states + state`.
    pub transitions: &'static [u8],
    /// For each state, 1 if a text may end there.
    pub accepting: &'static [u8],
    /// For a small pattern of ASCII alone, a faster form of all the above; otherwise empty. Each
    /// byte has a `u64` that holds six times the next state, at six times the present one.
    pub shifts: &'static [u8],
}

impl Pattern {
    /// Whether the whole of `text` matches.
    #[inline]
    #[must_use]
    pub const fn matches(&self, text: &str) -> bool {
        match self.shifts.as_chunks().0.first_chunk() {
            Some(shifts) => accepts_by_shifts(shifts, text.as_bytes()),
            None => self.matches_by_classes(text),
        }
    }

    #[inline(never)]
    const fn matches_by_classes(&self, text: &str) -> bool {
        let automaton = Automaton {
            ascii_classes: self.ascii_classes,
            class_trie: self.class_trie.as_chunks().0,
            transitions: self.transitions.as_chunks().0,
            accepting: self.accepting,
        };
        automaton.accepts(text.as_bytes())
    }
}

const DEAD: usize = 0;
const START: usize = 1;

/// A step is one load and one shift, with no branch and no bounds check.
#[inline]
pub(crate) const fn accepts_by_shifts(shifts: &[[u8; 8]; 256], utf8: &[u8]) -> bool {
    /// UTF-8 has no such byte, so it stands for the end: it leads on from accepting states only.
    const END: u8 = 0xFF;
    const FIRST: u64 = 6 * START as u64;
    const BLOCK: usize = 32;
    #[inline]
    const fn run(shifts: &[[u8; 8]; 256], mut state: u64, bytes: &[u8]) -> u64 {
        let mut at = 0;
        while at < bytes.len() {
            state = u64::from_le_bytes(shifts[bytes[at] as usize]) >> (state % 64);
            at += 1;
        }
        state
    }
    /// Asks once a block whether the text has failed. Kept apart, so that the rest is inlined.
    #[inline(never)]
    const fn run_long(shifts: &[[u8; 8]; 256], mut utf8: &[u8]) -> u64 {
        let mut state = FIRST;
        while let Some((block, rest)) = utf8.split_first_chunk::<BLOCK>()
            && state % 64 != DEAD as u64
        {
            (state, utf8) = (run(shifts, state, block), rest);
        }
        if utf8.len() < BLOCK {
            run(shifts, state, utf8)
        } else {
            state
        }
    }
    let state = if utf8.len() > BLOCK {
        run_long(shifts, utf8)
    } else {
        run(shifts, FIRST, utf8)
    };
    run(shifts, state, &[END]) % 64 != DEAD as u64
}

/// The tables of a [`Pattern`], cut into their entries.
pub(crate) struct Automaton<'a> {
    pub ascii_classes: &'a [u8; 128],
    pub class_trie: &'a [[u8; 2]],
    pub transitions: &'a [[u8; 2]],
    pub accepting: &'a [u8],
}

impl Automaton<'_> {
    #[inline]
    pub const fn accepts(&self, mut utf8: &[u8]) -> bool {
        // `staying` is a class that is known to leave the state as it is.
        let mut state = START;
        let mut staying = usize::MAX;
        while let [byte, rest @ ..] = utf8 {
            let class;
            (class, utf8) = if byte.is_ascii() {
                (self.ascii_classes[*byte as usize] as usize, rest)
            } else {
                self.non_ascii_class(*byte, rest)
            };
            if class == staying && !byte.is_ascii() {
                continue;
            }
            let next = self.step(state, class);
            if next == DEAD {
                return false;
            }
            if next != state {
                staying = usize::MAX;
            } else if byte.is_ascii() {
                utf8 = self.skip_while_in(state, utf8);
            } else {
                staying = class;
            }
            state = next;
        }
        self.accepting[state] == 1
    }

    #[inline]
    const fn step(&self, state: usize, class: usize) -> usize {
        let (_, column) = self.transitions.split_at(class * self.accepting.len());
        u16::from_le_bytes(column[state]) as usize
    }

    /// While the state stays the same no lookup waits for the one before, so they overlap.
    #[inline]
    const fn skip_while_in<'t>(&self, state: usize, mut utf8: &'t [u8]) -> &'t [u8] {
        while let [byte @ 0..128, rest @ ..] = utf8
            && self.step(state, self.ascii_classes[*byte as usize] as usize) == state
        {
            utf8 = rest;
        }
        utf8
    }

    /// The class of the character that starts with `lead`, and the text after that character.
    #[inline]
    const fn non_ascii_class<'t>(&self, lead: u8, mut utf8: &'t [u8]) -> (usize, &'t [u8]) {
        let mut entry = self.trie_entry(0, lead);
        while let [continuation @ 0x80..0xC0, rest @ ..] = utf8 {
            entry = self.trie_entry(entry, *continuation);
            utf8 = rest;
        }
        (entry, utf8)
    }

    #[inline]
    const fn trie_entry(&self, node: usize, byte: u8) -> usize {
        u16::from_le_bytes(self.class_trie[node * 64 + byte as usize % 64]) as usize
    }
}
