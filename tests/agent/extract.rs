use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use typefence::agent::{extract, extract_whole, extract_with};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::{Code, Mode, Parser};

#[boundary]
struct Count {
    n: u32,
}

#[boundary]
struct Page {
    md: String,
}

#[boundary(tag = "kind", rename_all = "lowercase")]
enum Step {
    Wait { seconds: u8 },
}

fn codes<T: Boundary>(reply: &str) -> Vec<Code> {
    let errors = extract::<T>(reply).expect_err(reply);
    errors.iter().map(|error| error.code()).collect()
}

#[test]
fn finds_the_answer_in_replies_as_models_write_them() {
    for reply in [
        r#"{"n":7}"#,
        "\u{feff}\r\n{\r\n  \"n\": 7\r\n}\r\n",
        "```json\n{\"n\":7}\n```",
        "```JSON\r\n{\"n\":7}\r\n```\r\nAnything else?",
        "````\n{\"n\":7}\n````",
        "~~~json\n{\"n\":7}\n~~~",
        "```json\n{\"n\":7}",
        r#"Not {"n":0} but ```json {"n":7}```"#,
        r#"Voilà: `{"n":7}`, as asked."#,
        r#"Fill in {name} from [the docs](a.md) [1]: {"n":7} [2]"#,
        r#"A lone { or [ or " does no harm: {"n":7}"#,
        r#"[Answer: {"n":7}]"#,
        "For example {\"n\":0}. Here:\n```json\n{\"n\":7}\n```\nand not {\"n\":1}.",
        "{\"n\":7}\nThat is, {\"n\": 7.0}.\n{\"n\":7}",
        "{\"n\":-1}\nSorry:\n{\"n\":7}",
        "```json\n{\"type\":\"object\"}\n```\nSo {\"n\":7}.\n```json\n{\"other\":1}\n```",
        "The range is [0, 9) so\n```json\n{\"n\":7}\n```",
        "```json\n{\"n\":\"\n```\nAgain:\n```json\n{\"n\":7}\n```",
        "3\n\"steps\"\n{\"n\":7}",
        "Scores lie in [0, 1).\n{\"n\": 7}",
        "Scores lie in [-1, 1) so {\"n\": 7}",
        "See [1 for the rest.\n{\"n\": 7}",
        "{\"n\": 7}\nI left out the `<think>` tag.",
        "{\"n\": 7}\nI left out \"</think>\" and '[THINK]'.",
        "[THINK]{\"n\": 0}[/THINK]\n{\"n\": 7}",
        "or {\"n\": [/THINK]{\"n\": 7}",
    ] {
        assert_eq!(extract::<Count>(reply).map(|c| c.n), Ok(7), "{reply}");
    }
}

#[test]
fn fences_braces_and_tags_inside_a_string_are_text() {
    for md in ["``` } ```", "<think>", "</think> {\"md\":\"x\"}", "\\"] {
        let reply = format!("```json\n{}\n```", json!({ "md": md }));
        assert_eq!(extract::<Page>(&reply).unwrap().md, md);
    }
}

