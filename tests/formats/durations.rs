use std::time::Duration;

use chrono::TimeDelta;
use jiff::SignedDuration;
use typefence::Boundary;

use crate::{cannot_write, keeps, parse, refuses, rewrites};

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
        refuses::<T>("fraction", &["PT0.5S", "PT1,5H"]);
        refuses::<T>("minutes must stand between", &["PT1H5S"]);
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
                "", "P", "PT", "P1DT", "P1", "PT1", "PTS", "PT1H5", "pt1s", "PT1s", "-PT1S",
                "PT-1S", "PT+1S", "P1W1D", "P1WT1H", "P1H", "PT1D", "PT1S1M", "PT1M1M", "PT١S",
                "30s", "PT1S ",
            ],
        );
    }
    check::<Duration>();
    check::<SignedDuration>();
    check::<TimeDelta>();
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
fn fractions_and_negatives_are_not_written() {
    cannot_write("fraction", Duration::from_millis(1500));
    cannot_write("negative", SignedDuration::from_secs(-1));
    cannot_write("negative", TimeDelta::seconds(-1));
}
