//! What the loader words itself can be worded again from `params()`.

use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::settings::Loader;

use crate::Folder;

#[boundary(env_prefix = "APP_", removed(debug = "use the name"))]
struct App {
    name: String,
    port: Option<u16>,
    token: Option<Secret>,
    #[field(default)]
    zones: Vec<String>,
}

#[test]
fn each_problem_has_its_kind_and_facts() {
    let folder = Folder::new();
    let env = |text: &str| Loader::new().dotenv(folder.write(&format!("{}.env", text.len()), text));
    let var = |name, value| Loader::<App>::new().vars([(name, value)]);
    let cases = [
        (
            Loader::new().file(folder.path("no.toml")),
            json!({"kind": "no_such_file"}),
        ),
        (
            folder.loader("a.ini", ""),
            json!({"kind": "unknown_extension"}),
        ),
        (
            folder.loader("a.json", "[]"),
            json!({"kind": "not_a_table"}),
        ),
        (
            folder.loader("a.toml", b"\n\xff"),
            json!({"kind": "invalid_utf8", "line": 2, "column": 1}),
        ),
        (
            folder.loader("b.toml", "```"),
            json!({"kind": "invalid_toml", "line": 1, "hint": "markdown_fence", "hint_line": 1}),
        ),
        (
            folder.loader("c.toml", "name = 1"),
            json!({"kind": "type", "hint": "needs_quotes", "line": 1}),
        ),
        (
            folder.loader("a.yaml", "name: *a"),
            json!({"kind": "invalid_yaml", "reason": "unknown_anchor", "column": 7}),
        ),
        (
            folder.loader("b.yaml", "{token a}"),
            json!({"kind": "no_colon", "line": 1}),
        ),
        (env("A B"), json!({"kind": "no_assignment", "line": 1})),
        (env("A='b"), json!({"kind": "unclosed_quote"})),
        (env("A='b'c"), json!({"kind": "text_after_quote"})),
        (
            env("APP_NAME=a\nAPP_PORT=1APP_TOKEN=b"),
            json!({"kind": "run_on", "variable": "APP_TOKEN"}),
        ),
        (
            env("APP_NAME=${UNSET}"),
            json!({"kind": "unset_reference", "variable": "UNSET"}),
        ),
        (
            env("A=${\nAPP_NAME=${A}"),
            json!({"kind": "unreadable_reference", "variable": "A"}),
        ),
        (
            env("A=1\nAPP_NAME=$A"),
            json!({"kind": "unbraced_reference"}),
        ),
        (
            env(r#"APP_NAME="logs\old\new""#),
            json!({"kind": "ambiguous_backslash"}),
        ),
        (
            var("APP_DEBUG", "1"),
            json!({"kind": "removed", "advice": "use the name"}),
        ),
        (
            var("APP_NAEM", "1"),
            json!({"kind": "missing", "hint": "misspelling", "misspelling": "APP_NAEM"}),
        ),
        (
            var("APP_NAEM", "1").deny_unknown(),
            json!({"kind": "unknown_variable", "suggestion": "APP_NAME"}),
        ),
        (
            var("APP_PORT", "tcp://10.0.0.1:1"),
            json!({"kind": "type", "hint": "service_link"}),
        ),
        (
            var("APP_ZONES__1", "a"),
            json!({"kind": "missing_item", "variable": "APP_ZONES__1"}),
        ),
        (
            var("APP_TOKEN_FILE", "gone"),
            json!({"kind": "secret_file", "cause": "no_such_file"}),
        ),
    ];
    let manual = include_str!("../../docs/translating.md");
    for (loader, expected) in cases {
        let params = loader.load().unwrap_err().iter().next().unwrap().params();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(params.get(key), Some(value), "{params:?}");
        }
        let name = params
            .get("hint")
            .or(params.get("kind"))
            .and_then(Value::as_str)
            .unwrap();
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
