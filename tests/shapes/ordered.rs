//! `IndexMap` and `IndexSet` keep the order of the input, however it is read or changed.

use indexmap::{IndexMap, IndexSet};
use typefence::codec::AsText;
use typefence::prelude::*;
use typefence::settings::Loader;
use typefence::{FromText, Mode, Parser, sqlite};

use crate::support::{in_mode, problems, rewrites, round_trips};

#[boundary(partial)]
struct Menu {
    #[field(max_length = 4, keys(lowercase), each(ge = 1))]
    prices: IndexMap<String, u8>,
    #[field(each(trim))]
    tags: IndexSet<String>,
}

const MENU: &str = r#"{"prices":{"z":1,"a":2,"m":3},"tags":["z","a"]}"#;

#[test]
fn every_source_gives_its_order() {
    let menu = round_trips::<Menu>(MENU);
    let packed = postcard::to_stdvec(&menu).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("menu.toml");
    std::fs::write(&file, "tags = ['z', 'a']\n[prices]\nz = 1\na = 2\nm = 3").unwrap();
    let read = [
        Menu::new(menu.clone().into_fields()).unwrap(),
        in_mode(Mode::Lenient, MENU).unwrap(),
        serde_json::from_str(MENU).unwrap(),
        serde_saphyr::from_str(MENU).unwrap(),
        postcard::from_bytes(&packed).unwrap(),
        Parser::new()
            .tree(&serde_json::from_str(MENU).unwrap())
            .unwrap(),
        Loader::<Menu>::new()
            .file(&file)
            .load()
            .unwrap()
            .into_inner(),
    ];
    for menu in read {
        assert_eq!(menu.to_json().unwrap(), MENU);
    }
}

#[test]
fn a_column_keeps_the_order() {
    let prices = round_trips::<IndexMap<String, u8>>(r#"{"z":1,"a":2}"#);
    let stored = sqlite::to_value(&prices).unwrap();
    assert_eq!(stored, String::from(r#"{"z":1,"a":2}"#).into());
}

#[test]
fn constraints_and_repeats_are_checked() {
    assert_eq!(
        problems::<Menu>(r#"{"prices": {"z": 0, "a": 1, "A": 2}, "tags": ["a", " a"]}"#),
        [
            "prices.z: must be at least 1, found 0 [range]",
            "prices.A: is given more than once [duplicate_key]",
            r#"tags: must not repeat an item, found "a" again [unique]"#,
        ]
    );
}

#[test]
fn a_patch_leaves_keys_in_their_places() {
    let mut menu = Menu::from_json(MENU).unwrap();
    let change = r#"{"prices": {"y": 7, "z": 9, "b": 8, "a": null}}"#;
    menu.apply(MenuPartial::from_json(change).unwrap()).unwrap();
    assert_eq!(
        menu.prices.to_json().unwrap(),
        r#"{"z":9,"m":3,"y":7,"b":8}"#
    );
}

#[test]
fn rest_keeps_the_order() {
    #[boundary]
    struct Row {
        id: u8,
        #[field(rest)]
        rest: IndexMap<String, u8>,
    }

    #[boundary(tag = "type")]
    enum Tagged {
        Row(Row),
    }

    let written = r#"{"id":1,"z":2,"a":3}"#;
    rewrites::<Row>(r#"{"z": 2, "id": 1, "a": 3}"#, written);
    let row: FromText<Row> = serde_urlencoded::from_str("z=2&id=1&a=3").unwrap();
    assert_eq!(row.into_inner().to_json().unwrap(), written);
    rewrites::<Tagged>(
        r#"{"z": 2, "id": 1, "a": 3, "type": "Row"}"#,
        r#"{"type":"Row","id":1,"z":2,"a":3}"#,
    );
}

#[test]
fn items_take_a_codec() {
    #[boundary]
    struct Coded {
        #[field(each(with = AsText))]
        map: IndexMap<u8, u64>,
        #[field(each(with = AsText))]
        set: Option<IndexSet<u64>>,
    }

    round_trips::<Coded>(r#"{"map":{"2":"1","1":"2"},"set":["9","3"]}"#);
}
