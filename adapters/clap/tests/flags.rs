//! Command lines, as a user types them.

use std::collections::BTreeMap;

use clap::{Arg, Args, Command, CommandFactory, Parser};
use typefence::Errors;
use typefence::prelude::*;
use typefence::settings::{Loaded, Loader};
use typefence_clap::Flags;

#[closed_enum(rename_all = "lowercase")]
enum Level {
    Info,
    Debug,
}

#[boundary(rename_all = "camelCase")]
struct Database {
    #[field(default = "hunter2", min_length = 7)]
    password: Secret,
    #[field(default = 10, ge = 1)]
    max_conns: u32,
    #[field(default = "postgres://app:hunter2@db/main")]
    url: String,
}

#[boundary(tag = "kind", rename_all = "lowercase")]
enum Store {
    Memory,
    Disk { path: String },
}

/// Serves things.
#[boundary(env_prefix = "APP_")]
#[rule(when = tls, requires(certificate))]
struct Settings {
    /// How much to log.
    #[field(default = "info")]
    level: Level,
    #[field(default)]
    tls: bool,
    certificate: Option<String>,
    #[field(default)]
    offset: i8,
    #[field(default)]
    zones: Vec<String>,
    #[field(default)]
    labels: BTreeMap<String, u8>,
    db: Database,
    store: Option<Store>,
}

fn load(vars: &[(&str, &str)], line: &str) -> Result<Loaded<Settings>, Errors> {
    let words = ["app"].into_iter().chain(line.split_whitespace());
    let flags = Flags::<Settings>::try_parse_from(words).unwrap();
    Loader::new().vars(vars.iter().copied()).flags(flags).load()
}

#[test]
fn each_kind_of_setting_has_a_flag() {
    let line = r#"--tls --certificate 007 --offset -3 --zones a,b --zones c --labels {"x":1}
        --db-max-conns=2 --db-password -hunter3 --store-kind disk --store-path /data"#;
    let expected = r#"{"tls": true, "certificate": "007", "offset": -3, "zones": ["a", "b", "c"],
        "labels": {"x": 1}, "db": {"maxConns": 2, "password": "-hunter3"},
        "store": {"kind": "disk", "path": "/data"}}"#;
    assert_eq!(
        *load(&[], line).unwrap(),
        Settings::from_json(expected).unwrap()
    );
}

#[test]
fn a_flag_beats_its_variable_and_an_absent_one_does_not() {
    let settings = load(&[("APP_TLS", "1"), ("APP_LEVEL", "debug")], "--tls=false").unwrap();
    assert_eq!((settings.tls, settings.level), (false, Level::Debug));
}

#[test]
fn every_problem_names_its_flag_and_none_shows_a_secret() {
    let errors = load(
        &[("APP_TLS", "1")],
        "--level loud --db-max-conns 0 --db-password s3cret",
    );
    assert_eq!(
        errors.unwrap_err().to_string(),
        "Settings is invalid:\n\
         - --level: must be one of \"info\", \"debug\", found \"loud\"\n\
         - --db-password: must have at least 7 characters\n\
         - --db-max-conns: must be at least 1, found 0\n\
         - --certificate: is required when APP_TLS is true",
    );
}

#[test]
fn a_secret_may_come_from_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "from-a-file\n").unwrap();
    let settings = load(
        &[],
        &format!("--db-password-file {}", file.path().display()),
    )
    .unwrap();
    assert_eq!(settings.db.password.expose(), "from-a-file");

    let errors = load(&[], "--db-password-file s3cret")
        .unwrap_err()
        .to_string();
    assert!(errors.contains("- --db-password-file: names a file") && !errors.contains("s3cret"));
}

#[test]
fn help_describes_each_setting_and_shows_no_secret() {
    let help = Flags::<Settings>::command().render_long_help().to_string();
    for expected in [
        "Serves things.",
        r#"How much to log. One of "info", "debug". [default: info] [env: APP_LEVEL]"#,
        "--tls[=<BOOL>]",
        "An integer, at least 1. [default: 10] [env: APP_DB_MAX_CONNS]",
        "[env: APP_DB_PASSWORD_FILE]",
    ] {
        assert!(help.contains(expected), "{expected} is not in {help}");
    }
    assert!(!help.contains("hunter2"));

    let flags = Flags::<Settings>::parse_from(["app", "--db-password", "hunter3"]);
    assert!(!format!("{flags:?}").contains("hunter3"));
}

