use typefence::prelude::*;

use crate::Folder;

#[boundary]
struct Server {
    port: u16,
    #[field(default)]
    host: String,
    token: Option<Secret>,
}

fn host(line: &str) -> String {
    let folder = Folder::new();
    let server = folder
        .loader::<Server>(".env", format!("{line}\nPORT=80"))
        .load()
        .unwrap();
    server.host.clone()
}

#[test]
fn files_as_people_save_them() {
    let utf16: Vec<_> = "\u{feff}PORT=80\r\nHOST=h\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        "\u{feff}PORT=80\r\nHOST=h\r\n",
        "PORT=80\rHOST=h\r",
        "# a comment\n\n  export PORT = 80  # why\n\texport\thost=\t'h' # \"\n\n",
        "PORT=1\nPORT=\"80\"\nHOST=h",
    ];
    for bytes in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        let server = Folder::new()
            .loader::<Server>(".env", bytes)
            .load()
            .unwrap();
        assert_eq!(
            (server.port, &*server.host, server.warnings().len()),
            (80, "h", 0)
        );
    }
}

#[test]
fn values_are_kept_as_meant() {
    let cases = [
        (r#""ab$cd!9""#, "ab$cd!9"),
        ("'${HOME}'", "${HOME}"),
        ("#fff", "#fff"),
        (" # nothing", ""),
        ("a#b c # d", "a#b c"),
        ("a=b==", "a=b=="),
        (r#"["a,b","c"]"#, r#"["a,b","c"]"#),
        ("it's", "it's"),
        (r"' a\n # b '", r" a\n # b "),
        (r#""a\n\t\r\"b\" \\ \$""#, "a\n\t\r\"b\" \\ $"),
        ("\"one\r\n# two\r\nPORT=3\"", "one\n# two\nPORT=3"),
        (r#""^\d+\.\"""#, r#"^\d+\.""#),
        (r#""it\'s\nhere""#, "it's\nhere"),
        (r#""wow\!\nhere""#, "wow\\!\nhere"),
    ];
    for (written, value) in cases {
        assert_eq!(host(&format!("HOST={written}")), value, "{written}");
    }
}

#[test]
fn windows_paths_keep_their_backslashes() {
    for path in [
        r"C:\new\table",
        r"C:\temp\",
        r"..\run",
        r"\\nas\temp",
        r"data\logs\old",
    ] {
        for quote in ["", "'", "\""] {
            assert_eq!(host(&format!("HOST={quote}{path}{quote}")), path);
        }
    }
    assert_eq!(host(r#"HOST="C:\\new\\table""#), r"C:\new\table");
}

#[test]
fn backslashes_that_may_be_meant_either_way_are_refused() {
    let folder = Folder::new();
    assert_eq!(
        folder.problems(folder.loader::<Server>(".env", "PORT=1\nHOST=\"data\\logs\\new\"")),
        [
            "HOST (.env, line 2): has an escape such as \\n, and also a backslash that starts none; \
          put the value in single quotes, or double each backslash that is meant"
        ]
    );
    assert_eq!(host(r"HOST='data\logs\new'"), r"data\logs\new");
}

#[test]
fn each_unreadable_line_is_named_and_not_shown() {
    let folder = Folder::new();
    let text =
        "HOST='a\nb'\nTOKEN hunter2\nme:hunter2=\nTOKEN=\"hunter\"2\nPORT=x\nTOKEN='hunter2\nmore";
    assert_eq!(
        folder.problems(folder.loader::<Server>(".env", text)),
        [
            ".env, line 3: must be NAME=value, or a comment that starts with #",
            ".env, line 4: must be NAME=value, or a comment that starts with #",
            ".env, line 5: has text after the closing quote; quote the whole value",
            ".env, line 7: has a quote that is never closed",
            "PORT (.env, line 6): must be an integer, found \"x\"",
        ]
    );
}

#[test]
fn a_value_that_seems_to_run_on_is_read_but_not_shown() {
    let folder = Folder::new();
    let complaint = "has a value that runs on into TOKEN; close its quote, or start a new line";
    assert_eq!(
        folder.problems(folder.loader::<Server>(".env", "PORT=80 TOKEN=hunter2")),
        [format!("PORT (.env, line 1): {complaint}")]
    );
    for value in ["a\nTOKEN = hunter2\nX=b", "run TOKEN=hunter2"] {
        let loader = folder.loader::<Server>(".env", format!("PORT=1\nHOST=\"{value}\""));
        let server = loader.load().unwrap();
        assert_eq!(server.host, value);
        assert_eq!(
            folder.relative(&server.warnings().concat()),
            format!("HOST in .env, line 2 {complaint}")
        );
        assert!(!format!("{server:?} {}", server.report()).contains("hunter2"));
    }
}

#[test]
fn a_missing_secret_points_to_the_line_that_swallowed_it() {
    #[boundary(env_prefix = "APP_")]
    struct App {
        key: Secret,
    }
    let folder = Folder::new();
    assert_eq!(
        folder.problems(folder.loader::<App>(".env", "OTHER=1APP_KEY=hunter2")),
        ["APP_KEY: is required; does OTHER in .env, line 1 run on into it?"]
    );
}

#[test]
fn with_no_prefix_any_unknown_name_in_the_file_warns() {
    let folder = Folder::new();
    let loader = folder.loader::<Server>(".env", "PORT=1\nHOTS=h\nTOKEN=aHVu\ndGVyMg==");
    let loader = loader.vars([("HOME", "/")]);
    assert_eq!(
        folder.relative(&loader.load().unwrap().warnings().concat()),
        "HOTS in .env, line 2 is not a setting; did you mean HOST?"
    );
    assert_eq!(
        folder.problems(loader.deny_unknown()),
        ["HOTS (.env, line 2): is not a setting; did you mean HOST?"]
    );
}

#[test]
fn lines_are_read_as_python_dotenv_and_compose_read_them() {
    for (line, value) in [
        (r"HOST='it\'s'", "it's"),
        (r"HOST='say \'hi\'' # why", "say 'hi'"),
        ("HOST: a=b # why", "a=b"),
        ("export host : 'a b'", "a b"),
        ("HOST:a", "a"),
        ("HOST=a\nHOST\nexport HOST # why\nOTHER", "a"),
    ] {
        let folder = Folder::new();
        let server = folder
            .loader::<Server>(".env", format!("{line}\nPORT=80"))
            .load()
            .unwrap();
        assert_eq!(
            (&*server.host, server.warnings()),
            (value, &[][..]),
            "{line}"
        );
    }
}

#[test]
fn the_rest_of_a_broken_secret_is_told_but_not_shown() {
    let folder = Folder::new();
    let server = folder
        .loader::<Server>(".env", "PORT=1\nTOKEN=hun\nter2")
        .load()
        .unwrap();
    assert_eq!(
        folder.relative(&server.warnings().concat()),
        ".env, line 3 is ignored, because it has no = and is not the name of a setting"
    );
}

#[test]
fn a_lost_line_break_shows_no_secret() {
    #[boundary(env_prefix = "APP_")]
    struct App {
        port: Option<u16>,
        key: Option<Secret>,
        #[field(default)]
        keys: std::collections::BTreeMap<String, Secret>,
    }
    let folder = Folder::new();
    let complaint = |name| {
        format!("has a value that runs on into {name}; close its quote, or start a new line")
    };
    for (text, place, name) in [
        (
            "APP_PORT=80APP_KEY=hunter2",
            "APP_PORT (.env, line 1)",
            "APP_KEY",
        ),
        (
            "app_port=8app_key = hunter2",
            "app_port (.env, line 1)",
            "APP_KEY",
        ),
        (
            "APP_PORT=8APP_KEYS__EU=hunter2",
            "APP_PORT (.env, line 1)",
            "APP_KEYS",
        ),
        (
            "APP_PORT: 80APP_KEY: hunter2",
            "APP_PORT (.env, line 1)",
            "APP_KEY",
        ),
    ] {
        assert_eq!(
            folder.problems(folder.loader::<App>(".env", text)),
            [format!("{place}: {}", complaint(name))]
        );
    }
    assert_eq!(
        crate::problems(crate::load::<App>(&[("APP_PORT", "80 APP_KEY=hunter2")])),
        [format!("APP_PORT: {}", complaint("APP_KEY"))]
    );

    assert_eq!(
        folder.problems(folder.loader::<Server>(".env", "PORT=80TOKEN=hunter2")),
        [format!("PORT (.env, line 1): {}", complaint("TOKEN"))]
    );
    let server = folder
        .loader::<Server>(".env", "PORT=1\nHOST=hTOKEN=hunter2")
        .load()
        .unwrap();
    assert_eq!(
        (&*server.host, server.warnings().len()),
        ("hTOKEN=hunter2", 1)
    );
    assert!(!format!("{server:?}").contains("hunter2"));
    assert_eq!(host("HOST=h/?token=1&TOKEN=2"), "h/?token=1&TOKEN=2");
}
