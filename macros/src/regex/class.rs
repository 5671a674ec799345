//! Sets of characters: `[..]`, `.`, `\d`, `\p{..}` and the like.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::property::Property;

/// Inclusive ranges of characters.
pub type Ranges = [(char, char)];

pub const DIGIT: &Ranges = &[('0', '9')];
pub const WORD: &Ranges = &[('A', 'Z'), ('a', 'z'), ('0', '9'), ('_', '_')];
/// Unlike Unicode's white space, ECMA-262's has U+FEFF and lacks U+0085.
pub const SPACE: &Ranges = &[
    ('\t', '\r'),
    (' ', ' '),
    ('\u{A0}', '\u{A0}'),
    ('\u{1680}', '\u{1680}'),
    ('\u{2000}', '\u{200A}'),
    ('\u{2028}', '\u{2029}'),
    ('\u{202F}', '\u{202F}'),
    ('\u{205F}', '\u{205F}'),
    ('\u{3000}', '\u{3000}'),
    ('\u{FEFF}', '\u{FEFF}'),
];
const LINE_TERMINATORS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

pub enum Member {
    Char(char),
    Range(char, char),
    Shorthand {
        ranges: &'static Ranges,
        negated: bool,
    },
    Property(Property),
}

pub struct Class {
    pub members: Vec<Member>,
    pub negated: bool,
    /// What the class matches, after negation.
    pub set: ClassUnicode,
}

impl Class {
    pub fn new(members: Vec<Member>, negated: bool) -> Self {
        let set = set_of(members.iter().flat_map(Member::ranges), negated);
        Self {
            members,
            negated,
            set,
        }
    }

    pub fn dot() -> Self {
        Self::new(LINE_TERMINATORS.map(Member::Char).into(), true)
    }
}

impl Member {
    pub fn ranges(&self) -> Vec<(char, char)> {
        match *self {
            Self::Char(only) => vec![(only, only)],
            Self::Range(first, last) => vec![(first, last)],
            Self::Shorthand {
                ranges,
                negated: false,
            } => ranges.to_vec(),
            Self::Shorthand {
                ranges,
                negated: true,
            } => ranges_of(&set_of(ranges.iter().copied(), true)),
            Self::Property(ref property) => ranges_of(&property.set),
        }
    }
}

pub fn set_of(ranges: impl IntoIterator<Item = (char, char)>, negated: bool) -> ClassUnicode {
    let ranges = ranges.into_iter();
    let mut set =
        ClassUnicode::new(ranges.map(|(first, last)| ClassUnicodeRange::new(first, last)));
    if negated {
        negate(&mut set);
    }
    set
}

pub fn negate(set: &mut ClassUnicode) {
    // `regex-syntax` does not see that the characters around the surrogates are neighbours. Left
    // in separate ranges, both would be in the complement too.
    let (before, after) = ('\u{D7FF}', '\u{E000}');
    let is_split = |pair: &[ClassUnicodeRange]| pair[0].end() == before && pair[1].start() == after;
    if set.ranges().windows(2).any(is_split) {
        set.push(ClassUnicodeRange::new(before, after));
    }
    set.negate();
}

pub fn ranges_of(set: &ClassUnicode) -> Vec<(char, char)> {
    set.iter()
        .map(|range| (range.start(), range.end()))
        .collect()
}
