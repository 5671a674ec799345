//! YAML's own forms, and that it agrees with JSON and TOML.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use typefence::prelude::*;
use typefence::serde_json::{Map, Value, json};

use crate::Folder;

#[boundary]
struct Volume {
    driver: Option<String>,
    password: Option<Secret>,
    #[field(default)]
    size: u8,
    #[field(default = ["all"])]
    allow: Vec<String>,
}

#[boundary]
enum Mount {
    Many(BTreeMap<String, Volume>),
}

#[boundary]
struct App {
    #[field(default)]
    volumes: BTreeMap<String, Volume>,
    #[field(default)]
    groups: BTreeMap<String, BTreeMap<String, Vec<u8>>>,
    #[field(default)]
    keys: BTreeMap<String, Secret>,
    #[field(default)]
    mounts: Vec<Mount>,
    db: Option<Volume>,
    extra: Option<Value>,
}

/// The settings as JSON, or the path and the message of each problem.
fn result(name: &str, text: &str) -> Result<Value, Vec<String>> {
    match Folder::new().loader::<App>(name, text).load() {
        Ok(app) => Ok(json!(*app)),
        Err(errors) => {
            let problems = errors
                .iter()
                .map(|error| format!("{}: {}", error.path(), error.message()));
            let mut problems: Vec<_> = problems.collect();
            problems.sort();
            Err(problems)
        }
    }
}

#[test]
fn a_key_with_nothing_under_it_is_empty() {
    for (yaml, json) in [
        (
            "volumes:\n  data:\n  logs: {}",
            json!({"volumes": {"data": {}, "logs": {}}}),
        ),
        (
            "volumes: {data, logs: ~}",
            json!({"volumes": {"data": {}, "logs": {}}}),
        ),
        (
            "volumes:\n  é:1:\n  'a b' :",
            json!({"volumes": {"é:1": {}, "a b": {}}}),
        ),
        (
            "groups:\n  a:\n  b:\n    c:",
            json!({"groups": {"a": {}, "b": {"c": []}}}),
        ),
        (
            "mounts:\n- Many:\n    data:\n- Many:",
            json!({"mounts": [{"Many": {"data": {}}}, {"Many": {}}]}),
        ),
        ("db:\n  allow:", json!({"db": {"allow": []}})),
        (
            "db:\nextra: {80: a, no: b, 1.10: c}",
            json!({"extra": {"80": "a", "no": "b", "1.10": "c"}}),
        ),
    ] {
        let expected = json!(App::from_value(&json).unwrap());
        assert_eq!(result("a.yaml", yaml), Ok(expected), "{yaml}");
    }
}

#[test]
fn a_scalar_for_text_is_the_text_as_typed() {
    for typed in [
        "20",
        "3.10",
        "true",
        "True",
        "0x1F",
        "1e3",
        "+1",
        "12e45678",
        ".inf",
        &"9".repeat(50),
    ] {
        let text = format!("# é\ndb:\n  driver: &a {typed} # why\n  allow: [*a, {typed}]");
        let db = &result("a.yaml", &text).unwrap()["db"];
        assert_eq!(
            (&db["driver"], &db["allow"]),
            (&json!(typed), &json!([typed, typed]))
        );
    }
    assert_eq!(
        result("a.yaml", "extra: [3.10, true]").unwrap()["extra"],
        json!([3.1, true])
    );
    assert!(result("a.yaml", "extra: .inf").is_err());
}

