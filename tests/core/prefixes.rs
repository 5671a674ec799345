//! What the start of a JSON text holds.

use typefence::Parser;
use typefence::serde_json::{self, Value, json};
use typefence::tree::Node;

fn read(text: &str) -> (Option<Value>, usize) {
    let prefix = Parser::new().json_prefix(text);
    prefix.map_or((None, 0), |(tree, open)| (Some(tree.into_json()), open))
}

#[test]
fn it_holds_what_has_begun_and_counts_the_open_levels() {
    for (text, value, open) in [
        ("[", json!([]), 1),
        ("[1, 2", json!([1]), 1),
        ("[1, 2 ", json!([1, 2]), 1),
        ("[true", json!([true]), 1),
        ("[[], nul", json!([[]]), 1),
        (r#"{"a": 1, "b"#, json!({ "a": 1 }), 1),
        (r#"{"a": {}, "b":"#, json!({ "a": {} }), 1),
        (r#"{"a": [{"b": "c"#, json!({ "a": [{ "b": "c" }] }), 4),
        (r#""a\"#, json!("a"), 1),
        (r#""a\uD83D\uDE0"#, json!("a"), 1),
        (r#"{"a": 1} and more"#, json!({ "a": 1 }), 0),
    ] {
        assert_eq!(read(text), (Some(value), open), "{text}");
    }
    for text in ["", " ", "12", "fals", "]", &"[".repeat(129)] {
        assert_eq!(read(text), (None, 0), "{text}");
    }
}

#[test]
fn nothing_is_read_past_a_syntax_error() {
    for flaw in [
        ",", ",,", "}", "2", ",01", ",1.", ",+1", ",1e", ",tru", ",'a'", r#",1"a""#, ":",
    ] {
        assert_eq!(
            read(&["[1 ", flaw, "]", ",3]"].concat()),
            (Some(json!([1])), 1),
            "{flaw}"
        );
    }
    for flaw in ["}", "b:1", r#""b" 1"#, r#""b":}"#, r#""b"}"#] {
        let expected = (Some(json!({ "a": 1 })), 1);
        assert_eq!(
            read(&[r#"{"a":1,"#, flaw, "}"].concat()),
            expected,
            "{flaw}"
        );
    }
    for flaw in ["\n", r"\x", r"\é", r"\u12é4", r"\udc00", r"\ud83dabcdef"] {
        assert_eq!(
            read(&["\"a", flaw, "b\""].concat()),
            (Some(json!("a")), 1),
            "{flaw}"
        );
    }
}

#[test]
fn every_start_of_a_value_is_read_and_only_the_last_is_whole() {
    let text = r#" {"a\n": [-1.5e3, 0, true, false, null, "é\"\\\u00e9\ud83d\ude00"], "": {}} "#;
    assert_eq!(read(text), (serde_json::from_str(text).ok(), 0));
    for (end, _) in text.trim_end().char_indices().skip(2) {
        let (value, open) = read(&text[..end]);
        assert!(value.is_some() && open > 0, "{end}");
    }
}

#[test]
fn a_number_keeps_its_digits() {
    let prefix = Parser::new().json_prefix("0.1000000000000000000001\n");
    let digits = Node::Digits("0.1000000000000000000001".into());
    assert_eq!(prefix, Some((digits.into(), 0)));
}
