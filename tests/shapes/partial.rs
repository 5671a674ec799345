use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use typefence::codec::Seconds;
use typefence::model;
use typefence::prelude::*;
use typefence::serde_json::{Map, Value, json};

use crate::support::{lines, problems, round_trips, schema};

#[boundary(partial)]
struct Address {
    #[field(min_length = 1)]
    city: String,
    #[field(default = "GB")]
    country: String,
}

#[boundary(partial, computed(size: usize = |profile| profile.name.len()))]
#[rule(when = public, requires(bio))]
struct Profile {
    #[field(trim, min_length = 1)]
    name: String,
    bio: Option<String>,
    #[field(default, omit_default)]
    public: bool,
    address: Address,
    #[field(check = |work| if work.city == "Atlantis" { Err("is under water") } else { Ok(()) })]
    work: Option<Address>,
    #[field(with = Seconds, le = "1h")]
    idle: Option<Duration>,
    #[field(skip, default = 7)]
    cached: u8,
}

fn ada() -> Profile {
    Profile::from_json(r#"{"name":"Ada","bio":"b","address":{"city":"London"}}"#).unwrap()
}

fn applied<T: Boundary>(
    mut value: T,
    apply: impl FnOnce(&mut T) -> Result<(), typefence::Errors>,
) -> Value {
    apply(&mut value).unwrap();
    value.to_json().unwrap().parse().unwrap()
}

fn change(json: &str) -> ProfilePartial {
    ProfilePartial::from_json(json).unwrap()
}

#[test]
fn each_field_may_be_absent_and_null_is_told_from_that() {
    let sent: ProfilePartial =
        round_trips(r#"{"bio":null,"public":false,"address":{"country":"FR"}}"#);
    let (name, bio, address): (
        &Option<String>,
        &Option<Option<String>>,
        &Option<AddressPartial>,
    ) = (&sent.name, &sent.bio, &sent.address);
    assert_eq!(
        (name, bio, &address.as_ref().unwrap().city),
        (&None, &Some(None), &None)
    );
    assert_eq!(change(r#"{"size":1}"#), ProfilePartial::default());
    assert!(schema::<ProfilePartial>().get("required").is_none());
    assert!(
        model::of::<ProfilePartial>()
            .fields()
            .all(|field| field.is_partial() && field.default().is_none())
    );
}

#[test]
fn what_is_present_keeps_its_constraints() {
    assert_eq!(
        problems::<ProfilePartial>(
            r#"{"name":" ","public":1,"address":{"city":""},"idle":3601,"cached":1}"#
        ),
        [
            "name: must not be empty [length]",
            "public: must be true or false, found 1 [type]",
            "address.city: must not be empty [length]",
            "idle: must be at most 1h, found 3601 [range]",
            "cached: unknown field [unknown_field]",
        ],
    );
    let fields = ProfilePartialFields {
        name: Some(String::new()),
        ..ProfilePartialFields::new()
    };
    assert_eq!(
        lines(ProfilePartial::new(fields)),
        ["name: must not be empty [length]"]
    );
}

#[test]
fn a_write_only_field_is_changed_and_stays_unwritten() {
    #[boundary(partial)]
    struct Login {
        #[field(write_only, min_length = 3)]
        password: String,
    }
    let mut login = Login::from_json(r#"{"password":"old"}"#).unwrap();
    let change = LoginPartial::from_json(r#"{"password":"new"}"#).unwrap();
    assert_eq!(change.to_json().unwrap(), "{}");
    login.apply(change).unwrap();
    assert_eq!(login.password, "new");
}

#[test]
fn apply_merges_at_every_depth() {
    assert_eq!(
        applied(ada(), |profile| profile.apply(change(
            r#"{"bio":null,"address":{"country":"FR"},"work":{"city":"Bath"},"idle":5}"#
        ))),
        json!({
            "name": "Ada", "bio": null, "address": {"city": "London", "country": "FR"},
            "work": {"city": "Bath", "country": "GB"}, "idle": 5, "size": 3,
        }),
    );
}

#[test]
fn a_result_that_is_refused_changes_nothing() {
    let mut profile = ada();
    for (json, problem) in [
        (
            r#"{"name":"Bo","public":true,"bio":null}"#,
            "bio: is required when public is true [rule]",
        ),
        (
            r#"{"work":{"country":"FR"}}"#,
            "work.city: is required [missing]",
        ),
        (
            r#"{"work":{"city":"Atlantis"}}"#,
            "work: is under water [custom]",
        ),
    ] {
        assert_eq!(lines(profile.apply(change(json))), [problem]);
        assert_eq!(profile, ada());
    }
}

#[test]
fn maps_and_values_merge_by_key_and_lists_are_replaced() {
    #[boundary(partial)]
    struct Site<T> {
        #[field(min_length = 2)]
        offices: BTreeMap<String, Address>,
        counts: HashMap<String, T>,
        tags: Vec<T>,
        data: Arc<Value>,
        #[field(flatten)]
        home: Address,
        #[field(rest)]
        rest: Map<String, Value>,
    }
    let site = Site::<u8>::from_value(&json!({
        "offices": {"a": {"city": "A"}, "b": {"city": "B"}}, "counts": {"a": 1}, "tags": [1, 2],
        "data": {"a": {"b": 1, "c": 2}, "d": 3}, "city": "H", "x": 1, "y": 2,
    }))
    .unwrap();
    let apply = |change: Value| {
        move |site: &mut Site<u8>| site.apply(SitePartial::from_value(&change).unwrap())
    };
    let change = json!({
        "offices": {"a": null, "b": {"country": "FR"}, "c": {"city": "C"}}, "counts": {"a": null}, "tags": [3],
        "data": {"a": {"b": null}, "d": {"e": null}}, "country": "DE", "x": null, "z": 3,
    });
    assert_eq!(
        applied(site.clone(), apply(change)),
        json!({
            "offices": {"b": {"city": "B", "country": "FR"}, "c": {"city": "C", "country": "GB"}}, "counts": {}, "tags": [3],
            "data": {"a": {"c": 2}, "d": {}}, "city": "H", "country": "DE", "y": 2, "z": 3,
        }),
    );
    assert_eq!(
        lines(apply(json!({"offices": {"a": null}}))(&mut site.clone())),
        ["offices: must have at least 2 entries, found 1 [length]"]
    );
    assert_eq!(
        lines(apply(json!({"offices": {"c": {}}}))(&mut site.clone())),
        ["offices.c.city: is required [missing]"]
    );
}
