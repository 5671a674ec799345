//! Generates ECMA-262 patterns together with texts that match them, or nearly do.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// Each atom with some of the characters that it matches.
const ATOMS: &[(&str, &str)] = &[
    ("a", "a"),
    ("b", "b"),
    ("A", "A"),
    ("-", "-"),
    (" ", " "),
    ("é", "é"),
    ("😀", "😀"),
    (r"\.", "."),
    (r"\^", "^"),
    (r"\/", "/"),
    (r"\\", "\\"),
    (r"\n", "\n"),
    (r"\cJ", "\n"),
    (r"\v", "\x0B"),
    (r"\x41", "A"),
    (r"\u00C9", "É"),
    (r"\u{1F600}", "😀"),
    (r"\uD83D\uDE00", "😀"),
    (".", "aA \u{85}😀"),
    (r"\d", "09"),
    (r"\D", "a٣"),
    (r"\w", "aZ_0"),
    (r"\W", "é-"),
    (r"\s", " \n\u{A0}\u{FEFF}"),
    (r"\S", "a\u{85}"),
    (r"\p{L}", "aÉ漢ı"),
    (r"\P{Ll}", "A0"),
    (r"\p{Script=Greek}", "λΣ"),
    ("[^]", "\na"),
    ("[a-c]", "abc"),
    ("[^a]", "b\n😀"),
];
const MEMBERS: &[&str] = &[
    "a",
    "b-z",
    "A-Z",
    "é-λ",
    ".",
    "$",
    "a^",
    r"\^",
    r"\-",
    r"\--a",
    r"!-\-",
    r"\[",
    r"\]",
    r"\\",
    r"\b",
    "&a",
    r"\x26",
    r"\x7E",
    r"\d",
    r"\w",
    r"\s",
    r"\D",
    r"\W",
    r"\S",
    r"\p{Lu}",
    r"\P{L}",
    r"\0-\uD7FF",
    r"\uE000-\u{10FFFE}",
];
const STRAYS: &str = "abzAZ09_-^&~.[]\\ \x08\n\r\u{85}\u{A0}\u{2028}\u{D7FF}\u{E000}\u{FEFF}éÉıİßλ٣漢😀\u{212A}\u{10FFFF}";
/// Each quantifier with the fewest and the most copies to generate.
const QUANTIFIERS: &[(&str, usize, usize)] = &[
    ("?", 0, 1),
    ("*", 0, 2),
    ("+", 1, 3),
    ("*?", 0, 2),
    ("{0}", 0, 0),
    ("{2}", 2, 2),
    ("{2,}", 2, 3),
    ("{0,2}", 0, 2),
    ("{1,3}?", 1, 3),
];

const TEXTS: usize = 8;
/// The oracle backtracks, in time exponential in this.
const MAX_TEXT_LENGTH: usize = 8;

#[derive(Clone, Debug)]
pub struct Sample {
    pub source: String,
    pub texts: Vec<String>,
}

impl Sample {
    fn new(source: impl Into<String>, text: impl FnMut(usize) -> String) -> Self {
        Self {
            source: source.into(),
            texts: (0..TEXTS).map(text).collect(),
        }
    }
}

pub fn sample() -> impl Strategy<Value = Sample> {
    let leaf = prop_oneof![6 => atom(), 3 => class()];
    let leaf = leaf.boxed();
    // Repeats nest two deep and no more, which the oracle would not finish.
    let inner = prop_oneof![4 => maybe_repeated(leaf.clone()), 1 => group(leaf.clone())];
    let term = prop_oneof![2 => leaf, 1 => group(inner.boxed())];
    let edits = vec(
        (
            0..MAX_TEXT_LENGTH,
            0..2_usize,
            proptest::option::of(stray()),
        ),
        TEXTS,
    );
    (alternation(maybe_repeated(term.boxed())), edits).prop_map(|(mut sample, edits)| {
        for (index, (at, removed, inserted)) in edits.into_iter().enumerate() {
            let mut text: Vec<_> = sample.texts[index].chars().take(MAX_TEXT_LENGTH).collect();
            sample.texts[index] = text.iter().collect();
            let at = at % (text.len() + 1);
            text.splice(at..text.len().min(at + removed), inserted);
            sample.texts.push(text.iter().collect());
        }
        sample
    })
}

fn stray() -> impl Strategy<Value = char> {
    select(STRAYS.chars().collect::<Vec<_>>())
}

fn atom() -> impl Strategy<Value = Sample> {
    select(ATOMS).prop_map(|(source, members)| {
        let mut members = members.chars().cycle();
        Sample::new(source, |_| members.next().into_iter().collect())
    })
}

fn class() -> impl Strategy<Value = Sample> {
    let opening = select(&["[", "[^"][..]);
    let closing = select(&["]", "-]"][..]);
    let parts = (
        opening,
        vec(select(MEMBERS), 1..4),
        closing,
        0..STRAYS.len(),
    );
    parts.prop_filter_map(
        "the class is empty",
        |(opening, members, closing, skipped)| {
            let source = format!("{opening}{}{closing}", members.concat());
            let class = super::ecma(&source);
            let members: Vec<_> = class
                .find_iter(STRAYS)
                .map(|found| &STRAYS[found.range])
                .collect();
            let text = |index: usize| members[(skipped + index) % members.len()].to_owned();
            (!members.is_empty()).then(|| Sample::new(source, text))
        },
    )
}

fn group(term: BoxedStrategy<Sample>) -> impl Strategy<Value = Sample> {
    (select(&["(", "(?:"][..]), alternation(term)).prop_map(|(opening, inner)| Sample {
        source: format!("{opening}{})", inner.source),
        ..inner
    })
}

fn alternation(term: BoxedStrategy<Sample>) -> impl Strategy<Value = Sample> {
    let anchor = select(&["^", "$"][..]).prop_map(|anchor| Sample::new(anchor, |_| String::new()));
    let piece = prop_oneof![9 => term, 1 => anchor];
    let sequence = vec(piece, 0..4).prop_map(|pieces| {
        let source: String = pieces.iter().map(|piece| &*piece.source).collect();
        Sample::new(source, |index| {
            pieces.iter().map(|piece| &*piece.texts[index]).collect()
        })
    });
    vec(sequence, 1..3).prop_map(|branches| {
        let sources: Vec<_> = branches.iter().map(|branch| &*branch.source).collect();
        Sample::new(sources.join("|"), |index| {
            branches[index % branches.len()].texts[index].clone()
        })
    })
}

fn maybe_repeated(term: BoxedStrategy<Sample>) -> BoxedStrategy<Sample> {
    prop_oneof![term.clone(), repetition(term)].boxed()
}

fn repetition(term: BoxedStrategy<Sample>) -> impl Strategy<Value = Sample> {
    (term, select(QUANTIFIERS), 0..TEXTS).prop_map(|(term, (quantifier, fewest, most), offset)| {
        Sample::new(format!("{}{quantifier}", term.source), |index| {
            let copies = fewest + (index + offset) % (most - fewest + 1);
            (0..copies)
                .map(|copy| &*term.texts[(index + copy) % TEXTS])
                .collect()
        })
    })
}
