//! Each safe set, checked against the thing that it is safe in.

use std::path::{Component, Path};

use typed_path::{Utf8WindowsComponent, Utf8WindowsPath};
use url::Url;

use crate::compile;
use crate::proofs::{all_texts, plain};
use crate::regex::{Compiled, Verdict};
use crate::safe_sets::SAFE_SETS;

fn safe_set(name: &str) -> Compiled {
    compile(SAFE_SETS.iter().find(|set| set.name == name).unwrap().regex)
}

/// The members among all pairs of characters, and among longer texts of the likeliest to do harm.
fn members(name: &str) -> Vec<String> {
    let characters = Vec::from_iter(('\0'..='\u{80}').chain("\u{85}\u{A0}é\u{2028}／😀".chars()));
    let mut texts = all_texts(&characters, 2);
    texts.extend(all_texts(&Vec::from_iter(r"./\: -~%2eC".chars()), 4));
    let set = safe_set(name);
    texts.retain(|text| set.matches(text));
    assert!(texts.len() > 4000, "{}", texts.len());
    texts
}

#[test]
fn a_path_segment_adds_one_name_to_a_path() {
    for text in members("path_segment") {
        let path = Path::new("base").join(&text);
        let expected = ["base", &text].map(|name| Component::Normal(name.as_ref()));
        assert!(path.components().eq(expected), "{text:?}");

        let path = Utf8WindowsPath::new("base").join_checked(&text).unwrap();
        let expected = ["base", &text].map(Utf8WindowsComponent::Normal);
        assert!(path.components().eq(expected), "{text:?}");
    }
}

#[test]
fn a_url_segment_stays_as_it_is_in_a_path_and_a_query() {
    let base = Url::parse("https://example.com/base/").unwrap();
    for text in members("url_segment") {
        let written = format!("{base}{text}/end?{text}={text}");
        let url = Url::parse(&written).unwrap();
        assert_eq!(url.as_str(), written);
        assert!(url.path_segments().unwrap().eq(["base", &text, "end"]));
        assert!(url.query_pairs().eq([((&text).into(), (&text).into())]));
        assert_eq!(base.join(&text).unwrap().as_str(), format!("{base}{text}"));
    }
}

#[cfg(unix)]
#[test]
fn a_shell_word_is_one_literal_argument() {
    // A pattern of file names would be replaced by this file's.
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), "").unwrap();
    for words in members("shell_word").chunks(2000) {
        let script = format!(r"printf '%s\n' {}", words.join(" "));
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &script])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8(output.stdout).unwrap(),
            words.join("\n") + "\n"
        );
        assert!(!words.iter().any(|word| word.starts_with('-')));
    }
}

#[test]
fn a_header_value_is_valid_and_has_no_space_to_lose() {
    for text in members("header_value") {
        let value = http::HeaderValue::from_str(&text).unwrap();
        assert_eq!(value.to_str().unwrap(), text.trim());
    }
}

#[test]
fn patterns_that_look_safe_are_refuted() {
    for (name, pattern, value) in [
        ("path_segment", r"[\w.-]+", "."),
        ("path_segment", r"[a-z]*", ""),
        ("path_segment", r"(?!\.$)\.+", ".."),
        ("path_segment", r"\.\. ", ".. "),
        ("path_segment", r"[a-z]+\.?", "a."),
        ("path_segment", r"[A-z]+", "\\"),
        ("path_segment", r"[+-9]*[0-9]", "/0"),
        ("path_segment", r"[a-z]+(?::[a-z]+)?", "a:a"),
        ("url_segment", r"[a-z.]{2,}", ".."),
        ("url_segment", r"(?:[a-z]|%2e)+", "%2e"),
        ("url_segment", r"\p{L}+", "ª"),
        ("shell_word", r"[a-z-]+", "-"),
        ("shell_word", r"~?[a-z]+", "~a"),
        ("header_value", r"[a-z]+\s[a-z]+", "a\na"),
        ("header_value", r"[ -~]+", " "),
    ] {
        let verdict = plain(&compile(pattern)).prove_subset_of(&safe_set(name));
        assert_eq!(verdict, Verdict::Refuted(value.into()), "{name}: {pattern}");
    }
}
