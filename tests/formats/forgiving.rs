//! What `Lenient` and `Text` read beyond the strict grammar, and TOML's own dates.

use std::time::Duration;

use jiff::civil::{DateTime, Time};
use jiff::{SignedDuration, Timestamp};
use typefence::codec::UnixSeconds;
use typefence::prelude::*;
use typefence::types::HttpUrl;
use typefence::{Mode, Parser};

fn read<T: Boundary>(mode: Mode, text: &str) -> Result<String, String> {
    let value = Parser::new().mode(mode).value::<T>(&text.into());
    value
        .map(|value| value.to_json().unwrap())
        .map_err(|errors| errors.to_string())
}

#[track_caller]
fn forgives<T: Boundary>(cases: &[(&str, &str)]) {
    for (text, strict) in cases {
        for mode in [Mode::Lenient, Mode::Text] {
            assert_eq!(read::<T>(mode, text), Ok(format!("{strict:?}")), "{text}");
        }
        assert!(
            read::<T>(Mode::Strict, text).is_err() && read::<T>(Mode::Exact, text).is_err(),
            "{text}"
        );
    }
}

#[track_caller]
fn still_refuses<T: Boundary>(advice: &str, texts: &[&str]) {
    for text in texts {
        let error = read::<T>(Mode::Text, text).unwrap_err();
        assert!(error.contains(advice), "{error}");
    }
}

#[test]
fn durations_as_people_write_them() {
    fn check<T: Boundary>() {
        forgives::<T>(&[
            ("30s", "PT30S"),
            ("1m30s", "PT1M30S"),
            ("1h 30min", "PT1H30M"),
            ("2 days", "P2D"),
            ("1.5h", "PT1H30M"),
            ("2000ms", "PT2S"),
            ("0", "PT0S"),
            ("500ms", "PT0.5S"),
            ("1s 1ns", "PT1.000000001S"),
            ("p1dt1m", "P1DT1M"),
        ]);
        still_refuses::<T>("write 5s", &["5"]);
        still_refuses::<T>("write 90s", &["90"]);
        still_refuses::<T>("no fixed length", &["1M", "2 months", "1y", "P1M"]);
        still_refuses::<T>(
            "must be a duration",
            &[
                "- -5s",
                "soon",
                "P1H",
                "PT1D",
                "P",
                "5 5",
                "99999999999999999999s",
            ],
        );
    }
    check::<Duration>();
    check::<SignedDuration>();
    check::<chrono::TimeDelta>();
    forgives::<SignedDuration>(&[("-1m 30s", "-PT1M30S")]);
    still_refuses::<Duration>("it is negative", &["-5s"]);
}

#[test]
fn times_without_seconds_or_with_a_space() {
    let local = [
        ("2025-03-04T09:30", "2025-03-04T09:30:00"),
        ("2025-03-04 09:30", "2025-03-04T09:30:00"),
        ("2025-03-04 09:30:01.5", "2025-03-04T09:30:01.5"),
    ];
    forgives::<DateTime>(&local);
    forgives::<chrono::NaiveDateTime>(&local);
    forgives::<Time>(&[("09:30", "09:30:00")]);
    let instants = [
        "2025-03-04T08:30Z",
        "2025-03-04 09:30:00+01",
        "2025-03-04 09:30:00 +0100",
        "2025-03-04 08:30 UTC",
        "2025-03-04T09:30:00+01:00[Europe/Oslo]",
        "2025-03-04T08:30Z[UTC]",
    ];
    forgives::<Timestamp>(&instants.map(|text| (text, "2025-03-04T08:30:00Z")));
    still_refuses::<Timestamp>(
        "with an offset",
        &[
            "2025-03-04 09:30",
            "2025-03-04",
            "2025-03-04T09:30:00[Europe/Oslo]",
        ],
    );
    still_refuses::<DateTime>("no such", &["2025-02-30 09:30", "2025-03-04 25:00"]);
    still_refuses::<DateTime>("no offset", &["2025-03-04 09:30Z", "2025-03-04 09:30 PM"]);
}

#[test]
fn urls_as_an_address_bar_shows_them() {
    forgives::<HttpUrl>(&[
        (
            "https://bücher.example:8443/a|b%20c",
            "https://xn--bcher-kva.example:8443/a%7Cb%20c",
        ),
        (" http://[::1]:81/?a[]=1\n", "http://[::1]:81/?a%5B%5D=1"),
    ]);
    still_refuses::<HttpUrl>(
        "http or https",
        &[
            "https://example.com/a b",
            r"https://example.com\é",
            "http://0300.0.2.1/é",
            "ftp://example.com/é",
        ],
    );
    assert_eq!(
        read::<Option<HttpUrl>>(Mode::Lenient, ""),
        Ok("null".into())
    );
}

#[test]
fn uuids_in_any_usual_form() {
    let id = "3f2b8c1e-7a4d-4e9b-b6c0-5d1a2e8f9c47";
    let forms = [
        id.replace('-', ""),
        format!("{{{id}}}"),
        format!("urn:uuid:{id}"),
    ];
    forgives::<uuid::Uuid>(&forms.each_ref().map(|form| (form.as_str(), id)));
}

#[test]
fn a_unix_time_with_a_fraction_is_the_second_that_it_falls_in() {
    #[boundary(with = UnixSeconds)]
    struct Seen(Timestamp);

    let lenient = Parser::new().mode(Mode::Lenient);
    for (json, second) in [("1741080600.25", 1_741_080_600), (r#""-0.25""#, -1)] {
        assert_eq!(lenient.json::<Seen>(json).unwrap().as_second(), second);
        assert!(Seen::from_json(json).is_err());
    }
    assert_eq!(
        read::<Seen>(Mode::Text, "1741080600.75"),
        Ok("1741080600".into())
    );
}

#[test]
fn a_toml_time_needs_no_seconds_and_can_be_flattened() {
    #[boundary]
    struct Window {
        opens: Time,
        from: Timestamp,
    }
    #[derive(serde::Deserialize)]
    struct Outer {
        #[serde(flatten)]
        window: Window,
    }
    let text = "opens = 09:30\nfrom = 2025-03-04 09:30+01:00";
    let expected =
        Window::from_json(r#"{"opens": "09:30:00", "from": "2025-03-04T08:30:00Z"}"#).unwrap();
    assert_eq!(toml::from_str::<Window>(text).unwrap(), expected);
    assert_eq!(toml::from_str::<Outer>(text).unwrap().window, expected);
}
