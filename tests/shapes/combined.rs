//! Options work with one another, and in `new`, rules and `verify` as they do in a parse.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::net::IpAddr;
use std::time::Duration;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use typefence::codec::{AsText, Codec, Seconds};
use typefence::prelude::*;
use typefence::serde_json::{self, Value, json};
use typefence::tree::{Node, Tree};
use typefence::types::{Bytes, Patch};
use typefence::{Errors, FromText, Parser, verify};

use crate::support::{lines, problems};

#[boundary]
#[rule(context = u8, with = |seat: &SeatFields, rows: &u8| if seat.row <= *rows { Ok(()) } else { Err("is outside") })]
struct Seat {
    row: u8,
}

/// A row alone, which crosses the wire as a seat.
struct AsSeat;

impl Codec<u8> for AsSeat {
    type Wire = Seat;
    type Error = Errors;

    fn decode(seat: Seat) -> Result<u8, Errors> {
        Ok(seat.row)
    }

    fn encode(row: &u8) -> Seat {
        Seat::new(SeatFields::new(*row)).unwrap()
    }
}

#[boundary(partial)]
#[rule(exactly_one(loose, coded, listed))]
struct Ticket {
    #[field(lenient, check = |seat| if seat.row == 13 { Err("is unlucky") } else { Ok(()) })]
    loose: Option<Seat>,
    #[field(with = AsSeat)]
    coded: Option<u8>,
    #[field(default, each(with = AsSeat))]
    listed: Vec<u8>,
    #[field(skip, default)]
    scans: u8,
}

#[test]
fn each_way_of_a_field_counts_in_rules_and_is_verified() {
    for (json, path) in [
        (r#"{"loose":{"row":"9"}}"#, "loose"),
        (r#"{"coded":{"row":9}}"#, "coded"),
        (r#"{"listed":[{"row":1},{"row":9}]}"#, "listed[1]"),
    ] {
        let ticket = Ticket::from_json(json).unwrap();
        assert_eq!(
            Ticket::new(ticket.clone().into_fields()).as_ref(),
            Ok(&ticket)
        );
        assert!(verify(ticket.clone(), &9_u8).is_ok());
        let outside = [format!("{path}: is outside [rule]")];
        assert_eq!(lines(verify(ticket, &8_u8)), outside);
        assert_eq!(
            lines(verify(TicketPartial::from_json(json).unwrap(), &8_u8)),
            outside
        );
    }
    assert_eq!(problems::<Ticket>("{}").len(), 1);
    assert_eq!(
        problems::<Ticket>(r#"{"loose":{"row":"13"}}"#),
        ["loose: is unlucky [custom]"]
    );
}

#[test]
fn a_skipped_field_is_kept_by_update_and_shown_by_debug() {
    let mut ticket = Ticket::from_json(r#"{"coded":{"row":1}}"#).unwrap();
    ticket.update(|fields| fields.scans = 2).unwrap();
    assert_eq!(
        format!("{ticket:?}"),
        "Ticket { loose: None, coded: Some(1), listed: [], scans: 2 }"
    );
}

#[test]
fn sets_take_a_codec_for_their_items() {
    #[boundary]
    struct Pauses {
        #[field(each(with = Seconds))]
        sorted: BTreeSet<Duration>,
        #[field(each(with = AsText))]
        hashed: HashSet<u8>,
        #[field(with = AsText)]
        port: Patch<u16>,
    }
    let pauses = Pauses::from_json(r#"{"sorted":[2,1],"hashed":["7","10"]}"#).unwrap();
    assert_eq!(
        pauses.to_json().unwrap(),
        r#"{"sorted":[1,2],"hashed":["10","7"]}"#
    );
    assert_eq!(
        problems::<Pauses>(r#"{"sorted":[1,1],"hashed":[]}"#).len(),
        1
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

#[test]
fn a_buffer_reads_a_tagged_variant_that_is_an_array() {
    #[boundary(tag = "op")]
    enum Operation {
        #[variant(rename = 1)]
        Add { amount: u8 },
    }
    #[boundary(tag = "ok")]
    enum Outcome {
        #[variant(rename = true)]
        Done { code: u8 },
    }
    #[boundary(tag = "kind")]
    enum Step {
        Wait { seconds: u8 },
    }
    let all = (
        Operation::Add { amount: 1 },
        Outcome::Done { code: 2 },
        Step::Wait { seconds: 3 },
    );
    let bytes = rmp_serde::to_vec(&all).unwrap();
    let lenient = Parser::new().mode(typefence::Mode::Lenient);
    assert_eq!(
        lenient.deserializer(&mut rmp_serde::Deserializer::from_read_ref(&bytes)),
        Ok(all)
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

#[test]
fn a_tree_of_any_nodes_is_read_written_and_shown_without_its_values() {
    let nodes = || {
        [
            Node::Null,
            Node::Boolean(true),
            Node::Integer(-1),
            Node::Float(0.5),
            Node::Digits("7".into()),
            Node::Bytes(b"hi".into()),
            Node::Untyped("a".into()),
        ]
    };
    let tree = Tree::new(Node::List(nodes().map(Tree::new).into()));
    assert_eq!(
        Parser::new().tree::<Value>(&tree),
        Ok(json!([null, true, -1, 0.5, 7, "hi", "a"]))
    );
    assert_eq!(
        serde_json::to_string(&tree).unwrap(),
        r#"[null,true,-1,0.5,7,[104,105],"a"]"#
    );
    assert_eq!(tree.into_json()[5], "aGk=");
    let shown = format!("{:?}", nodes());
    assert!(
        !shown.contains(|c: char| c.is_ascii_digit()) && !shown.contains("true"),
        "{shown}"
    );
    assert_eq!(
        Parser::new()
            .tree::<Bytes>(&Node::Bytes(vec![0xff]).into())
            .unwrap()
            .into_vec(),
        [0xff]
    );
}

#[test]
fn a_bound_that_no_decimal_holds_still_holds() {
    #[boundary(ge = -1e40, le = 1e40)]
    struct Any(Decimal);
    assert!(Any::new(Decimal::MAX).is_ok() && Any::new(Decimal::MIN).is_ok());
}
