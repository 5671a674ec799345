//! Making and reading sets of characters.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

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
    let before = '\u{D7FF}';
    let after = '\u{E000}';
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
