//! What accepted patterns emit, match and report.

use super::regex::{Case, Normalizers};
use super::{compile, ecma, evaluate};

#[path = "../../src/regex/property_names.rs"]
#[expect(clippy::duplicate_mod, reason = "the compiler keeps its copy private")]
mod property_names;

#[test]
fn the_emitted_source_is_anchored_and_portable() {
    for (written, emitted) in [
        (r"^INC-\d+$", "^INC-[0-9]+$"),
        (r"INC-\d+", "^INC-[0-9]+$"),
        ("", "^$"),
        ("a|b", "^(?:a|b)$"),
        ("^a$|^b$", "^(?:a|b)$"),
        ("(^a|b$)", "^(a|b)$"),
        ("(^a)?b", "^(^a)?b$"),
        (r"\Aa\z", "^a$"),
        (r"a\$", r"^a\$$"),
        (
            r"\w\W\D.",
            r"^[A-Za-z0-9_][^A-Za-z0-9_][^0-9][^\n\r\u2028\u2029]$",
        ),
        (
            r"\s",
            r"^[\t-\r \u00A0\u1680\u2000-\u200A\u2028-\u2029\u202F\u205F\u3000\uFEFF]$",
        ),
        (r"[\w\-\.]", "^[A-Za-z0-9_.-]$"),
        (r"[-a][\^a][a^][\[\]\\]", r"^[-a][\x5Ea][a^][\[\]\\]$"),
        (r"[\&\&][\--a]", r"^[&\x26][\x2D-a]$"),
        (r"[^\W_]", "^[0-9A-Za-z]$"),
        (r"[\s\S][^]", r"^(?:[^\n]|\n)(?:[^\n]|\n)$"),
        ("(?<a>x)(?P<b>y)(?:z)", "^(x)(y)(?:z)$"),
        ("a+?b{1,2}?", "^a+b{1,2}$"),
        (r"\-\#\_\/\ \.", r"^-#_/ \.$"),
        (
            r"\x{41}\u{E9}\U0001F600\uD83D\uDE00\f\a",
            r"^A\u00E9😀😀\x0C\x07$",
        ),
        (r"\+?a\.?é+", r"^\+?a[.]?[é]+$"),
        (
            r"\pL\PN\p{letter}\p{Greek}\p{sc:grek}",
            r"^\p{L}\P{N}\p{Letter}\p{Script=Greek}\p{sc=Grek}$",
        ),
    ] {
        assert_eq!(evaluate(&compile(written)).source, emitted);
        ecma(emitted);
    }
}

#[test]
fn a_pattern_means_what_it_means_in_json_schema() {
    for (source, matching, other) in [
        (r"INC-\d+", "INC-1", "INC-٣"),
        (r"^INC-\d+$", "INC-1", "INC-1\n"),
        ("a|b", "b", "ab"),
        (r"\w", "_", "é"),
        (r"\s", "\u{FEFF}", "\u{85}"),
        (".", "😀", "\u{2028}"),
        ("$^", "", "a"),
        ("(^a|b)+", "abb", "aba"),
        ("(a$|b)+", "bba", "bab"),
        (r"[^a\0-\uD7FF\uE000-\uFFFF]", "😀", "\u{D7FF}"),
    ] {
        let pattern = evaluate(&compile(source));
        assert!(
            pattern.matches(matching) && !pattern.matches(other),
            "{source}"
        );
    }
}

#[test]
fn everyday_patterns_fit() {
    for (source, text) in [
        (r"\p{L}{1,64}", &*"ж".repeat(64)),
        (".{1,255}", &"😀".repeat(255)),
        ("[a-z0-9]{1,1000}", &"a".repeat(1000)),
        (
            r"[\w.%+-]{1,64}@[a-zA-Z0-9.-]{1,253}\.[a-zA-Z]{2,63}",
            "ada@example.org",
        ),
        (
            r"(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[\w-]+(\.[\w-]+)*)?(\+[\w-]+(\.[\w-]+)*)?",
            "1.0.0-rc.1+7",
        ),
        (
            "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
            "123e4567-e89b-12d3-a456-426614174000",
        ),
    ] {
        let pattern = evaluate(&compile(source));
        assert!(
            pattern.matches(text) && !pattern.matches(&format!("{text}é")),
            "{source}"
        );
    }
}

