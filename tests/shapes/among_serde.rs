//! Declared types inside plain serde types, and plain serde types inside declared ones.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;

use axum::body::Body;
use axum::extract::Path;
use axum::http::Request;
use axum::routing::get;
use serde::{Deserialize, Serialize};
use tower::ServiceExt;
use typefence::prelude::*;
use typefence::serde_json::{self, json};
use typefence::types::Bytes;
use typefence::{FromText, Lenient};

use crate::support::{problems, round_trips};
use crate::zoo::{Colour, Level, Name};

#[boundary(ge = 1)]
#[derive(Eq, Hash)]
struct Id(u64);

#[pattern("[0-9]{5}")]
struct Zip(String);

#[boundary]
struct Place {
    #[field(alias = "code")]
    zip: Zip,
    #[field(le = 9)]
    floor: u8,
}

#[tokio::test]
async fn a_declared_type_is_read_from_a_path() {
    let app = axum::Router::new()
        .route(
            "/id/{id}",
            get(async |Path(id): Path<Id>| id.to_json().unwrap()),
        )
        .route(
            "/all/{a}/{b}/{c}",
            get(async |Path(all): Path<(Zip, Level, Name)>| all.to_json().unwrap()),
        )
        .route(
            "/place/{zip}/{floor}",
            get(async |Path(place): Path<Place>| place.to_json().unwrap()),
        );
    for (uri, answer) in [
        ("/id/7", "7"),
        ("/id/0", "must be at least 1, found 0"),
        ("/id/x", "must be an integer"),
        ("/all/02134/3/new", r#"["02134",3,"new"]"#),
        ("/place/02134/2", r#"{"zip":"02134","floor":2}"#),
        ("/place/1/10", "floor: must be at most 9"),
    ] {
        let response = app
            .clone()
            .oneshot(Request::get(uri).body(Body::empty()).unwrap())
            .await
            .unwrap();
        let body = axum::body::to_bytes(response.into_body(), 1000)
            .await
            .unwrap();
        assert!(
            String::from_utf8_lossy(&body).contains(answer),
            "{uri} gave {body:?}"
        );
    }
}

#[test]
fn a_scalar_is_the_key_of_a_plain_map() {
    let json = r#"{"7":{"3":{"red":1}}}"#;
    let map: HashMap<Id, BTreeMap<Level, BTreeMap<Colour, u8>>> =
        serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&map).unwrap(), json);
    assert_eq!(
        serde_json::from_value::<HashMap<Id, u8>>(json!({"7": 1}))
            .unwrap()
            .len(),
        1
    );
    assert!(serde_json::from_str::<HashMap<Id, u8>>(r#"{"0":1}"#).is_err());
    assert_eq!(
        serde_json::from_str::<Id>(r#""7""#)
            .unwrap_err()
            .to_string(),
        "Id is invalid:\n- must be an integer, found \"7\""
    );
}

#[test]
fn a_cell_or_a_parameter_is_read_as_its_own_type() {
    #[derive(Deserialize)]
    struct Row {
        zip: Zip,
        id: Id,
        key: Secret,
    }
    let mut table = csv::Reader::from_reader(&b"zip,id,key\n02134,7,007\n"[..]);
    for row in [
        table.deserialize::<Row>().next().unwrap().unwrap(),
        serde_urlencoded::from_str("zip=02134&id=7&key=007").unwrap(),
    ] {
        assert_eq!(
            (row.zip.as_str(), *row.id, row.key.expose().as_str()),
            ("02134", 7, "007")
        );
    }
    let mut bare = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(&b"02134,2\n"[..]);
    assert_eq!(
        bare.deserialize::<Place>()
            .next()
            .unwrap()
            .unwrap()
            .zip
            .as_str(),
        "02134"
    );
}

#[test]
fn a_format_that_is_asked_for_a_type_shows_no_password() {
    let error = serde_saphyr::from_str::<Vec<Id>>("- https://u:hunter2@h/").unwrap_err();
    assert!(!error.without_snippet().to_string().contains("hunter2"));
    let text =
        serde::de::value::StrDeserializer::<serde::de::value::Error>::new("https://u:hunter2@h/");
    assert!(
        !Id::deserialize(text)
            .unwrap_err()
            .to_string()
            .contains("hunter2")
    );
}

#[test]
fn flattened_by_serde_each_type_takes_its_own_keys() {
    #[boundary]
    struct Page {
        size: u8,
    }
    #[boundary(tag = "by")]
    enum Order {
        Name { down: bool },
    }
    #[derive(Debug, Deserialize, Serialize)]
    struct Query {
        #[serde(flatten)]
        place: Place,
        #[serde(flatten)]
        page: Option<Page>,
        #[serde(flatten)]
        order: Order,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }
    let query: Query = serde_json::from_str(
        r#"{"size":5,"code":"02134","down":true,"x":1,"floor":2,"by":"Name"}"#,
    )
    .unwrap();
    assert_eq!(
        json!(query),
        json!({"zip": "02134", "floor": 2, "size": 5, "by": "Name", "down": true, "x": 1})
    );
    let query: Query =
        serde_json::from_str(r#"{"zip":"02134","floor":2,"by":"Name","down":true}"#).unwrap();
    assert!(query.page.is_none());
    let error = serde_json::from_str::<Query>(r#"{"zip":1,"floor":10}"#)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("zip: must be a string") && error.contains("floor: must be at most 9"),
        "{error}"
    );
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
struct Old {
    ports: Vec<u16>,
    host: Option<IpAddr>,
    kind: Option<OldKind>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
enum OldKind {
    Plain,
    Sized(f32, bool, i8),
}

#[boundary]
struct Newer {
    #[field(serde, min_length = 1)]
    all: Vec<Old>,
    #[field(serde)]
    address: IpAddr,
    count: FromText<u64>,
    flags: Lenient<(bool, Place)>,
    data: Bytes,
}

const NEW: &str = concat!(
    r#"{"all":[{"ports":[1],"host":"::1","kind":"Plain"},{"ports":[],"host":null,"kind":{"Sized":[0.5,true,-1]}}],"#,
    r#""address":"10.0.0.1","count":5,"flags":[true,{"zip":"02134","floor":1}],"data":"aGk="}"#,
);

#[test]
fn a_serde_type_inside_ours_has_inner_paths_and_its_list_takes_options() {
    round_trips::<Newer>(NEW);
    let with = |all: &str| {
        format!(
            r#"{{"all":{all}{}"#,
            &NEW[NEW.find(r#","address""#).unwrap()..]
        )
    };
    assert_eq!(
        problems::<Newer>(&with("[]")),
        ["all: must not be empty [length]"]
    );
    assert_eq!(
        problems::<Newer>(&with(r#"[{"ports":[1,-1]},{}]"#)),
        [
            "all[0].ports[1]: invalid value: integer `-1`, expected u16 [custom]",
            "all[1]: missing field `ports` [custom]"
        ],
    );
}

#[test]
fn serde_fields_and_forgiving_wrappers_read_back_from_binary_formats() {
    let new = Newer::from_json(NEW).unwrap();
    let mut cbor = Vec::new();
    ciborium::into_writer(&new, &mut cbor).unwrap();
    assert_eq!(ciborium::from_reader::<Newer, _>(&cbor[..]).unwrap(), new);
    assert_eq!(
        postcard::from_bytes::<Newer>(&postcard::to_stdvec(&new).unwrap()).unwrap(),
        new
    );
    for bytes in [rmp_serde::to_vec(&new), rmp_serde::to_vec_named(&new)] {
        assert_eq!(
            rmp_serde::from_slice::<Newer>(&bytes.unwrap()).unwrap(),
            new
        );
    }
}

#[test]
fn cbor_and_message_pack_still_report_every_problem() {
    let bad = json!({"zip": 1, "floor": 10, "x": 1});
    let mut cbor = Vec::new();
    ciborium::into_writer(&bad, &mut cbor).unwrap();
    let of_cbor = ciborium::from_reader::<Place, _>(&cbor[..])
        .unwrap_err()
        .to_string();
    let of_pack = rmp_serde::from_slice::<Place>(&rmp_serde::to_vec(&bad).unwrap())
        .unwrap_err()
        .to_string();
    for error in [of_cbor, of_pack] {
        assert!(
            [
                "zip: must be a string",
                "floor: must be at most 9",
                "x: unknown field"
            ]
            .iter()
            .all(|problem| error.contains(problem)),
            "{error}"
        );
    }
}

#[test]
fn postcard_holds_every_width_and_still_checks() {
    #[boundary]
    struct Widths {
        unsigned: (u8, u16, u32, u64, usize),
        signed: (i8, i16, i32, i64),
        others: (f32, (), bool, char),
    }
    let widths = Widths::from_json(r#"{"unsigned":[200,300,70000,5000000000,1],"signed":[-100,-300,-70000,-5000000000],"others":[0.1,null,true,"é"]}"#).unwrap();
    assert_eq!(
        postcard::from_bytes::<Widths>(&postcard::to_stdvec(&widths).unwrap()).unwrap(),
        widths
    );
    let bytes = postcard::to_stdvec(&("1", 10_u8)).unwrap();
    assert_eq!(
        Place::from_deserializer(&mut postcard::Deserializer::from_bytes(&bytes))
            .unwrap_err()
            .len(),
        2
    );
    assert!(postcard::from_bytes::<Name>(&[9]).is_err());
}

#[test]
fn an_array_that_may_have_lost_a_value_is_not_guessed_at() {
    #[boundary]
    struct Edit {
        a: typefence::types::Patch<u8>,
        b: typefence::types::Patch<u8>,
    }
    let read = |values: &[u8]| {
        rmp_serde::from_slice::<Edit>(&rmp_serde::to_vec(&Vec::from(values)).unwrap())
    };
    assert_eq!(
        read(&[1, 2]).unwrap().to_json().unwrap(),
        r#"{"a":1,"b":2}"#
    );
    assert!(
        read(&[2])
            .unwrap_err()
            .to_string()
            .contains("must be an object, found an array")
    );
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
enum Shape {
    Dot,
    Line(i64, f64),
    Ring { at: Option<Meters>, is_open: bool },
    Tag(char, (), (u8, i8), Empty),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
struct Meters(f32);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
struct Empty;

#[test]
fn any_serde_type_reads_back_from_json_and_from_binary() {
    #[boundary]
    struct Drawing {
        #[field(each(serde))]
        shapes: Vec<Shape>,
        #[field(serde)]
        host: BTreeMap<String, IpAddr>,
    }
    let shapes = vec![
        Shape::Dot,
        Shape::Line(-1, 0.5),
        Shape::Ring {
            at: Some(Meters(0.1)),
            is_open: true,
        },
        Shape::Ring {
            at: None,
            is_open: false,
        },
        Shape::Tag('é', (), (1, -1), Empty),
    ];
    let host = BTreeMap::from([("a".into(), IpAddr::from([10, 0, 0, 1]))]);
    let drawing = Drawing::new(DrawingFields::new(shapes, host)).unwrap();
    let json = drawing.to_json().unwrap();
    assert_eq!(json, serde_json::to_string(&drawing).unwrap());
    assert_eq!(Drawing::from_json(&json).as_ref(), Ok(&drawing));
    let mut cbor = Vec::new();
    ciborium::into_writer(&drawing, &mut cbor).unwrap();
    assert_eq!(
        ciborium::from_reader::<Drawing, _>(&cbor[..]).unwrap(),
        drawing
    );
}
