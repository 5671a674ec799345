//! The prover, checked against brute force.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::regex::{self, Case, Compiled, Normalizers, Size, Values, Verdict};
use crate::{all_normalizers, case, compile, ecma};

/// It has both cases, white space, and characters of one, two and three bytes.
const ALPHABET: [char; 6] = ['a', 'A', '.', ' ', 'é', '\u{2003}'];
const LONGEST: usize = 4;

/// The values of a type that has only a pattern.
pub fn plain(pattern: &Compiled) -> Values<'_> {
    Values {
        pattern,
        normalizers: Normalizers::default(),
        min: Size::ZERO,
        max: Size::MAX,
    }
}

/// Every text over the alphabet up to a length, shortest first.
pub fn all_texts(alphabet: &[char], longest: usize) -> Vec<String> {
    let mut texts = vec![String::new()];
    let mut first_of_longest = 0;
    for _ in 0..longest {
        let shorter = first_of_longest..texts.len();
        first_of_longest = texts.len();
        for index in shorter {
            let text = texts[index].clone();
            texts.extend(alphabet.iter().map(|last| format!("{text}{last}")));
        }
    }
    texts
}

/// What the engine makes of the text.
fn normalize(text: &str, normalizers: Normalizers) -> String {
    let text = if normalizers.trim { text.trim() } else { text };
    match normalizers.case {
        Some(Case::Lower) => case::Case::Lower.apply(text).into(),
        Some(Case::Upper) => case::Case::Upper.apply(text).into(),
        None => text.into(),
    }
}

fn any_regex() -> impl Strategy<Value = String> {
    const ATOMS: &[&str] = &[
        "a", "A", r"\.", " ", "é", ".", "[^]", "[^a]", r"[a.\s]", r"\S", r"\w", r"[^. ]",
    ];
    const QUANTIFIERS: &[&str] = &["", "?", "*", "*", "+", "+", "{1,3}"];
    const LOOKAHEADS: &[&str] = &["", "", "", "(?=.*a)", r"(?!\.\.?$)", "(?![^]* $)"];
    let repeat = (select(ATOMS), select(QUANTIFIERS)).prop_map(|(atom, by)| [atom, by].concat());
    let branch = (select(LOOKAHEADS), prop::collection::vec(repeat, 1..4))
        .prop_map(|(lookahead, repeats)| lookahead.to_owned() + &repeats.concat());
    (
        select(&["", "", "(?i)"][..]),
        prop::collection::vec(branch, 1..3),
    )
        .prop_map(|(flag, branches)| flag.to_owned() + &branches.join("|"))
}

fn any_size(usual: usize) -> impl Strategy<Value = Size> {
    let bound = |most| prop_oneof![Just(usual), 0..=most];
    (bound(LONGEST), bound(7)).prop_map(|(chars, bytes)| Size { chars, bytes })
}

/// The regex in an engine that shares no code with ours.
fn oracle(source: &str) -> impl Fn(&str) -> bool + use<> {
    let regex = match source.strip_prefix("(?i)") {
        Some(rest) => regress::Regex::with_flags(&format!("^(?:{rest})$"), "iu").unwrap(),
        None => ecma(&format!("^(?:{source})$")),
    };
    move |text| regex.find(text).is_some()
}

