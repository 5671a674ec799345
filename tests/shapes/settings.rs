//! The shapes as settings.

use std::collections::BTreeMap;
use std::time::Duration;

use typefence::codec::HumanDuration;
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::settings::{self, Loader};

#[boundary(tag = "store", rename_all = "lowercase")]
enum Store {
    #[variant(default)]
    Memory,
    Disk {
        path: String,
    },
}

#[boundary(rename_all = "lowercase")]
enum Listen {
    Port(u16),
    Socket(String),
}

#[boundary(env_prefix = "APP_", computed(is_slow: bool = |app| app.timeout.as_secs() > 1))]
struct App {
    #[field(with = HumanDuration, default = "500ms", le = "1m")]
    timeout: Duration,
    #[field(flatten)]
    store: Store,
    #[field(flatten)]
    listen: Option<Listen>,
    #[field(skip, default)]
    cache: Vec<u8>,
    #[field(rest)]
    rest: BTreeMap<String, String>,
}

fn written(loader: Loader<App>) -> Value {
    loader.load().unwrap().to_json().unwrap().parse().unwrap()
}

#[test]
fn the_keys_of_a_flattened_enum_have_variables() {
    let vars = [
        ("APP_STORE", "disk"),
        ("APP_PATH", "/srv"),
        ("APP_PORT", "80"),
        ("APP_TIMEOUT", "2s"),
    ];
    assert_eq!(
        written(Loader::new().vars(vars)),
        json!({"timeout": "2s", "store": "disk", "path": "/srv", "port": 80, "is_slow": true}),
    );
    let errors = Loader::<App>::new()
        .vars([("APP_STORE", "disk"), ("APP_TIMEOUT", "2m")])
        .load()
        .unwrap_err();
    let paths: Vec<_> = errors
        .iter()
        .map(|error| error.path().to_string())
        .collect();
    assert_eq!(paths, ["APP_PATH", "APP_TIMEOUT"]);
}

#[test]
fn rest_keeps_the_keys_of_a_file_and_has_no_variable() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("app.yaml");
    std::fs::write(&path, "zip: 02134\n").unwrap();
    assert_eq!(
        written(Loader::new().file(path)),
        json!({"timeout": "500ms", "store": "memory", "zip": "02134", "is_slow": false}),
    );
    assert_eq!(
        settings::env_example::<App>(),
        "# A duration (such as \"1m 30s\"), at most 1m.\n# APP_TIMEOUT=500ms\n\n\
         # One of \"memory\", \"disk\".\n# APP_STORE=memory\n\n\
         # A string.\n# APP_PATH=\n",
    );
}

#[test]
fn a_later_layer_switches_the_variant_of_a_flattened_enum() {
    let first = Loader::<App>::new().vars([
        ("APP_STORE", "disk"),
        ("APP_PATH", "/srv"),
        ("APP_PORT", "80"),
    ]);
    assert_eq!(
        written(
            first
                .clone()
                .vars([("APP_STORE", "memory"), ("APP_SOCKET", "a")])
        ),
        json!({"timeout": "500ms", "store": "memory", "socket": "a", "is_slow": false}),
    );
    assert_eq!(written(first.vars([("APP_STORE", "disk")]))["path"], "/srv");

    #[boundary(tag = "op", content = "data")]
    enum Operation {
        #[variant(rename = 1)]
        Stop,
        #[variant(rename = 2)]
        Wait(u8),
    }
    #[boundary]
    struct Job {
        #[field(flatten)]
        operation: Operation,
    }
    let waiting = Loader::<Job>::new().vars([("OP", "2"), ("DATA", "5")]);
    assert_eq!(
        waiting.clone().load().unwrap().operation,
        Operation::Wait(5)
    );
    assert_eq!(
        waiting.vars([("OP", "1")]).load().unwrap().operation,
        Operation::Stop
    );
}

#[boundary]
struct Pool {
    #[field(default = 4)]
    size: u8,
}

#[test]
fn the_section_of_a_variant_is_implied_however_the_variant_is_chosen() {
    #[boundary(tag = "version")]
    enum Numbered {
        #[variant(rename = 1, default)]
        First { pool: Pool },
        #[variant(rename = 2)]
        Second { workers: Pool },
    }
    #[boundary(tag = "tls")]
    enum Flagged {
        #[variant(rename = true)]
        On { sessions: Pool },
        #[variant(rename = false)]
        Off,
    }
    #[boundary(omit_none)]
    struct Service {
        #[field(flatten)]
        numbered: Numbered,
        #[field(flatten)]
        flagged: Option<Flagged>,
    }
    let json = |loader: Loader<Service>| loader.load().unwrap().to_json().unwrap();
    assert_eq!(json(Loader::new()), r#"{"version":1,"pool":{"size":4}}"#);

    let both = r#"{"version":2,"workers":{"size":4},"tls":true,"sessions":{"size":4}}"#;
    let vars = [("VERSION", "2"), ("TLS", "yes")];
    assert_eq!(json(Loader::new().vars(vars)), both);
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("app.toml", "version = 2\ntls = true"),
        ("app.yaml", "version: 2\ntls: true"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        assert_eq!(json(Loader::new().file(path)), both);
    }
}
