//! Any text is read without a panic, reads the same with CRLF, and can be written as a value.

#![no_main]

#[path = "../../src/settings/dotenv.rs"]
mod dotenv;

use dotenv::{Line, Value, parse};

fn literal(number: usize, name: &str, text: &str) -> Line {
    let assignment = Ok((name.to_owned(), Some(Value::literal(text.to_owned()))));
    Line { number, assignment }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = parse(text);
    assert!(read.is_sorted_by(|before, after| before.number < after.number));
    for line in &read {
        if let Ok((_, Some(Value { text, dollars, .. }))) = &line.assignment {
            assert!(dollars.is_sorted() && dollars.iter().all(|&at| text[at..].starts_with('$')));
        }
    }
    if !text.contains('\r') {
        assert_eq!(read, parse(&text.replace('\n', "\r\n")));
    }
    if let Some(spelled) = dotenv::spell(text) {
        let expected = [literal(1, "A", text), literal(2, "B", "1")];
        assert_eq!(parse(&format!("A={spelled} # note\nB=1")), expected);
    }
});
