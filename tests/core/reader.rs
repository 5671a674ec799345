//! JSON text reads and writes as it does through serde_json.

use std::cell::Cell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use typefence::prelude::*;
use typefence::serde_json::{self, Value};
use typefence::{Code, Lenient, Mode, Parser};

use crate::support::seeded;
use crate::twin::reads_alike;
use crate::zoo::for_each_type;

/// Values that are odd in some way, among them strings that spell other values.
const VALUES: &[&str] = &[
    "null",
    "true",
    "false",
    "0",
    "-0",
    "1",
    "3",
    "-1",
    "1.0",
    "1e0",
    "2.50",
    "1E+2",
    "1e999",
    "01",
    "1.",
    "-",
    "18446744073709551615",
    "18446744073709551616",
    "-9223372036854775808",
    "-9223372036854775809",
    r#""""#,
    r#""a""#,
    r#""b""#,
    r#""\u0061""#,
    r#""RED""#,
    r#"" 1 ""#,
    r#""true""#,
    r#""1,3""#,
    r#""[1]""#,
    r#""[1,""#,
    r#""25.000""#,
    r#""{\"n\":1}""#,
    r#""[\"a\"]""#,
    r#""é\n\ud83d\udca9""#,
    r#""\ud83d""#,
    r#""\q""#,
    "\"\t\"",
    "[]",
    "{}",
    "[1,3]",
    r#"{"t":"a"}"#,
    r#"{"$serde_json::private::Number":"1"}"#,
];
const KEYS: &[&str] = &[
    r#""a""#,
    r#""b""#,
    r#""n""#,
    r#""t""#,
    r#""v""#,
    r#""x""#,
    r#""\u0074""#,
    r#""\"""#,
];
const MARKS: &[&str] = &[
    " ",
    "\n         ",
    "\t\r\n",
    ",",
    ":",
    "\"",
    "\\",
    "[",
    "]",
    "{",
    "}",
    "\0",
    "é",
];

/// The places of the bytes that are one of `marks`.
fn places(text: &str, marks: &str) -> Vec<usize> {
    text.match_indices(|c| marks.contains(c))
        .map(|(at, _)| at)
        .collect()
}

fn change(text: &mut String, (kind, place, value, key, mark): (u8, Index, &str, &str, &str)) {
    let pick = |places: Vec<usize>| (!places.is_empty()).then(|| *place.get(&places));
    match kind {
        0..4 => {
            // The scalar after a colon or a bracket gives way to another value.
            if let Some(at) = pick(places(text, ":[")).map(|at| at + 1) {
                let mut values =
                    serde_json::Deserializer::from_str(&text[at..]).into_iter::<Value>();
                let length = values
                    .next()
                    .and_then(Result::ok)
                    .map_or(0, |_| values.byte_offset());
                text.replace_range(at..at + length, value);
            }
        }
        4 => pick(places(text, "{"))
            .into_iter()
            .for_each(|at| text.insert_str(at + 1, &format!("{key}:{value},"))),
        5 => pick(places(text, "}"))
            .into_iter()
            .for_each(|at| text.insert_str(at, &format!(",{key} : {value}"))),
        6 => pick(places(text, ",:{}[]\""))
            .into_iter()
            .for_each(|at| text.insert_str(at, mark)),
        7 => pick(places(text, ",:{}[]\""))
            .into_iter()
            .for_each(|at| _ = text.remove(at)),
        _ => {
            if let Ok(value) = serde_json::from_str::<Value>(text) {
                *text = format!("{value:#}");
            }
        }
    }
}

