//! Variables that set one item of a list.

use typefence::prelude::*;
use typefence::settings::Loader;

use crate::{Folder, load, problems};

#[boundary]
struct Peer {
    #[field(alias = "address")]
    host: String,
    #[field(default = 80)]
    port: u16,
}

#[boundary(env_prefix = "APP_")]
struct App {
    #[field(default)]
    peers: Vec<Peer>,
    #[field(default = ["eu", "us"])]
    zones: Vec<String>,
}

fn peers(loader: Loader<App>) -> Vec<String> {
    let app = loader.load().unwrap();
    assert_eq!(app.warnings().len(), 0);
    app.peers
        .iter()
        .map(|peer| format!("{}:{}", peer.host, peer.port))
        .collect()
}

#[test]
fn an_item_changes_and_the_others_stay() {
    let folder = Folder::new();
    let vars = [
        ("APP_PEERS__2__HOST", "c"),
        ("APP_PEERS__0__PORT", "81"),
        ("APP_PEERS__1__HOST", "B"),
    ];
    let json = (
        "APP_PEERS",
        r#"[{"host": "a"}, {"address": "b", "port": "2"}]"#,
    );
    let file = folder.loader::<App>(
        "a.toml",
        "[[peers]]\nhost = 'a'\n[[peers]]\naddress = 'b'\nport = 2",
    );
    for loader in [
        file.clone().vars(vars),
        Loader::new().vars([json]).vars(vars),
        Loader::new().vars(vars.into_iter().chain([json])),
    ] {
        assert_eq!(peers(loader), ["a:81", "B:2", "c:80"]);
    }
    let changed = file.vars([("APP_PEERS__0__PORT", "81")]);
    assert_eq!(
        changed.load().unwrap().origin("peers"),
        Some("APP_PEERS__0__PORT")
    );
    assert_eq!(
        peers(changed.vars([("APP_PEERS", r#"[{"host": "z"}]"#)])),
        ["z:80"]
    );
}

#[test]
fn an_item_lies_over_a_default_or_a_list_with_commas() {
    assert_eq!(
        load::<App>(&[("APP_ZONES__1", "a,b")]).unwrap().zones,
        ["eu", "a,b"]
    );
    assert_eq!(
        load::<App>(&[("APP_ZONES__0", "x"), ("APP_ZONES", "a,b")])
            .unwrap()
            .zones,
        ["x", "b"]
    );
}

#[test]
fn a_problem_names_the_variable_of_the_item() {
    assert_eq!(
        problems(load::<App>(&[
            ("APP_PEERS__0__PORT", "x"),
            ("APP_ZONES__4000000000", "a")
        ])),
        [
            "APP_ZONES[2]: is not set, but APP_ZONES__4000000000 sets a later item",
            r#"APP_PEERS__0__PORT: must be an integer, found "x""#,
            "APP_PEERS__0__HOST: is required",
        ]
    );
    let malformed = problems(load::<App>(&[
        ("APP_PEERS", "[{"),
        ("APP_PEERS__0__HOST", "a"),
    ]));
    assert!(malformed[0].starts_with("APP_PEERS: is a string that holds invalid JSON"));
    let warnings = load::<App>(&[("APP_PEERS__FIRST__PORT", "1")])
        .unwrap()
        .warnings()
        .concat();
    assert_eq!(warnings, "APP_PEERS__FIRST__PORT is not a setting");
}
