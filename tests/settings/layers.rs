use typefence::prelude::*;
use typefence::settings::{Loaded, Loader};

use crate::{Folder, load};

#[boundary]
struct Db {
    #[field(alias = "address")]
    host: String,
    port: u16,
    password: Secret,
    #[field(default)]
    options: Vec<String>,
}

#[boundary(env_prefix = "APP_")]
struct App {
    name: String,
    db: Db,
}

const BASE: &str =
    "name = 'base'\n[db]\naddress = 'base'\nport = 1\npassword = 'p'\noptions = ['a', 'b']";

#[test]
fn later_layers_win_key_by_key() {
    let folder = Folder::new();
    folder.write("secrets/app-db-password", "hunter2\r\n");
    let loader = (folder.loader::<App>("a.toml", BASE))
        .file(folder.write("b.yaml", "db:\n  options: [c]"))
        .dotenv(folder.write(".env", "APP_DB_HOST=low\nAPP_DB_PORT=2\nOTHER=1"))
        .secrets_dir(folder.path("secrets"))
        .vars([("APP_DB_HOST", "high")]);
    let app = loader.load().unwrap();
    assert_eq!(app.warnings().len(), 0);
    assert_eq!(app.into_inner().db.password.expose(), "hunter2");
    assert_eq!(
        folder.report(loader),
        "- db.host = high (APP_DB_HOST)\n\
         - db.options = [\"c\"] (b.yaml)\n\
         - db.password = ********** (APP_DB_PASSWORD in secrets/app-db-password)\n\
         - db.port = 2 (APP_DB_PORT in .env, line 2)\n\
         - name = base (a.toml)"
    );
}

#[test]
fn each_problem_is_blamed_on_the_layer_that_set_it() {
    let folder = Folder::new();
    let loader = (folder.loader::<App>("a.toml", "[db]\nport = -1"))
        .vars([("APP_DB", r#"{"options": 1, "password": "p"}"#)]);
    assert_eq!(
        folder.problems(loader),
        [
            "db.port (a.toml, line 2): must be at least 0, found -1",
            "APP_DB.options: must be an array, found 1",
            "APP_DB_HOST: is required",
            "APP_NAME: is required",
        ]
    );
}

#[test]
fn a_secrets_directory_reads_only_the_files_of_settings() {
    let folder = Folder::new();
    let loader = folder
        .loader::<App>("a.toml", BASE)
        .secrets_dir(folder.path("s"));
    let warnings = || folder.relative(&loader.load().unwrap().warnings().concat());
    assert_eq!(warnings(), "the secrets directory s does not exist");
    folder.write("s/..data/app_name", "no");
    folder.write("s/keystore", b"\xff\xfe\xfd");
    folder.write("s/app_db_pasword", "no");
    folder.write("s/APP_NAME", "\u{feff} two\nlines \n");
    assert_eq!(
        warnings(),
        "APP_DB_PASWORD in s/app_db_pasword is not a setting; did you mean APP_DB_PASSWORD?"
    );
    assert_eq!(loader.load().unwrap().name, " two\nlines ");
}

#[test]
fn the_report_keeps_each_value_on_its_line() {
    #[boundary]
    struct One {
        a: Option<String>,
    }
    for (value, shown) in [
        ("", "null"),
        ("null", "\"null\""),
        ("x\n- b = 1", r#""x\n- b = 1""#),
        (" ", "\" \""),
    ] {
        assert_eq!(
            load::<One>(&[("A", value)]).unwrap().report(),
            format!("- a = {shown} (A)")
        );
    }
}

#[test]
fn loaders_and_their_results_cross_threads() {
    let loader = Folder::new().loader::<App>(".env", "");
    let result: Result<Loaded<App>, _> =
        std::thread::scope(|scope| scope.spawn(|| Loader::load(&loader)).join().unwrap());
    assert_eq!(result.unwrap_err().len(), 4);
}

#[test]
fn a_secret_file_needs_no_prefix_but_loses_to_one_with_it() {
    let folder = Folder::new();
    let loader = (folder.loader::<App>("a.toml", BASE)).secrets_dir(folder.path("s"));
    folder.write("s/db_password", "plain\n");
    let app = loader.load().unwrap();
    assert_eq!(
        (&app.db.password.expose()[..], app.warnings().len()),
        ("plain", 0)
    );
    folder.write("s/app_db_password", "prefixed");
    let app = loader.load().unwrap();
    assert_eq!(app.db.password.expose(), "prefixed");
    assert_eq!(
        folder.relative(&app.warnings().concat()),
        "APP_DB_PASSWORD in s/db_password is ignored, because APP_DB_PASSWORD in s/app_db_password is set"
    );
}

#[test]
fn a_variable_may_name_the_file_of_a_secret() {
    let folder = Folder::new();
    let path = folder.write("password", "hunter2\r\n");
    let base = folder.loader::<App>("a.toml", BASE);
    let path = path.to_str().unwrap();
    let with = |vars: &[(&str, &str)]| base.clone().vars(vars.iter().copied());

    let app = with(&[("APP_DB_PASSWORD_FILE", path), ("APP_NAME_FILE", path)])
        .load()
        .unwrap();
    assert_eq!(app.db.password.expose(), "hunter2");
    assert_eq!(app.origin("db.password"), Some("APP_DB_PASSWORD_FILE"));
    assert_eq!(app.name, "base");
    assert!(app.warnings()[0].starts_with("APP_NAME_FILE is not a setting"));

    let app = with(&[("APP_DB_PASSWORD_FILE", "gone"), ("APP_DB_PASSWORD", "own")])
        .load()
        .unwrap();
    assert_eq!(app.db.password.expose(), "own");
    assert_eq!(
        app.warnings(),
        ["APP_DB_PASSWORD_FILE is ignored, because APP_DB_PASSWORD is set"]
    );

    assert_eq!(
        with(&[("APP_DB_PASSWORD_FILE", "")])
            .load()
            .unwrap()
            .db
            .password
            .expose(),
        "p"
    );
    assert_eq!(
        folder.problems(with(&[("APP_DB_PASSWORD_FILE", "hunter2")])),
        ["APP_DB_PASSWORD_FILE: names a file that cannot be used: does not exist"]
    );
}
