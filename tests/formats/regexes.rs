use std::collections::HashSet;

use proptest::prelude::*;
use typefence::types::Regex;

use crate::agreement::seeded;
use crate::{keeps, refuses};

#[test]
fn what_both_dialects_have() {
    keeps::<Regex>(&[
        "",
        r"^INC-\d+$",
        r"(?<year>[0-9]{4})(?:a|b)*?",
        r"[\w.\-]\/\u{1F4A9}\x41",
        r"\p{Lu}[\P{L}]",
    ]);
}

#[test]
fn what_only_one_has() {
    refuses::<Regex>("lookaround", &["a(?=b)", "(?<!a)b"]);
    refuses::<Regex>("backreferences", &[r"(a)\1"]);
    refuses::<Regex>("inline flags", &["(?i)a", "(?s:.)"]);
    refuses::<Regex>(
        "escape that",
        &[
            r"\Aa\z",
            r"\<",
            r"\a",
            r"\x{41}",
            r"\U00000041",
            r"a\-b",
            r"\#",
        ],
    );
    refuses::<Regex>(
        "inside a class",
        &["[[:alpha:]]", "[a[b]]", "[a&&b]", "[--a]"],
    );
    refuses::<Regex>("lone", &["a]", "a}", "[]a]"]);
    refuses::<Regex>("named", &["(?P<a>b)", "(?<a.b>c)"]);
    refuses::<Regex>("general category", &[r"\pL", r"\p{Greek}", r"\p{lu}"]);
    refuses::<Regex>("nothing to repeat", &["a**", "^*"]);
    refuses::<Regex>("spaces", &["a{1, 2}"]);
}

#[test]
fn faults_and_limits() {
    refuses::<Regex>("parentheses", &["(a", "a)"]);
    refuses::<Regex>("never closed", &["[a"]);
    refuses::<Regex>("regular expression", &["[b-a]", "a{2,1}", "\\"]);
    refuses::<Regex>("too large", &["(?:(?:a{1000}){1000}){1000}"]);
    refuses::<Regex>(
        "too deeply",
        &[&format!("{}{}", "(".repeat(1000), ")".repeat(1000))],
    );
    refuses::<Regex>("4096", &[&"a".repeat(4097)]);
}

#[test]
fn a_regex_is_its_text() {
    let [first, same, other] = [r"(\d)", r"(\d)", "([0-9])"].map(|text| Regex::new(text).unwrap());
    assert_eq!(format!("{first:?}"), r#"Regex("(\\d)")"#);
    assert_eq!(first.as_regex().replace("٣3", "<$1>"), "٣<3>");
    assert_eq!(HashSet::from([first, same, other]).len(), 2);
}

const TEXT: &str = "[aé1٣_ &~.\n\r\u{85}\u{feff}\u{2028}\\]-]{0,4}";
const PIECES: &[&str] = &[
    "a", "é", "1", "-", "&", "~", " ", ".", "^", "$", "|", "*", "+", "?", "{2}", "(", "(?:", ")",
    "[", "[^", "]", "[a", "-]", "a]", "}", r"\d", r"\D", r"\w", r"\W", r"\s", r"\S", r"\b", r"\B",
    r"\-", r"\]", r"\n", r"\p{L}",
];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn an_accepted_regex_matches_as_ecma_does(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..6),
        texts in prop::collection::vec(prop::string::string_regex(TEXT).unwrap(), 8),
    ) {
        let source = pieces.concat();
        if let Ok(ours) = Regex::new(&source) {
            let ecma = regress::Regex::with_flags(&source, "u").expect(&source);
            for text in texts {
                prop_assert_eq!(ours.is_match(&text), ecma.find(&text).is_some(), "{} on {:?}", source, text);
            }
        }
    }
}
