//! The regex compiler and the runtime's matcher, checked against an ECMA-262 engine.

#[path = "../../engine/src/model/case.rs"]
mod case;
#[path = "../../engine/src/model/pattern.rs"]
mod pattern;
#[path = "../src/regex/mod.rs"]
mod regex;
#[expect(dead_code, reason = "the wording is for the macros")]
#[path = "../src/safe_sets.rs"]
mod safe_sets;

#[path = "oracle/examples.rs"]
mod examples;
#[path = "oracle/generate.rs"]
mod generate;
#[path = "oracle/lookaheads.rs"]
mod lookaheads;
#[path = "oracle/proofs.rs"]
mod proofs;
#[path = "oracle/refusals.rs"]
mod refusals;
#[path = "oracle/safety.rs"]
mod safety;

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use syn::{Expr, ExprLit, ExprStruct, Lit};

use pattern::Pattern;
use regex::{Case, Compiled, Normalizers};

fn compile(source: &str) -> Compiled {
    regex::compile(source).unwrap_or_else(|error| panic!("{source}: {error}"))
}

/// Evaluates the tokens that a macro would emit.
fn evaluate(compiled: &Compiled) -> Pattern {
    let expression: ExprStruct = syn::parse2(compiled.tokens(&quote::quote!(runtime))).unwrap();
    let field = |name: &str| -> &'static [u8] {
        let mut fields = expression.fields.iter();
        let field =
            fields.find(|field| matches!(&field.member, syn::Member::Named(n) if n == name));
        match &field.unwrap().expr {
            Expr::Lit(ExprLit {
                lit: Lit::Str(text),
                ..
            }) => text.value().leak().as_bytes(),
            Expr::Lit(ExprLit {
                lit: Lit::ByteStr(bytes),
                ..
            }) => bytes.value().leak(),
            _ => panic!("`{name}` is not a literal"),
        }
    };
    Pattern {
        source: str::from_utf8(field("source")).unwrap(),
        ascii_classes: field("ascii_classes").try_into().unwrap(),
        class_trie: field("class_trie"),
        transitions: field("transitions"),
        accepting: field("accepting"),
        shifts: field("shifts"),
    }
}

fn ecma(source: &str) -> regress::Regex {
    regress::Regex::with_flags(source, "u").unwrap_or_else(|error| panic!("{source}: {error}"))
}

fn all_normalizers() -> impl Iterator<Item = Normalizers> {
    let cases = [None, Some(Case::Lower), Some(Case::Upper)];
    cases
        .into_iter()
        .flat_map(|case| [false, true].map(|trim| Normalizers { trim, case }))
}

fn is_unchanged(text: &str, normalizers: Normalizers) -> bool {
    let keeps_case = normalizers
        .case
        .is_none_or(|case| text.chars().all(|c| case.keeps(c)));
    keeps_case && !(normalizers.trim && text != text.trim())
}

/// Runs `check` on each generated pattern that compiles, with texts that are likely to match it.
fn for_generated_patterns(check: impl Fn(&str, &Compiled, &[String])) {
    let config = Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(262),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&generate::sample(), |sample| {
        match regex::compile(&sample.source) {
            Ok(compiled) => check(&sample.source, &compiled, &sample.texts),
            Err(error) => {
                prop_assert!(error.starts_with("this pattern matches nothing"), "{error}");
                let whole = ecma(&format!("^(?:{})$", sample.source));
                prop_assert!(sample.texts.iter().all(|text| whole.find(text).is_none()));
            }
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn tables_and_emitted_source_agree_with_ecma() {
    let matched = Cell::new(0);
    let refused = Cell::new(0);
    for_generated_patterns(|source, compiled, texts| {
        let pattern = evaluate(compiled);
        let written = ecma(&format!("^(?:{source})$"));
        let emitted = ecma(pattern.source);
        let recompiled = evaluate(&compile(pattern.source));
        assert!(
            regex_syntax::parse(pattern.source).is_ok(),
            "{}",
            pattern.source
        );
        for text in texts {
            let expected = written.find(text).is_some();
            assert_eq!(pattern.matches(text), expected, "{text:?}");
            assert_eq!(compiled.matches(text), expected, "{text:?}");
            assert_eq!(
                emitted.find(text).is_some(),
                expected,
                "{} {text:?}",
                pattern.source
            );
            assert_eq!(
                recompiled.matches(text),
                expected,
                "{} {text:?}",
                pattern.source
            );
            if expected { &matched } else { &refused }.update(|count| count + 1);
        }
    });
    assert!(
        matched.get().min(refused.get()) > 1200,
        "{matched:?} {refused:?}"
    );
}

#[test]
fn what_is_claimed_of_every_match_holds() {
    for_generated_patterns(|_, compiled, texts| {
        let pattern = evaluate(compiled);
        let matches: Vec<_> = texts.iter().filter(|text| pattern.matches(text)).collect();
        let lengths = compiled.shortest()..=compiled.longest().unwrap_or(usize::MAX);
        assert!(
            matches
                .iter()
                .all(|text| lengths.contains(&text.chars().count()))
        );
        for normalizers in all_normalizers() {
            if matches.iter().any(|text| !is_unchanged(text, normalizers)) {
                assert!(!compiled.is_settled(normalizers));
            }
            if matches.iter().any(|text| is_unchanged(text, normalizers)) {
                assert!(compiled.matches_some_output_of(normalizers));
            }
        }
    });
}
