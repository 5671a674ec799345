use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::settings::Loader;

use crate::{Folder, load, problems};

#[boundary]
#[rule(holds = min_conns <= max_conns, message = "{min_conns} must not exceed {max_conns}")]
struct Db {
    host: String,
    #[field(default = 1)]
    min_conns: u8,
    #[field(default = 10)]
    max_conns: u8,
}

#[boundary(env_prefix = "APP_")]
struct App {
    db: Db,
    replica: Option<Db>,
}

#[test]
fn nested_fields_join_with_one_or_two_underscores() {
    let app = load::<App>(&[("APP_DB_MAX_CONNS", "5"), ("APP_DB__HOST", "h")]).unwrap();
    assert_eq!(
        (&*app.db.host, app.db.min_conns, app.db.max_conns),
        ("h", 1, 5)
    );
    assert_eq!(app.replica, None);
}

#[test]
fn a_section_names_its_own_variables() {
    assert_eq!(
        problems(load::<App>(&[("APP_REPLICA_MIN_CONNS", "11")])),
        [
            "APP_REPLICA_HOST: is required",
            "replica: APP_REPLICA_MIN_CONNS must not exceed APP_REPLICA_MAX_CONNS",
            "APP_DB_HOST: is required",
        ]
    );
    assert_eq!(
        problems(Loader::<App>::new().load()),
        ["db.host: is required"]
    );
}

