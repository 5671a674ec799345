//! Other formats, through their own crates.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::{BytesDeserializer, Error as ValueError, MapDeserializer};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::types::Bytes;
use typefence::{FromText, Lenient, Mode, Parser};

use crate::domain::Slug;
use crate::support::{in_mode, lines, round_trips};

#[boundary]
struct Job {
    name: Slug,
    pin: String,
    #[field(ge = 1)]
    tries: u8,
    dry: Option<bool>,
    #[field(default)]
    tags: Vec<String>,
}

fn job() -> Job {
    round_trips(r#"{"name":"db","pin":"0042","tries":3,"dry":null,"tags":["007","b"]}"#)
}

#[boundary(tag = "kind")]
enum Event {
    Started { at: String, ratio: f64 },
}

#[test]
fn toml_is_read_and_written() {
    let text = toml::to_string(&job()).unwrap();
    assert_eq!(toml::from_str::<Job>(&text), Ok(job()));
    let source = toml::Deserializer::parse("name = 1\ntries = 0").unwrap();
    assert_eq!(
        lines(Job::from_deserializer(source)),
        [
            "name: must be a string, found 1 [type]",
            "tries: must be at least 1, found 0 [range]",
            "pin: is required [missing]"
        ],
    );
}

#[test]
fn a_toml_date_is_text_and_its_nan_is_refused() {
    let started = Event::Started {
        at: "2026-03-02T09:10:00Z".into(),
        ratio: 1.0,
    };
    for text in [
        "kind = 'Started'\nat = 2026-03-02T09:10:00Z\nratio = 1",
        "at = 2026-03-02T09:10:00Z\nratio = 1\nkind = 'Started'",
    ] {
        assert_eq!(toml::from_str::<Event>(text).as_ref(), Ok(&started));
    }
    let source = || toml::Deserializer::parse("a = nan").unwrap();
    assert_eq!(
        lines(BTreeMap::<String, f64>::from_deserializer(source())),
        ["a: must be a finite number, found NaN [type]"]
    );
    assert_eq!(
        lines(Value::from_deserializer(source())),
        ["a: must be a finite number [type]"]
    );
}

#[test]
fn yaml_is_read_and_written() {
    let text = serde_saphyr::to_string(&job()).unwrap();
    assert_eq!(serde_saphyr::from_str::<Job>(&text).unwrap(), job());
    let error =
        serde_saphyr::from_str::<Job>("name: DB\npin: x\ntries: [1]\ndry: ~\nx: 1").unwrap_err();
    assert!(
        error
            .to_string()
            .contains("tries: must be an integer, found an array"),
        "{error}"
    );
    let keyed: Lenient<BTreeMap<u8, bool>> = serde_saphyr::from_str("1: true").unwrap();
    assert_eq!(*keyed, BTreeMap::from([(1, true)]));
}

#[test]
fn a_csv_row_keeps_its_leading_zeros() {
    let text = "name,pin,tries,dry,tags\nDB,0042,3,,\"007,b\"\ndb,1,zero,maybe,007\n";
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let rows: Vec<_> = reader.deserialize::<FromText<Job>>().collect();
    assert_eq!(**rows[0].as_ref().unwrap(), job());
    let error = rows[1].as_ref().unwrap_err().to_string();
    assert!(error.ends_with("- tries: must be an integer, found \"zero\"\n- dry: must be true or false, found \"maybe\""), "{error}");
}

#[test]
fn a_query_string_spells_a_list_either_way() {
    for query in [
        "name=db&pin=0042&tries=3&tags[]=007&tags[]=b",
        "tags=007&name=db&pin=0042&tries=3&dry=&tags=b",
    ] {
        assert_eq!(
            serde_urlencoded::from_str::<FromText<Job>>(query)
                .unwrap()
                .into_inner(),
            job()
        );
    }
    let event: FromText<Event> = serde_urlencoded::from_str("at=1&ratio=0.5&kind=Started").unwrap();
    assert_eq!(
        *event,
        Event::Started {
            at: "1".into(),
            ratio: 0.5
        }
    );
    let pairs = [
        ("tries", "1"),
        ("tries", "2"),
        ("tags", "a"),
        ("tags", "b"),
        ("tags", "c"),
    ];
    let source = MapDeserializer::<_, ValueError>::new(pairs.into_iter());
    assert_eq!(
        lines(
            Parser::new()
                .mode(Mode::Text)
                .deserializer::<BTreeMap<String, Vec<u8>>>(source)
        )
        .len(),
        3,
    );
}

/// CI runs this with `serde_json/arbitrary_precision` too, where numbers arrive as maps.
#[test]
fn numbers_read_the_same_however_serde_json_is_built() {
    type Numbers = (u64, i8, f64, Event, Value);
    let json =
        r#"[18446744073709551615,-1.0,0.1,{"ratio":2.5e3,"at":"","kind":"Started"},[1.5,2]]"#;
    let started = Event::Started {
        at: String::new(),
        ratio: 2500.0,
    };
    let expected = Ok((u64::MAX, -1, 0.1, started, json!([1.5, 2])));
    assert_eq!(Numbers::from_json(json), expected);
    assert_eq!(
        Numbers::from_value(&serde_json::from_str(json).unwrap()),
        expected
    );
    assert_eq!(in_mode(Mode::Lenient, json), expected);
    assert_eq!(
        lines(String::from_json("1.5")),
        ["must be a string, found 1.5 [type]"]
    );
}

#[test]
fn a_sender_cannot_forge_a_number_with_a_reserved_key() {
    let errors = u8::from_json(r#"{"$serde_json::private::Number":"5"}"#).unwrap_err();
    assert!(
        errors.to_string().contains("a key that serde reserves"),
        "{errors}"
    );
}

#[test]
fn wide_integers_bytes_and_odd_keys_are_understood() {
    fn read<'de, T: Boundary>(
        source: impl serde::Deserializer<'de, Error = ValueError> + Clone,
    ) -> Result<T, Vec<String>> {
        let streamed = T::from_deserializer(source.clone());
        let buffered = Parser::new().mode(Mode::Lenient).deserializer::<T>(source);
        assert_eq!(streamed.as_ref().ok(), buffered.as_ref().ok());
        streamed.map_err(|errors| lines::<T>(Err(errors)))
    }

    assert_eq!(read(7_u128.into_deserializer()), Ok(7_u8));
    assert_eq!(read((-7_i128).into_deserializer()), Ok(-7_i8));
    assert!(read::<u64>(u128::MAX.into_deserializer()).unwrap_err()[0].ends_with("[range]"));
    assert_eq!(read(BytesDeserializer::new(b"a")), Ok("a".to_owned()));
    assert_eq!(
        read::<String>(BytesDeserializer::new(b"\xff")).unwrap_err(),
        ["must be a string, found raw bytes [type]"]
    );
    let entries = |key| MapDeserializer::<_, ValueError>::new([(key, 1_u8)].into_iter());
    assert_eq!(read(entries(-1_i64)), Ok(BTreeMap::from([(-1_i8, 1_u8)])));
    let flags = MapDeserializer::<_, ValueError>::new([(true, 1_u8)].into_iter());
    assert_eq!(read(flags), Ok(BTreeMap::from([("true".to_owned(), 1_u8)])));
    let floats = MapDeserializer::<_, ValueError>::new([(1.5_f64, 1_u8)].into_iter());
    assert_eq!(
        lines(BTreeMap::<String, u8>::from_deserializer(floats)),
        ["invalid type: floating point …, expected a key that is text [syntax]"],
    );
}

#[test]
fn a_byte_string_is_its_bytes_and_text_is_base64() {
    let read = |cbor: &[u8]| ciborium::from_reader::<Bytes, _>(cbor).unwrap().into_vec();
    assert_eq!(read(b"\x44abcd"), b"abcd");
    assert_eq!(read(b"\x42\xff\0"), b"\xff\0");
    assert_eq!(read(b"\x64aGk="), b"hi");
    let Lenient(buffered) = ciborium::from_reader::<Lenient<Bytes>, _>(&b"\x44abcd"[..]).unwrap();
    assert_eq!(&*buffered, b"abcd");
    assert_eq!(
        &**rmp_serde::from_slice::<Secret<Bytes>>(b"\xc4\x04abcd")
            .unwrap()
            .expose(),
        b"abcd"
    );
}

#[test]
fn a_key_that_is_no_text_is_read_as_the_text_that_it_spells() {
    use serde::de::value::{Error, MapDeserializer};
    fn keys<K: for<'de> serde::de::IntoDeserializer<'de, Error> + Copy>(key: K) -> Vec<String> {
        let source = || MapDeserializer::<_, Error>::new([(key, "1")].into_iter());
        let strict = BTreeMap::<String, String>::from_deserializer(source()).unwrap();
        assert_eq!(
            FromText::<BTreeMap<String, String>>::deserialize(source())
                .unwrap()
                .0,
            strict
        );
        strict.into_keys().collect()
    }
    assert_eq!(
        [keys(true), keys(7_u64), keys(-7_i64)].concat(),
        ["true", "7", "-7"]
    );
}
