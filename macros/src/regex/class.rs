//! Sets of characters: `[..]`, `.`, `\d`, `\p{..}` and the like.

use regex_syntax::hir::ClassUnicode;

use super::property::Property;
use super::sets::{ranges_of, set_of};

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

pub enum ClassMember {
    Char(char),
    Range(char, char),
    Shorthand {
        ranges: &'static Ranges,
        negated: bool,
    },
    Property(Property),
}

pub struct Class {
    pub members: Vec<ClassMember>,
    pub negated: bool,
    /// What the class matches, after negation.
    pub set: ClassUnicode,
}

impl Class {
    pub fn new(members: Vec<ClassMember>, negated: bool) -> Self {
        let set = set_of(members.iter().flat_map(ClassMember::ranges), negated);
        Self {
            members,
            negated,
            set,
        }
    }

    pub fn dot() -> Self {
        Self::new(LINE_TERMINATORS.map(ClassMember::Char).into(), true)
    }
}

impl ClassMember {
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