#[test]
fn more_classes_than_a_byte_can_number() {
    let word: String = ('一'..).take(300).collect();
    let pattern = evaluate(&compile(&word));
    assert!(pattern.matches(&word) && !pattern.matches(&word.replace('一', "伀")));
}

#[test]
fn every_property_name_means_the_same_in_ecma() {
    use property_names::{BINARY_PROPERTIES, CATEGORIES, SCRIPTS};
    let tables = [
        ("", CATEGORIES),
        ("gc=", CATEGORIES),
        ("", BINARY_PROPERTIES),
        ("sc=", SCRIPTS),
        ("scx=", SCRIPTS),
    ];
    for (key, names) in tables {
        for name in names.split([' ', '/']) {
            let source = format!(r"^\p{{{key}{name}}}$");
            let pattern = evaluate(&compile(&source));
            let oracle = ecma(&source);
            assert_eq!(pattern.source, source);
            for text in "aA0 $(_+\n\u{2028}Éλжא٣漢😀".chars().map(String::from) {
                assert_eq!(
                    pattern.matches(&text),
                    oracle.find(&text).is_some(),
                    "{source} {text}"
                );
            }
        }
    }
}

#[test]
fn lengths_count_code_points() {
    for (source, shortest, longest) in [
        ("", 0, Some(0)),
        ("é😀?", 1, Some(2)),
        ("(a|bbb)c{2,4}", 3, Some(7)),
        (r"INC-\d+", 5, None),
        ("ab|c+$d", 2, Some(2)),
        ("()*", 0, Some(0)),
    ] {
        let compiled = compile(source);
        assert_eq!(
            (compiled.shortest(), compiled.longest()),
            (shortest, longest),
            "{source}"
        );
    }
}

#[test]
fn normalizers_keep_all_some_or_none_of_the_matches() {
    let trim = Normalizers {
        trim: true,
        case: None,
    };
    let lower = Normalizers {
        trim: false,
        case: Some(Case::Lower),
    };
    let upper = Normalizers {
        trim: true,
        case: Some(Case::Upper),
    };
    for (source, normalizers, kept) in [
        (r"INC-\d+", upper, "all"),
        (r"INC-\d+", lower, "none"),
        (r"\w+", lower, "some"),
        ("[^A-Z]", lower, "some"),
        ("ßı", upper, "all"),
        ("é", upper, "none"),
        ("a b", trim, "all"),
        ("a ?", trim, "some"),
        (" *", trim, "some"),
        (r"\S+", trim, "some"),
        (" a|a ", trim, "none"),
        ("[a ]B", upper, "none"),
    ] {
        let compiled = compile(source);
        assert_eq!(compiled.is_settled(normalizers), kept == "all", "{source}");
        assert_eq!(
            compiled.matches_some_output_of(normalizers),
            kept != "none",
            "{source}"
        );
    }
}

/// `is_settled` does not look there.
#[test]
fn normalizers_change_nothing_past_the_second_plane() {
    let is_kept =
        |c: char| c.to_lowercase().eq([c]) && c.to_uppercase().eq([c]) && !c.is_whitespace();
    assert!(('\u{20000}'..=char::MAX).all(is_kept));
}

#[test]
fn every_character_finds_its_class() {
    let pattern = evaluate(&compile(
        r"[\p{White_Space}\u07FF-\u0800\uD7FF\uFFFF-\u{10040}\u{10FFFF}]",
    ));
    let mut utf8 = [0; 4];
    for c in '\0'..=char::MAX {
        let is_listed = matches!(
            c,
            '\u{7FF}' | '\u{800}' | '\u{D7FF}' | '\u{FFFF}'..='\u{10040}' | char::MAX
        );
        assert_eq!(
            pattern.matches(c.encode_utf8(&mut utf8)),
            is_listed || c.is_whitespace(),
            "{c:?}"
        );
    }
}
