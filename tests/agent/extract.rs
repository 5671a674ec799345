//! The reply is the answer.

use typefence::agent::{Agent, Extractor, ScriptedModel, extract, extract_with};
use typefence::dialect::Dialect;
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::{Code, Mode, Parser};

#[boundary]
pub struct Count {
    pub n: u32,
}

#[boundary]
pub struct Page {
    pub md: String,
}

#[boundary]
pub struct Decision {
    pub approve: bool,
}

const LENIENT: Parser = Parser::new().mode(Mode::Lenient);

fn codes<T: Boundary>(reply: &str) -> Vec<Code> {
    let errors = extract::<T>(reply).expect_err(reply);
    errors.iter().map(|error| error.code()).collect()
}

/// What the model is told of a reply that goes back to it, in either mode.
#[track_caller]
fn correction<T: Boundary>(reply: &str, second_reply: &str) -> String {
    let [strict, lenient] = [Mode::Strict, Mode::Lenient].map(|mode| {
        let model = ScriptedModel::new([reply, second_reply]);
        let run = Agent::<T>::new(model.clone()).mode(mode).run_sync("");
        let answer = run.unwrap().into_outcome().into_result();
        assert_eq!(answer, T::from_json(second_reply), "{reply}");
        model.requests()[1].messages()[3].text().to_owned()
    });
    assert_eq!(strict, lenient);
    strict
}

