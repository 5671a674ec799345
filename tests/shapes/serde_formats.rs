//! Each row of the table of serde formats, against its real crate: that the crate is recognized,
//! and that what the row says of it holds.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;

use axum::body::Body;
use axum::extract::Path;
use axum::http::Request;
use axum::routing::get;
use serde::de::value::MapDeserializer;
use serde::{Deserialize, Deserializer};
use tower::ServiceExt;
use typefence::prelude::*;
use typefence::serde_json::{self, Value};
use typefence::{FromText, Lenient, Mode, Parser, SerdeFormat};

thread_local! {
    static RECOGNIZED: Cell<Option<SerdeFormat>> = const { Cell::new(None) };
}

/// Notes the format that it is read from. Most crates never hand their deserializer out.
struct Probe;

impl<'de> Deserialize<'de> for Probe {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        RECOGNIZED.set(Some(SerdeFormat::of(&source)));
        Ok(Self)
    }
}

#[track_caller]
fn assert_recognized<E>(_read: Result<Probe, E>, format: SerdeFormat) {
    assert_eq!(RECOGNIZED.take(), Some(format));
}

#[boundary]
struct Parcel {
    zip: String,
    floor: u8,
}

fn parcel() -> Parcel {
    Parcel::new(ParcelFields::new("02134".into(), 2)).unwrap()
}

/// A null here differs from a key that is left out.
#[boundary]
struct Timeout {
    #[field(default = 30)]
    seconds: Option<u8>,
}

