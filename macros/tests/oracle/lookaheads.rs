//! Lookaheads, `(?i)` and anchors.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{compile, ecma, evaluate, generate, regex};

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(262),
        failure_persistence: None,
        ..Config::default()
    })
}

/// Holds the tables and the schema's form to the oracle, and counts refusals and matches.
fn agree(source: &str, texts: &[String], counts: &[Cell<usize>; 2]) {
    let written = match source.strip_prefix("(?i)") {
        Some(rest) => regress::Regex::with_flags(&format!("^(?:{rest})$"), "iu").unwrap(),
        None => ecma(&format!("^(?:{source})$")),
    };
    let compiled = match regex::compile(source) {
        Ok(compiled) => compiled,
        Err(error) => {
            assert!(error.contains("matches nothing"), "{source}: {error}");
            let is_whole = error.starts_with("this pattern");
            assert!(!is_whole || texts.iter().all(|text| written.find(text).is_none()));
            return;
        }
    };
    let pattern = evaluate(&compiled);
    let emitted = ecma(pattern.source);
    let again = evaluate(&compile(pattern.source));
    let lengths = compiled.shortest()..=compiled.longest().unwrap_or(usize::MAX);
    for text in texts {
        let expected = written.find(text).is_some();
        let found = [
            pattern.matches(text),
            emitted.find(text).is_some(),
            again.matches(text),
        ];
        assert_eq!(found, [expected; 3], "{source} {text:?}");
        assert!(!expected || lengths.contains(&text.chars().count()));
        counts[usize::from(expected)].update(|count| count + 1);
    }
}

#[test]
fn generated_lookaheads_agree_with_ecma() {
    let counts = Default::default();
    let openings = select(&["(?=", "(?!", "(?=.*", "^(?!.*"][..]);
    let lookaheads = vec((openings, generate::sample()), 1..3);
    let endings = select(&["", "[^]*", "|a", "|(?!a)[^]{2}"][..]);
    let patterns = (lookaheads, generate::sample(), endings);
    let result = runner(150).run(&patterns, |(lookaheads, body, ending)| {
        let mut source = String::new();
        let mut texts = body.texts;
        for (opening, sample) in lookaheads {
            source += &format!("{opening}{})", sample.source);
            texts.extend(sample.texts);
        }
        agree(
            &format!("{source}(?:{}){ending}", body.source),
            &texts,
            &counts,
        );
        Ok(())
    });
    result.unwrap();
    assert!(counts.iter().all(|count| count.get() > 400), "{counts:?}");
}

#[test]
fn generated_patterns_ignore_case_as_ecma_does() {
    let counts = Default::default();
    let result = runner(100).run(&generate::sample(), |sample| {
        let cases = |text: &String| [text.clone(), text.to_uppercase(), text.to_lowercase()];
        let mut texts: Vec<_> = sample.texts.iter().flat_map(cases).collect();
        // Under the `u` flag, the oracle gives these letters a case across the edge of ASCII.
        texts.retain(|text| !text.contains(['k', 'K', '\u{212A}', 's', 'S', 'ſ']));
        agree(&format!("(?i){}", sample.source), &texts, &counts);
        Ok(())
    });
    result.unwrap();
    assert!(counts.iter().all(|count| count.get() > 800), "{counts:?}");
}

#[test]
fn every_short_text_agrees_with_ecma() {
    let mut texts = vec![String::new()];
    for at in 0..400 {
        texts.extend(
            "aAk1\néÉ"
                .chars()
                .map(|c| format!("{}{c}", texts[at]))
                .collect::<Vec<_>>(),
        );
    }
    for source in [
        r"^(?=.*\d)(?!ak).{3,}$",
        r"(?=.{2,3}$)^(?!a$)\w+",
        r"^((?=.*a)(?=.*1).{2,3})$",
        r"(?=.*1)(?:(?=a).+|(?!.*k).{3})",
        r"(?!$)a?k?",
        r"(?=)(?!a|k$).*",
        r"(?i)(?!AK)[a-s]+",
        r"(?i)[^k]\w",
        r"(?i)\W[\w-]",
    ] {
        let counts = Default::default();
        agree(source, &texts, &counts);
        assert!(counts.iter().all(|count| count.get() > 0), "{source}");
    }
}

#[test]
fn no_letter_has_a_case_across_the_edge_of_ascii() {
    for (source, accepted, refused) in [
        ("(?i)sk-.*", "SK-1", "s\u{212A}-1"),
        ("(?i)[a-z]+", "kKsS", "ſ"),
        (r"(?i)\w+", "kKsS", "\u{212A}"),
        (r"(?i)[^\W1]+", "kKsS", "ſ"),
        ("(?i)[\u{212A}é]+", "\u{212A}É", "k"),
    ] {
        let pattern = evaluate(&compile(source));
        assert!(pattern.matches(accepted), "{source}");
        assert!(!pattern.matches(refused), "{source}");
    }
}

#[test]
fn the_schema_keeps_lookaheads_and_spells_out_case() {
    for (source, emitted) in [
        (r"(?=\d)^(?!0$)\w+$", "^(?=[0-9])(?!0$)[A-Za-z0-9_]+$"),
        ("(?i)^inc-1$", "^[iI][nN][cC]-1$"),
        ("^(?i)[a-f-]+$", "^[a-fA-F-]+$"),
        ("(?i)[^k]", "^[^kK]$"),
    ] {
        assert_eq!(evaluate(&compile(source)).source, emitted);
    }
}

#[test]
fn usual_password_rules_fit_the_budget() {
    let source = r"^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!-/])(?=.*_)(?!.*\s).{8,64}$";
    let pattern = evaluate(&compile(source));
    assert!(pattern.matches("aB3!_xyz") && !pattern.matches("aB3!_xy "));
}

#[test]
fn an_anchor_at_one_end_is_noticed() {
    for source in [
        "^a", "a$", r"\Aa", "^a|b$", "(^a)", "^a(/|$)", "(?i)^a", "^(?i)a", "^(?=a$)a",
    ] {
        assert!(compile(source).is_half_anchored(), "{source}");
    }
    for source in [
        "",
        "a",
        "^a$",
        r"\Aa\z",
        "^a$|b",
        "(^a$|^b$)",
        r"[^a]\$",
        "(?=a)^a$",
        "(?!a$).",
    ] {
        assert!(!compile(source).is_half_anchored(), "{source}");
    }
}

#[test]
fn a_long_text_fails_wherever_its_bad_byte_is() {
    let pattern = evaluate(&compile("[a-z]+"));
    assert!(!pattern.shifts.is_empty());
    for length in 1..70 {
        assert!(pattern.matches(&"a".repeat(length)));
        for at in 0..length {
            assert!(!pattern.matches(&format!(
                "{}1{}",
                "a".repeat(at),
                "a".repeat(length - at - 1)
            )));
        }
    }
}