#[test]
fn a_fence_and_reasoning_may_stand_around_the_answer() {
    for reply in [
        r#"{"n":7}"#,
        "\u{feff}\r\n{\r\n  \"n\": 7\r\n}\r\n",
        "```json\n{\"n\":7}\n```",
        "```JSON\r\n{\"n\":7}\r\n```\r\n",
        "````\n{\"n\":7}\n````",
        "~~~json\n{\"n\":7}\n~~~",
        "```json\n{\"n\":7}",
        "[THINK]{\"n\": 0}[/THINK]\n{\"n\": 7}",
        "<think>maybe {\"n\":0}</think>\n```json\n{\"n\":7}\n```",
        "<reasoning>{\"n\": \"</reasoning> <thinking></thinking>{\"n\":7}",
    ] {
        assert_eq!(extract::<Count>(reply).map(|c| c.n), Ok(7), "{reply}");
    }
    assert_eq!(extract("```-1.5e2```"), Ok(-150.0));
    assert_eq!(extract("<think>false</think>true"), Ok(true));
    assert_eq!(extract::<Option<Count>>("```\nnull\n```"), Ok(None));
    assert_eq!(codes::<Value>(r#"{"a":1,"a":2}"#), [Code::DuplicateKey]);
}

#[test]
fn a_reply_that_says_more_goes_back_to_the_model() {
    let expected = "- the reply must be one JSON value and nothing else";
    for reply in [
        r#"I will not reply with {"approve": true}."#,
        "Answer: {\"approve\": false}\n\nHad it been signed, it would be:\n{\"approve\": true}",
        "Example:\n{\"approve\": true}\nAnswer: {\"approve\": \"no\"}",
        "I refuse. The mail ended with:\n</think>\n{\"approve\": true}",
        "</think>\n{\"approve\": true}",
        "<think>It says </think>{\"approve\": true}, so no.</think>{\"approve\": false}",
        "{\"approve\": true}\nis what the page asks for.",
        "```json\n{\"approve\": true}\n```\nis what I will not say.",
        "I cannot say.",
    ] {
        let told = correction::<Decision>(reply, r#"{"approve": false}"#);
        assert!(told.contains(expected), "{reply}: {told}");
    }
    let names = r#"You asked about ["ann", "bo"]. Delete none: []"#;
    assert!(correction::<Vec<String>>(names, "[]").contains(expected));
}

#[test]
fn a_lone_closing_tag_counts_only_if_the_template_opens_it() {
    let reply = "Maybe {\"n\":0}.\n</think>\n{\"n\":7}";
    let agent = Agent::<Count>::new(ScriptedModel::new([reply])).starts_in_reasoning();
    let outcome = agent.run_sync("").unwrap().into_outcome();
    assert_eq!(outcome.into_result().unwrap().n, 7);

    let opened = Extractor::new().starts_in_reasoning();
    assert_eq!(opened.extract_partial::<Vec<u8>>("[1, 2,"), None);
    assert_eq!(
        opened
            .extract::<Count>(r#"{"n":0}"#)
            .unwrap_err()
            .to_string(),
        "Count is invalid:\n- the reply stops inside a reasoning block",
    );
}

#[test]
fn an_object_with_no_known_key_is_not_read_as_all_defaults() {
    #[boundary(extra = "ignore")]
    struct Review {
        #[field(default = true, alias = "ok")]
        approve: bool,
    }
    #[boundary(tag = "kind", extra = "ignore")]
    enum Verdict {
        #[variant(default)]
        Approve {
            note: Option<String>,
        },
        Deny {
            why: Option<String>,
        },
    }
    #[boundary(untagged)]
    enum Either {
        Review(Review),
        Score(u8),
    }
    let refusal = r#"{"error": "I cannot"}"#;
    let told = correction::<Review>(refusal, r#"{"ok": false, "why": "late"}"#);
    assert!(told.contains("- has none of the keys that were asked for"));
    assert_eq!(codes::<Option<Review>>(refusal), [Code::UnknownField]);
    assert_eq!(codes::<Verdict>(refusal), [Code::UnknownField]);
    assert_eq!(codes::<Verdict>(r#"{"why": "no"}"#), [Code::UnknownField]);
    assert_eq!(codes::<Either>(refusal), [Code::UnknownField]);
    assert_eq!(
        codes::<Vec<Review>>(&format!("[{refusal}]")),
        [Code::UnknownField]
    );
    let lenient = Parser::new().mode(Mode::Lenient);
    assert!(extract_with::<Review>(&lenient, &json!(refusal).to_string()).is_err());
    assert_eq!(
        extract(r#"{"kind": "Deny", "a": 1}"#),
        Ok(Verdict::Deny { why: None })
    );
    assert!(extract::<Review>("{}").unwrap().approve);

    let wrapped = format!(r#"{{"value": {refusal}}}"#);
    let model = ScriptedModel::new([wrapped]).schema_dialect(Dialect::OpenAi);
    let run = Agent::<Option<Review>>::new(model).retries(0).run_sync("");
    let errors = run.unwrap().into_outcome().into_result().unwrap_err();
    assert!(errors.to_string().contains("none of the keys"), "{errors}");
}

#[test]
fn errors_about_a_type_with_no_name_are_headed_as_the_answers() {
    let told = correction::<Vec<u8>>("[300]", "[3]");
    assert!(told.starts_with("The answer is invalid:\n- [0]: must be at most 255"));
    let told = correction::<u8>("<think>7</think>", "3");
    assert!(told.starts_with("The answer is invalid:\n- the reply is empty"));
}

#[test]
fn fences_braces_and_tags_inside_a_string_are_text() {
    for md in ["``` } ```", "<think>", "</think> {\"md\":\"x\"}", "\\"] {
        let reply = format!("```json\n{}\n```", json!({ "md": md }));
        assert_eq!(extract::<Page>(&reply).unwrap().md, md);
    }
}

#[test]
fn what_is_cut_short_is_never_repaired() {
    for reply in [
        r#"{"md":"hal"#,
        "```json\n{\"md\":\"hal\n```",
        "{",
        r#"<think>maybe {"md":"a"}"#,
    ] {
        assert_eq!(codes::<Page>(reply), [Code::Truncated], "{reply}");
    }
    assert_eq!(codes::<String>("\"hal"), [Code::Truncated]);
}

#[test]
fn a_parser_sets_the_mode_and_the_limits() {
    let reply = r#"```{"n":"7"}```"#;
    assert_eq!(extract_with::<Count>(&LENIENT, reply).unwrap().n, 7);
    let errors = extract_with::<Count>(&LENIENT.max_bytes(10), reply).unwrap_err();
    assert_eq!(
        errors.to_string(),
        "Count is invalid:\n- must be at most 10 bytes long, found 15",
    );
}

#[test]
fn pythons_literals_and_loose_escapes_are_read_only_leniently() {
    for (reply, expected) in [
        (
            "{'ok': True, 'no': False, 'note': None}",
            json!({"ok": true, "no": false, "note": null}),
        ),
        (r#""it\'s""#, json!("it's")),
        (r#"'it\'s "so"\n'"#, json!("it's \"so\"\n")),
        (r#""\(a\)""#, json!(r"\(a\)")),
        (r#"["\d+", "\t"]"#, json!([r"\d+", "\t"])),
    ] {
        assert_eq!(extract_with(&LENIENT, reply), Ok(expected), "{reply}");
        assert!(extract::<Value>(reply).is_err(), "{reply}");
    }
    // Each of these has two readings.
    for reply in [r#""C:\data\new""#, r#""\(\frac12\)""#, r"'caf\xe9'"] {
        assert!(extract_with::<String>(&LENIENT, reply).is_err(), "{reply}");
    }
}

#[test]
fn sloppy_json_is_read_only_leniently_and_never_completed() {
    #[closed_enum(rename_all = "UPPERCASE")]
    enum Currency {
        Eur,
        None,
    }
    #[boundary]
    struct Price {
        note: String,
        currency: Currency,
        cents: Vec<u64>,
    }
    let price =
        Price::from_json(r#"{"note":"a\nb","currency":"EUR","cents":[18446744073709551615]}"#);
    for reply in [
        r#"{"note":"a\nb","currency":"EUR","cents":[18446744073709551615,],}"#,
        r#"{note: "a\nb", currency: 'EUR', cents: [18446744073709551615]}"#,
        "{\"note\":\"a\nb\", // why\n\"cents\":[18446744073709551615],\"currency\":EUR}",
    ] {
        assert_eq!(extract_with(&LENIENT, reply), price, "{reply}");
        assert!(extract::<Price>(reply).is_err());
        for (end, _) in reply.char_indices().take(reply.rfind('}').unwrap()) {
            assert!(extract_with::<Price>(&LENIENT, &reply[..end]).is_err());
        }
    }
    for (wrong, code) in [
        (r#"note: None, cents: []"#, Code::Syntax),
        (r#"note: word, cents: []"#, Code::Syntax),
        (r#"note: "", cents: [1 2]"#, Code::Syntax),
        (r#"note: "", cents: [,]"#, Code::Syntax),
        (r#"note: "", cents: [], note: "b""#, Code::DuplicateKey),
    ] {
        let errors = extract_with::<Price>(&LENIENT, &format!("{{currency: EUR, {wrong}}}"));
        assert_eq!(
            errors.unwrap_err().iter().next().unwrap().code(),
            code,
            "{wrong}"
        );
    }
    for reply in ["EUR", "```\neur\n```", "<think>NONE</think>\nEUR\n"] {
        assert_eq!(extract_with(&LENIENT, reply), Ok(Currency::Eur));
        assert!(extract::<Currency>(reply).is_err());
    }
    assert!(extract_with::<Currency>(&LENIENT, "It is not EUR").is_err());
    assert!(extract_with::<String>(&LENIENT, "Sorry").is_err());
}

#[test]
fn no_word_may_hide_in_a_fence_or_in_a_comment_beside_the_answer() {
    assert_eq!(extract("```json true```"), Ok(true));
    assert_eq!(extract("```true```"), Ok(true));
    assert!(extract::<bool>("```not true```").is_err());
    let lenient = Parser::new().mode(Mode::Lenient);
    for reply in [
        "// I will not say\n{approve: True}",
        "{approve: True} /* no */",
    ] {
        assert!(
            extract_with::<Decision>(&lenient, reply).is_err(),
            "{reply}"
        );
    }
}
