//! Each provider's subset of regexes.

use serde_json::{Value, json};
use typefence::dialect::Dialect::{self, Anthropic, Gemini, LlamaCpp, OpenAi};

use crate::foreign::adapt;

fn sent(dialect: Dialect, pattern: &str) -> Option<String> {
    let adapted = adapt(dialect, json!({ "type": "string", "pattern": pattern })).unwrap();
    let sent = adapted.as_value()["properties"]["value"].get("pattern");
    assert_eq!(sent.is_none(), !adapted.relaxed().is_empty());
    sent.and_then(Value::as_str).map(str::to_owned)
}

#[test]
fn a_pattern_is_sent_as_written_or_relaxed() {
    let cases: &[(&str, &[Dialect])] = &[
        (r"^INC-[0-9]+$", &[OpenAi, Anthropic, LlamaCpp]),
        (
            r"^[a-z.-]{2,}\.(com)?[.]?\+$",
            &[OpenAi, Anthropic, LlamaCpp],
        ),
        (r"^é[à-ÿ]{3}$", &[OpenAi, Anthropic, LlamaCpp]),
        (r"^(a|b|)$", &[OpenAi, LlamaCpp]),
        (r"^[\x2D\u00E9]$", &[OpenAi, LlamaCpp]),
        (r"^a{1,101}$", &[OpenAi, LlamaCpp]),
        (r"^(a{1,40}){1,40}$", &[OpenAi]),
        (r"^a|b$", &[OpenAi]),
        (r"^\x41+$", &[OpenAi]),
        (r"^\d[\w]\s$", &[OpenAi, Anthropic]),
        (r"^[\d]$", &[OpenAi, Anthropic]),
        (r"[a-z]", &[OpenAi, Anthropic]),
        (r"^a", &[OpenAi, Anthropic]),
        (r"^a(^b)$", &[OpenAi, Anthropic]),
        (r"^.+$", &[OpenAi, Anthropic]),
        (r"^[^/]+$", &[OpenAi, Anthropic]),
        (r"^[ -~]+$", &[OpenAi, Anthropic]),
        (r#"^"a"$"#, &[OpenAi, Anthropic]),
        (r"^a\\b$", &[OpenAi, Anthropic]),
        (r"^a\nb$", &[OpenAi, Anthropic]),
        (r"^[a\-z]$", &[OpenAi, Anthropic]),
        (r"^ab\.?$", &[OpenAi, Anthropic]),
        (r"^é+$", &[OpenAi, Anthropic]),
        (r"^\p{L}+$", &[]),
        (r"^[\p{L}]$", &[]),
        (r"^\u{1F600}$", &[]),
        (r"^\D$", &[]),
        (r"^a\b$", &[]),
        (r"^(?=a)a$", &[]),
        (r"^(a)\1$", &[]),
        (r"^(?i:a)$", &[]),
        (r"^[a&&b]$", &[]),
    ];
    for (pattern, takers) in cases {
        for dialect in [OpenAi, Anthropic, Gemini, LlamaCpp] {
            let expected = takers.contains(&dialect).then_some(*pattern);
            assert_eq!(
                sent(dialect, pattern).as_deref(),
                expected,
                "{dialect}: {pattern}"
            );
        }
    }
}

#[test]
fn groups_and_lazy_counts_are_respelled() {
    let pattern = "^(?:ab)+?(?<tail>c){1,2}?$";
    assert_eq!(sent(OpenAi, pattern).unwrap(), "^(?:ab)+(c){1,2}$");
    for dialect in [Anthropic, LlamaCpp] {
        assert_eq!(sent(dialect, pattern).unwrap(), "^(ab)+(c){1,2}$");
    }
}
