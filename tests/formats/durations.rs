use std::time::Duration;

use chrono::TimeDelta;
use jiff::SignedDuration;
use typefence::codec::HumanDuration;
use typefence::compat;
use typefence::prelude::*;

use crate::{keeps, parse, refuses, rewrites};

#[test]
fn the_grammar() {
    fn check<T: Boundary>() {
        keeps::<T>(&[
            "PT0S", "PT5S", "PT5M", "PT5M1S", "PT1H", "PT1H30M", "PT1H0M5S", "P3D", "P1DT1S",
        ]);
        rewrites::<T>(&[
            ("P2W", "P14D"),
            ("PT36H", "P1DT12H"),
            ("PT090S", "PT1M30S"),
            ("P0D", "PT0S"),
        ]);
        refuses::<T>("no fixed length", &["P1Y", "P1M", "P1Y2M3DT4H"]);
        refuses::<T>("only its seconds", &["PT1.5H", "P0.5D"]);
        refuses::<T>(
            "too long",
            &[
                "PT18446744073709551616S",
                "P999999999999999999D",
                "P213503982334601DT24H",
            ],
        );
        refuses::<T>(
            "must be a duration",
            &[
                "", "P", "PT", "P1DT", "P1", "PT1", "PTS", "PT1H5", "pt1s", "PT1s", "+PT1S",
                "PT-1S", "PT+1S", "P1W1D", "P1WT1H", "P1H", "PT1D", "PT1S1M", "PT1M1M", "PT١S",
                "30s", "PT1S ", "PT.5S", "PT1.S", "PT1,5S", "--PT1S",
            ],
        );
    }
    check::<Duration>();
    check::<SignedDuration>();
    check::<TimeDelta>();
    check::<time::Duration>();
}

/// Each text is read and written back as its partner. Both match the schema's `pattern`, though
/// RFC 3339 has no such text.
#[track_caller]
fn goes_beyond_the_format<T: Boundary>(cases: &[(&str, &str)]) {
    let options = jsonschema::options().should_validate_formats(false);
    let schema = options.build(T::schema().as_value()).unwrap();
    for (sent, written) in cases {
        let value = parse::<T>(sent).unwrap();
        assert_eq!(value.to_json().unwrap(), format!("{written:?}"));
        assert_eq!(parse::<T>(written).unwrap(), value);
        assert!(schema.is_valid(&(*sent).into()) && schema.is_valid(&(*written).into()));
    }
}

#[test]
fn a_duration_holds_what_its_type_holds() {
    let fractions = [
        ("PT0.5S", "PT0.5S"),
        ("PT1H5S", "PT1H0M5S"),
        ("P1DT10.000000001S", "P1DT10.000000001S"),
        ("PT3600.2500000009S", "PT1H0M0.25S"),
    ];
    let negatives = [
        ("-PT1H30M", "-PT1H30M"),
        ("-PT0.5S", "-PT0.5S"),
        ("-P0D", "PT0S"),
    ];
    goes_beyond_the_format::<Duration>(&fractions);
    for cases in [&fractions[..], &negatives] {
        goes_beyond_the_format::<SignedDuration>(cases);
        goes_beyond_the_format::<TimeDelta>(cases);
        goes_beyond_the_format::<time::Duration>(cases);
    }
    assert_eq!(parse("PT0.5S"), Ok(Duration::from_millis(500)));
    assert_eq!(parse("-PT1.5S"), Ok(SignedDuration::from_millis(-1500)));
    assert_eq!(parse("-PT1.5S"), Ok(TimeDelta::milliseconds(-1500)));
    assert_eq!(parse("-PT1.5S"), Ok(time::Duration::milliseconds(-1500)));
    refuses::<Duration>("it is negative", &["-PT1H30M", "-PT0S"]);
}

#[test]
fn each_type_reads_the_same_length() {
    assert_eq!(parse("P1DT1H1M1S"), Ok(Duration::from_secs(90_061)));
    assert_eq!(parse("P1W"), Ok(SignedDuration::from_hours(168)));
    assert_eq!(parse("PT90M"), Ok(TimeDelta::seconds(5400)));
}

#[test]
fn each_type_has_its_own_end() {
    assert_eq!(
        parse("PT18446744073709551615S"),
        Ok(Duration::from_secs(u64::MAX))
    );
    refuses::<SignedDuration>("too long", &["PT9223372036854775808S"]);
    refuses::<TimeDelta>("too long", &["PT9223372036854776S"]);
}

#[test]
fn the_ends_of_each_type_come_back() {
    fn check<T: Boundary>(ends: [T; 2]) {
        assert_eq!(<[T; 2]>::from_json(&ends.to_json().unwrap()), Ok(ends));
    }
    check([Duration::ZERO, Duration::MAX]);
    check([SignedDuration::MIN, SignedDuration::MAX]);
    check([TimeDelta::MIN, TimeDelta::MAX]);
    check([time::Duration::MIN, time::Duration::MAX]);
}

#[boundary]
struct Retry {
    first: Duration,
    #[field(default = "30s")]
    timeout: Option<Duration>,
    #[field(default = ["500ms", "PT2S"])]
    pauses: Vec<Duration>,
    #[field(default = "-1m", ge = "-PT1H")]
    skew: SignedDuration,
    #[field(with = HumanDuration, default = "-1d 1ms")]
    offset: TimeDelta,
}

#[test]
fn a_declaration_and_new_take_any_duration() {
    let retry = Retry::new(RetryFields::new(Duration::from_millis(1500))).unwrap();
    assert_eq!(
        retry.to_json().unwrap(),
        r#"{"first":"PT1.5S","timeout":"PT30S","pauses":["PT0.5S","PT2S"],"skew":"-PT1M","offset":"-1d 1ms"}"#,
    );
    assert_eq!(
        Retry::schema().as_value()["properties"]["timeout"]["default"],
        "PT30S"
    );
    let errors = Retry::from_json(r#"{"first": "PT1S", "skew": "-PT2H"}"#).unwrap_err();
    assert!(
        errors.to_string().contains("skew: must be at least -PT1H"),
        "{errors}"
    );
}

#[test]
fn a_contract_notices_that_a_duration_lost_its_sign() {
    let changes = compat::diff(
        &compat::contract::<TimeDelta>(),
        &compat::contract::<Duration>(),
    );
    assert!(changes.iter().any(compat::Change::breaks_senders));
}