fn check<T: Boundary>(samples: &[&'static str]) {
    let one = (
        0..9_u8,
        any::<Index>(),
        select(VALUES),
        select(KEYS),
        select(MARKS),
    );
    let json = Cell::new(0);
    let cases = 400;
    let texts = (select(samples.to_vec()), prop::collection::vec(one, 0..4));
    let verdict = TestRunner::new(seeded(cases)).run(&texts, |(sample, changes)| {
        let mut text = sample.to_owned();
        changes.into_iter().for_each(|one| change(&mut text, one));
        json.set(json.get() + u32::from(reads_alike::<T>(&text)));
        Ok(())
    });
    verdict.unwrap();
    assert!((40..cases - 40).contains(&json.get()), "{json:?}");
}

#[test]
fn changed_documents_read_alike() {
    for_each_type!(check);
    check::<Value>(&[r#"{"a":[1,{"b":"c"}],"n":[null]}"#]);
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn numbers_read_alike_bit_for_bit(text in r"-?(0|[1-9][0-9]{0,21})(\.[0-9]{1,20})?([eE][+-]?[0-9]{1,3})?") {
        let theirs = serde_json::from_str::<f64>(&text).ok().filter(|float| float.is_finite());
        prop_assert_eq!(f64::from_json(&text).ok().map(f64::to_bits), theirs.map(f64::to_bits));
        reads_alike::<(i64, u64, f32)>(&format!("[{text},{text},{text}]"));
    }

    #[test]
    fn short_decimals_read_alike_bit_for_bit(text in r"-?(0|[1-9][0-9]{0,8})\.[0-9]{1,10}") {
        prop_assert_eq!(f64::from_json(&text).unwrap().to_bits(), text.parse::<f64>().unwrap().to_bits());
    }

    #[test]
    fn numbers_are_written_alike(digits in any::<i64>(), length in 0..18_u32, places in 0..9_usize, float in any::<f64>()) {
        let int = digits % 10_i64.pow(length);
        let all = (int, format!("{int}e-{places}").parse::<f64>().unwrap(), float);
        prop_assert_eq!(all.to_json().unwrap(), serde_json::to_string(&all).unwrap());
    }

    #[test]
    fn strings_are_written_and_read_alike(text in "[a-c \"\\\\/\\x00-\\x21\\x7f-\\xa2é\\u2028💩]{0,40}") {
        let map = BTreeMap::from([(text.clone(), text)]);
        let json = serde_json::to_string(&map).unwrap();
        prop_assert_eq!(map.to_json(), Ok(json.clone()));
        prop_assert_eq!(BTreeMap::from_json(&json), Ok(map));
    }
}

#[test]
fn keys_of_every_length_are_predicted_only_when_they_match() {
    #[boundary(extra = "ignore")]
    struct Keys {
        first: u8,
        #[field(rename = "")]
        empty: Option<u8>,
        ab: Option<u8>,
        a_middling_key: Option<u8>,
        a_key_that_is_longer_than_thirty_two_bytes: Option<u8>,
        #[field(rename = "a\\b\"")]
        escaped: Option<u8>,
    }
    let all = r#"{"first":1,"":2,"ab":3,"a_middling_key":4,"a_key_that_is_longer_than_thirty_two_bytes":5,"a\\b\"":6}"#;
    assert_eq!(Keys::from_json(all).unwrap().to_json().unwrap(), all);
    for at in places(all, "abdeghiklmnorstwy_") {
        reads_alike::<Keys>(&[&all[..at], "z", &all[at + 1..]].concat());
    }
}

#[test]
fn the_depth_limit_holds_in_what_is_read_skipped_or_buffered() {
    #[boundary(extra = "ignore")]
    struct Loose {
        kept: Option<Value>,
    }
    let parser = Parser::new().max_depth(3);
    for key in ["kept", "skipped"] {
        assert!(
            parser
                .json::<Loose>(&format!(r#"{{"{key}":[{{}},[],[1]]}}"#))
                .is_ok()
        );
        let errors = parser
            .json::<Loose>(&format!(r#"{{"{key}":[[{{}}]]}}"#))
            .unwrap_err();
        assert_eq!(errors.iter().next().unwrap().code(), Code::Limit);
    }
}

#[test]
fn unions_too_deep_to_look_through_are_buffered_and_read_alike() {
    #[boundary(tag = "t")]
    enum Chain {
        End,
        Link { next: Box<Chain> },
    }
    let text = r#"{"next":"#.repeat(30) + r#"{"t":"End"}"# + &r#","t":"Link"}"#.repeat(30);
    assert!(Chain::from_json(&text).is_ok() && reads_alike::<Chain>(&text));
}

#[test]
fn a_wide_integer_keeps_its_digits_wherever_it_stands() {
    #[boundary(untagged)]
    enum Buffered {
        Wide(Vec<i128>),
    }
    let near = 1_i128 << 100;
    let next = (1 << 100) + 1;
    let text = format!("[{near},{next}]");
    assert_eq!(
        Buffered::from_json(&text),
        Ok(Buffered::Wide(vec![near, next]))
    );
    assert_eq!(
        Lenient::<Vec<i128>>::from_json(&format!("{text:?}"))
            .unwrap()
            .0,
        [near, next]
    );
    assert_eq!(
        serde_json::to_string(&Parser::new().json_tree(&text).unwrap()).unwrap(),
        text
    );
    assert!(
        Parser::new()
            .mode(Mode::Exact)
            .json::<i128>("\"1\"")
            .is_err()
    );

    #[boundary(unique)]
    struct Distinct(Vec<(i128,)>);
    assert!(Distinct::new(vec![(near,), (next,), (0,)]).is_ok());
}

#[test]
fn half_of_a_surrogate_pair_is_refused_only_where_it_is_read() {
    #[boundary(extra = "ignore")]
    struct Streamed {
        a: Option<String>,
    }
    #[boundary(untagged)]
    enum Buffered {
        One(Streamed),
    }
    let skipped = r#"{"note":["\ud83d",{"\udc00":1}],"a":"x"}"#;
    assert_eq!(
        Streamed::from_json(skipped).unwrap().a.as_deref(),
        Some("x")
    );
    assert!(Buffered::from_json(r#"{"note":["\ud83d"],"a":"x"}"#).is_ok());
    let read = r#"{"a":"\ud83d"}"#;
    for errors in [
        Streamed::from_json(read).unwrap_err(),
        Buffered::from_json(read).unwrap_err(),
    ] {
        assert!(
            errors.iter().all(|error| error.code() == Code::Syntax),
            "{errors}"
        );
    }
    assert!(Streamed::from_json(r#"{"note":"\ud83"}"#).is_err());
}