#[test]
fn choices_are_offered_to_completion() {
    let command = Flags::<Settings>::command();
    let level = command
        .get_arguments()
        .next()
        .unwrap()
        .get_possible_values();
    assert_eq!(
        Vec::from_iter(level.iter().map(|one| one.get_name())),
        ["info", "debug"]
    );
}

#[test]
fn flags_join_a_subcommand_of_the_users_own() {
    let serve = Flags::<Settings>::augment_args(Command::new("serve").arg(Arg::new("level")));
    let matches = Command::new("app")
        .subcommand(serve)
        .get_matches_from(["app", "serve", "--level", "debug", "own"]);
    let matches = matches.subcommand_matches("serve").unwrap();
    assert_eq!(matches.get_one::<String>("level").unwrap(), "own");
    let loader = Loader::<Settings>::new().flags(Flags::<Settings>::from_matches(matches));
    assert_eq!(loader.load().unwrap().level, Level::Debug);
}

#[test]
fn an_update_keeps_what_it_does_not_set() {
    let mut flags = Flags::<Settings>::parse_from(["app", "--offset", "1", "--level", "debug"]);
    flags.update_from(["app", "--offset", "2"]);
    let settings = Loader::<Settings>::new().flags(flags).load().unwrap();
    assert_eq!((settings.offset, settings.level), (2, Level::Debug));
}

#[test]
fn no_two_flags_have_one_name() {
    #[boundary(env_prefix = "APP_")]
    struct Crowded {
        help: String,
        token: Secret,
        token_file: String,
    }

    let command = Flags::<Crowded>::command();
    let names: Vec<_> = command.get_arguments().filter_map(Arg::get_long).collect();
    assert_eq!(names, ["app-help", "token", "token-file"]);
    command.debug_assert();
}

#[test]
fn a_value_may_start_with_a_dash_unless_it_is_the_next_flag() {
    #[boundary]
    struct Map {
        at: Option<(f64, f64)>,
        #[field(default)]
        heights: Vec<f64>,
        label: Option<String>,
        #[field(default)]
        grid: bool,
    }
    let parse = |line: &str| Flags::<Map>::try_parse_from(line.split(' '));
    let flags = parse("map --at -33.9,18.4 --heights -1,2 --label -33.9,18.4 --grid").unwrap();
    assert_eq!(
        Loader::<Map>::new()
            .flags(flags)
            .load()
            .unwrap()
            .to_json()
            .unwrap(),
        r#"{"at":[-33.9,18.4],"heights":[-1.0,2.0],"label":"-33.9,18.4","grid":true}"#
    );
    for next in ["--grid", "--grid=false", "-h", "--"] {
        assert_eq!(
            parse(&format!("map --label {next}"))
                .unwrap_err()
                .to_string(),
            "error: a value is required for '--label <LABEL>' but none was supplied\n"
        );
    }
}

#[test]
fn a_setting_with_a_flag_of_the_command_is_an_error() {
    #[boundary]
    struct Build {
        config: Option<String>,
        version: Option<String>,
    }
    #[derive(Debug, Parser)]
    #[command(version)]
    struct Versioned {
        #[command(flatten)]
        settings: Flags<Build>,
    }
    #[derive(Debug, Parser)]
    struct Configured {
        #[command(flatten)]
        settings: Flags<Build>,
        #[arg(long)]
        config: Option<String>,
    }
    let message = |flag| {
        format!(
            "error: the flag '--{flag}' is both a setting's and another of this command's; rename one of them\n"
        )
    };
    let error = Versioned::try_parse_from(["app"]).unwrap_err();
    assert_eq!(error.to_string(), message("version"));
    let error = Configured::try_parse_from(["app", "--config", "a"]).unwrap_err();
    assert_eq!(error.to_string(), message("config"));

    let alone = Flags::<Build>::parse_from(["app", "--version", "3"]);
    let build = Loader::<Build>::new().flags(alone).load().unwrap();
    assert_eq!(build.version.as_deref(), Some("3"));
}
