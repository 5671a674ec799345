//! A change keeps all that it does not name.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use typefence::codec::Seconds;
use typefence::prelude::*;
use typefence::serde_json::{self, Map, Value, json};
use typefence::types::{Change, Patch};
use typefence::{Errors, Lenient, Mode, model};

use crate::support::{in_mode, lines, problems, round_trips, schema};

/// The JSON of a value once a change is applied.
macro_rules! patched {
    ($ty:ty, $old:expr, $change:expr) => {{
        let mut value = <$ty>::from_json($old).unwrap();
        value.apply(Boundary::from_json($change).unwrap()).unwrap();
        value.to_json().unwrap()
    }};
}

#[boundary]
#[derive(Default)]
struct Access {
    #[field(default, alias = "open")]
    public: bool,
    #[field(default)]
    locked: bool,
}

#[boundary(tag = "kind", rename_all = "lowercase", extra = "ignore")]
enum Store {
    #[variant(default)]
    Memory { size: Option<u8> },
    Disk {
        path: Option<String>,
        sync: Option<bool>,
    },
}

#[test]
fn a_map_merges_by_key_whatever_holds_it() {
    #[boundary]
    struct Limits(BTreeMap<String, u8>);
    #[boundary(partial)]
    struct Maps {
        #[field(each(with = Seconds))]
        coded: BTreeMap<String, Duration>,
        sealed: Limits,
        patch: Patch<BTreeMap<String, u8>>,
    }
    let all = |map: &str| format!(r#"{{"coded":{map},"sealed":{map},"patch":{map}}}"#);
    assert_eq!(
        patched!(Maps, &all(r#"{"a":1,"c":3}"#), &all(r#"{"b":2,"c":null}"#)),
        all(r#"{"a":1,"b":2}"#)
    );
}

#[test]
fn a_struct_that_is_not_partial_keeps_the_fields_that_were_not_sent() {
    #[boundary(partial)]
    struct Flat {
        #[field(flatten)]
        access: Access,
    }
    #[boundary(partial)]
    struct Nested {
        access: Access,
    }
    let both = r#"{"public":true,"locked":true}"#;
    for change in [r#"{"public":true}"#, r#"{"open":true}"#] {
        assert_eq!(patched!(Flat, r#"{"locked":true}"#, change), both);
    }
    round_trips::<FlatPartial>(r#"{"public":true}"#);
    round_trips::<NestedPartial>(r#"{"access":{"locked":null}}"#);

    let mut nested = Nested::from_json(r#"{"access":{"locked":true}}"#).unwrap();
    let change = in_mode(Mode::Lenient, r#"{"access":"{\"public\":\"true\"}"}"#);
    nested.apply(change.unwrap()).unwrap();
    assert_eq!(nested.access.to_json().unwrap(), both);

    let access: Option<Change<Access>> = Some(Access::default().into());
    let whole = NestedPartial::new(NestedPartialFields { access }).unwrap();
    nested.apply(whole).unwrap();
    assert_eq!(nested.access, Access::default());
}

#[test]
fn the_same_variant_merges_and_another_takes_its_place() {
    #[boundary(partial)]
    struct Cache {
        store: Store,
    }
    let old = r#"{"store":{"kind":"disk","path":"a","sync":true}}"#;
    assert_eq!(
        patched!(Cache, old, r#"{"store":{"kind":"disk","path":"b"}}"#),
        r#"{"store":{"kind":"disk","path":"b","sync":true}}"#
    );
    assert_eq!(
        patched!(Cache, old, r#"{"store":{"kind":"memory"}}"#),
        r#"{"store":{"kind":"memory","size":null}}"#
    );
    // Read as the default variant, this change would be ignored.
    assert_eq!(
        problems::<CachePartial>(r#"{"store":{"path":"b"}}"#),
        ["store.path: unknown field [unknown_field]"]
    );
}

#[test]
fn null_restores_a_default_unless_the_field_can_hold_it() {
    #[boundary(partial)]
    struct Page {
        #[field(default = 20)]
        size: u8,
        #[field(default = 3)]
        depth: Option<u8>,
        #[field(default = "home")]
        title: String,
        #[field(default)]
        tags: BTreeMap<String, u8>,
        id: u8,
    }
    let nulls = r#"{"size":null,"depth":null,"title":null,"tags":null}"#;
    assert_eq!(
        patched!(
            Page,
            r#"{"size":1,"depth":1,"title":"a","tags":{"a":1},"id":1}"#,
            nulls
        ),
        r#"{"size":20,"depth":null,"title":"home","tags":{},"id":1}"#
    );
    let change = PagePartial::from_json(nulls).unwrap();
    assert_eq!((change.size, &change.tags), (Some(20), &Some(None)));
    assert_eq!(
        schema::<PagePartial>()["properties"]["size"]["type"],
        json!(["integer", "null"])
    );
    assert_eq!(
        problems::<PagePartial>(r#"{"id":null}"#),
        ["id: must be an integer, found null [type]"]
    );
    let empty = in_mode::<PagePartial>(Mode::Text, r#"{"title":"","size":""}"#).unwrap();
    assert_eq!((empty.title.as_deref(), empty.size), (Some(""), None));
}

#[test]
fn no_change_may_name_a_read_only_field() {
    #[boundary]
    struct Audit {
        #[field(read_only, default)]
        views: u8,
        note: Option<String>,
    }
    #[boundary(partial)]
    struct User {
        #[field(read_only, alias = "uid")]
        id: u8,
        audit: Audit,
        #[field(rest)]
        rest: Map<String, Value>,
    }
    #[boundary(partial, extra = "ignore")]
    struct Tolerant {
        #[field(read_only)]
        id: u8,
    }
    let refused = |path| format!("{path}: is read-only, and cannot be changed [unknown_field]");
    assert_eq!(
        problems::<UserPartial>(r#"{"id":2,"uid":null,"audit":{"views":0}}"#),
        ["id", "uid", "audit.views"].map(refused)
    );
    assert_eq!(problems::<TolerantPartial>(r#"{"id":2}"#), [refused("id")]);
    assert_eq!(
        patched!(
            User,
            r#"{"id":1,"audit":{"views":7}}"#,
            r#"{"audit":{"note":"n"}}"#
        ),
        r#"{"id":1,"audit":{"views":7,"note":"n"}}"#
    );
    assert_eq!(schema::<User>()["properties"]["id"]["readOnly"], true);
    assert_eq!(
        schema::<TolerantPartial>()["propertyNames"],
        json!({"not": {"enum": ["id"]}})
    );
    assert!(model::of::<User>().field("id").unwrap().is_read_only());
    assert!(model::of::<UserPartial>().field("id").is_none());
}

#[test]
fn a_change_hides_its_secrets_and_is_checked_once_applied() {
    #[boundary]
    #[rule(holds = low <= high)]
    struct Login {
        password: Option<Secret>,
        #[field(default)]
        low: u8,
        #[field(default = 9)]
        high: u8,
    }
    #[boundary(partial)]
    struct Site {
        login: Login,
    }
    let change = SitePartial::from_json(r#"{"login":{"password":"hunter2","low":5}}"#).unwrap();
    assert_eq!(
        change.to_json().unwrap(),
        r#"{"login":{"password":"**********","low":5}}"#
    );
    assert!(!format!("{change:?}").contains("hunter2"));
    let mut site = Site::from_json(r#"{"login":{"high":1}}"#).unwrap();
    let applied: Result<(), Errors> = site.apply(change);
    assert_eq!(lines(applied), ["login: low <= high must hold [rule]"]);
}

#[test]
fn a_format_with_no_names_holds_only_a_whole_change() {
    #[boundary(partial)]
    struct Page {
        nested: Access,
        #[field(flatten)]
        flat: Access,
    }
    let whole = r#"{"nested":{"public":true,"locked":true},"public":true,"locked":false}"#;
    let whole = PagePartial::from_json(whole).unwrap();
    let bytes = postcard::to_stdvec(&whole).unwrap();
    assert_eq!(postcard::from_bytes::<PagePartial>(&bytes).unwrap(), whole);
    for part in [r#"{"nested":{"public":true}}"#, r#"{"public":true}"#] {
        let part = PagePartial::from_json(part).unwrap();
        assert!(postcard::to_stdvec(&part).is_err());
        let bytes = rmp_serde::to_vec(&part).unwrap();
        assert_eq!(rmp_serde::from_slice::<PagePartial>(&bytes).unwrap(), part);
    }
}

#[test]
fn a_patch_tells_absent_from_null() {
    #[boundary]
    struct Edit {
        bio: Patch<String>,
    }

    assert_eq!(round_trips::<Edit>("{}").bio, Patch::Absent);
    assert_eq!(round_trips::<Edit>(r#"{"bio":null}"#).bio, Patch::Null);
    assert_eq!(
        round_trips::<Edit>(r#"{"bio":"x"}"#).bio,
        Patch::Value("x".into())
    );
}

#[test]
fn a_patch_that_a_serde_struct_leaves_out_is_never_null() {
    #[boundary]
    struct Bio(Patch<String>);
    #[derive(Debug, Deserialize)]
    struct Edit<T> {
        bio: T,
    }
    #[derive(Deserialize)]
    struct Defaulted {
        #[serde(default)]
        bio: Patch<String>,
    }

    let edit = serde_json::from_str::<Edit<Patch<String>>>;
    assert!(
        edit("{}")
            .unwrap_err()
            .to_string()
            .starts_with("missing field `bio`")
    );
    assert_eq!(edit(r#"{"bio": null}"#).unwrap().bio, Patch::Null);
    assert_eq!(
        edit(r#"{"bio": "a"}"#).unwrap().bio,
        Patch::Value("a".into())
    );
    assert!(serde_json::from_str::<Edit<Bio>>("{}").is_err());
    assert!(serde_json::from_str::<Edit<Lenient<Patch<u8>>>>("{}").is_err());
    assert_eq!(
        serde_json::from_str::<Defaulted>("{}").unwrap().bio,
        Patch::Absent
    );
}

#[test]
fn a_change_that_would_reset_a_skipped_field_is_refused() {
    #[boundary]
    struct Door {
        colour: Option<u8>,
        #[field(skip, default)]
        locked: bool,
    }
    #[boundary(partial)]
    struct House {
        door: Door,
    }
    let paint = |locked| {
        let door = Door::new(DoorFields {
            colour: None,
            locked,
        })
        .unwrap();
        let mut house = House::new(HouseFields { door }).unwrap();
        house.apply(HousePartial::from_json(r#"{"door":{"colour":1}}"#).unwrap())
    };
    assert_eq!(paint(false), Ok(()));
    assert_eq!(
        lines(paint(true)),
        [
            "door: cannot be changed without resetting a `skip` field; declare its struct `partial` [format]"
        ]
    );
}

#[test]
fn no_list_or_other_variant_is_a_way_to_set_a_read_only_field_or_to_show_a_secret() {
    #[boundary(tag = "kind")]
    enum Key {
        Draft {
            owner: Option<u8>,
            text: Option<Secret>,
        },
        Live {
            #[field(read_only)]
            owner: Option<u8>,
            text: Option<String>,
        },
    }
    #[boundary(partial)]
    struct Ring {
        #[field(default)]
        all: Vec<Key>,
        one: Key,
    }
    assert_eq!(
        problems::<RingPartial>(r#"{"all":[{"kind":"Live","owner":1}]}"#),
        ["all[0].owner: is read-only, and cannot be changed [unknown_field]"]
    );
    assert_eq!(
        patched!(
            Ring,
            r#"{"one":{"kind":"Draft","owner":1,"text":"hunter2"}}"#,
            r#"{"one":{"kind":"Live"}}"#
        ),
        r#"{"all":[],"one":{"kind":"Live","owner":null,"text":null}}"#
    );
}

#[test]
fn a_key_is_normalized_before_it_is_merged() {
    #[boundary(keys(lowercase))]
    struct Rooms(BTreeMap<String, Access>);
    #[boundary(partial)]
    struct Site {
        rooms: Rooms,
    }
    assert_eq!(
        patched!(
            Site,
            r#"{"rooms":{"a":{"locked":true},"b":{}}}"#,
            r#"{"rooms":{"A":{"public":true},"B":null}}"#
        ),
        r#"{"rooms":{"a":{"public":true,"locked":true}}}"#
    );
}

#[test]
fn a_change_that_would_be_refused_for_a_read_only_field_is_not_stored() {
    #[boundary]
    struct Seat {
        #[field(read_only, default)]
        id: u8,
        row: u8,
    }
    #[boundary(partial)]
    struct Coach {
        seats: Vec<Seat>,
    }
    let store = |json| {
        let change = CoachPartial::from_json(json).unwrap();
        serde_json::to_string(&typefence::Exposed(&change))
    };

    assert_eq!(store(r#"{"seats":[]}"#).unwrap(), r#"{"seats":[]}"#);
    let error = store(r#"{"seats":[{"row":1}]}"#).unwrap_err();
    assert!(error.to_string().contains("`read_only`"), "{error}");
}

#[test]
fn a_written_change_fits_the_output_schema() {
    #[boundary]
    struct Card {
        last: u8,
        holder: Option<String>,
    }
    #[boundary(partial)]
    struct Nested {
        card: Card,
    }
    #[boundary(partial)]
    struct Flat {
        #[field(flatten)]
        card: Card,
    }
    fn fits<T: Boundary>(json: &str) -> bool {
        round_trips::<T>(json);
        let schema = typefence::output_schema::<T>();
        jsonschema::is_valid(schema.as_value(), &json.parse().unwrap())
    }

    assert!(fits::<NestedPartial>(r#"{"card":{"last":1}}"#));
    assert!(fits::<FlatPartial>(r#"{"last":1}"#));
}

#[test]
fn a_change_gives_the_value_that_was_sent() {
    #[boundary]
    struct Card {
        last: u8,
        holder: Option<String>,
    }

    let change = Change::<Card>::from_json(r#"{"last":1}"#).unwrap();
    assert_eq!(change.last, 1);
    assert_eq!(change.clone().to_json().unwrap(), r#"{"last":1}"#);
    let whole = change.into_inner().to_json().unwrap();
    assert_eq!(whole, r#"{"last":1,"holder":null}"#);
}
