//! Compiled patterns beside the `regex` crate.

use std::hint::black_box;

use regex::Regex;
use typefence::prelude::*;

use crate::measure::nanoseconds;
use crate::ours::{IncidentId, Slug};

#[pattern(r"[\p{L} ]+")]
struct Words(String);

pub fn table() {
    println!(
        "| Pattern and input | typefence (ns) | regex (ns) | regex's first call (µs) |\n|---|---|---|---|"
    );
    row::<IncidentId>("incident id, 7 bytes", IncidentId::PATTERN, "INC-002");
    row::<Slug>("slug, 19 bytes", Slug::PATTERN, "expired-certificate");
    row::<Slug>(
        "slug, 1 KB",
        Slug::PATTERN,
        &"expired-certificate0".repeat(51),
    );
    row::<Words>(
        "Cyrillic words, 1 KB",
        Words::PATTERN,
        &"срок истёк ".repeat(51),
    );
}

/// Times the matcher alone, since `new` also copies the text.
fn row<T: typefence::__private::Newtype>(name: &str, source: &str, text: &str) {
    let ours = T::CONSTRAINTS.pattern.unwrap();
    let first_call =
        nanoseconds(1, || assert!(Regex::new(source).unwrap().is_match(text))) / 1000.0;
    let theirs = Regex::new(source).unwrap();
    let mut our_best = f64::MAX;
    let mut their_best = f64::MAX;
    for _ in 0..2000 {
        our_best = our_best.min(nanoseconds(200, || assert!(ours.matches(black_box(text)))));
        their_best = their_best.min(nanoseconds(200, || {
            assert!(theirs.is_match(black_box(text)))
        }));
    }
    println!("| {name} | {our_best:.0} | {their_best:.0} | {first_call:.0} |");
}
