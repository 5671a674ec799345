//! `extract` never panics, agrees with the parser on bare JSON, ignores reasoning, and takes
//! nothing from prose or from a value that is cut short. Searching and forgiving only add to it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use typefence::agent::{Extractor, extract};
use typefence::prelude::*;
use typefence::serde_json::{self, Value, json};
use typefence::{Mode, Parser};

#[boundary]
struct Note {
    n: Option<u8>,
    md: Option<String>,
    inner: Option<Box<Note>>,
}

fn agrees_with_the_parser<T: Boundary>(reply: &str) {
    let extracted = extract::<T>(reply);
    let lenient = Extractor::new().parser(Parser::new().mode(Mode::Lenient));
    for wider in [Extractor::new().search_prose(), lenient.search_prose()] {
        let found = wider.extract::<T>(reply);
        assert!(extracted.is_err() || found.is_ok());
    }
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
    let note = Note::from_json(&answer);
    let fenced = format!("<think>{reasoning}</think>\n```json\n{answer}\n```");
    assert_eq!(extract(&fenced), note);

    let wordy = format!("{fenced}\nDone.");
    let search = Extractor::new().search_prose();
    assert!(extract::<Note>(&wordy).is_err());
    assert_eq!(search.extract(&wordy), note);
    assert!(search.extract::<Note>(&wordy.repeat(2)).is_err());

    let end = 1 + text.bytes().map(usize::from).sum::<usize>() % (answer.len() - 1);
    if let Some(cut) = answer.get(..end) {
        assert!(extract::<Note>(cut).is_err());
    }
});
