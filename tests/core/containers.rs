use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::types::{Bytes, Patch};

use crate::support::{lines, problems, rewrites, round_trips};

#[test]
fn arrays_and_tuples_have_a_fixed_length() {
    round_trips::<([u8; 2], (bool,), VecDeque<Box<str>>, Arc<str>, Arc<u8>)>(
        r#"[[1,2],[true],["a"],"b",3]"#,
    );
    assert_eq!(
        problems::<[u8; 2]>("[1,2,3]"),
        ["must have exactly 2 items, found 3 [length]"]
    );
    assert_eq!(
        problems::<(u8, bool, u8)>("[1,2]"),
        [
            "[1]: must be true or false, found 2 [type]",
            "must have exactly 3 items, found 2 [length]"
        ],
    );
    assert_eq!(
        problems::<(u8,)>(r#"[1,{"a":[null,true,1.5,"x"]}]"#),
        ["must have exactly 1 item, found 2 [length]"]
    );
    assert_eq!(
        problems::<(u8,)>("{}"),
        ["must be an array, found an object [type]"]
    );
}

#[test]
fn a_set_refuses_a_repeat_and_is_written_in_order() {
    rewrites::<HashSet<i8>>("[10,2,-1]", "[-1,2,10]");
    rewrites::<HashSet<String>>(r#"["b","a"]"#, r#"["a","b"]"#);
    assert_eq!(
        problems::<BTreeSet<u8>>("[1,true,1]"),
        [
            "[1]: must be an integer, found true [type]",
            "must not repeat an item, found 1 again [unique]"
        ],
    );
}

#[test]
fn unique_compares_as_json_schema_does() {
    #[boundary(unique)]
    struct Distinct(Vec<Value>);
    #[boundary(unique)]
    struct Numbers(Vec<f64>);

    round_trips::<Distinct>(r#"[1,"1",[1],{"a":1},null]"#);
    assert_eq!(
        problems::<Distinct>(r#"[{"a":[1],"b":2},{"b":2,"a":[1.0]}]"#),
        ["must not repeat an item, as [1] does [unique]"]
    );
    assert_eq!(problems::<Distinct>("[1e18,1000000000000000000]").len(), 1);
    let many = (0..100).map(f64::from).chain([-0.0]).collect();
    assert_eq!(
        lines(Numbers::new(many)),
        ["must not repeat an item, found -0.0 again [unique]"]
    );
}

#[test]
fn a_map_checks_its_keys_values_and_size() {
    #[boundary(min_length = 2, keys(trim, pattern = "[a-z.]+"), each(le = 9))]
    struct Scores(HashMap<String, u8>);

    rewrites::<Scores>(r#"{" b":1,"a":2}"#, r#"{"a":2,"b":1}"#);
    assert_eq!(
        problems::<Scores>(r#"{"a.b":10,"1":1}"#),
        [
            r#"["a.b"]: must be at most 9, found 10 [range]"#,
            r#"1: the key must match ^[a-z.]+$, found "1" [pattern]"#
        ],
    );
    assert_eq!(
        problems::<Scores>(r#"{"a":1}"#),
        ["must have at least 2 entries, found 1 [length]"]
    );
    assert_eq!(
        problems::<Scores>("[]"),
        ["must be an object, found an array [type]"]
    );
    let colliding = HashMap::from([("a".into(), 1), ("a ".into(), 2)]);
    assert!(lines(Scores::new(colliding))[0].ends_with("is given more than once [duplicate_key]"));
}

#[test]
fn an_integer_key_has_one_spelling() {
    round_trips::<HashMap<i8, bool>>(r#"{"-1":true,"2":true,"10":false}"#);
    round_trips::<BTreeMap<i8, bool>>(r#"{"-1":true,"2":true,"10":false}"#);
    assert_eq!(
        problems::<BTreeMap<u8, bool>>(r#"{"01":true,"300":true}"#),
        [
            r#"01: the key must be an integer, found "01" [type]"#,
            "300: the key must be at most 255, found 300 [range]"
        ],
    );
}

#[test]
fn the_constructor_reaches_into_every_container() {
    #[boundary]
    #[rule(at_least_one(set, queue, map, any, patch))]
    struct Everything {
        #[field(default, each(lowercase))]
        set: BTreeSet<String>,
        #[field(default, each(ge = 1))]
        queue: VecDeque<u8>,
        #[field(default, each(each(ge = 0)))]
        map: BTreeMap<u8, Arc<[f32; 1]>>,
        pair: Option<(bool, f64)>,
        any: Option<Value>,
        #[field(trim, check = |text| text.parse::<u8>().map(drop))]
        patch: Patch<String>,
        patches: Option<Vec<Patch<u8>>>,
    }

    let fields = EverythingFields {
        set: ["B".into(), "a".into()].into(),
        any: Some(json!([1])),
        patch: Patch::Value(" 1 ".into()),
        ..EverythingFields::new()
    };
    assert_eq!(
        Everything::new(fields).unwrap().to_json().unwrap(),
        r#"{"set":["a","b"],"queue":[],"map":{},"pair":null,"any":[1],"patch":"1","patches":null}"#,
    );
    let fields = EverythingFields {
        set: ["A".into(), "a".into()].into(),
        queue: [1, 0].into(),
        map: [(7, Arc::new([-1.0]))].into(),
        pair: Some((true, f64::NAN)),
        any: None,
        patch: Patch::Null,
        patches: Some(vec![Patch::Absent]),
    };
    assert_eq!(
        lines(Everything::new(fields)),
        [
            r#"set: must not repeat an item, found "a" again [unique]"#,
            "queue[1]: must be at least 1, found 0 [range]",
            "map.7[0]: must be at least 0, found -1 [range]",
            "pair[1]: must be a finite number, found NaN [type]",
            "patches[0]: `Patch::Absent` can only be written as a field that is left out [missing]",
        ],
    );
}

#[test]
fn a_json_value_takes_anything_but_a_duplicate_key() {
    let json = r#"{"b":[null,true,-1,1.5,"x"],"a":{}}"#;
    if cfg!(feature = "preserve_order") {
        round_trips::<Value>(json);
    } else {
        rewrites::<Value>(json, r#"{"a":{},"b":[null,true,-1,1.5,"x"]}"#);
    }
    assert_eq!(
        problems::<Value>(r#"[{"a":{"b":1,"b":2}}]"#),
        ["[0].a.b: is given more than once [duplicate_key]"]
    );
}

#[test]
#[cfg(unix)]
fn a_path_must_be_text() {
    use std::os::unix::ffi::OsStringExt;
    #[boundary]
    struct Location(PathBuf);

    assert_eq!(
        *round_trips::<Location>(r#""/srv/é""#),
        PathBuf::from("/srv/é")
    );
    let path = PathBuf::from(std::ffi::OsString::from_vec(vec![0xff]));
    assert_eq!(lines(path.to_json()), ["must be valid UTF-8 [format]"]);
    assert_eq!(lines(Location::new(path)), ["must be valid UTF-8 [format]"]);
}

#[test]
fn bytes_and_patches_convert() {
    let bytes = round_trips::<Bytes>(r#""aGk=""#);
    assert_eq!(
        (&bytes, bytes.as_ref()),
        (&Bytes::from(&b"hi"[..]), &b"hi"[..])
    );
    assert_eq!(Vec::from(Bytes::from(bytes.clone().into_vec())), *bytes);

    let mut target = Some(1);
    let applied = [Patch::Absent, Patch::Value(2), Patch::from(None)].map(|patch| {
        patch.apply(&mut target);
        (target, patch.is_absent(), patch.is_null())
    });
    assert_eq!(
        applied,
        [
            (Some(1), true, false),
            (Some(2), false, false),
            (None, false, true)
        ]
    );
    assert!(Patch::<u8>::Absent.to_json().is_err());
}

#[test]
fn the_empty_tuple_is_null() {
    round_trips::<Vec<()>>("[null]");
    assert_eq!(
        problems::<()>("[]"),
        ["must be null, found an array [type]"]
    );
    assert_eq!(<()>::schema().get("type").unwrap(), "null");
}

#[test]
fn unique_has_one_verdict_for_any_length() {
    #[boundary(unique)]
    struct Paths(Vec<PathBuf>);
    #[boundary(unique)]
    struct Values(Vec<Value>);

    for others in [0, 31, 100] {
        let with = |last: &str| {
            let others = (0..others).map(|n: u8| n.to_string());
            Paths::new(
                others
                    .chain(["a/b".into(), last.into()])
                    .map(PathBuf::from)
                    .collect(),
            )
        };
        assert!(with("a/b/").is_ok() && with("a/b").is_err(), "{others}");
    }
    for same in [
        "[1.10, 1.1]",
        "[100, 1e2]",
        "[-0.0, 0]",
        r#"[{"a": [1.0], "b": 2}, {"b": 2, "a": [1]}]"#,
    ] {
        assert!(Values::from_json(same).is_err(), "{same}");
    }
    assert!(
        Values::from_json(
            r#"[1.1, -1.1, 11, "1.1", [1, [1]], [[1], 1], 9007199254740993, 9007199254740992]"#
        )
        .is_ok()
    );
    let large = json!((0..500).collect::<Vec<_>>());
    assert!(Values::new(vec![json!(1), large.clone(), json!([1]), large]).is_err());
}
