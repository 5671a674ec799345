use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use typefence::prelude::*;
use typefence::settings::{Loader, env_example, reference};

use crate::{Folder, load};

/// Part of every secret in these tests.
const MARK: &str = "zq7x";

#[boundary]
struct Db {
    #[field(default = 1)]
    port: u16,
    #[field(default = "zq7x-default", max_length = 14)]
    password: Secret,
}

#[boundary(env_prefix = "APP_", removed(old_token = "use the token"))]
#[rule(at_most_one(token, keys))]
struct App {
    region: String,
    #[field(pattern = "[a-z0-9]+")]
    token: Option<Secret>,
    #[field(default, unique)]
    keys: Vec<Secret>,
    #[field(default)]
    tenants: BTreeMap<String, Secret>,
    #[field(default = "amqp://me:zq7x@host")]
    broker: String,
    db: Db,
}

/// Writes `value` under a dotted key, in a layer of each kind and in ways both right and wrong.
fn add(
    loader: Loader<App>,
    folder: &Folder,
    name: &str,
    way: u8,
    key: &str,
    value: &str,
) -> Loader<App> {
    let variable = format!("APP_{}", key.replace('.', "__")).to_uppercase();
    let nest = |inner: &str| {
        key.rsplit('.').fold(inner.to_owned(), |inner, key| {
            format!("{{\"{key}\": {inner}}}")
        })
    };
    let file = |extension, text: String| folder.write(&format!("{name}.{extension}"), text);
    let quoted = format!("{value:?}");
    match way {
        0 => loader.vars([(variable, value)]),
        1 => loader.dotenv(file("env", format!("{variable}={value}"))),
        2 => loader.dotenv(file("env", format!("{variable} {value}"))),
        3 => loader.dotenv(file("env", format!("{variable}=\"{value}"))),
        4 => loader.secrets_dir(
            folder
                .write(&format!("{name}/{variable}"), value)
                .parent()
                .unwrap(),
        ),
        5 => loader.file(file("toml", format!("{key} = {quoted}"))),
        6 => loader.file(file("toml", format!("{key} = {value}"))),
        7 => loader.file(file("json", nest(&quoted))),
        8 => loader.file(file("json", nest(value))),
        9 => loader.file(file("yaml", nest(&format!("[{quoted}]")))),
        _ => loader.file(file("yaml", format!("{key}: {value}"))),
    }
}

fn all_output(loader: &Loader<App>) -> String {
    let result = match loader.load() {
        Ok(loaded) => format!("{loaded:?} {} {:?}", loaded.report(), loaded.warnings()),
        Err(errors) => format!(
            "{errors} {errors:?} {}",
            typefence::serde_json::json!(errors)
        ),
    };
    format!("{loader:?} {result}")
}

