use typefence::Code;
use typefence::prelude::*;
use typefence::settings::Loader;

use crate::Folder;

#[boundary(env_prefix = "APP_")]
struct App {
    url: String,
    port: Option<u16>,
    token: Option<Secret>,
}

fn expanding(folder: &Folder, text: &str) -> Loader<App> {
    folder.loader::<App>(".env", text).expand()
}

#[test]
fn a_reference_is_literal_with_a_warning_unless_it_is_asked_for() {
    let folder = Folder::new();
    let text = "DB_HOST=db\nAPP_URL=postgres://${DB_HOST}/app\nAPP_TOKEN='${a}'\nOTHER=${X:-}";
    let app = folder.loader::<App>(".env", text).load().unwrap();
    assert_eq!(app.url, "postgres://${DB_HOST}/app");
    assert_eq!(
        folder.relative(&app.warnings().concat()),
        "APP_URL in .env, line 2 has a ${..}, which is not expanded; \
         call `Loader::expand()`, or put the value in single quotes"
    );
    let app = expanding(&folder, text).load().unwrap();
    assert_eq!((&*app.url, app.warnings().len()), ("postgres://db/app", 0));
}

#[test]
fn each_form_expands() {
    for (written, value) in [
        ("${SET}${EMPTY}${SET}", "ss"),
        ("${SET:-d} ${EMPTY:-d} ${UNSET:-d}", "s d d"),
        ("${SET-d} ${EMPTY-d} ${UNSET-d}", "s  d"),
        ("${SET:+y}/${EMPTY:+y}/${EMPTY+y}/${UNSET+y}", "y//y/"),
        ("${SET:?why}", "s"),
        ("${UNSET:-${UNSET:-é${SET}}}}", "és}"),
        ("${SET:-${UNSET}}", "s"),
        (r#""\${SET} ${SET}\n""#, "${SET} s\n"),
        ("'${SET}'", "${SET}"),
        ("$${SET} a$$b$ $unknown", "${SET} a$$b$ $unknown"),
        ("${RAW}", "${SET}"),
        ("${CARGO_PKG_NAME}", "typefence"),
    ] {
        let text = format!("SET=s\nEMPTY=\nRAW='${{SET}}'\nAPP_URL={written}");
        let app = expanding(&Folder::new(), &text).load().unwrap();
        assert_eq!((&*app.url, app.warnings().len()), (value, 0), "{written}");
    }
}

#[test]
fn a_name_without_braces_is_told() {
    let app = expanding(&Folder::new(), "SET=s\nAPP_URL=$SET/a")
        .load()
        .unwrap();
    assert_eq!(app.url, "$SET/a");
    assert!(app.warnings()[0].contains("write ${NAME}"));
}

#[test]
fn a_name_has_the_value_of_the_highest_layer() {
    let folder = Folder::new();
    let loader = (Loader::<App>::new().vars([("A", "low"), ("B", "low")]))
        .dotenv(folder.write("a.env", "B=a\nC=a"))
        .dotenv(folder.write("b.env", "D=b\nAPP_URL=${A} ${B} ${C} ${D}"))
        .vars([("D", "high")]);
    assert_eq!(loader.expand().load().unwrap().url, "low a a high");
}

#[test]
fn what_cannot_be_expanded_is_an_error() {
    let folder = Folder::new();
    for written in ["${UNSET}", "${UNSET:?why}"] {
        assert_eq!(
            folder.problems(expanding(&folder, &format!("APP_URL={written}"))),
            [
                "APP_URL (.env, line 1): needs ${UNSET}, which is not set; set it, or give a default after `:-`"
            ]
        );
    }
    for written in [
        "${",
        "${}",
        "${A",
        "${A:-b",
        "${A/b/c}",
        "${A:}",
        &"${A:-".repeat(100_000),
    ] {
        let errors = expanding(&folder, &format!("APP_URL={written}"))
            .load()
            .unwrap_err();
        assert_eq!(
            errors.iter().map(|error| error.code()).collect::<Vec<_>>(),
            [Code::Syntax]
        );
    }
}

#[test]
fn a_secret_stays_hidden_where_it_is_expanded() {
    let folder = Folder::new();
    let text = "APP_TOKEN=hunter2\nVIA=${APP_TOKEN}\nAPP_URL=key ${VIA}";
    let app = expanding(&folder, text).load().unwrap();
    assert_eq!(app.url, "key hunter2");
    assert!(!format!("{app:?} {}", app.report()).contains("hunter2"));
    for more in ["APP_PORT=${VIA}", "APP_TOKEN=a${hunter2}"] {
        let errors = expanding(&folder, &format!("{text}\n{more}"))
            .load()
            .unwrap_err();
        assert_eq!(errors.iter().next().unwrap().line(), Some(4));
        assert!(!errors.to_string().contains("hunter2"), "{errors}");
    }
}
