//! Any text is read without a panic, reads the same with CRLF, and can be written as a value.

#![no_main]

#[path = "../../src/settings/dotenv.rs"]
mod dotenv;

type Lines = Vec<(usize, Result<(String, String), &'static str>)>;

fn lines(text: &str) -> Lines {
    let lines = dotenv::parse(text).into_iter();
    lines.map(|line| (line.number, line.assignment)).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = lines(text);
    assert!(read.is_sorted_by(|before, after| before.0 < after.0));
    if !text.contains('\r') {
        assert_eq!(read, lines(&text.replace('\n', "\r\n")));
    }
    if let Some(spelled) = dotenv::spell(text) {
        let expected =
            [("A", text), ("B", "1")].map(|(name, value)| Ok((name.into(), value.into())));
        let expected: Lines = (1..).zip(expected).collect();
        assert_eq!(lines(&format!("A={spelled} # note\nB=1")), expected);
    }
});
