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
    folder.loader::<App>(".env", text)
}

#[test]
fn a_reference_is_expanded_unless_that_is_turned_off() {
    let folder = Folder::new();
    let text = "DB_PW=pw\nAPP_URL=postgres://u:${DB_PW}@h/app\nAPP_TOKEN='${a}'";
    let app = expanding(&folder, text).load().unwrap();
    assert_eq!(
        (&*app.url, app.warnings().len()),
        ("postgres://u:pw@h/app", 0)
    );
    let app = expanding(&folder, "A=1\nAPP_URL=${B} $A ${")
        .no_expansion()
        .load()
        .unwrap();
    assert_eq!((&*app.url, app.warnings().len()), ("${B} $A ${", 0));
}

#[test]
fn the_line_of_another_program_fails_only_the_settings_that_use_it() {
    let folder = Folder::new();
    let others = "A=${UNSET}\nB=${A/x/y}\nC=\"\\u\\n\"\n";
    let loader = |own: &str| expanding(&folder, &format!("{others}{own}"));
    assert_eq!(loader("APP_URL=u").load().unwrap().url, "u");
    assert!(
        folder.problems(loader("APP_URL=${A}"))[0].contains("needs ${UNSET}, which is not set")
    );
    assert_eq!(
        folder.problems(loader("APP_URL=${B}")),
        ["APP_URL (.env, line 4): needs ${B}, whose own line cannot be expanded"]
    );
    assert!(folder.problems(loader("APP_URL=u\nAPP_TOKEN_FILE=${A}/key"))[0].contains("${UNSET}"));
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
fn a_name_that_is_set_needs_its_braces() {
    let folder = Folder::new();
    assert_eq!(
        folder.problems(expanding(&folder, "SET=s\nAPP_URL=$SET/a")),
        [
            "APP_URL (.env, line 2): has a $NAME with no braces; write ${NAME} to expand it, \
          or put the value in single quotes to keep it"
        ]
    );
    let app = expanding(&folder, "_=sh\nSET=s\nAPP_URL=a$_#$SETS")
        .load()
        .unwrap();
    assert_eq!(app.url, "a$_#$SETS");
}

#[test]
fn a_name_has_the_value_of_the_highest_layer() {
    let folder = Folder::new();
    let loader = (Loader::<App>::new().vars([("A", "low"), ("B", "low")]))
        .dotenv(folder.write("a.env", "B=a\nC=a"))
        .dotenv(folder.write("b.env", "D=b\nAPP_URL=${A} ${B} ${C} ${D}"))
        .vars([("D", "high")]);
    assert_eq!(loader.load().unwrap().url, "low a a high");
}

#[test]
fn what_cannot_be_expanded_is_an_error() {
    let folder = Folder::new();
    for written in ["${UNSET}", "${UNSET:?why}"] {
        assert_eq!(
            folder.problems(expanding(&folder, &format!("APP_URL={written}"))),
            [
                "APP_URL (.env, line 1): needs ${UNSET}, which is not set; set it, give a default after `:-`, or put the value in single quotes"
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