fn no_timeout() -> Timeout {
    Timeout::from_json(r#"{"seconds": null}"#).unwrap()
}

#[boundary]
struct Tags {
    tags: Vec<String>,
}

#[boundary]
struct Wide {
    id: u128,
}

#[test]
fn json_keeps_digits_and_gives_keys_as_text() {
    assert_recognized(serde_json::from_str("1"), SerdeFormat::Json);

    let wide: Wide = serde_json::from_str(&format!(r#"{{"id": {}}}"#, u128::MAX)).unwrap();
    assert_eq!(wide.id, u128::MAX);
    let Lenient(text) = serde_json::from_str::<Lenient<String>>("42").unwrap();
    assert_eq!(text, "42");

    #[boundary]
    #[derive(Eq, PartialOrd, Ord)]
    struct Id(u8);
    let map: BTreeMap<Id, bool> = serde_json::from_str(r#"{"7": true}"#).unwrap();
    assert!(map[&Id::new(7).unwrap()]);
}

#[test]
fn toml_has_types_and_no_null() {
    assert_recognized(toml::from_str("a = 1"), SerdeFormat::Toml);

    let FromText(read) = toml::from_str::<FromText<Parcel>>("zip = '02134'\nfloor = 2").unwrap();
    assert_eq!(read, parcel());
    let error = toml::to_string(&no_timeout()).unwrap_err();
    assert!(error.to_string().contains("has no null"), "{error}");
}

#[test]
fn yaml_gives_a_wide_integer_when_asked() {
    assert_recognized(serde_saphyr::from_str("a: 1"), SerdeFormat::Yaml);

    let wide: Wide = serde_saphyr::from_str(&format!("id: {}", u128::MAX)).unwrap();
    assert_eq!(wide.id, u128::MAX);
}

#[test]
fn a_query_repeats_keys_and_has_no_null() {
    assert_recognized(serde_urlencoded::from_str("a=1"), SerdeFormat::Query);
    assert_recognized(serde_html_form::from_str("a=1"), SerdeFormat::Query);

    let FromText(read) = serde_urlencoded::from_str::<FromText<Tags>>("tags=a,b&tags=c").unwrap();
    assert_eq!(read.tags, ["a,b", "c"]);
    let error = serde_urlencoded::to_string(no_timeout()).unwrap_err();
    assert!(error.to_string().contains("has no null"), "{error}");
}

#[test]
fn csv_is_asked_for_text_and_has_every_column() {
    let rows = || csv::Reader::from_reader("zip,floor\n02134,2\n".as_bytes());
    assert_recognized(rows().deserialize().next().unwrap(), SerdeFormat::Csv);

    let read: Parcel = rows().deserialize().next().unwrap().unwrap();
    assert_eq!(read, parcel());

    #[boundary]
    struct Row {
        id: u8,
        #[field(omit_none)]
        note: Option<String>,
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer
        .serialize(Row::from_json(r#"{"id": 1}"#).unwrap())
        .unwrap();
    assert_eq!(writer.into_inner().unwrap(), b"id,note\n1,\n");
}

#[tokio::test]
async fn a_path_is_asked_for_text() {
    let app = axum::Router::new()
        .route("/probe/{id}", get(async |_: Path<Probe>| ()))
        .route(
            "/{zip}/{floor}",
            get(async |Path(read): Path<Parcel>| assert_eq!(read, parcel())),
        );
    for uri in ["/probe/1", "/02134/2"] {
        let request = Request::get(uri).body(Body::empty()).unwrap();
        assert_eq!(app.clone().oneshot(request).await.unwrap().status(), 200);
    }
    assert_eq!(RECOGNIZED.take(), Some(SerdeFormat::UrlPath));
}

#[test]
fn cbor_describes_its_values() {
    let mut bytes = Vec::new();
    ciborium::into_writer(&parcel(), &mut bytes).unwrap();
    assert_recognized(ciborium::from_reader(&bytes[..]), SerdeFormat::Cbor);

    #[boundary]
    struct Anything(Value);
    let read: Anything = ciborium::from_reader(&bytes[..]).unwrap();
    assert_eq!(*read, serde_json::to_value(parcel()).unwrap());
}

#[test]
fn message_pack_may_write_a_struct_as_an_array() {
    let compact = rmp_serde::to_vec(&parcel()).unwrap();
    assert_recognized(rmp_serde::from_slice(&compact), SerdeFormat::MessagePack);

    assert_eq!(compact, rmp_serde::to_vec(&("02134", 2)).unwrap());
    for bytes in [compact, rmp_serde::to_vec_named(&parcel()).unwrap()] {
        assert_eq!(rmp_serde::from_slice::<Parcel>(&bytes).unwrap(), parcel());
    }
}

#[test]
fn postcard_names_nothing() {
    let bytes = postcard::to_stdvec(&parcel()).unwrap();
    assert_recognized(postcard::from_bytes(&bytes), SerdeFormat::OtherBinary);

    assert_eq!(bytes, postcard::to_stdvec(&("02134", 2_u8)).unwrap());
    assert_eq!(postcard::from_bytes::<Parcel>(&bytes).unwrap(), parcel());
    let errors =
        Value::from_deserializer(&mut postcard::Deserializer::from_bytes(&bytes)).unwrap_err();
    assert!(
        errors.to_string().contains("does not describe its values"),
        "{errors}"
    );
}

/// The error of a format that typefence has never heard of.
#[derive(Debug)]
struct UnknownError(String);

impl fmt::Display for UnknownError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnknownError {}

impl serde::de::Error for UnknownError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

fn unknown(pairs: &[(&'static str, &'static str)]) -> impl Deserializer<'static> {
    MapDeserializer::<_, UnknownError>::new(pairs.iter().copied())
}

#[test]
fn a_parser_can_be_told_an_unknown_format() {
    let tags = [("tags", "a,b")];
    assert_eq!(SerdeFormat::of(&unknown(&tags)), SerdeFormat::OtherText);

    let parser = Parser::new().mode(Mode::Text);
    assert_eq!(
        parser.deserializer::<Tags>(unknown(&tags)).unwrap().tags,
        ["a", "b"]
    );
    let parser = parser.serde_format(SerdeFormat::Query);
    assert_eq!(
        parser.deserializer::<Tags>(unknown(&tags)).unwrap().tags,
        ["a,b"]
    );

    let cells = [("zip", "02134"), ("floor", "2")];
    assert!(
        Parser::new()
            .deserializer::<Parcel>(unknown(&cells))
            .is_err()
    );
    let parser = Parser::new().serde_format(SerdeFormat::Csv);
    assert_eq!(
        parser.deserializer::<Parcel>(unknown(&cells)).unwrap(),
        parcel()
    );
}
