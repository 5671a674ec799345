//! A `sensitive` value, and the keys of a sensitive map, are in no output.

use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::settings::{Loader, env_example, reference};

use crate::{Folder, load, problems};

#[boundary(sensitive)]
#[derive(Eq, PartialOrd, Ord)]
struct Customer(String);

#[boundary]
struct Account {
    #[field(default = "zq7x", example = "zq7x")]
    owner: String,
    #[field(default)]
    limits: BTreeMap<String, u8>,
    pin: Option<u8>,
}

#[boundary(env_prefix = "APP_")]
struct App {
    #[field(sensitive, default = "zq7x", example = "zq7x", max_length = 5)]
    user: String,
    #[field(sensitive, default)]
    quotas: BTreeMap<String, u8>,
    #[field(sensitive, default)]
    accounts: BTreeMap<String, Account>,
    #[field(sensitive)]
    account: Option<Account>,
    #[field(default)]
    customers: BTreeMap<Customer, u8>,
    #[field(default)]
    batches: Vec<BTreeMap<Customer, u8>>,
    #[field(default, sensitive)]
    pins: Vec<u8>,
    port: Option<u16>,
}

fn assert_hidden(folder: &Folder, loader: Loader<App>) {
    for loader in [loader.clone(), loader.deny_unknown()] {
        let output = match loader.load() {
            Ok(app) => format!("{app:?} {} {:?}", app.report(), app.warnings()),
            Err(errors) => {
                let params: Vec<_> = errors.iter().map(|error| error.params()).collect();
                format!("{errors} {} {params:?}", json!(errors))
            }
        };
        let output = folder.relative(&format!("{loader:?} {output}"));
        assert!(!output.to_lowercase().contains("zq7x"), "{output}");
    }
}

#[test]
fn variables_show_nothing() {
    for (name, value) in [
        ("APP_USER", "zq7x"),
        ("APP_USER", "zq7x-long"),
        ("APP_QUOTAS__ZQ7X", "1"),
        ("APP_QUOTAS__ZQ7X", "zq7x"),
        ("app_quotas__zq7x__more", "1"),
        ("APP_QUOTAS", r#"{"zq7x": 300}"#),
        ("APP_QUOTAS", r#"{"zq7x": 1, "zq7x": 2}"#),
        ("APP_ACCOUNTS__ZQ7X__PIN", "1"),
        ("APP_ACCOUNTS__ZQ7X__PIN", "zq7x"),
        ("APP_ACCOUNTS__ZQ7X__PINN", "1"),
        ("APP_ACCOUNT_PIN", "zq7x"),
        ("APP_ACCOUNT_LIMITS__ZQ7X", "1"),
        ("APP_ACCOUNT_LIMITS__ZQ7X", "x"),
        ("APP_CUSTOMERS__ZQ7X", "1"),
        ("APP_CUSTOMERS__ZQ7X", "x"),
        ("APP_BATCHES__0__ZQ7X", "1"),
        ("APP_PINS", "1,zq7x"),
        ("APP_PINS__0", "zq7x"),
        ("APP_PORT", "1APP_USER=zq7x"),
        ("APP_PORT", "1 APP_ACCOUNT_OWNER=zq7x"),
    ] {
        let folder = Folder::new();
        folder.write(&format!("secrets/{name}"), value);
        assert_hidden(&folder, Loader::new().vars([(name, value)]));
        assert_hidden(
            &folder,
            Loader::new().vars([(name, value), (&name.to_lowercase(), "2")]),
        );
        assert_hidden(&folder, folder.loader(".env", format!("{name}={value}")));
        assert_hidden(&folder, Loader::new().secrets_dir(folder.path("secrets")));
    }
}

#[test]
fn files_show_nothing() {
    for (name, text) in [
        (
            "a.toml",
            "user = 'zq7x'\nquotas.zq7x = 1\ncustomers.zq7x = 1\nbatches = [{zq7x = 1}]",
        ),
        (
            "a.toml",
            "quotas.zq7x = 'zq7x'\naccounts.zq7x.pin = 'zq7x'\ncustomers.zq7x = -1",
        ),
        ("a.toml", "quotas.zq7x = 1\nquotas.zq7x = 2"),
        ("a.toml", "quotas.zq7x = 1\nquotas.zq7x.a = 2"),
        (
            "a.json",
            r#"{"quotas": {"zq7x": 1, "zq7x": 2}, "batches": [{"zq7x": 1, "zq7x": 2}]}"#,
        ),
        (
            "a.json",
            r#"{"accounts": {"zq7x": {"limits": {"zq7x": 1, "zq7x": 2}}}}"#,
        ),
        ("a.yaml", "quotas: {zq7x:1}"),
        ("a.yaml", "quotas: {zq7x: 1, zq7x: 2}"),
        ("a.yaml", "accounts: {zq7x: {owner zq7x}}"),
        ("a.yaml", "account: {owner: a,zq7x}"),
        ("a.yaml", "accounts:\n  zq7x:"),
    ] {
        let folder = Folder::new();
        assert_hidden(&folder, folder.loader(name, text));
    }
}

#[test]
fn generated_text_shows_nothing() {
    let text = env_example::<App>() + &reference::<App>();
    assert!(
        text.contains("APP_ACCOUNT_OWNER") && !text.contains("zq7x"),
        "{text}"
    );
}

#[test]
fn the_place_is_still_named() {
    assert_eq!(
        problems(load::<App>(&[("APP_QUOTAS__ZQ7X", "x")])),
        [r#"APP_QUOTAS["**********"]: must be an integer"#]
    );
    let folder = Folder::new();
    assert_eq!(
        folder.problems(folder.loader::<App>("a.toml", "\n[quotas]\na = 1\nb = ''")),
        [r#"quotas["**********"] (a.toml, line 2): must be an integer"#]
    );
    let app = load::<App>(&[("APP_QUOTAS__ZQ7X", "1")]).unwrap();
    assert_eq!(
        (app.quotas["zq7x"], app.origin("quotas")),
        (1, Some("APP_QUOTAS__**********"))
    );
}