#[test]
fn a_scalar_in_an_enum_is_text_only_if_nothing_else_takes_it() {
    #[closed_enum]
    enum Python {
        #[variant(rename = "3.10")]
        Ten,
    }
    #[boundary(untagged)]
    enum Versions {
        Many(Vec<String>),
        Major(u8),
        One(String),
    }
    #[boundary(untagged)]
    enum Step {
        Uses {
            uses: String,
            with: BTreeMap<String, String>,
        },
        Named {
            id: String,
        },
        Numbered {
            id: u8,
        },
    }
    #[boundary(tag = "schema")]
    enum Format {
        #[variant(rename = "1.1")]
        Old { level: u8 },
        #[variant(rename = "1.10")]
        New { level: String },
    }
    #[boundary]
    struct Workflow {
        python: Python,
        versions: Vec<Versions>,
        steps: Vec<Step>,
        format: Format,
    }
    let text = "python: 3.10\nversions: [20, 3.10, true, [18]]\n\
        steps: [{uses: setup, with: {node-version: 20}}, {id: 7}]\nformat: {level: 2, schema: 1.10}";
    let workflow = Folder::new().loader::<Workflow>("a.yaml", text).load();
    assert_eq!(
        json!(*workflow.unwrap()),
        json!({
            "python": "3.10",
            "versions": [20, "3.10", "true", ["18"]],
            "steps": [{"uses": "setup", "with": {"node-version": "20"}}, {"id": 7}],
            "format": {"schema": "1.10", "level": "2"},
        })
    );
}

#[test]
fn one_anchor_may_have_many_aliases() {
    let uses = (0..12_000).map(|n| format!("  a{n}: *base\n  m{n}: {{<<: *base}}\n"));
    let text = "volumes:\n  base: &base {size: 3}\n".to_owned() + &uses.collect::<String>();
    let app = Folder::new().loader::<App>("a.yaml", text).load().unwrap();
    assert_eq!(
        app.volumes
            .values()
            .filter(|volume| volume.size == 3)
            .count(),
        24_001
    );
}

#[test]
fn a_value_that_has_become_a_key_is_not_shown() {
    let no_colon = "db.password: needs a colon and a space before its value";
    let lone = "has an entry with no value; write `name: value`, and quote text with a comma";
    for (text, problem) in [
        ("db: {password hunter2}", no_colon.to_owned()),
        ("db: {password=hunter2}", no_colon.to_owned()),
        ("db:\n  password hunter2: 1", no_colon.to_owned()),
        ("db: {password hunter:2}", no_colon.to_owned()),
        (
            "db: {password:hunter2}",
            "db.password: needs a space after its colon".to_owned(),
        ),
        ("db: {password: a,hunter2}", format!("db: {lone}")),
        ("db: {pasword hunter2}", format!("db: {lone}")),
        ("keys: {main hunter2}", format!("keys: {lone}")),
        ("volumes: {password hunter2}", format!("volumes: {lone}")),
    ] {
        assert_eq!(result("a.yaml", text), Err(vec![problem]), "{text}");
    }
}

fn object(
    keys: &'static [&'static str],
    value: impl Strategy<Value = Value>,
) -> impl Strategy<Value = Value> {
    let entries = prop::collection::vec((select(keys), value), 0..3);
    entries.prop_map(|all| {
        all.into_iter()
            .map(|(key, value)| (key.to_owned(), value))
            .collect::<Map<_, _>>()
            .into()
    })
}

/// Settings that are often valid, and otherwise wrong in one of many ways.
fn settings() -> impl Strategy<Value = Value> {
    const NAMES: &[&str] = &["data", "no", "80", "a b", "a:b", "null", "~", "é"];
    let words = [
        "",
        "no",
        "true",
        "0042",
        "1.10",
        "null",
        "~",
        "a: b",
        "#",
        "1e3",
        "2025-01-31",
        "é\n",
    ];
    let scalar = prop_oneof![
        select(words.to_vec()).prop_map(Value::from),
        select(vec![
            json!(null),
            json!(true),
            json!(7),
            json!(-1),
            json!(0.5),
            json!([]),
            json!({}),
            json!([1]),
            json!(["no"])
        ]),
    ]
    .boxed();
    let volume = prop_oneof![
        1 => Just(Value::Null),
        3 => object(&["driver", "driver", "size", "allow", "other"], scalar.clone()),
    ];
    let volumes = object(NAMES, volume.clone()).boxed();
    prop_oneof![
        object(&["volumes"], volumes.clone()),
        object(&["db"], volume),
        object(&["groups", "extra"], object(NAMES, object(NAMES, scalar))),
        volumes.prop_map(|volumes| json!({"mounts": [{"Many": volumes}]})),
    ]
}

