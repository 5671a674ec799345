//! The regex compiler never panics, and what it accepts means the same to an ECMA-262 engine.
//!
//! An input is a pattern and then texts, separated by the byte 0xFF, which UTF-8 never uses.
//!
//! ```sh
//! cargo fuzz run pattern -- -dict=fuzz/pattern.dict -max_len=96
//! ```

#![no_main]

#[expect(dead_code, reason = "`Pattern` itself would need its tables leaked")]
#[path = "../../engine/src/model/pattern.rs"]
mod pattern;
#[expect(dead_code, reason = "the tables are run without becoming tokens")]
#[expect(unused_imports, reason = "no proof is asked for")]
#[path = "../../macros/src/regex/mod.rs"]
mod regex;

use regex::{Case, Compiled, Normalizers};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input
        .split(|&byte| byte == 0xFF)
        .map(String::from_utf8_lossy);
    let source = parts.next().unwrap_or_default();
    if let Ok(compiled) = regex::compile(&source) {
        let letters = source.chars().filter(|c| c.is_alphanumeric()).collect();
        let texts: Vec<_> = parts
            .map(String::from)
            .chain([String::new(), letters])
            .collect();
        check(&source, &compiled, &texts);
    }
});

fn check(source: &str, compiled: &Compiled, texts: &[String]) {
    let tables = compiled.tables();
    let automaton = pattern::Automaton {
        ascii_classes: &tables.ascii_classes,
        class_trie: tables.class_trie.as_chunks().0,
        transitions: tables.transitions.as_chunks().0,
        accepting: &tables.accepting,
    };
    // The `regex` crate has no lookaheads, so it is shown them as groups.
    let plain = tables.source.replace("(?=", "(?:").replace("(?!", "(?:");
    let is_read = [tables.source, &plain].map(|source| regex_syntax::parse(source).is_ok());
    assert!(
        is_read.contains(&true),
        "the `regex` crate reads the emitted pattern"
    );
    let emitted = ecma(tables.source, "u").expect("the emitted pattern is ECMA-262");
    // Rust's own spellings have only the emitted pattern to be compared with.
    let written = match source.strip_prefix("(?i)") {
        Some(rest) => ecma(&format!("^(?:{rest})$"), "iu"),
        None => ecma(&format!("^(?:{source})$"), "u"),
    };

    for text in texts {
        let matches = automaton.accepts(text.as_bytes());
        if let Some(shifts) = tables.shifts.as_chunks().0.first_chunk() {
            assert_eq!(pattern::accepts_by_shifts(shifts, text.as_bytes()), matches);
        }
        if matches {
            check_claims(compiled, text);
        }
        if oracle_is_quick(source, text) && !depends_on_unicode_version(source, text) {
            for oracle in written.iter().chain([&emitted]) {
                assert_eq!(oracle.find(text).is_some(), matches, "{source:?} {text:?}");
            }
        }
    }
}

fn check_claims(compiled: &Compiled, matching: &str) {
    let lengths = compiled.shortest()..=compiled.longest().unwrap_or(usize::MAX);
    assert!(lengths.contains(&matching.chars().count()));
    for case in [Case::Lower, Case::Upper] {
        let normalizers = Normalizers {
            trim: true,
            case: Some(case),
        };
        if matching == matching.trim() && matching.chars().all(|c| case.keeps(c)) {
            assert!(compiled.matches_some_output_of(normalizers));
        } else {
            assert!(!compiled.is_settled(normalizers));
        }
    }
}

fn ecma(source: &str, flags: &str) -> Option<regress::Regex> {
    regress::Regex::with_flags(source, flags).ok()
}

/// The oracle backtracks, and a repeated group makes that exponential.
fn oracle_is_quick(source: &str, text: &str) -> bool {
    let choices = source.matches(['|', '?', '*', '+', '{']).count();
    let length = text.chars().count();
    if [")*", ")+", "){"]
        .iter()
        .any(|repeat| source.contains(repeat))
    {
        let mut numbers = source.split(|c: char| !c.is_ascii_digit());
        choices <= 5 && length <= 5 && numbers.all(|digits| matches!(digits, "" | "0" | "1" | "2"))
    } else {
        choices <= 10 && length <= 12
    }
}

/// The oracle's Unicode tables may be newer than ours.
fn depends_on_unicode_version(source: &str, text: &str) -> bool {
    [r"\p", r"\P", "(?i)"]
        .iter()
        .any(|syntax| source.contains(syntax))
        && text.chars().any(|c| c > '\u{FF}')
        // Under the `u` flag, the oracle also gives these letters a case outside ASCII.
        || source.starts_with("(?i)") && text.contains(['k', 'K', 's', 'S'])
}