fn setting() -> impl Strategy<Value = (&'static str, String)> {
    let holders = &[
        "token",
        "keys",
        "tenants",
        "tenants.a",
        "db",
        "db.password",
        "db.pasword",
        "tokne",
        "old_token",
    ];
    let secret = "[*!&'\"\\[%@ ]?[a-z0-9]{0,3}zq7x[a-z0-9$#,'\" ]{0,12}";
    prop_oneof![
        4 => (select(holders), secret),
        1 => (select(&["broker", "db.port"]), "https://me:zq7x[a-z@/]{0,3}@host"),
        1 => (select(&["region", "db.port"]), "[a-c0-9]{0,6}"),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_secret_is_in_no_output(
        layers in prop::collection::vec((0..11_u8, setting()), 1..4),
        has_region: bool,
        is_strict: bool,
    ) {
        let folder = Folder::new();
        let mut loader = Loader::new().vars(has_region.then_some(("APP_REGION", "eu")));
        for (index, (way, (key, value))) in layers.iter().enumerate() {
            loader = add(loader, &folder, &index.to_string(), *way, key, value);
        }
        let output = folder.relative(&all_output(&if is_strict { loader.deny_unknown() } else { loader }));
        prop_assert!(!output.to_lowercase().contains(MARK), "{output}");
    }
}

#[test]
fn a_default_secret_is_in_no_generated_text() {
    let text = env_example::<App>() + &reference::<App>() + &Db::schema().as_value().to_string();
    assert!(
        text.contains("APP_DB_PASSWORD") && !text.contains(MARK),
        "{text}"
    );
}

#[test]
fn a_missing_setting_does_not_show_the_others() {
    let errors = load::<App>(&[("APP_TOKEN", MARK)]).unwrap_err();
    assert_eq!(
        errors.to_string(),
        "App is invalid:\n- APP_REGION: is required"
    );
}

#[test]
fn passwords_in_urls_are_masked_at_any_depth() {
    #[boundary]
    struct Peers {
        peers: Vec<BTreeMap<String, String>>,
    }
    assert_eq!(
        load::<Peers>(&[("PEERS", r#"[{"a": "redis://:zq7x@a"}]"#)])
            .unwrap()
            .report(),
        r#"- peers = [{"a":"redis://:**********@a"}] (PEERS)"#
    );
}

#[test]
fn an_empty_secret_is_not_set() {
    #[boundary(env_prefix = "APP_")]
    struct Keys {
        jwt_key: Secret,
        old_keys: Vec<Secret>,
        #[field(sensitive)]
        user: String,
    }
    let folder = Folder::new();
    let unedited = folder.write(".env", env_example::<Keys>());
    assert_eq!(
        folder.problems(Loader::<Keys>::new().dotenv(&unedited)),
        [
            "APP_JWT_KEY: is required",
            "APP_OLD_KEYS: is required",
            "APP_USER: is required"
        ]
    );

    let file = folder.loader::<Keys>(
        "a.toml",
        "jwt_key = 'real'\nold_keys = ['old']\nuser = 'ada'",
    );
    let empty = folder.write("secrets/jwt_key", "\n");
    let setting = &typefence::settings::list::<Keys>()[0];
    for loader in [
        file.clone().dotenv(&unedited),
        file.clone().secrets_dir(folder.path("secrets")),
        file.clone().vars([("APP_JWT_KEY_FILE", &empty)]),
    ] {
        let keys = loader.load().unwrap();
        assert_eq!(keys.jwt_key.expose(), "real");
        assert_eq!((keys.old_keys.len(), &*keys.user), (1, "ada"));
    }
    let flag = typefence::settings::Flag::new("--jwt-key", setting, [""]);
    assert_eq!(
        folder.problems(file.flags([flag])),
        ["--jwt-key: must not be empty"]
    );
}

#[test]
fn a_list_that_is_split_inside_a_password_is_masked_and_warned_of() {
    #[boundary]
    struct Brokers {
        urls: Vec<String>,
    }
    let brokers = load::<Brokers>(&[("URLS", "amqp://u:zq7x,zq7x@h")]).unwrap();
    assert_eq!(brokers.urls, ["amqp://u:zq7x", "zq7x@h"]);
    assert_eq!(brokers.report(), "- urls = ********** (URLS)");
    assert_eq!(
        brokers.warnings(),
        ["URLS has a comma inside the password of a URL; write that comma as %2C"]
    );
    let two = load::<Brokers>(&[("URLS", "a://h:1,b://u:p@h")]).unwrap();
    assert_eq!(two.warnings().len(), 0);
}

#[test]
fn an_empty_variable_does_not_wipe_an_optional_secret() {
    #[boundary(env_prefix = "APP_")]
    struct Keys {
        key: Option<Secret>,
    }
    let folder = Folder::new();
    let loader = folder.loader::<Keys>("a.toml", "key = 'real'");
    let keys = loader
        .dotenv(folder.write(".env", "APP_KEY="))
        .load()
        .unwrap();
    assert_eq!(keys.key, Some("real".into()));
}
