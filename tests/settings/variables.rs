use std::path::PathBuf;

use typefence::Code;
use typefence::prelude::*;
use typefence::settings::{Loader, from_env};

use crate::{load, problems};

#[boundary(
    env_prefix = "APP_",
    rename_all = "camelCase",
    removed(useGateway = "set APP_URL")
)]
#[rule(when = verbose, requires(log_file))]
struct App {
    #[field(default = 8080, ge = 1)]
    a2a_port: u16,
    #[field(default = "x")]
    pin: String,
    #[field(default = ["eu"], each(min_length = 1))]
    zones: Vec<String>,
    #[field(default, alias = "chatty")]
    verbose: bool,
    log_file: Option<PathBuf>,
    #[field(env = "HTTP_PROXY", env = "ALL_PROXY")]
    proxy: Option<String>,
    r#type: Option<u8>,
    #[field(rename = "sort")]
    order: Option<u8>,
}

#[test]
fn text_is_read_by_the_type_of_its_field() {
    for pin in ["0042", "3.5", "null", "\"a\"", " $HOME "] {
        assert_eq!(load::<App>(&[("APP_PIN", pin)]).unwrap().pin, pin);
    }
    let zones = |text| load::<App>(&[("APP_ZONES", text)]).unwrap().zones.clone();
    assert_eq!(zones("eu,us"), ["eu", "us"]);
    assert_eq!(zones(r#"["a,b","c"]"#), ["a,b", "c"]);
    for no in ["false", "0", "No", "OFF"] {
        assert!(!load::<App>(&[("APP_VERBOSE", no)]).unwrap().verbose);
    }
}

#[test]
fn an_empty_variable_is_empty_or_leaves_the_layer_beneath() {
    let names = ["APP_A2A_PORT", "APP_PIN", "APP_ZONES", "APP_TYPE"];
    let loader = Loader::<App>::new().vars(names.map(|name| (name, "7")));
    let app = loader.vars(names.map(|name| (name, ""))).load().unwrap();
    assert_eq!(
        (app.a2a_port, &*app.pin, app.zones.len(), app.r#type),
        (7, "", 0, None)
    );
}

#[test]
fn an_empty_variable_names_no_path() {
    #[boundary]
    struct Store {
        #[field(default = "app.db")]
        db: std::path::PathBuf,
        cache: Option<std::path::PathBuf>,
    }
    let store = load::<Store>(&[("DB", ""), ("CACHE", "")]).unwrap();
    assert_eq!((store.db.to_str(), &store.cache), (Some("app.db"), &None));
}

#[test]
fn any_case_a_rename_and_an_alias_are_read() {
    let vars = [
        ("app_a2a_Port", "1"),
        ("APP_CHATTY", "on"),
        ("APP_LOG_FILE", "l"),
        ("APP_SORT", "2"),
    ];
    let app = load::<App>(&vars).unwrap();
    assert_eq!((app.a2a_port, app.verbose, app.order), (1, true, Some(2)));
    assert_eq!(app.origin("a2aPort"), Some("app_a2a_Port"));
    assert_eq!(app.origin("nothing"), None);
}

#[test]
fn the_first_name_with_a_value_wins_and_a_lost_value_is_told() {
    let app = load::<App>(&[("ALL_PROXY", "c"), ("http_proxy", "a"), ("HTTP_PROXY", "a")]).unwrap();
    assert_eq!(app.proxy.as_deref(), Some("a"));
    assert_eq!(
        app.warnings(),
        ["ALL_PROXY is ignored, because HTTP_PROXY is set"]
    );
    let app = load::<App>(&[("HTTP_PROXY", ""), ("ALL_PROXY", "c")]).unwrap();
    assert_eq!(app.proxy.as_deref(), Some("c"));
}

#[test]
fn every_problem_names_its_variable() {
    let vars = [
        ("APP_A2A_PORT", "0"),
        ("APP_ZONES", "eu,,us"),
        ("app_chatty", "1"),
        ("APP_USE_GATEWAY", ""),
    ];
    assert_eq!(
        problems(load::<App>(&vars)),
        [
            "APP_USE_GATEWAY: was removed; set APP_URL",
            "APP_A2A_PORT: must be at least 1, found 0",
            "APP_ZONES[1]: must not be empty",
            "APP_LOG_FILE: is required when app_chatty is true",
        ]
    );
}

#[test]
fn an_unknown_variable_with_the_prefix_warns_or_fails() {
    let vars = [
        ("APP_A2A_PROT", "1"),
        ("APP_FOO", "1"),
        ("APP_HTTP_PROXY", "p"),
        ("OTHER", "1"),
    ];
    assert_eq!(
        load::<App>(&vars).unwrap().warnings(),
        [
            "APP_A2A_PROT is not a setting; did you mean APP_A2A_PORT?",
            "APP_FOO is not a setting",
            "APP_HTTP_PROXY is not a setting; did you mean HTTP_PROXY?",
        ]
    );
    let errors = Loader::<App>::new()
        .vars(vars)
        .deny_unknown()
        .load()
        .unwrap_err();
    let codes: Vec<_> = errors.iter().map(|error| error.code()).collect();
    assert_eq!(codes, [Code::UnknownField; 3]);
}

#[test]
fn a_missing_variable_points_to_its_misspelling() {
    assert_eq!(
        problems(load::<App>(&[("APP_VERBOSE", "1"), ("APP_LOGFILE", "l")])),
        ["APP_LOG_FILE: is required when APP_VERBOSE is true; is APP_LOGFILE a misspelling of it?"]
    );
}

#[test]
fn problems_past_a_hundred_are_counted() {
    let vars = (0..130).map(|number| (format!("APP_X{number}"), ""));
    let errors = Loader::<App>::new()
        .vars(vars)
        .deny_unknown()
        .load()
        .unwrap_err();
    assert_eq!((errors.len(), errors.omitted()), (100, 30));
}

#[cfg(unix)]
#[test]
fn a_variable_that_is_not_utf8_is_an_error_only_if_it_is_read() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let bad = OsStr::from_bytes(b"\xff");
    let text = OsStr::new;
    let loader = Loader::<App>::new().vars([(bad, bad), (text("OTHER"), bad)]);
    assert_eq!(loader.load().unwrap().a2a_port, 8080);
    let loader = loader.vars([
        (text("APP_VERBOSE"), text("1")),
        (text("APP_LOG_FILE"), bad),
    ]);
    assert_eq!(
        problems(loader.load()),
        ["APP_LOG_FILE: must be UTF-8 text"]
    );
}

#[test]
fn the_environment_of_the_process_is_read() {
    #[boundary(env_prefix = "CARGO_PKG_")]
    struct Package {
        name: String,
    }
    assert_eq!(from_env::<Package>().unwrap().name, "typefence");
}

#[test]
fn a_comma_at_the_end_adds_no_item() {
    assert_eq!(
        load::<App>(&[("APP_ZONES", "a,b,")]).unwrap().zones,
        ["a", "b"]
    );
}

#[test]
fn kubernetes_service_links_are_named() {
    #[boundary(env_prefix = "APP_")]
    struct Service {
        port: Option<u16>,
        db_port: Option<String>,
    }
    let advice = "Kubernetes service links are the likely cause, \
        so set `enableServiceLinks: false` in the pod or rename the service";
    assert_eq!(
        problems(load::<Service>(&[("APP_PORT", "tcp://10.0.0.11:80")])),
        [format!(
            r#"APP_PORT: must be an integer, found "tcp://10.0.0.11:80"; {advice}"#
        )]
    );
    let links = [
        ("APP_DB_PORT", "udp://[fd00::1]:53"),
        ("APP_PORT_80_TCP_PROTO", "tcp"),
    ];
    assert_eq!(
        load::<Service>(&links).unwrap().warnings(),
        [
            format!("APP_PORT_80_TCP_PROTO is not a setting; {advice}"),
            format!("APP_DB_PORT is the address of a service; {advice}"),
        ]
    );
}

#[test]
fn space_alone_is_empty_where_a_value_is_trimmed() {
    #[boundary]
    struct Model {
        #[field(trim, min_length = 1)]
        fallback: Option<String>,
    }
    assert_eq!(load::<Model>(&[("FALLBACK", " ")]).unwrap().fallback, None);
}
