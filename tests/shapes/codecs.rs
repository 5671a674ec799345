use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::net::Ipv4Addr;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use typefence::codec::{
    AsText, Codec, Hex, HumanDuration, Millis, Seconds, UnixMillis, UnixSeconds,
};
use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::types::{Bytes, Patch};
use typefence::{Mode, model};

use crate::support::{in_mode, lines, problems, rewrites, round_trips, schema};

#[boundary]
struct Charge {
    #[field(with = AsText, ge = 1, check = |id| if *id == 13 { Err("is unlucky") } else { Ok(()) })]
    id: u64,
    #[field(with = UnixSeconds)]
    paid: Option<jiff::Timestamp>,
    #[field(with = HumanDuration, default = "500ms")]
    timeout: Duration,
}

#[test]
fn a_field_is_read_and_written_in_the_form_of_its_codec() {
    let charge: Charge = rewrites(
        r#"{"id":"42","paid":1}"#,
        r#"{"id":"42","paid":1,"timeout":"500ms"}"#,
    );
    assert_eq!((charge.id, charge.timeout.as_millis()), (42, 500));
    assert_eq!(charge.paid.unwrap().to_string(), "1970-01-01T00:00:01Z");
    assert_eq!(
        Charge::from_json(r#"{"id":"1","paid":null}"#).unwrap().paid,
        None
    );
    assert_eq!(
        in_mode::<Charge>(Mode::Text, r#"{"id":"42","paid":"1","timeout":""}"#).unwrap(),
        charge
    );
}

#[test]
fn the_schema_and_the_model_are_those_of_the_wire() {
    let properties = &schema::<Charge>()["properties"];
    assert_eq!(
        (&properties["id"]["type"], &properties["paid"]["type"]),
        (&json!("string"), &json!(["integer", "null"]))
    );
    assert_eq!(properties["timeout"]["default"], "500ms");
    let id = model::of::<Charge>().field("id").unwrap().ty();
    assert_eq!(
        (id.kind(), id.has_codec(), id.constraint("ge")),
        (model::Kind::Text, true, Some(json!("1")))
    );
}

#[test]
fn bounds_and_checks_see_the_rust_value() {
    assert_eq!(
        problems::<Charge>(r#"{"id":"0","paid":999999999999999,"timeout":"1 month"}"#),
        [
            r#"id: must be at least 1, found "0" [range]"#,
            "paid: is too far from 1970; it must count seconds, not milliseconds [format]",
            r#"timeout: must be a duration (such as "1m 30s"), found "1 month": months and years have no fixed length [format]"#,
        ],
    );
    assert_eq!(
        problems::<Charge>(r#"{"id":"13"}"#),
        ["id: is unlucky [custom]"]
    );
    assert_eq!(
        problems::<Charge>(r#"{"id":"x"}"#),
        ["id: invalid digit found in string [format]"]
    );
    assert_eq!(
        problems::<Charge>(r#"{"id":1}"#),
        ["id: must be a string, found 1 [type]"]
    );
}

#[test]
fn new_and_update_refuse_what_would_not_read_back() {
    let mut charge = Charge::new(ChargeFields::new(1)).unwrap();
    assert_eq!(
        lines(charge.update(|fields| fields.paid = "1970-01-01T00:00:00.5Z".parse().ok())),
        ["paid: would be read back as another value; round it to what its codec writes [format]"],
    );
    assert_eq!(
        lines(Charge::new(ChargeFields::new(0))),
        [r#"id: must be at least 1, found "0" [range]"#]
    );
}

#[test]
fn a_codec_reaches_items_keys_and_patches() {
    #[boundary]
    struct All {
        #[field(max_length = 2, each(with = AsText, le = 5))]
        list: Option<Vec<Option<u8>>>,
        #[field(each(each(with = Seconds)))]
        nested: VecDeque<[Duration; 1]>,
        #[field(each(with = AsText))]
        set: BTreeSet<u8>,
        #[field(each(with = AsText), check = |set| if set.is_empty() { Err("is empty") } else { Ok(()) })]
        hashed: HashSet<u8>,
        #[field(keys(with = Hex), each(with = Millis))]
        map: BTreeMap<[u8; 1], Duration>,
        #[field(each(with = AsText))]
        table: HashMap<String, bool>,
        #[field(with = AsText, lt = 9)]
        patch: Patch<u8>,
    }
    let json = r#"{"list":["1",null],"nested":[[2]],"set":["3","10"],"hashed":["4"],"map":{"ff":5},"table":{"a":"true"}}"#;
    let mut all: All = round_trips(json);
    assert_eq!(All::new(all.clone().into_fields()).unwrap(), all);
    assert_eq!((all.map[&[255]].as_millis(), all.table["a"]), (5, true));
    all.update(|fields| fields.patch = Patch::Value(8)).unwrap();
    assert!(all.to_json().unwrap().ends_with(r#""patch":"8"}"#));
    assert_eq!(
        problems::<All>(
            r#"{"list":["6"],"nested":[["x"]],"set":["1","01"],"hashed":[],"map":{"f":5},"table":{},"patch":"9"}"#
        ),
        [
            r#"list[0]: must be at most 5, found "6" [range]"#,
            r#"nested[0][0]: must be an integer, found "x" [type]"#,
            r#"set: must not repeat an item, found "1" again [unique]"#,
            "hashed: is empty [custom]",
            r#"map.f: the key must be pairs of hexadecimal digits (such as "00ff"), found "f" [format]"#,
            r#"patch: must be less than 9, found "9" [range]"#,
        ],
    );
}

#[derive(Clone, Debug, PartialEq)]
struct Point(u8, u8);

#[boundary]
struct Corner {
    #[field(le = 9)]
    x: u8,
    y: u8,
}

struct AsCorner;

impl Codec<Point> for AsCorner {
    type Wire = Corner;
    type Error = std::convert::Infallible;

    fn decode(corner: Corner) -> Result<Point, Self::Error> {
        Ok(Point(corner.x, corner.y))
    }

    fn encode(point: &Point) -> Corner {
        Corner::new(CornerFields::new(point.0.min(9), point.1)).unwrap()
    }
}

#[test]
fn a_newtype_makes_a_foreign_type_a_boundary_whose_problems_keep_their_paths() {
    #[boundary(with = AsCorner)]
    struct Place(Point);

    assert_eq!(*round_trips::<Place>(r#"{"x":1,"y":2}"#), Point(1, 2));
    assert_eq!(
        problems::<Vec<Place>>(r#"[{"x":10}]"#),
        [
            "[0].x: must be at most 9, found 10 [range]",
            "[0].y: is required [missing]"
        ]
    );
    assert!(Place::new(Point(10, 0)).is_err());
}

#[test]
fn a_normalizer_works_on_the_wire() {
    #[boundary(with = AsText, trim, lowercase)]
    struct Word(String);

    assert_eq!(*Word::new(" Ab ".into()).unwrap(), "ab");
}

#[test]
fn a_variant_and_a_generic_type_take_codecs() {
    #[boundary]
    enum Step {
        Wait {
            #[field(with = Millis)]
            time: Duration,
            #[field(each(with = AsText))]
            hosts: Vec<Ipv4Addr>,
        },
    }
    #[boundary]
    struct Spelled<T> {
        #[field(with = AsText)]
        value: T,
    }
    round_trips::<Step>(r#"{"Wait":{"time":5,"hosts":["10.0.0.1"]}}"#);
    assert_eq!(round_trips::<Spelled<i8>>(r#"{"value":"-1"}"#).value, -1);
}

#[test]
fn a_codec_never_words_a_sensitive_value() {
    struct Quoting;

    impl Codec<u8> for Quoting {
        type Wire = String;
        type Error = String;

        fn decode(text: String) -> Result<u8, String> {
            text.parse().map_err(|_| text.to_uppercase())
        }

        fn encode(value: &u8) -> String {
            value.to_string()
        }
    }
    #[boundary(with = Quoting, sensitive, le = 5)]
    struct Pin(u8);

    assert_eq!(problems::<Pin>(r#""hunter2""#), ["cannot be read [format]"]);
    assert_eq!(problems::<Pin>(r#""77""#), ["must be at most 5 [range]"]);
}

macro_rules! reads {
    ($($codec:ty, $ty:ty: $json:literal => $value:expr;)*) => {$({
        #[boundary(with = $codec)]
        struct Value($ty);
        assert_eq!(*round_trips::<Value>($json), $value);
        assert!(Value::new($value).is_ok());
    })*};
}

#[test]
fn the_built_in_codecs_serve_every_library() {
    let second = Duration::from_secs(1);
    let day = 86_400;
    reads! {
        UnixSeconds, SystemTime: "-1" => UNIX_EPOCH - second;
        UnixMillis, SystemTime: "1000" => UNIX_EPOCH + second;
        UnixMillis, jiff::Timestamp: "-1500" => "1969-12-31T23:59:58.5Z".parse().unwrap();
        UnixSeconds, chrono::DateTime<chrono::Utc>: "86400" => chrono::DateTime::from_timestamp(day, 0).unwrap();
        UnixMillis, time::OffsetDateTime: "-1" => time::OffsetDateTime::UNIX_EPOCH - Duration::from_millis(1);
        UnixSeconds, time::UtcDateTime: "1" => time::UtcDateTime::UNIX_EPOCH + second;
        Seconds, jiff::SignedDuration: "60" => jiff::SignedDuration::from_mins(1);
        Millis, chrono::TimeDelta: "1000" => chrono::TimeDelta::seconds(1);
        HumanDuration, time::Duration: r#""400d""# => time::Duration::days(400);
        HumanDuration, Duration: r#""1d 1s 1ns""# => Duration::new(86_401, 1);
        HumanDuration, Duration: r#""0s""# => Duration::ZERO;
        Hex, Bytes: r#""00ff""# => Bytes::new([0, 255]);
    }
}

#[test]
fn what_a_built_in_codec_cannot_hold_is_refused() {
    #[boundary(with = Seconds)]
    struct Span(jiff::SignedDuration);
    #[boundary(with = Hex)]
    struct Key([u8; 2]);
    #[boundary(with = HumanDuration)]
    struct Wait(Duration);

    assert!(Span::new(jiff::SignedDuration::from_secs(-1)).is_err());
    assert_eq!(
        problems::<Span>("18446744073709551615"),
        ["is beyond what its type can hold [format]"]
    );
    assert_eq!(
        problems::<Key>(r#""00""#),
        ["is beyond what its type can hold [format]"]
    );
    rewrites::<Key>(r#""0AfF""#, r#""0aff""#);
    rewrites::<Wait>(r#""PT1M30S""#, r#""1m 30s""#);
    assert!(problems::<Wait>(r#""5""#)[0].contains("write 5s"));
}

#[test]
fn a_secret_can_be_a_pattern_type() {
    #[pattern("sk-[a-z]+", trim)]
    struct ApiKey(String);
    #[pattern(".+")]
    struct Anything(String);

    let key = Secret::<ApiKey>::from_json(r#"" sk-abc ""#).unwrap();
    assert_eq!(
        (key.expose().as_str(), format!("{key:?}")),
        ("sk-abc", "**********".into())
    );
    assert_eq!(
        problems::<Secret<ApiKey>>(r#""hunter2""#),
        ["must match ^sk-[a-z]+$ [pattern]"]
    );
    assert!(Secret::<Anything>::from_json(&key.to_json().unwrap()).is_err());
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

#[test]
fn another_crates_message_about_a_key_is_a_sentence() {
    #[boundary(keys(with = AsText))]
    struct Hosts(BTreeMap<std::net::Ipv4Addr, u8>);

    assert_eq!(
        problems::<Hosts>(r#"{"a":1}"#),
        ["a: the key cannot be read: invalid IPv4 address syntax [format]"]
    );
}
