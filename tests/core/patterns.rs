use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;
use typefence::Code;
use typefence::prelude::*;

use crate::domain::{IncidentId, Slug};
use crate::support::{lines, problems, rewrites, seeded};

const FIRST: IncidentId = lit!(IncidentId, "INC-001");

#[test]
fn it_acts_as_the_text_that_it_holds() {
    let id: IncidentId = " inc-001 ".parse().unwrap();
    assert_eq!(id, FIRST);
    assert_eq!(
        IncidentId::try_from("inc-001"),
        IncidentId::try_from("INC-001".to_owned())
    );
    assert_eq!(
        format!("{id:>8} {id:?}"),
        r#" INC-001 IncidentId("INC-001")"#
    );
    assert_eq!(
        (id.len(), id.as_ref(), IncidentId::PATTERN),
        (7, "INC-001", "^INC-[0-9]+$")
    );
    assert!(
        id < lit!(IncidentId, "INC-0000000000000000000000000002").max(lit!(IncidentId, "INC-2"))
    );
    assert!(HashSet::from([id.clone()]).contains("INC-001"));
    assert_eq!(id.into_string(), "INC-001");
}

#[test]
fn it_serves_as_a_map_key() {
    rewrites::<BTreeMap<IncidentId, u8>>(r#"{"inc-1":1}"#, r#"{"INC-1":1}"#);
    assert_eq!(
        problems::<BTreeMap<IncidentId, u8>>(r#"{"inc-1":1,"INC-1":2}"#),
        ["INC-1: is given more than once [duplicate_key]"],
    );
}

#[test]
fn it_matches_the_whole_text_without_anchors() {
    #[pattern("a|b")]
    struct Letter(String);

    assert_eq!(Letter::PATTERN, "^(?:a|b)$");
    assert!(Letter::normalize("b").is_some() && Letter::normalize("ab").is_none());
}

#[test]
fn functions_normalize_and_check() {
    fn without_dashes(text: &str) -> Cow<'_, str> {
        text.replace('-', " ").into()
    }
    fn is_even(digits: &str) -> Result<(), &'static str> {
        digits
            .ends_with(['0', '2', '4', '6', '8'])
            .then_some(())
            .ok_or("must be even")
    }
    #[pattern(r"\d+", trim, normalize = without_dashes, check = is_even, min_length = 2, max_length = 3)]
    struct Even(String);

    assert_eq!(Even::new("-12-").unwrap().as_str(), "12");
    assert_eq!(lines(Even::new("13")), ["must be even [custom]"]);
    assert_eq!(
        lines(Even::new("x")),
        [
            "must have at least 2 characters, found 1 [length]",
            r#"must match ^[0-9]+$, found "x" [pattern]"#
        ],
    );
}

#[test]
fn case_changes_outside_ascii_but_never_into_it() {
    #[pattern(r"\p{L}{1,64}", lowercase)]
    struct Word(String);

    assert_eq!(Word::new("ÉCOLE").unwrap().as_str(), "école");
    assert_eq!(Word::new("\u{212a}").unwrap().as_str(), "\u{212a}");
    assert_eq!(Slug::normalize("\u{212a}8s"), None);
}

#[pattern(r"[\s\S]*", trim, lowercase)]
struct AnyLower(String);

#[pattern(r"[\s\S]*", trim, uppercase)]
struct AnyUpper(String);

#[test]
fn case_normalizers_are_idempotent_on_every_cased_character() {
    for c in ('\0'..=char::MAX).filter(|&c| !c.to_lowercase().eq([c]) || !c.to_uppercase().eq([c]))
    {
        let lower = AnyLower::new(c.to_string()).unwrap();
        let upper = AnyUpper::new(c.to_string()).unwrap();
        assert_eq!(
            (AnyLower::new(&lower), AnyUpper::new(&upper)),
            (Ok(lower.clone()), Ok(upper.clone()))
        );
        assert!(
            c.is_ascii() || !(lower.chars().chain(upper.chars())).any(|c| c.is_ascii()),
            "{c}"
        );
    }
}

/// Arbitrary Unicode, and text that is one slip away from an id or a slug.
fn near_misses() -> impl Strategy<Value = String> {
    let starts = prop::sample::select(&["", "INC-", " inc-", "ınc-", "a-", "\u{212a}"][..]);
    let pieces = prop_oneof![
        8 => prop::sample::select(&['0', '7', 'a', 'Z'][..]),
        2 => prop::sample::select(&[' ', '\n', '-', '/', '\\', '.', '\'', '"', ';', '%', '\0', '٣'][..]),
        1 => any::<char>(),
    ];
    let near = (starts, prop::collection::vec(pieces, 0..4));
    prop_oneof![
        any::<String>(),
        near.prop_map(|(start, rest)| start.chars().chain(rest).collect())
    ]
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn normalize_gives_nothing_or_a_fixed_point(text in near_misses()) {
        let id = IncidentId::normalize(&text);
        prop_assert_eq!(&id, &IncidentId::new(&text).ok());
        if let Some(id) = id {
            let digits = id.strip_prefix("INC-").unwrap();
            prop_assert!(!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()));
            prop_assert_eq!(IncidentId::normalize(&id), Some(id));
        }
    }

    #[test]
    fn no_metacharacter_survives(text in near_misses()) {
        let accepted = [IncidentId::normalize(&text).map(IncidentId::into_string), Slug::normalize(&text).map(Slug::into_string)];
        for text in accepted.into_iter().flatten() {
            prop_assert!(text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'), "{}", text);
            prop_assert!(!text.contains("--"), "{}", text);
        }
    }
}

#[test]
fn a_check_takes_the_text_as_a_string_or_a_str() {
    #[expect(clippy::ptr_arg, reason = "it is the type that the declaration names")]
    fn is_short(text: &String) -> Result<(), &'static str> {
        (text.len() < 3).then_some(()).ok_or("is long")
    }
    #[pattern("a+", check = is_short)]
    struct ByString(String);
    #[pattern("a+", check = |text: &str| is_short(&text.into()))]
    struct ByStr(String);

    assert!(ByString::new("aa").is_ok() && ByStr::new("aa").is_ok());
    assert_eq!(lines(ByString::new("aaa")), ["is long [custom]"]);
    assert_eq!(lines(ByStr::new("aaa")), ["is long [custom]"]);
}

#[test]
fn digits_are_ascii_and_a_trailing_newline_does_not_match() {
    #[pattern(r"^INC-\d+$")]
    struct Id(String);

    assert_eq!(
        lines(Id::new("INC-٣")),
        [r#"must match ^INC-[0-9]+$, found "INC-٣" [pattern]"#]
    );
    assert_eq!(
        lines(Id::new("INC-1\n")),
        [r#"must match ^INC-[0-9]+$, found "INC-1\n" [pattern]"#]
    );
}

#[test]
fn a_dotless_i_does_not_become_ascii() {
    let errors = IncidentId::new("ınc-1").unwrap_err();
    assert_eq!(errors.iter().next().unwrap().code(), Code::Pattern);
}
