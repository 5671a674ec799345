//! The parser against the `jsonschema` crate, on text that is in a format or one edit away.

use std::cell::Cell;
use std::net::IpAddr;
use std::time::Duration;

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use jiff::{SignedDuration, Timestamp, civil};
use jsonschema::Validator;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use typefence::serde_json::{self, json};
use typefence::types::{Bytes, Email, FileUrl, HttpUrl};
use typefence::{Boundary, Mode, Parser};
use url::Url;
use uuid::Uuid;

use crate::{parse, validator};

const CASES: u32 = 600;
const DATE: &str = "(0000|1900|2000|2023|2024|9999)-(0[0-4]|1[23])-(0[01]|2[89]|3[01])";
const CLOCK: &str = r"(00|15|23|23|24):(00|59|59|60):(00|59|60)(\.[0-9]{1,12})?";
const OFFSET: &str = "([Zz]|[+-](00|01|08|23|24):(00|00|59|60))";
const URL: &str = r"(http|HTTPS|file|a):(//|//|/)?(u(:p:?)?@)?(a\.b|192\.0\.2\.1|1\.2|\[::1\]|%41|%7B|)(:(80|99999|))?(/(a|\.\.|\.|%2e|c:|'|)){0,3}(\?[a'=]{0,2})?(#a?)?";

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(3339),
        failure_persistence: None,
        ..Config::default()
    }
}

fn near(grammar: &str) -> impl Strategy<Value = String> + use<> {
    let edit = (any::<Index>(), 0..2_usize, "[0-9TtZSM:./@=% +٣\n-]?");
    let text = prop::string::string_regex(grammar).unwrap();
    (text, prop::option::weighted(0.4, edit)).prop_map(|(text, edit)| {
        let mut characters: Vec<_> = text.chars().collect();
        if let Some((index, removed, inserted)) = edit {
            let start = index.index(characters.len() + 1);
            characters.splice(
                start..characters.len().min(start + removed),
                inserted.chars(),
            );
        }
        characters.into_iter().collect()
    })
}

/// Verdicts are the same, but for refusals whose cause the schema states in words.
fn agrees<T: Boundary>(grammar: &str, in_words: &[&str]) {
    agrees_with::<T>(&validator::<T>(), grammar, in_words);
}

fn agrees_with<T: Boundary>(schema: &Validator, grammar: &str, in_words: &[&str]) {
    let accepted = Cell::new(0);
    assert!(in_words.is_empty() || T::schema().get("description").is_some());
    let outcome = TestRunner::new(seeded(CASES)).run(&near(grammar), |text| {
        let is_allowed = schema.is_valid(&json!(text));
        match Parser::new().mode(Mode::Exact).value::<T>(&json!(text)) {
            Ok(value) => {
                accepted.set(accepted.get() + 1);
                prop_assert!(is_allowed, "only the schema refuses it");
                let written = value.to_json()?;
                prop_assert!(
                    schema.is_valid(&serde_json::from_str(&written)?),
                    "{written}"
                );
                prop_assert_eq!(T::from_json(&written)?, value);
            }
            Err(errors) => {
                let is_stated = in_words
                    .iter()
                    .any(|cause| errors.to_string().contains(cause));
                prop_assert!(!is_allowed || is_stated, "{errors}");
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(
        (CASES / 50..CASES).contains(&accepted.get()),
        "{accepted:?} accepted"
    );
}

#[test]
fn dates_and_times() {
    agrees::<civil::Date>(DATE, &[]);
    agrees::<NaiveDate>(DATE, &[]);
    agrees::<civil::Time>(CLOCK, &[]);
    agrees::<NaiveTime>(CLOCK, &[]);
    let local = format!("{DATE}[Tt]{CLOCK}");
    agrees::<civil::DateTime>(&local, &["no such day"]);
    agrees::<NaiveDateTime>(&local, &["no such day"]);
}

#[test]
fn timestamps() {
    let grammar = format!("{DATE}[Tt]{CLOCK}{OFFSET}");
    agrees::<DateTime<FixedOffset>>(&grammar, &[]);
    agrees::<DateTime<Utc>>(&grammar, &["the year must"]);
    agrees::<Timestamp>(&grammar, &["the year must", "it is after"]);
}

/// The `pattern` is the grammar. The `format` is narrower, as RFC 3339 has no fraction and no sign.
#[test]
fn durations() {
    fn check<T: Boundary>() {
        let grammar = r"-?P([0-9]{1,3}[DDWMY])?(T([0-9]{1,3}H)?([0-9]{1,3}M)?([0-9]{1,3}(\.[0-9]{1,11})?S)?)?";
        let options = jsonschema::options().should_validate_formats(false);
        agrees_with::<T>(
            &options.build(T::schema().as_value()).unwrap(),
            grammar,
            &[],
        );
    }
    check::<Duration>();
    check::<SignedDuration>();
    check::<TimeDelta>();
}

#[test]
fn urls() {
    let in_words = ["host", "its port", "its path", "normalized"];
    agrees::<Url>(URL, &in_words);
    agrees::<HttpUrl>(URL, &in_words);
    agrees::<FileUrl>(URL, &in_words);
}

#[test]
fn addresses() {
    agrees::<Email>(
        r#"([a.+!]{1,4}|"[a @.\\]{1,3}")@([a1-]{1,3}(\.[a1]{1,2})?|\[(192\.0\.2\.1|(IPv6:)?::1)\])"#,
        &[],
    );
    agrees::<IpAddr>(
        r"((0|01|9|255|256)\.){3}1|([0-9aF]{0,4}:){2,7}(1|1\.2\.3\.4)",
        &[],
    );
    agrees::<Uuid>("[0-9aF]{8}(-[0-9aF]{4}){3}-[0-9aF]{12}", &[]);
}

#[test]
fn characters_and_bytes() {
    agrees::<char>(".{0,2}", &[]);
    agrees::<Bytes>("([aZ9+/]{4}){0,2}([aZ][AQb]==|aZ[AEb]=)?", &[]);
}

proptest! {
    #![proptest_config(seeded(CASES))]

    #[test]
    fn an_instant_is_what_its_library_says(
        second in -62_000_000_000_i64..253_000_000_000,
        nanosecond in 0..1_000_000_000_u32,
        minutes_east in -1439..1440,
    ) {
        let offset = FixedOffset::east_opt(minutes_east * 60).unwrap();
        let instant = DateTime::from_timestamp(second, nanosecond).unwrap().with_timezone(&offset);
        let text = instant.to_rfc3339();
        prop_assert_eq!(parse::<DateTime<FixedOffset>>(&text)?.to_rfc3339(), text.as_str());
        prop_assert_eq!(parse::<Timestamp>(&text)?, text.parse::<Timestamp>().unwrap());
        prop_assert_eq!(DateTime::<Utc>::from_json(&instant.to_json()?)?, instant);
    }

    #[test]
    fn a_duration_comes_back(
        seconds in prop_oneof![0..200_000_u64, any::<u64>()],
        nanoseconds in prop_oneof![Just(0), 0..1_000_000_000_u32],
    ) {
        let duration = Duration::new(seconds, nanoseconds);
        prop_assert_eq!(Duration::from_json(&duration.to_json()?)?, duration);
    }
}
