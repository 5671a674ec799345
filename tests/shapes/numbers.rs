use std::collections::BTreeMap;
use std::num::NonZero;

use rust_decimal::Decimal;
use typefence::prelude::*;
use typefence::serde_json::{self, Map, Value, json};
use typefence::{Mode, output_schema};

use crate::support::{in_mode, lines, problems, rewrites, round_trips, schema};

#[boundary(ge = 0.01, lt = 1000, multiple_of = 0.01)]
struct Price(Decimal);

#[test]
fn a_decimal_is_written_as_text_and_read_from_text_or_a_number() {
    round_trips::<Decimal>(r#""-0.1000000000000000000000000001""#);
    round_trips::<Decimal>(r#""19.90""#);
    for (sent, written) in [
        ("19.99", "19.99"),
        ("5", "5"),
        ("1e2", "100"),
        ("25E-3", "0.025"),
    ] {
        rewrites::<Decimal>(sent, &json!(written).to_string());
    }
    assert_eq!(
        in_mode::<Decimal>(Mode::Text, r#"" +1.50 ""#)
            .unwrap()
            .to_string(),
        "1.50"
    );
    assert_eq!(
        schema::<Option<Decimal>>()["anyOf"][0]["type"],
        json!(["string", "number"])
    );
    assert_eq!(output_schema::<Decimal>().as_value()["type"], "string");
}

#[test]
fn a_decimal_is_never_rounded() {
    for sent in [
        r#""0.12345678901234567890123456789""#,
        r#""79228162514264337593543950336""#,
        "1e40",
        "1e-40",
    ] {
        assert!(
            lines(Decimal::from_json(sent))[0]
                .ends_with("it has more digits than a decimal holds [format]"),
            "{sent}"
        );
    }
    for sent in ["", "1.", ".5", "1_000", "1e2.5", " 1", "1,5"] {
        assert!(
            problems::<Decimal>(&json!(sent).to_string())[0]
                .starts_with("must be a decimal number"),
            "{sent}"
        );
    }
    assert!(toml::from_str::<BTreeMap<String, Price>>("a = nan").is_err());
}

#[test]
fn a_decimal_takes_the_options_of_a_number() {
    assert!(Price::from_json(r#""0.01""#).is_ok());
    assert_eq!(
        problems::<Price>(r#""1000.00""#),
        ["must be at least 0.01 and less than 1000, found 1000.00 [range]"]
    );
    assert_eq!(
        lines(Price::new(Decimal::new(1005, 3))),
        ["must be a multiple of 0.01, found 1.005 [multiple_of]"]
    );
    assert!(
        schema::<Price>()["description"]
            .as_str()
            .unwrap()
            .ends_with("At least 0.01. Less than 1000. A multiple of 0.01.")
    );
}

#[test]
fn integers_of_128_bits_keep_every_digit() {
    let least = i128::MIN.to_string();
    let most = u128::MAX.to_string();
    assert_eq!(
        round_trips::<(i128, u128)>(&format!("[{least},{most}]")),
        (i128::MIN, u128::MAX)
    );
    assert_eq!(
        in_mode::<u128>(Mode::Text, &json!(most).to_string()),
        Ok(u128::MAX)
    );
    let keyed = format!(r#"{{"18446744073709551616":1,"18446744073709551617":2,"{most}":3}}"#);
    assert_eq!(round_trips::<BTreeMap<u128, u8>>(&keyed).len(), 3);

    #[boundary]
    struct Wide {
        signed: i128,
        unsigned: NonZero<u128>,
    }
    let json = format!(r#"{{"signed":{least},"unsigned":{most}}}"#);
    let wide: Wide = serde_json::from_str(&json).unwrap();
    assert_eq!(serde_json::to_string(&wide).unwrap(), json);
    assert_eq!(
        postcard::from_bytes::<Wide>(&postcard::to_stdvec(&wide).unwrap()).unwrap(),
        wide
    );
    assert_eq!(
        rmp_serde::from_slice::<Wide>(&rmp_serde::to_vec(&wide).unwrap()).unwrap(),
        wide
    );
    let mut cbor = Vec::new();
    ciborium::into_writer(&wide, &mut cbor).unwrap();
    assert_eq!(ciborium::from_reader::<Wide, _>(&cbor[..]).unwrap(), wide);
}

#[test]
fn integers_of_128_bits_keep_to_their_bounds() {
    #[boundary(le = 10)]
    struct Small(u128);
    #[boundary(multiple_of = 2)]
    struct Even(u128);

    assert_eq!(
        lines(Small::new(u128::MAX)),
        [format!("must be at most 10, found {} [range]", u128::MAX)]
    );
    assert!(Even::new(u128::MAX - 1).is_ok() && Even::new(u128::MAX).is_err());
    assert_eq!(Small::from_value(&json!(2.0)).map(Small::into_inner), Ok(2));
    assert_eq!(
        lines(u128::from_value(&json!(-1))),
        ["must be at least 0, found -1 [range]"]
    );
    assert_eq!(
        lines(i128::from_value(&json!(1.5))),
        ["must be an integer, found 1.5 [type]"]
    );
    assert_eq!(
        lines(i128::from_value(&json!(1e30))),
        ["must be written in full, with no fraction or exponent, found 1e30 [type]"]
    );
    assert!(in_mode::<i128>(Mode::Text, &json!(u128::MAX.to_string()).to_string()).is_err());
    assert_eq!(schema::<u128>()["maximum"], u128::MAX as f64);
}

#[test]
fn a_json_map_keeps_its_order_and_takes_the_options_of_a_map() {
    #[boundary(max_length = 2, keys(max_length = 1))]
    struct Labels(Map<String, Value>);

    let labels = round_trips::<Labels>(r#"{"b":[1],"a":null}"#);
    assert_eq!(Labels::new(labels.clone().into_inner()), Ok(labels));
    assert_eq!(
        problems::<Labels>(r#"{"ab":1}"#),
        ["ab: the key must have at most 1 character, found 2 [length]"]
    );
    assert_eq!(
        problems::<Labels>("[]"),
        ["must be an object, found an array [type]"]
    );
}

#[test]
fn a_json_number_reaches_a_decimal_with_all_its_digits() {
    #[typefence::boundary(untagged)]
    enum Buffered {
        Price(rust_decimal::Decimal),
    }
    let digits = "1234567890.123456789012345670";
    let written = format!("\"{digits}\"");
    assert_eq!(
        rust_decimal::Decimal::from_json(digits)
            .unwrap()
            .to_json()
            .unwrap(),
        written
    );
    assert_eq!(
        Buffered::from_json(digits).unwrap().to_json().unwrap(),
        written
    );
}