#[test]
fn a_section_may_come_as_json_beneath_its_own_variables() {
    let json = r#"{"host": "h", "max_conns": 3}"#;
    let app = load::<App>(&[("APP_DB_MAX_CONNS", "5"), ("APP_DB", json)]).unwrap();
    assert_eq!((&*app.db.host, app.db.max_conns), ("h", 5));
    assert_eq!(
        problems(load::<App>(&[("APP_DB", r#"{"host": 1, "hots": 2}"#)])),
        [
            "APP_DB.host: must be a string, found 1; put it in quotes",
            "APP_DB.hots: unknown field; did you mean \"host\"?",
        ]
    );
    assert_eq!(
        problems(load::<App>(&[("APP_DB", "postgres"), ("APP_DB_HOST", "h")])),
        ["APP_DB: must be an object, found \"postgres\""]
    );
}

#[test]
fn an_empty_variable_turns_an_optional_section_off() {
    let loader = Loader::<App>::new().vars([("APP_DB_HOST", "a"), ("APP_REPLICA_HOST", "b")]);
    assert_eq!(
        loader.vars([("APP_REPLICA", "")]).load().unwrap().replica,
        None
    );
}

#[test]
fn one_key_of_a_section_leaves_the_rest_of_its_default() {
    #[boundary]
    struct Defaulted {
        #[field(default = Db::from_json(r#"{"host": "local", "max_conns": 4}"#).unwrap())]
        db: Db,
    }
    assert_eq!(
        load::<Defaulted>(&[("DB_MIN_CONNS", "2"), ("DB", "of another program")])
            .unwrap()
            .report(),
        "- db.host = local (default)\n- db.max_conns = 4 (default)\n- db.min_conns = 2 (DB_MIN_CONNS)"
    );
}

#[test]
fn flattened_fields_have_no_joint() {
    #[boundary(env_prefix = "X_")]
    struct Outer {
        #[field(flatten)]
        app: Option<App>,
    }
    assert_eq!(load::<Outer>(&[]).unwrap().app, None);
    assert_eq!(
        problems(load::<Outer>(&[("X_REPLICA_HOST", "h")])),
        ["X_DB_HOST: is required"]
    );
}

#[test]
fn two_fields_with_one_variable_are_an_error() {
    #[boundary]
    struct Clash {
        db: Db,
        db_host: String,
    }
    assert_eq!(
        problems(load::<Clash>(&[])),
        ["DB_HOST: is the variable of both `db.host` and `db_host`; give one an `env` of its own"]
    );
}

#[closed_enum(rename_all = "UPPERCASE")]
enum Tier {
    Free,
}

#[boundary(env_prefix = "APP_")]
struct Maps {
    #[field(default)]
    labels: BTreeMap<String, String>,
    #[field(default)]
    dbs: BTreeMap<String, Db>,
    #[field(default)]
    quotas: BTreeMap<Tier, u8>,
}

#[test]
fn a_map_takes_json_and_one_variable_an_entry() {
    let vars = [
        ("APP_LABELS__ON_CALL", "b"),
        ("APP_LABELS", r#"{"a.b": "a"}"#),
        ("APP_DBS__EU__HOST", "h"),
        ("APP_QUOTAS__FREE", "3"),
    ];
    assert_eq!(
        load::<Maps>(&vars).unwrap().report(),
        "- dbs.eu.host = h (APP_DBS__EU__HOST)\n\
         - dbs.eu.max_conns = 10 (default)\n\
         - dbs.eu.min_conns = 1 (default)\n\
         - labels.\"a.b\" = a (APP_LABELS)\n\
         - labels.on_call = b (APP_LABELS__ON_CALL)\n\
         - quotas.FREE = 3 (APP_QUOTAS__FREE)"
    );
    assert_eq!(
        problems(load::<Maps>(&[("APP_DBS__EU__MAX_CONNS", "3")])),
        ["APP_DBS__EU__HOST: is required"]
    );
}

#[boundary(tag = "kind", rename_all = "snake_case")]
enum Store {
    Memory,
    Disk { path: String, quota: u8 },
    Bucket { name: String, quota: u8 },
}

#[boundary(env_prefix = "APP_")]
struct Stored {
    store: Store,
}

#[test]
fn a_tag_is_a_variable_and_a_new_variant_drops_the_former_keys() {
    assert_eq!(
        problems(load::<Stored>(&[("APP_STORE_KIND", "")])),
        [r#"APP_STORE_KIND: is required, and must be one of "memory", "disk", "bucket""#]
    );
    let folder = Folder::new();
    let disk =
        folder.loader::<Stored>("a.toml", "store = { kind = 'disk', path = '/', quota = 3 }");
    let bucket = disk
        .clone()
        .vars([("APP_STORE_KIND", "bucket"), ("APP_STORE_NAME", "n")]);
    let name = "n".to_owned();
    assert_eq!(
        bucket.load().unwrap().store,
        Store::Bucket { name, quota: 3 }
    );
    let memory = disk.vars([("APP_STORE_KIND", "memory")]);
    assert_eq!(memory.load().unwrap().store, Store::Memory);
}

#[test]
fn other_enums_are_replaced_by_another_variant() {
    #[boundary]
    enum External {
        A { x: u8, y: u8 },
        B { z: u8 },
    }
    #[boundary(tag = "t", content = "c")]
    enum Adjacent {
        A { x: u8 },
        B,
    }
    #[boundary(untagged)]
    enum Untagged {
        A { x: u8 },
        B { z: u8 },
    }
    #[boundary]
    struct Enums {
        kept: External,
        external: External,
        adjacent: Adjacent,
        untagged: Untagged,
    }
    let folder = Folder::new();
    let base =
        "kept.A = {x=1,y=2}\nexternal.A = {x=1,y=2}\nadjacent = {t='A',c={x=1}}\nuntagged.x = 1";
    let over = "kept.A.y = 3\nexternal.B.z = 3\nadjacent.t = 'B'\nuntagged.z = 3";
    let loader = folder
        .loader::<Enums>("a.toml", base)
        .file(folder.write("b.toml", over));
    assert_eq!(
        loader.load().unwrap().to_json().unwrap(),
        r#"{"kept":{"A":{"x":1,"y":3}},"external":{"B":{"z":3}},"adjacent":{"t":"B"},"untagged":{"z":3}}"#
    );
}

#[test]
fn a_type_that_holds_itself_is_set_whole() {
    #[boundary]
    struct Chain {
        name: String,
        next: Option<Box<Chain>>,
    }
    #[boundary]
    struct Endless {
        next: Box<Endless>,
    }
    let chain = load::<Chain>(&[("NAME", "a"), ("NEXT", r#"{"name": "b"}"#)]).unwrap();
    assert_eq!(chain.next.as_ref().unwrap().name, "b");
    assert_eq!(load::<Endless>(&[]).unwrap_err().len(), 1);
}

#[test]
fn a_variable_finds_a_key_that_a_file_spells_otherwise() {
    let folder = Folder::new();
    let loader = folder.loader::<Maps>("a.toml", "labels.X-Team = 'a'");
    let maps = loader.vars([("APP_LABELS__X_TEAM", "b")]).load().unwrap();
    assert_eq!(maps.labels, BTreeMap::from([("X-Team".into(), "b".into())]));
}

#[test]
fn any_value_is_json_only_if_it_is_an_object_or_an_array() {
    #[boundary]
    struct Open {
        extra: typefence::serde_json::Value,
    }
    for (text, json) in [
        (r#"{"a":[1]}"#, r#"{"a":[1]}"#),
        ("[1]", "[1]"),
        ("1", r#""1""#),
        ("", r#""""#),
    ] {
        assert_eq!(
            load::<Open>(&[("EXTRA", text)]).unwrap().extra.to_string(),
            json
        );
    }
}

#[test]
fn null_takes_an_entry_out_of_a_map() {
    let folder = Folder::new();
    let base = folder.loader::<Maps>("a.toml", "labels = {a = '1', b = '2'}");
    for loader in [
        (base.clone()).file(folder.write("b.json", r#"{"labels": {"a": null, "c": null}}"#)),
        base.clone().file(folder.write("b.yaml", "labels:\n  a: ~")),
        base.vars([("APP_LABELS", r#"{"a": null}"#)]),
    ] {
        let only_b = BTreeMap::from([("b".into(), "2".into())]);
        assert_eq!(loader.load().unwrap().labels, only_b);
        let again = loader.vars([("APP_LABELS__A", "3")]);
        assert_eq!(again.load().unwrap().labels["a"], "3");
    }
}
