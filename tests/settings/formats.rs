//! Durations, times and URLs as people type them, in every layer.

use std::collections::BTreeMap;
use std::time::Duration;

use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::settings::Loader;
use typefence::types::HttpUrl;

use crate::Folder;

#[boundary(tag = "t", content = "c")]
enum Adjacent<T> {
    Text(String),
    Value(T),
}

#[boundary]
struct Holder<T> {
    one: T,
    list: Vec<T>,
    map: BTreeMap<String, Option<T>>,
    variant: Adjacent<T>,
}

/// A loader for each kind of layer, with the value in each kind of place.
fn loaders<T: Boundary>(folder: &Folder, value: Value) -> Vec<Loader<Holder<T>>> {
    let all = json!({"one": value, "list": [value], "map": {"a": value}, "variant": {"t": "Value", "c": value}});
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let vars = all
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| (name.clone(), text(value)));
    let vars: Vec<_> = vars.collect();
    let lines: Vec<_> = vars
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    let toml = format!(
        "one = {value}\nlist = [{value}]\nmap.a = {value}\nvariant = {{t = 'Value', c = {value}}}"
    );
    vec![
        folder.loader("a.json", all.to_string()),
        folder.loader("a.yaml", serde_saphyr::to_string(&all).unwrap()),
        folder.loader("a.toml", toml),
        folder.loader(".env", lines.join("\n")),
        Loader::new().vars(vars),
    ]
}

fn reads<T: Boundary>(text: &str, written: &str) {
    let folder = Folder::new();
    let expected = json!({"one": written, "list": [written], "map": {"a": written}, "variant": {"t": "Value", "c": written}});
    for loader in loaders::<T>(&folder, text.into()) {
        assert_eq!(
            loader.load().unwrap().to_json().unwrap(),
            expected.to_string(),
            "{loader:?}"
        );
    }
}

#[test]
fn durations_are_read() {
    reads::<Duration>("500ms", "PT0.5S");
    for (text, seconds) in [("30s", 30), ("1m30s", 90), ("PT1H5S", 3605)] {
        reads::<Duration>(
            text,
            Duration::from_secs(seconds)
                .to_json()
                .unwrap()
                .trim_matches('"'),
        );
    }
}

#[test]
fn a_duration_that_cannot_be_read_says_what_to_write() {
    let folder = Folder::new();
    for (value, advice) in [
        (json!(5), "5s"),
        (json!("5"), "5s"),
        (json!("-5s"), "it is negative"),
    ] {
        // Of the layers, only files have numbers. A variable's `5` is the text of the next case.
        let layers = if value.is_number() { 3 } else { 5 };
        for loader in loaders::<Duration>(&folder, value).into_iter().take(layers) {
            let problems = folder.problems(loader);
            assert_eq!(
                problems.iter().filter(|line| line.contains(advice)).count(),
                4,
                "{problems:#?}"
            );
        }
    }
}

#[test]
fn urls_are_encoded() {
    reads::<HttpUrl>(
        "https://example.com/list?page[size]=2",
        "https://example.com/list?page%5Bsize%5D=2",
    );
    reads::<HttpUrl>(
        "https://example.com/wiki/München",
        "https://example.com/wiki/M%C3%BCnchen",
    );
}

#[test]
fn empty_text_in_a_file_is_neither_unset_nor_none() {
    let folder = Folder::new();
    for loader in loaders::<Duration>(&folder, json!("")).into_iter().take(3) {
        let problems = folder.problems(loader);
        assert_eq!(
            problems
                .iter()
                .filter(|line| line.contains("must be a duration"))
                .count(),
            4
        );
    }
}

#[test]
fn an_untagged_enum_keeps_its_choice() {
    #[boundary(untagged)]
    enum Either {
        Time { value: Duration },
        Name { value: String },
    }
    #[boundary]
    struct App {
        either: Either,
    }
    let app = Folder::new()
        .loader::<App>("a.toml", "either.value = '30s'")
        .load()
        .unwrap();
    assert_eq!(
        app.either,
        Either::Name {
            value: "30s".into()
        }
    );
}

#[cfg(feature = "jiff")]
#[test]
fn times_need_no_seconds_and_no_t() {
    use jiff::civil::{DateTime, Time};

    for text in [
        "2025-03-04T09:30",
        "2025-03-04 09:30",
        "2025-03-04 09:30:00",
    ] {
        reads::<DateTime>(text, "2025-03-04T09:30:00");
    }
    #[boundary]
    struct Times {
        time: Time,
        local: DateTime,
        instants: Vec<jiff::Timestamp>,
    }
    let text = "time = 09:30\nlocal = 2025-03-04 09:30\ninstants = [2025-03-04T09:30Z, 2025-03-04 09:30+01:00]";
    assert_eq!(
        Folder::new()
            .loader::<Times>("a.toml", text)
            .load()
            .unwrap()
            .to_json()
            .unwrap(),
        r#"{"time":"09:30:00","local":"2025-03-04T09:30:00","instants":["2025-03-04T09:30:00Z","2025-03-04T08:30:00Z"]}"#
    );
}