#[test]
fn verdicts_agree_with_brute_force() {
    let inputs = all_texts(&ALPHABET, LONGEST);
    let proved = Cell::new(0);
    let refuted = Cell::new(0);
    let config = Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..Config::default()
    };
    let normalizers = Vec::from_iter(all_normalizers());
    let claims = (
        any_regex(),
        any_regex(),
        0..normalizers.len(),
        any_size(0),
        any_size(usize::MAX),
    );
    let result = TestRunner::new(config).run(&claims, |(own, other, index, min, max)| {
        let (Ok(pattern), Ok(superset)) = (regex::compile(&own), regex::compile(&other)) else {
            return Ok(());
        };
        let normalizers = normalizers[index];
        let matches_own = oracle(&own);
        let matches_other = oracle(&other);
        let breaks_claim = |value: &str| {
            (min.chars..=max.chars).contains(&value.chars().count())
                && (min.bytes..=max.bytes).contains(&value.len())
                && matches_own(value)
                && !matches_other(value)
        };
        let values = inputs.iter().map(|input| normalize(input, normalizers));
        let shortest = values
            .filter(|value| breaks_claim(value))
            .map(|value| value.chars().count())
            .min();
        let values = Values {
            pattern: &pattern,
            normalizers,
            min,
            max,
        };
        match values.prove_subset_of(&superset) {
            Verdict::Proved => {
                prop_assert_eq!(shortest, None);
                let has_room = min.chars <= max.chars && min.bytes <= max.bytes;
                proved.update(|count| count + usize::from(has_room));
            }
            Verdict::Refuted(value) => {
                prop_assert!(breaks_claim(&value), "{value:?}");
                prop_assert_eq!(&normalize(&value, normalizers), &value);
                prop_assert!(shortest.is_none_or(|length| value.chars().count() <= length));
                refuted.update(|count| count + 1);
            }
            Verdict::TooLarge => prop_assert!(false, "too large"),
        }
        Ok(())
    });
    result.unwrap();
    assert!(
        proved.get().min(refuted.get()) > 80,
        "{proved:?} {refuted:?}"
    );
}

/// The proof skips every text that a normalizer would change, so none may come out of one.
#[test]
fn a_change_of_case_is_final_and_makes_no_white_space() {
    for (ours, engine) in [
        (Case::Lower, case::Case::Lower),
        (Case::Upper, case::Case::Upper),
    ] {
        for original in char::MIN..=char::MAX {
            for changed in engine.apply(original.encode_utf8(&mut [0; 4])).chars() {
                assert!(ours.keeps(changed), "{original:?}");
                assert!(
                    changed == original || !changed.is_whitespace(),
                    "{original:?}"
                );
            }
        }
    }
}

#[test]
fn trim_rules_out_exactly_the_white_space_of_rust() {
    let spaces: String = (char::MIN..=char::MAX)
        .filter(|c| c.is_whitespace())
        .collect();
    let white_space = compile(&format!("[{spaces}]"));
    assert_eq!(
        plain(&compile(r"\p{White_Space}")).prove_subset_of(&white_space),
        Verdict::Proved
    );
    let trimmed = Values {
        normalizers: Normalizers {
            trim: true,
            case: None,
        },
        ..plain(&white_space)
    };
    assert_eq!(trimmed.prove_subset_of(&compile("a")), Verdict::Proved);
}

#[test]
fn one_character_anywhere_in_unicode_breaks_a_claim() {
    for odd in [
        '\0',
        '\x7F',
        '\u{80}',
        '\u{D7FF}',
        '\u{E000}',
        '\u{FFFF}',
        '\u{10000}',
        char::MAX,
    ] {
        let others = compile(&format!(r"[^\u{{{:X}}}]*", u32::from(odd)));
        let verdict = plain(&compile("[^]*")).prove_subset_of(&others);
        assert_eq!(verdict, Verdict::Refuted(odd.into()));
    }
}

/// Both branches lead to one state, and only the longer leaves room for the rest.
#[test]
fn a_text_of_fewer_bytes_is_followed_even_if_it_is_longer() {
    let pattern = compile("(?:漢|ab)cd");
    let values = Values {
        max: Size { chars: 9, bytes: 4 },
        ..plain(&pattern)
    };
    assert_eq!(
        values.prove_subset_of(&compile("x")),
        Verdict::Refuted("abcd".into())
    );
}

#[test]
fn a_proof_that_is_too_large_does_not_pass() {
    let pattern = compile("[ab]*");
    let values = Values {
        min: Size {
            chars: 1_000_000,
            bytes: 0,
        },
        ..plain(&pattern)
    };
    assert_eq!(values.prove_subset_of(&compile("a*")), Verdict::TooLarge);
}
