//! A number is read as it was sent, or is refused.

use typefence::prelude::*;
use typefence::serde_json::{self, Map, Value, json};
use typefence::{Lenient, Mode};

use crate::support::{in_mode, lines, problems, schema};
use crate::zoo::{Event, Level, Numbered};

#[test]
fn an_integer_may_be_written_as_a_whole_float_but_not_as_text() {
    assert_eq!(u8::from_json("1.0"), Ok(1));
    assert_eq!(
        problems::<u8>("256"),
        ["must be at most 255, found 256 [range]"]
    );
    assert_eq!(
        problems::<u8>(r#""1""#),
        [r#"must be an integer, found "1" [type]"#]
    );
}

#[test]
fn an_integer_schema_has_both_bounds() {
    assert_eq!(
        schema::<u32>(),
        json!({"type": "integer", "minimum": 0, "maximum": u32::MAX})
    );
}

fn has_arbitrary_precision() -> bool {
    "1e400".parse::<serde_json::Number>().is_ok()
}

#[test]
fn text_for_an_integer_is_refused_where_it_is_ambiguous() {
    for mode in [Mode::Text, Mode::Lenient] {
        let read = |text: &str| in_mode::<i64>(mode, &format!("{text:?}"));
        for (text, int) in [
            ("8.0", 8),
            ("8.00", 8),
            ("1234.000", 1234),
            ("0.000", 0),
            ("1e3", 1000),
            ("9007199254740993.0", 9_007_199_254_740_993),
        ] {
            assert_eq!(read(text), Ok(int));
        }
        for (texts, cause) in [
            (
                &["25.000", "-1.000", "1.500"][..],
                "the point may separate thousands",
            ),
            (&["1.23457E+11", "1E+11", "1.5e3"], "may have been rounded"),
            (&["8.5", "8.0000000000000000001"], "must be an integer"),
        ] {
            for text in texts {
                assert!(lines(read(text))[0].contains(cause), "{text}");
            }
        }
        assert_eq!(in_mode::<f64>(mode, r#""25.000""#), Ok(25.0));
    }
}

#[test]
fn a_long_integer_in_a_value_is_kept_where_the_build_can() {
    let kept = Value::from_json("18446744073709551617").map(|kept| kept.to_string());
    assert_eq!(
        kept.ok().as_deref(),
        has_arbitrary_precision().then_some("18446744073709551617")
    );
}

#[test]
fn a_reserved_key_is_refused_wherever_it_can_be_told_from_a_number() {
    let forged = json!({"$serde_json::private::Number": "5"});
    assert_eq!(
        serde_json::from_value::<Lenient<u8>>(forged).is_ok(),
        has_arbitrary_precision()
    );
    assert!(serde_json::from_value::<Secret>(json!({"$__toml_private_datetime": "a"})).is_err());
}

#[test]
fn a_fraction_that_a_float_would_round_away_is_no_integer() {
    #[boundary(untagged)]
    enum Buffered {
        Count(u64),
    }
    for number in [
        "4503599627370497.5",
        "0.99999999999999999",
        "1e-400",
        "300000000000000001e-17",
    ] {
        assert_eq!(
            lines(u64::from_json(number)),
            [format!("must be an integer, found {number} [type]")]
        );
        assert!(u128::from_json(number).is_err() && Buffered::from_json(number).is_err());
        assert!(Level::from_json(number).is_err());
        assert!(Numbered::from_json(&format!(r#"{{"e":{number}}}"#)).is_err());
        assert!(in_mode::<u64>(Mode::Lenient, &format!("{number:?}")).is_err());
    }
    for number in ["100.000", "1e2", "0.1e3", "1000e-1", "10.0E+1"] {
        assert_eq!(u64::from_json(number), Ok(100), "{number}");
    }
    assert_eq!(u64::from_json("0.0e-400"), Ok(0));
}

#[test]
fn a_value_refuses_an_integer_that_it_would_round() {
    #[boundary]
    struct Open {
        #[field(rest)]
        rest: Map<String, Value>,
    }
    let is_exact = "18446744073709551617"
        .parse::<Value>()
        .unwrap()
        .to_string()
        .ends_with('7');
    for number in ["18446744073709551617", "-9223372036854775809"] {
        let object = format!(r#"{{"t":"new","n":{number}}}"#);
        for read in [
            Value::from_json(number).map(drop),
            Open::from_json(&object).map(drop),
            Event::from_json(&object).map(drop),
        ] {
            let names_the_feature =
                read.is_err_and(|errors| errors.to_string().contains("`arbitrary_precision`"));
            assert_eq!(names_the_feature, !is_exact, "{number}");
        }
    }
    assert_eq!(
        Value::from_json("100000000000000000000").unwrap().as_f64(),
        Some(1e20)
    );
}

#[test]
fn lenient_reads_a_number_for_a_string_as_it_was_typed() {
    #[boundary(untagged)]
    enum Buffered {
        Code(String),
    }
    for number in [
        "94565",
        "3.10",
        "-0",
        "1e3",
        "123456789012345678901234567890",
    ] {
        assert_eq!(in_mode(Mode::Lenient, number), Ok(number.to_owned()));
        assert_eq!(
            in_mode(Mode::Lenient, number),
            Ok(Buffered::Code(number.into()))
        );
        assert!(String::from_json(number).is_err());
    }
}
