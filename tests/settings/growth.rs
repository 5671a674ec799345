//! Shapes that would take gigabytes or minutes if loading were quadratic.

use std::collections::BTreeMap;

use typefence::Code;
use typefence::prelude::*;
use typefence::settings::Loader;

use crate::Folder;

#[boundary]
struct Peer {
    port: u32,
}

#[boundary(env_prefix = "APP_")]
struct App {
    #[field(default)]
    tables: BTreeMap<String, BTreeMap<String, u32>>,
    #[field(default)]
    map: BTreeMap<String, u32>,
    #[field(default)]
    peers: Vec<Peer>,
    #[field(default)]
    texts: Vec<String>,
    #[field(default)]
    keys: BTreeMap<String, Secret>,
}

fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn codes(loader: Loader<App>) -> Vec<Code> {
    loader
        .load()
        .unwrap_err()
        .iter()
        .map(|error| error.code())
        .collect()
}

#[test]
fn many_keys_under_a_long_name() {
    const N: usize = 30_000;
    let folder = Folder::new();
    let name = "n".repeat(10 * N);
    let object = format!(
        "{{{}\"last\": 1}}",
        repeat(N - 1, |n| format!("\"k{n}\": 1,\n"))
    );
    let toml = format!("[tables.{name}]\n{}", repeat(N, |n| format!("k{n} = 1\n")));
    let yaml = format!(
        "tables:\n  ? {name}\n  :\n{}",
        repeat(N, |n| format!("    k{n}: 1\n"))
    );
    for loader in [
        folder.loader::<App>("a.toml", toml),
        folder.loader("a.yaml", yaml),
        folder.loader("a.json", format!(r#"{{"tables": {{"{name}": {object}}}}}"#)),
        Loader::new().vars([(format!("APP_TABLES__{name}"), &object)]),
    ] {
        let app = loader.load().unwrap();
        assert_eq!(app.tables[&name].len(), N);
        assert!(app.origin(&format!("tables.{name}.k7")).is_some());
        assert!(app.report().len() < 1000 * N && format!("{app:?}").len() < 1000 * N);
    }
}

#[test]
fn a_variable_for_each_key_of_a_map() {
    const N: usize = 60_000;
    let folder = Folder::new();
    let loader = folder.loader::<App>(
        "a.toml",
        "[map]\n".to_owned() + &repeat(N, |n| format!("K-{n} = 1\n")),
    );
    let app = loader
        .vars((0..N).map(|n| (format!("APP_MAP__K_{n}"), "2")))
        .load()
        .unwrap();
    assert_eq!((app.map.len(), app.map.values().min()), (N, Some(&2)));
}

#[test]
fn a_variable_for_each_item_of_a_list() {
    const N: usize = 40_000;
    let list = format!("[{}{{}}]", "{},".repeat(N - 1));
    let items = (0..N)
        .rev()
        .map(|n| (format!("APP_PEERS__{n}__PORT"), n.to_string()));
    let app = Loader::<App>::new()
        .vars([("APP_PEERS", list)])
        .vars(items)
        .load()
        .unwrap();
    assert!(app.peers.iter().map(|peer| peer.port as usize).eq(0..N));
}

#[test]
fn tables_that_are_opened_again() {
    #[boundary(extra = "ignore")]
    struct Open {
        last: bool,
    }
    const N: usize = 50_000;
    let headers = repeat(N, |n| format!("[{n}.a]\n")) + &repeat(N, |n| format!("[{n}]\n"));
    let loader = Folder::new();
    assert!(
        loader
            .loader::<Open>("a.toml", format!("last = true\n{headers}"))
            .load()
            .unwrap()
            .last
    );
}

#[test]
fn a_wrong_value_on_every_line() {
    const N: usize = 60_000;
    let folder = Folder::new();
    for (name, text) in [
        (
            "a.toml",
            "[map]\n".to_owned() + &repeat(N, |n| format!("k{n} = ''\n")),
        ),
        (
            "a.yaml",
            "map:\n".to_owned() + &repeat(N, |n| format!(" k{n}: x\n")),
        ),
        (
            "a.json",
            format!("{{\"texts\": [{}1]}}", "1,\n".repeat(N - 1)),
        ),
        (".env", repeat(N, |n| format!("APP_MAP__{n}=x\n"))),
        (".env", "A='\\'' x\n".repeat(N)),
    ] {
        let errors = folder.loader::<App>(name, text).load().unwrap_err();
        assert_eq!(errors.len() + errors.omitted(), N, "{name}");
    }
}

#[test]
fn repeated_keys_deep_in_json() {
    let text = format!(
        "{}{{{}\"a\":1}}{}",
        "{\"a\":".repeat(120),
        "\"a\":1,".repeat(150_000),
        "}".repeat(120)
    );
    assert_eq!(
        codes(Folder::new().loader("a.json", text)),
        [Code::DuplicateKey; 100]
    );
}

#[test]
fn aliases_of_a_large_value() {
    let folder = Folder::new();
    let text = format!(
        "texts: [&a {}{}]",
        "x".repeat(400_000),
        ", *a".repeat(100_000)
    );
    assert_eq!(codes(folder.loader("a.yaml", text)), [Code::Limit]);
    let base = repeat(20_000, |n| format!("    k{n}: 1\n"));
    let merges = repeat(20_000, |n| format!("  t{n}: {{<<: *a}}\n"));
    assert_eq!(
        codes(folder.loader("a.yaml", format!("tables:\n  a: &a\n{base}{merges}"))),
        [Code::Limit]
    );
}

#[test]
fn references_that_double() {
    let text = "A=x\n".to_owned() + &"A=${A}${A}\n".repeat(60) + "APP_TEXTS=${A}";
    assert_eq!(codes(Folder::new().loader(".env", text))[0], Code::Limit);
}

#[test]
fn one_long_value_that_looks_like_names() {
    let folder = Folder::new();
    for piece in ["APP_KEYS__", "a=", "$a", " #"] {
        let value = piece.repeat(100_000);
        let loader = folder.loader::<App>(".env", format!("APP_TEXTS__0=\"{value}\""));
        assert!(loader.load().unwrap().texts == [value]);
    }
}

#[test]
fn unknown_variables_beside_long_names() {
    let long = (0..1000).map(|n| format!("APP_MAP__{n}{}", "X".repeat(1000)));
    let unknown = (0..40_000).map(|n| format!("APP_{n}{}", "Y".repeat(60)));
    let app = Loader::<App>::new()
        .vars(long.chain(unknown).map(|name| (name, "1")))
        .load();
    assert_eq!(app.unwrap().warnings().len(), 40_000);
}
