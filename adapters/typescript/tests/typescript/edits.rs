//! Small edits of valid JSON. The server says which of them are still valid.

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;
use typefence::serde_json::{Value, json};

/// Characters on which JavaScript and Rust, or two grammars, are likely to differ.
const CHARACTERS: &str = " \t\n\u{85}\u{a0}\u{feff}😀İßΣKéaTtZzeE0169.:-+/\\@%[]\"=_?#";

pub fn edit(value: &mut Value, rng: &mut TestRng) {
    let mut places = Vec::new();
    add_places(value, "", &mut places);
    let place = value
        .pointer_mut(&places[rng.random_range(0..places.len())])
        .unwrap();
    match (rng.random_range(0..5), place) {
        (0, place) => *place = Value::Null,
        (_, Value::String(text)) => *text = edited_text(text, rng),
        (1, Value::Object(entries)) => {
            let key = ["__proto__", "constructor", "a", "A", "price", "id"][rng.random_range(0..6)];
            entries.insert(
                key.into(),
                [json!(1), json!(null)][rng.random_range(0..2)].clone(),
            );
        }
        (_, Value::Object(entries)) if !entries.is_empty() => {
            let key = entries
                .keys()
                .nth(rng.random_range(0..entries.len()))
                .cloned();
            entries.remove(&key.unwrap());
        }
        (_, Value::Array(items)) => items.extend(items.first().cloned()),
        (_, Value::Bool(flag)) => *flag = !*flag,
        (_, place) => *place = json!(rng.random_range(-1..12)),
    }
}

fn edited_text(text: &str, rng: &mut TestRng) -> String {
    let mut characters = Vec::from_iter(text.chars());
    let at = rng.random_range(0..=characters.len());
    let end = characters.len().min(at + rng.random_range(0..2));
    let choices = Vec::from_iter(CHARACTERS.chars());
    let new = choices[rng.random_range(0..choices.len())];
    match rng.random_range(0..8) {
        0 => return text.to_uppercase(),
        1 => return text.to_lowercase(),
        2 => _ = characters.drain(at..end),
        _ => _ = characters.splice(at..end, [new]),
    }
    String::from_iter(characters)
}

fn add_places(value: &Value, pointer: &str, places: &mut Vec<String>) {
    places.push(pointer.into());
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        add_places(item, &format!("{pointer}/{index}"), places);
    }
    for (key, item) in value.as_object().into_iter().flatten() {
        let key = key.replace('~', "~0").replace('/', "~1");
        add_places(item, &format!("{pointer}/{key}"), places);
    }
}
