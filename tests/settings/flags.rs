//! The hooks that a command-line parser uses.

use std::ffi::OsString;

use typefence::model::Kind;
use typefence::prelude::*;
use typefence::settings::{self, Flag, Loader};

#[closed_enum(rename_all = "lowercase")]
enum Level {
    Info,
    Debug,
}

#[boundary(tag = "kind", rename_all = "lowercase")]
enum Store {
    Memory,
    Disk { path: String },
}

#[boundary(env_prefix = "APP_")]
struct App {
    /// Where to listen.
    #[field(ge = 1)]
    port: u16,
    #[field(default = "info")]
    level: Level,
    #[field(default)]
    zones: Vec<String>,
    #[field(default, split = false)]
    names: Vec<String>,
    #[field(default = "hunter2")]
    token: Secret,
    store: Option<Store>,
}

fn flag(key: &str, values: &[impl Into<OsString> + Clone]) -> Flag {
    let all = settings::list::<App>();
    let setting = all.iter().find(|one| one.keys().join("-") == key).unwrap();
    Flag::new(format!("--{key}"), setting, values.iter().cloned())
}

fn refusal(loader: Loader<App>) -> String {
    loader.load().unwrap_err().to_string()
}

#[test]
fn the_list_describes_each_setting_and_no_secret() {
    let all = settings::list::<App>();
    let [port, level, _, _, token, kind, path] = &all[..] else {
        panic!("{all:?}");
    };
    assert_eq!(
        (port.description(), port.values()),
        ("Where to listen.", "An integer, at least 1")
    );
    assert!(port.is_required() && !port.holds_secret() && port.ty().kind() == Kind::Integer);
    assert_eq!(level.default(), Some("info"));
    assert_eq!(level.choices(), ["info", "debug"]);
    assert_eq!(kind.choices(), ["memory", "disk"]);
    assert_eq!(path.variable(), "APP_STORE_PATH");
    assert!(token.holds_secret() && !format!("{all:?}").contains("hunter2"));
}

#[test]
fn a_flag_beats_a_variable_and_is_named_in_the_report() {
    let loader = Loader::<App>::new().vars([("APP_PORT", "1"), ("APP_LEVEL", "debug")]);
    let loader = loader.flags([flag("port", &["2", "3"]), flag("level", &[""; 0])]);
    let app = loader.load().unwrap();
    assert_eq!((app.port, app.origin("port")), (3, Some("--port")));
    assert_eq!(app.origin("level"), Some("APP_LEVEL"));
}

#[test]
fn a_repeated_flag_makes_a_list() {
    let flags = [
        flag("port", &["1"]),
        flag("zones", &["a,b", "007"]),
        flag("names", &["a,b", "c"]),
    ];
    let app = Loader::<App>::new().flags(flags).load().unwrap();
    assert_eq!(app.zones, ["a", "b", "007"]);
    assert_eq!(app.names, ["a,b", "c"]);
}

#[test]
fn an_error_names_whichever_set_the_value() {
    let flags = [flag("port", &["0"]), flag("level", &[""; 0])];
    assert_eq!(
        refusal(Loader::new().vars([("APP_LEVEL", "7")]).flags(flags)),
        "App is invalid:\n\
         - APP_LEVEL: must be one of \"info\", \"debug\", found \"7\"\n\
         - --port: must be at least 1, found 0",
    );
}

#[test]
fn a_missing_setting_names_each_way_to_give_it() {
    let absent = || [flag("port", &[""; 0])];
    assert_eq!(
        refusal(Loader::new().flags(absent())),
        "App is invalid:\n- --port: is required"
    );
    assert_eq!(
        refusal(Loader::new().vars([("APP_PROT", "1")]).flags(absent())),
        "App is invalid:\n\
         - --port: is required; give it, or set APP_PORT; is APP_PROT a misspelling of it?",
    );
}

#[test]
fn an_empty_flag_is_not_passed_over() {
    let loader = Loader::new().vars([("APP_PORT", "1")]);
    assert!(refusal(loader.flags([flag("port", &[""])])).contains("- --port: "));
}

#[test]
fn a_secret_may_come_from_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "s3cret\n").unwrap();
    let flags = [
        flag("port", &["1"]),
        flag("token", &[file.path()]).naming_a_file(),
    ];
    assert_eq!(format!("{flags:?}"), r#"[Flag("--port"), Flag("--token")]"#);
    let app = Loader::<App>::new().flags(flags).load().unwrap();
    assert_eq!(app.token.expose(), "s3cret");
}

#[test]
fn the_flag_of_another_type_is_an_error() {
    #[boundary]
    struct Other {}

    let errors = Loader::<Other>::new()
        .flags([flag("port", &["1"])])
        .load()
        .unwrap_err();
    assert_eq!(
        errors.to_string(),
        "Other is invalid:\n- --port: is not a setting"
    );
}

#[cfg(unix)]
#[test]
fn text_that_is_not_utf8_is_refused() {
    use std::os::unix::ffi::OsStringExt;

    let flags = [flag("port", &[OsString::from_vec(vec![0xff])])];
    assert_eq!(
        refusal(Loader::new().flags(flags)),
        "App is invalid:\n- --port: must be UTF-8 text"
    );
}
