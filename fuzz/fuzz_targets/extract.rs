//! `extract` never panics, agrees with the parser on bare JSON, ignores reasoning, and takes
//! nothing from a value that is cut short.

#![no_main]

use libfuzzer_sys::fuzz_target;
use typefence::agent::extract;
use typefence::prelude::*;
use typefence::serde_json::{self, Value, json};

#[boundary]
struct Note {
    n: Option<u8>,
    md: Option<String>,
    inner: Option<Box<Note>>,
}

fn agrees_with_the_parser<T: Boundary>(reply: &str) {
    let extracted = extract::<T>(reply);
    if serde_json::from_str::<Value>(reply).is_ok() {
        assert_eq!(extracted.ok(), T::from_json(reply).ok());
    }
}

fuzz_target!(|text: &str| {
    agrees_with_the_parser::<Note>(text);
    agrees_with_the_parser::<Vec<u8>>(text);
    agrees_with_the_parser::<String>(text);
    agrees_with_the_parser::<Value>(text);

    let answer = json!({ "inner": { "n": 1 }, "md": text }).to_string();
    let reasoning = text.replace("</think>", "</ think>");
    let reply = format!("<think>{reasoning}</think>Here:\n```json\n{answer}\n```\nDone.");
    assert_eq!(extract(&reply), Ok(Note::from_json(&answer).unwrap()));

    let end = 1 + text.bytes().map(usize::from).sum::<usize>() % (answer.len() - 1);
    if let Some(cut) = answer.get(..end) {
        assert!(extract::<Note>(cut).is_err());
    }
});
