use typefence::Code;
use typefence::prelude::*;
use typefence::settings::Loader;

use crate::Folder;

#[boundary]
struct Log {
    #[field(default = "info")]
    level: String,
    #[field(default)]
    colors: Vec<bool>,
}

#[boundary(env_prefix = "APP_", removed(debug = "use log.level"))]
struct App {
    #[field(alias = "listen")]
    port: u16,
    ratio: Option<f64>,
    log: Log,
}

fn problems(name: &str, content: impl AsRef<[u8]>) -> Vec<String> {
    let folder = Folder::new();
    folder.problems(folder.loader::<App>(name, content))
}

#[test]
fn each_format_reads_the_same_with_a_bom_and_crlf() {
    let expected = r#"{"port":80,"ratio":0.5,"log":{"level":"off","colors":[true]}}"#;
    for (name, text) in [
        (
            "a.toml",
            "port = 80\nratio = 0.5\n[log]\nlevel = 'off'\ncolors = [true]\n",
        ),
        ("a.JSON", expected),
        (
            "a.yml",
            "---\nport: 80\nratio: 0.5\nlog:\n  level: off\n  colors: [yes]\n",
        ),
    ] {
        for text in [
            text.to_owned(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
        ] {
            let app = Folder::new().loader::<App>(name, text).load().unwrap();
            assert_eq!(app.to_json().unwrap(), expected);
        }
    }
}

#[test]
fn an_empty_file_or_yaml_section_sets_nothing() {
    for (name, text) in [
        ("a.toml", ""),
        ("a.yaml", "# port: 1\n"),
        ("a.yaml", "log:\nratio:\n"),
    ] {
        let folder = Folder::new();
        let app = folder
            .loader::<App>(name, text)
            .vars([("APP_PORT", "1")])
            .load()
            .unwrap();
        assert_eq!((&*app.log.level, app.ratio), ("info", None));
    }
}

#[test]
fn yaml_never_turns_digits_into_other_digits() {
    let app = Folder::new()
        .loader::<App>("a.yaml", "port: 1\nlog: {level: 0042}")
        .load();
    assert_eq!(app.unwrap().log.level, "0042");
    assert_eq!(
        problems("a.yaml", "port: 0644"),
        ["port (a.yaml, line 1): must be an integer, found \"0644\""]
    );
}

#[test]
fn json_may_have_comments_and_last_commas() {
    let text = "// é\n{ /* a,\n] */ \"port\": 80, // \"x\"\n\"log\": {\"level\": \"// /*,]\", \"colors\": [true, /**/ ],},\n} // end";
    let app = Folder::new().loader::<App>("a.json", text).load().unwrap();
    assert_eq!(
        (app.port, &*app.log.level, &*app.log.colors),
        (80, "// /*,]", &[true][..])
    );
    assert_eq!(
        problems("a.json", text.replace("true", "1")),
        ["log.colors[0] (a.json, line 4): must be true or false, found 1"]
    );
    for malformed in [
        "{,}",
        r#"{"port": 1,,}"#,
        r#"{"port": 1 "ratio": 2}"#,
        "{port: 1}",
        "{} /*",
        "{\"port\": 1/**/2}",
    ] {
        let problems = problems("a.json", malformed).concat();
        assert!(
            problems.starts_with("a.json: invalid JSON at line 1"),
            "{problems}"
        );
    }
}

#[test]
fn a_misspelt_key_is_told_even_where_unknown_ones_are_ignored() {
    #[boundary(extra = "ignore")]
    struct Peer {
        timeout: Option<u8>,
    }
    #[boundary(extra = "ignore")]
    struct Open {
        port: Option<u16>,
        peers: Vec<Peer>,
    }
    let folder = Folder::new();
    let loader = folder.loader::<Open>("a.toml", "prot = 1\ntheme = 'x'\n[[peers]]\ntimeuot = 1");
    assert_eq!(
        folder.relative(&loader.load().unwrap().warnings().join("\n")),
        "the key \"prot\" in a.toml, line 1 is ignored; did you mean \"port\"?\n\
         the key \"timeuot\" in a.toml, line 4 is ignored; did you mean \"timeout\"?"
    );
}

#[test]
fn dotted_keys_in_inline_tables_fit_the_stack_of_a_thread() {
    #[boundary]
    struct Open {
        a: typefence::serde_json::Value,
    }
    let nested = |tables: usize, keys: usize| {
        let key = vec!["a"; keys].join(".");
        format!(
            "a = {}1{}",
            format!("{{{key} = ").repeat(tables),
            "}".repeat(tables)
        )
    };
    let folder = Folder::new();
    assert!(
        folder
            .loader::<Open>("a.toml", nested(2, 63))
            .load()
            .unwrap()
            .a
            .is_object()
    );
    for text in [
        nested(79, 79),
        nested(79, 79) + "\n=",
        nested(79, 79).replace(" = {", " =\n{"),
    ] {
        let problems = folder
            .problems(folder.loader::<Open>("a.toml", text))
            .concat();
        assert!(problems.ends_with("too large or too deep"), "{problems}");
    }
    let wide = format!("a = [{}]", "{b.c = [1.5]},\n".repeat(500));
    assert!(
        folder
            .loader::<Open>("a.toml", wide)
            .load()
            .unwrap()
            .a
            .is_array()
    );
}

#[cfg(feature = "decimal")]
#[test]
fn a_decimal_keeps_its_digits_in_every_format() {
    #[boundary]
    struct Price {
        price: rust_decimal::Decimal,
    }
    let digits = "12345678901234567.89";
    for (name, text) in [
        ("a.toml", format!("price = {digits}")),
        ("a.yaml", format!("price: {digits}")),
        ("a.json", format!("{{\"price\": {digits}}}")),
    ] {
        let loaded = Folder::new().loader::<Price>(name, text).load().unwrap();
        assert_eq!(loaded.price.to_string(), digits);
    }
}

#[test]
fn a_problem_names_the_key_and_the_file() {
    assert_eq!(
        problems(
            "a.toml",
            "port = 1\nlisten = 2\ndebug = true\n[log]\nlevle = 1\ncolors = [1]"
        ),
        [
            "port (a.toml, line 2): is given more than once",
            "debug (a.toml, line 3): was removed; use log.level",
            "log.levle (a.toml, line 5): unknown field; did you mean \"level\"?",
            "log.colors[0] (a.toml, line 6): must be true or false, found 1",
        ]
    );
}

#[test]
fn a_syntax_error_gives_a_position_and_no_source() {
    for (name, text, start) in [
        (
            "a.toml",
            "port = 1\nkey = hunter2",
            "a.toml: invalid TOML at line 2, column 7: ",
        ),
        (
            "a.toml",
            "key = 99999999999999999999999999999999999999992",
            "a.toml: invalid TOML at line 1, column 7: ",
        ),
        (
            "a.json",
            "{\n\"key\": hunter2}",
            "a.json: invalid JSON at line 2, column 8: ",
        ),
        (
            "a.json",
            r#"{"key": "hunter2", "key": 1}"#,
            "key (a.json, line 1): is given more than once",
        ),
        (
            "a.json",
            r#"["hunter2"]"#,
            "a.json: must hold keys and their values",
        ),
        (
            "a.yaml",
            "port: 1\nkey: a: hunter2",
            "a.yaml: invalid YAML at line 2, ",
        ),
        (
            "a.yaml",
            "key: *hunter2",
            "a.yaml: invalid YAML at line 1, column 6: an alias",
        ),
        (
            "a.yaml",
            "key: !hunter2",
            "a.yaml: invalid YAML at line 1, ",
        ),
        (
            "a.yaml",
            "key: !!int hunter2",
            "a.yaml: invalid YAML at line 1, ",
        ),
        (
            "a.yaml",
            "key: 1\nkey: hunter2",
            "a.yaml: invalid YAML at line 2, column 1: a key",
        ),
        (
            "a.yaml",
            "port: 1\n---\nkey: hunter2",
            "a.yaml: invalid YAML at line ",
        ),
        (
            "a.yaml",
            "log: {key:hunter2}",
            "log.key (a.yaml, line 1): needs a space after its colon",
        ),
        (
            "a.ini",
            "key=hunter2",
            "a.ini: must end in .toml, .json, .yaml or .yml",
        ),
    ] {
        let [problem] = &problems(name, text)[..] else {
            panic!("{text} has one problem");
        };
        assert!(problem.starts_with(start), "{problem}");
        assert!(
            !problem.contains("hunter") && !problem.contains("999"),
            "{problem}"
        );
    }
    assert_eq!(
        problems("a.toml", b"port = 1\n# caf\xe9\n"),
        ["a.toml: invalid UTF-8 at line 2, column 6; save the file as UTF-8"]
    );
}

#[test]
fn only_a_plain_file_must_exist() {
    let folder = Folder::new();
    let loader = Loader::<App>::default().vars([("APP_PORT", "1")]);
    let optional = loader
        .optional_file(folder.path("a.toml"))
        .dotenv(folder.path(".env"));
    assert_eq!(optional.load().unwrap().port, 1);
    assert_eq!(
        folder.problems(optional.clone().file(folder.path("b.toml"))),
        ["b.toml: does not exist"]
    );
    folder.write("a.toml/inside", "");
    assert!(folder.problems(optional)[0].starts_with("a.toml: cannot be read: "));
}

#[test]
fn input_past_a_limit_is_refused() {
    let level = |n| format!("k{n}: &k{n} [{}]\n", format!("*k{},", n - 1).repeat(9));
    let bomb = "k0: &k0 x\n".to_owned() + &(1..20).map(level).collect::<String>();
    let deep = "[".repeat(10_000) + &"]".repeat(10_000);
    for (name, text, code) in [
        ("a.yaml", bomb, Code::Limit),
        ("a.yaml", "- ".repeat(10_000), Code::Limit),
        ("a.json", deep.clone(), Code::Limit),
        ("a.toml", format!("a = {deep}"), Code::Syntax),
        (
            "a.toml",
            format!("{}a = 1", "a.".repeat(10_000)),
            Code::Syntax,
        ),
        (".env", "#".repeat((1 << 20) + 1), Code::Limit),
    ] {
        let errors = Folder::new().loader::<App>(name, text).load().unwrap_err();
        let codes: Vec<_> = errors.iter().map(|error| error.code()).collect();
        assert_eq!(codes, [code], "{errors}");
    }
}

#[test]
fn what_pasting_leaves_behind_is_named() {
    for (name, text, end) in [
        (
            "a.toml",
            "```toml\nport = 1\n```",
            "; line 1 has a Markdown fence",
        ),
        ("a.toml", "port = 1\n  // ours", "; line 2 has a // comment"),
        (
            "a.json",
            "{// ours\n\"ratio\": -Infinity}",
            "; line 2 has NaN or Infinity, which JSON cannot hold",
        ),
        (
            "a.yaml",
            "port:\u{a0}1\nratio: 2",
            "; line 1 has a no-break space",
        ),
    ] {
        let problems = problems(name, text).concat();
        assert!(problems.ends_with(end), "{problems}");
    }
}