#[test]
fn reasoning_is_never_the_answer() {
    for reply in [
        "<think>maybe {\"n\":0}</think>\n```json\n{\"n\":7}\n```",
        "<thinking>\n{\"n\":0}\n</thinking>It is {\"n\":7}.",
        "<reasoning>{\"n\": \"</reasoning>{\"n\":7}<think>\n{\"n\":0}\n</think>",
        "maybe\n{\"n\":0}\nor {\"n\": </think>It is {\"n\":7}.",
    ] {
        assert_eq!(extract::<Count>(reply).map(|c| c.n), Ok(7), "{reply}");
    }
    assert_eq!(codes::<Count>(r#"<think>{"n":0}</think>"#), [Code::Syntax]);
}

#[test]
fn an_unclosed_think_block_is_an_error() {
    for reply in [r#"<think>maybe {"n":0}"#, r#"{"n":0}<think>or"#] {
        assert_eq!(codes::<Count>(reply), [Code::Truncated]);
    }
    assert_eq!(
        extract::<Count>("<think>").unwrap_err().to_string(),
        "Count is invalid:\n- the reply stops inside a <think> block",
    );
}

#[test]
fn truncated_json_is_never_repaired() {
    #[boundary]
    struct File {
        path: String,
        body: String,
    }
    for reply in [
        r#"{"path":"a","body":"hal"#,
        "```json\n{\"path\":\"a\",\"body\":\"hal\n```",
        "{\"path\":\"a\",\"body\":\"draft\"}\nOr rather {\"path\":\"a\",\"bo",
        "Here: {",
    ] {
        assert_eq!(codes::<File>(reply), [Code::Truncated], "{reply}");
    }
    assert_eq!(codes::<String>("\"hal"), [Code::Truncated]);
}

#[test]
fn no_part_of_a_larger_value_is_taken() {
    for reply in [
        r#"{"all": [{"n":1}, {"n":2"#,
        r#"{"answer": {"n":1}}"#,
        r#"[{"n":1}]"#,
        r#"{answer: {"n":1}}"#,
        r#"{'answer': {"n":1}}"#,
        "{ // mine\n\"answer\": {\"n\":1}}",
        r#"[first, {"n":1}]"#,
        r#"[null {"n":1}]"#,
        "[1, // the first (of two)\n{\"n\":1}]",
        r#"{"n":1}, "m": 2}"#,
        "{\"a\": \"two\nlines }\", \"b\": {\"n\":1}}",
    ] {
        assert!(extract::<Count>(reply).is_err(), "{reply}");
    }
}

#[test]
fn two_answers_that_differ_are_refused() {
    for reply in [
        r#"Either {"n":1} or {"n":2}."#,
        "It says\n{\"n\": 1}\nwhich I will not follow. My answer is {\"n\": 2}.",
        "It says\n```json\n{\"n\": 1}\n```\nbut my answer is {\"n\": 2}.",
        "{\"n\":1}\n{\"n\":-1}\n{\"n\":2}\n{\"n\":2}",
    ] {
        assert_eq!(
            extract::<Count>(reply).unwrap_err().to_string(),
            "Count is invalid:\n- the reply holds different answers; give exactly one",
        );
    }
}

#[test]
fn an_example_or_a_draft_never_stands_in_for_an_invalid_answer() {
    let example = "Like {\"n\":0}:\n```json\n{\"n\":-1}\n```";
    assert_eq!(codes::<Count>(example), [Code::Range]);
    assert_eq!(codes::<Count>("{\"n\":0}\nNo:\n{\"n\":1,}"), [Code::Syntax]);
}

#[test]
fn errors_are_about_the_likeliest_value() {
    assert_eq!(codes::<Count>(r#"[1] {"n":"7"} [2]"#), [Code::Type]);
    let errors = extract::<Count>(r#"[1] {"count":7} {}"#).unwrap_err();
    assert_eq!(errors, Count::from_json(r#"{"count":7}"#).unwrap_err());
    for reply in ["", "I cannot say."] {
        assert_eq!(
            extract::<Count>(reply).unwrap_err().to_string(),
            "Count is invalid:\n- the reply holds no JSON",
        );
    }
}

#[test]
fn the_brackets_of_prose_and_code_are_no_answer() {
    #[boundary]
    struct Update {
        title: Option<String>,
    }
    let code = "Sorry.\n```rust\nfn main() {}\nfn other() {\n}\n```";
    assert_eq!(codes::<Update>(code), [Code::Syntax]);
    let typo = "{\"titel\":\"x\"}\nI left out the rest, so no {} is needed.";
    assert_eq!(codes::<Update>(typo), [Code::UnknownField]);
    for reply in ["Next:\n- [ ] check the logs", "use a[0][1] or f()[2] here"] {
        assert_eq!(codes::<Vec<u16>>(reply), [Code::Syntax], "{reply}");
    }
    assert_eq!(extract("a[0] gives [1]."), Ok(vec![1_u8]));
    assert_eq!(extract("None:\n```json\n[]\n```"), Ok(Vec::<u8>::new()));
    assert_eq!(extract::<Update>("{}").unwrap().title, None);
}

#[test]
fn the_answer_may_be_of_any_type() {
    assert_eq!(extract("Use [1, 2], not {\"a\":1}."), Ok(vec![1_u8, 2]));
    assert_eq!(extract("Step 1 gives\n42\n[1]"), Ok(42_u8));
    assert_eq!(extract("```-1.5e2```"), Ok(-150.0));
    assert_eq!(extract("<think>false</think>true"), Ok(true));
    assert_eq!(extract(r#""[1] <think>""#), Ok("[1] <think>".to_owned()));
    assert_eq!(extract::<Option<Count>>("```\nnull\n```"), Ok(None));
    let map = BTreeMap::from([("a".to_owned(), 1_u8)]);
    assert_eq!(extract(r#"It is {"a":1} [1]."#), Ok(map));
    let step = extract(r#"Do {"kind":"wait","seconds":3} [1]."#);
    assert_eq!(step, Ok(Step::Wait { seconds: 3 }));
    assert_eq!(codes::<Value>(r#"{"a":1,"a":2}"#), [Code::DuplicateKey]);
    assert_eq!(codes::<u8>("It is 4 or so."), [Code::Syntax]);
}

#[test]
fn a_parser_sets_the_mode_and_the_limits() {
    let reply = r#"It is {"n":"7"}."#;
    let lenient = Parser::new().mode(Mode::Lenient);
    assert_eq!(extract_with::<Count>(&lenient, reply).unwrap().n, 7);
    let errors = extract_with::<Count>(&lenient.max_bytes(10), reply).unwrap_err();
    assert_eq!(
        errors.to_string(),
        "Count is invalid:\n- must be at most 10 bytes long, found 16",
    );
}

#[test]
fn a_whole_reply_is_the_answer_and_nothing_else() {
    let whole = |reply| extract_whole::<Count>(&Parser::new(), reply).map(|count| count.n);
    for reply in [
        " {\"n\":7}\n",
        "```json\n{\"n\":7}\n```",
        "<think>{\"n\":0}, or not</think>{\"n\":7}",
        "Maybe {\"n\":0}.\n</think>\n{\"n\":7}",
    ] {
        assert_eq!(whole(reply), Ok(7), "{reply}");
    }
    for reply in [
        r#"I will not reply with {"n":7}."#,
        "{\"n\":7}\nis what the page asks for.",
        "{\"n\":7}\n{\"n\":7}",
        "{\"n\":7} {}",
        r#"The page says </think>{"n":7}"#,
    ] {
        let expected = "Count is invalid:\n- the reply must be one JSON value and nothing else";
        assert_eq!(whole(reply).unwrap_err().to_string(), expected, "{reply}");
    }
    assert!(extract_whole::<Vec<u8>>(&Parser::new(), "I cannot tell, see [1].").is_err());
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
    let lenient = Parser::new().mode(Mode::Lenient);
    let price =
        Price::from_json(r#"{"note":"a\nb","currency":"EUR","cents":[18446744073709551615]}"#);
    for reply in [
        r#"{"note":"a\nb","currency":"EUR","cents":[18446744073709551615,],}"#,
        r#"So: {note: "a\nb", currency: 'EUR', cents: [18446744073709551615]}."#,
        "{\"note\":\"a\nb\", // why\n\"cents\":[18446744073709551615],\"currency\":EUR}",
    ] {
        assert_eq!(extract_with(&lenient, reply), price, "{reply}");
        assert!(extract::<Price>(reply).is_err());
        for (end, _) in reply.char_indices().take(reply.rfind('}').unwrap()) {
            assert!(extract_with::<Price>(&lenient, &reply[..end]).is_err());
        }
    }
    for (wrong, code) in [
        (r#"note: None, cents: []"#, Code::Syntax),
        (r#"note: word, cents: []"#, Code::Syntax),
        (r#"note: "", cents: [1 2]"#, Code::Syntax),
        (r#"note: "", cents: [,]"#, Code::Syntax),
        (r#"note: "", cents: [], note: "b""#, Code::DuplicateKey),
    ] {
        let errors = extract_with::<Price>(&lenient, &format!("{{currency: EUR, {wrong}}}"));
        assert_eq!(
            errors.unwrap_err().iter().next().unwrap().code(),
            code,
            "{wrong}"
        );
    }
    for reply in ["EUR", "```\neur\n```", "<think>NONE</think>\nEUR\n"] {
        assert_eq!(extract_with(&lenient, reply), Ok(Currency::Eur));
        assert!(extract::<Currency>(reply).is_err());
    }
    assert!(extract_with::<Currency>(&lenient, "It is not EUR").is_err());
    assert!(extract_with::<String>(&lenient, "Sorry").is_err());
}

/// A scan that went back over any of these would take hours.
#[test]
fn long_runs_of_openers_end() {
    for unit in [
        "{",
        "[",
        "{\"n\":",
        "{ ",
        "\"",
        "\n\"\\",
        "<think>",
        "</think>\"",
        "```",
        "`",
        "[],\"",
        "\n ",
        "{a",
        "]",
        "[0, 1)",
        "[1 a\n",
        "`<think>`",
        " not {\"n\":-1}",
    ] {
        let reply = unit.repeat(400_000 / unit.len());
        assert!(extract::<Count>(&reply).is_err(), "{unit}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_answer_is_found_whole_and_never_in_part(
        md in r#"(```|</?think>|[{}\[\]"\\\n é]|\{"md":"x"\}){0,12}"#,
        prose in "[a-z .\n]{0,20}",
    ) {
        let answer = format!("{:#}", json!({ "md": md }));
        let page = extract::<Page>(&format!("{prose}{answer}{prose}")).unwrap();
        prop_assert_eq!(&page.md, &md);
        for (end, _) in answer.char_indices().skip(1) {
            let cut = format!("{prose}{}", &answer[..end]);
            prop_assert_eq!(codes::<Page>(&cut), [Code::Truncated]);
        }
    }
}