/// Block YAML as a person writes it, with nothing after the key of a null.
fn block(value: &Value, indent: &str) -> String {
    let deeper = format!("{indent}  ");
    let is_word = |text: &str| ["data", "no", "a b", "é"].contains(&text);
    let text = |text: &str| {
        if is_word(text) {
            text.to_owned()
        } else {
            json!(text).to_string()
        }
    };
    match value {
        Value::Null => String::new(),
        Value::String(word) => text(word),
        Value::Array(items) if !items.is_empty() => items
            .iter()
            .map(|item| format!("\n{indent}- {}", block(item, &deeper)))
            .collect(),
        Value::Object(entries) if !entries.is_empty() => (entries.iter())
            .map(|(key, value)| format!("\n{indent}{}: {}", text(key), block(value, &deeper)))
            .collect(),
        other => other.to_string(),
    }
}

/// `None` if there is a null, which TOML lacks.
fn inline_toml(value: &Value) -> Option<String> {
    let join = |parts: Option<Vec<String>>| Some(parts?.join(", "));
    Some(match value {
        Value::Null => return None,
        Value::Array(items) => format!("[{}]", join(items.iter().map(inline_toml).collect())?),
        Value::Object(entries) => {
            format!("{{{}}}", join(entries.iter().map(toml_entry).collect())?)
        }
        scalar => scalar.to_string(),
    })
}

fn toml_entry((key, value): (&String, &Value)) -> Option<String> {
    Some(format!("{} = {}\n", json!(key), inline_toml(value)?))
}

/// YAML alone reads a number or a boolean for a `String`, as `driver` and the items of `allow` are.
fn with_drivers_as_text(value: Value) -> Value {
    let as_text = |value: Value| match value {
        Value::Bool(_) | Value::Number(_) => value.to_string().into(),
        other => other,
    };
    let entry = |(key, value): (String, Value)| {
        let value = match (&*key, value) {
            ("driver", value) => as_text(value),
            ("allow", Value::Array(items)) => items.into_iter().map(as_text).collect(),
            (_, value) => with_drivers_as_text(value),
        };
        (key, value)
    };
    match value {
        Value::Array(items) => items.into_iter().map(with_drivers_as_text).collect(),
        Value::Object(entries) => entries.into_iter().map(entry).collect(),
        scalar => scalar,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_format_gives_one_result(settings in settings()) {
        let expected = result("a.json", &settings.to_string());
        let as_yaml = result("a.json", &with_drivers_as_text(settings.clone()).to_string());
        prop_assert_eq!(&result("a.yaml", &block(&settings, "")), &as_yaml);
        prop_assert_eq!(&result("a.yaml", &settings.to_string()), &as_yaml);
        let toml: Option<String> = settings.as_object().unwrap().iter().map(toml_entry).collect();
        if let Some(toml) = toml {
            prop_assert_eq!(&result("a.toml", &toml), &expected);
        }
        // No entry is lost, whatever it holds.
        if let (Ok(loaded), Some(given)) = (&expected, settings["volumes"].as_object()) {
            prop_assert_eq!(loaded["volumes"].as_object().unwrap().len(), given.len());
        }
    }
}

#[test]
fn the_deepest_nesting_fits_the_stack_of_a_thread() {
    for (open, close, depth) in [("[", "]", 62), ("{a: ", "}", 62), ("[{a: ", "}]", 31)] {
        let text = |depth| format!("extra: {}1{}", open.repeat(depth), close.repeat(depth));
        assert!(result("a.yaml", &text(depth)).is_ok());
        assert!(result("a.yaml", &text(2 * depth)).unwrap_err()[0].contains("nests too deep"));
    }
}
