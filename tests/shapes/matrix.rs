//! The zoo through every format. Each cell reads back equal, or is a listed limit with an error.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;
use typefence::serde_json;
use typefence::{Boundary, FromText};

use crate::zoo::for_each_type;

type Trip<T> = fn(&T) -> Result<T, String>;

fn text(error: impl Display) -> String {
    error.to_string()
}

/// A document of TOML is a table.
#[typefence::boundary]
struct Document<T> {
    value: T,
}

fn trips<T: Boundary + Serialize + DeserializeOwned>() -> [(&'static str, Trip<T>); 9] {
    [
        ("JSON", |value| {
            serde_json::from_str(&serde_json::to_string(value).map_err(text)?).map_err(text)
        }),
        ("TOML", |value| {
            let written =
                toml::to_string(&Document::new(DocumentFields::new(value.clone())).map_err(text)?);
            Ok(toml::from_str::<Document<T>>(&written.map_err(text)?)
                .map_err(text)?
                .into_fields()
                .value)
        }),
        ("YAML", |value| {
            serde_saphyr::from_str(&serde_saphyr::to_string(value).map_err(text)?).map_err(text)
        }),
        ("CBOR", |value| {
            let mut bytes = Vec::new();
            ciborium::into_writer(value, &mut bytes).map_err(text)?;
            ciborium::from_reader(&bytes[..]).map_err(text)
        }),
        ("named MessagePack", |value| {
            rmp_serde::from_slice(&rmp_serde::to_vec_named(value).map_err(text)?).map_err(text)
        }),
        ("compact MessagePack", |value| {
            rmp_serde::from_slice(&rmp_serde::to_vec(value).map_err(text)?).map_err(text)
        }),
        ("postcard", |value| {
            let bytes = postcard::to_stdvec(value).map_err(text)?;
            T::from_deserializer(&mut postcard::Deserializer::from_bytes(&bytes)).map_err(text)
        }),
        ("URL encoding", |value| {
            let query = serde_urlencoded::to_string(value).map_err(text)?;
            serde_urlencoded::from_str(&query)
                .map(FromText::into_inner)
                .map_err(text)
        }),
        ("CSV", |value| {
            let mut table = csv::Writer::from_writer(Vec::new());
            table.serialize(value).map_err(text)?;
            let bytes = table.into_inner().map_err(text)?;
            let row = csv::Reader::from_reader(&bytes[..]).deserialize().next();
            row.ok_or("a list has no header, so its only row is taken for one")?
                .map(FromText::into_inner)
                .map_err(text)
        }),
    ]
}

/// Each limit: its format, words of its error, and the samples that meet it, each of which is a
/// type and an index.
const LIMITS: &[(&str, &str, &str)] = &[
    (
        "TOML",
        "has no null",
        "Containers 0, Containers 1, Sparse 0, WholePartial 0, WholePartial 1",
    ),
    ("TOML", "is required", "Flattened 0, Vec<Adjacent> 0"),
    ("TOML", "unsupported unit", "Keyed 0, Untagged 0"),
    (
        "postcard",
        "does not describe its values",
        "Containers 0, Ruled 2, Untagged 0, Untagged 1, Vec<Event> 1, Vec<Named> 1, Envelope 0, Envelope 1, \
         Envelope 2, Keyed 0, Keyed 1, Keyed 2, Layered 0, Beside 0, Beside 1, Beside 2, Vec<Strictly> 0, \
         Vec<Strictly> 1",
    ),
];

/// These two hold one level of scalars, and say so of all else. Here is what they do hold.
const FLAT: [(&str, &str); 2] = [
    (
        "URL encoding",
        "Scalars 0, Flattened 1, Internal 0, Open 0, Open 1, Envelope 0, Envelope 1, Keyed 2, Layered 0, Layered 1, \
         Beside 0, Beside 1, Beside 2",
    ),
    (
        "CSV",
        "Scalars 0, Flattened 0, Flattened 1, Internal 0, Beside 0, Beside 1, Beside 2",
    ),
];

fn visit<T: Boundary + Serialize + DeserializeOwned>(
    surprises: &mut Vec<String>,
    samples: &[&str],
) {
    let name = std::any::type_name::<T>()
        .replace("shapes::zoo::", "")
        .replace("alloc::vec::", "");
    for (index, sample) in samples.iter().enumerate() {
        let value = T::from_json(sample).unwrap();
        let cell = format!("{name} {index}");
        let is_among = |cells: &str| cells.split(", ").any(|listed| listed == cell);
        for (format, trip) in trips::<T>() {
            let limit = LIMITS
                .iter()
                .find(|(of, _, cells)| *of == format && is_among(cells));
            let is_nested = FLAT
                .iter()
                .any(|(of, cells)| *of == format && !is_among(cells));
            let is_expected = match (trip(&value), limit) {
                (Ok(read), None) => read == value && !is_nested,
                (Err(error), Some((_, words, _))) => error.contains(words),
                (Err(_), None) => is_nested,
                (Ok(_), Some(_)) => false,
            };
            if !is_expected {
                surprises.push(format!("{format}, {cell}: {:?}", trip(&value)));
            }
        }
    }
}

#[test]
fn each_cell_reads_back_equal_or_is_a_listed_limit() {
    let mut surprises = Vec::new();
    for_each_type!(visit, &mut surprises);
    assert!(surprises.is_empty(), "{surprises:#?}");
}

#[test]
fn a_none_that_would_be_read_as_its_default_is_not_dropped() {
    #[typefence::boundary]
    struct Retry {
        #[field(default = 3)]
        tries: Option<u8>,
    }
    let never = Retry::from_json(r#"{"tries":null}"#).unwrap();
    assert!(
        toml::to_string(&never)
            .unwrap_err()
            .to_string()
            .contains("has no null")
    );
    assert!(serde_urlencoded::to_string(&never).is_err());
}
