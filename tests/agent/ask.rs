//! The settings of one run: history, images, checks and allowed values.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

use typefence::Errors;
use typefence::agent::{
    Agent, AgentError, Feature, Image, Message, Reply, ScriptedModel, ToolCall, Transcript, Usage,
};
use typefence::dialect::Dialect;
use typefence::prelude::*;
use typefence::serde_json::{Value, json};

use crate::calls::{Notes, toolbox};
use crate::script::{BAD, GOOD, Rating};

/// A run with a turn of every kind.
fn transcript() -> Transcript {
    let call = Reply::from(ToolCall::new("1", "note", r#"{"text":"a"}"#));
    let signed = call.with_provider_data("mine", &json!({ "signature": "c2ln" }));
    let model = ScriptedModel::new([signed]).then(BAD).then(GOOD.to_owned());
    let agent = Agent::<Rating>::new(model)
        .instruction("Be brief.")
        .tools(toolbox());
    let ask = agent
        .ask("Rate.")
        .image(Image::from_url("https://example.com/a.png?sig=hunter2"));
    let run = ask.state(Arc::<Notes>::default()).run_sync().unwrap();
    assert!(!format!("{run:?} {:?}", run.transcript().messages()).contains("hunter2"));
    run.transcript().clone()
}

#[test]
fn a_transcript_is_stored_and_continued() {
    let transcript = transcript();
    let stored = transcript.to_json().unwrap();
    assert!(stored.starts_with(r#"{"version":2,"#) && !stored.contains("Be brief."));
    let loaded = Transcript::from_json(&stored).unwrap();
    assert_eq!(loaded, transcript);

    let model = ScriptedModel::new([GOOD]);
    let agent = Agent::<Rating>::new(model.clone());
    let run = agent.ask("Again.").history(&loaded).run_sync().unwrap();
    assert_eq!((run.attempts(), run.transcript().messages().len()), (1, 8));
    let request = &model.requests()[0];
    let history = &request.messages()[1..7];
    assert_eq!(history, loaded.messages());
    assert_eq!(history[0].images()[0].base64(), None);
    assert_eq!(
        history[1].provider_data("mine"),
        Some(json!({ "signature": "c2ln" }))
    );
    assert_eq!(history[1].provider_data("another"), None);

    let newer = Transcript::from_json(&stored.replace(r#""version":2"#, r#""version":3"#));
    assert_eq!(
        newer.unwrap_err().iter().next().unwrap().path().to_string(),
        "version"
    );
}

#[test]
fn a_transcript_of_version_1_loads_and_is_written_as_it_was() {
    let stored = include_str!("data/transcript-1.json");
    let transcript = Transcript::from_json(stored).unwrap();
    assert_eq!(
        Value::from_json(&transcript.to_json().unwrap()),
        Value::from_json(stored)
    );
    let [user, caller, result, answer] = &transcript.messages()[..] else {
        panic!("there are four turns");
    };
    let image = Image::from_bytes("image/png", b"\x89PNG");
    assert_eq!(*user, Message::user("Rate.").with_image(image));
    assert_eq!(
        caller.tool_calls(),
        [ToolCall::new("1", "note", r#"{"text": 5}"#)]
    );
    assert_eq!(caller.provider_data("mine").unwrap()["signature"], "c2ln");
    assert_eq!(
        (result.call_id(), result.tool_name()),
        (Some("1"), Some("note"))
    );
    assert_eq!(
        (result.text(), result.is_error()),
        (r#"{"error":"no"}"#, true)
    );
    assert_eq!(*answer, Message::assistant(r#"{"stars": 4}"#));

    let agent = Agent::<Rating>::new(ScriptedModel::new([GOOD]));
    assert!(agent.ask("Again.").history(&transcript).run_sync().is_ok());
}

#[test]
fn a_history_that_a_provider_would_refuse_makes_no_call() {
    let model = ScriptedModel::new([GOOD]);
    let agent = Agent::<Rating>::new(model.clone());
    let examples = [Message::user("Fine."), Message::assistant(GOOD)];
    assert!(agent.ask("").history(examples).run_sync().is_ok());

    let turns = transcript().messages();
    let system = model.requests()[0].messages()[0].clone();
    let pictured = Message::assistant("").with_image(Image::from_url(""));
    for (history, expected) in [
        (&turns[..2], "- [1]: must be followed by one result"),
        (&turns[2..], "- [0]: must be followed by one result"),
        (&[system][..], "- [0]: must not be a system message"),
        (&[pictured][..], "- [0]: must have no image"),
    ] {
        let failed = agent
            .ask("")
            .history(history.to_vec())
            .run_sync()
            .unwrap_err();
        assert!(matches!(failed.error(), AgentError::Request(_)));
        assert!(failed.to_string().contains(expected), "{failed}");
    }
    assert_eq!(model.requests().len(), 1);
}

#[test]
fn a_model_that_carries_only_text_drops_nothing() {
    let agent = Agent::<Rating>::new(|_| async { Err("it was called".into()) });
    let pictured = agent.ask("").image(Image::from_bytes("image/png", b"png"));
    assert_eq!(format!("{pictured:?}"), r#"Ask { agent: "Rating", .. }"#);
    let continued = agent.ask("").history(transcript().messages().split_off(1));
    for (ask, feature) in [(pictured, Feature::Images), (continued, Feature::Tools)] {
        let error = ask.run_sync().unwrap_err().into_error();
        assert!(matches!(error, AgentError::Unsupported(it) if it == feature));
    }
}

#[test]
fn a_failed_run_keeps_the_usage_of_the_replies_that_came() {
    let model =
        ScriptedModel::new([Reply::new(BAD).with_usage(Usage::new(7, 2))]).then_fail("down");
    let failed = Agent::<Rating>::new(model).ask("").run_sync().unwrap_err();
    assert_eq!(failed.to_string(), "the call to the model failed: down");
    assert!(failed.source().is_none());
    assert_eq!(
        (failed.attempts(), failed.usage()),
        (2, Some(Usage::new(7, 2)))
    );

    let mut sum = Usage::new(u64::MAX, 1);
    sum += Usage::new(1, 1);
    assert_eq!(
        [sum, sum].into_iter().sum::<Usage>(),
        Usage::new(u64::MAX, 4)
    );
}

#[test]
fn the_errors_of_all_checks_go_back_at_the_paths_that_the_model_wrote() {
    type Scores = BTreeMap<String, u8>;
    let reply = |score: u8| json!({ "value": [{ "key": "a", "value": score }] }).to_string();
    let model = ScriptedModel::new([reply(3), reply(2)]).schema_dialect(Dialect::OpenAi);
    let agent = Agent::<Scores>::new(model.clone());
    let demand = |holds: bool, text| {
        holds
            .then_some(())
            .ok_or_else(|| Errors::custom(text).at("a"))
    };
    let ask = (agent
        .ask("")
        .check(|scores| demand(scores["a"] % 2 == 0, "must be even")))
    .check(|scores| demand(scores["a"] < 3, "must be small"));
    assert_eq!(
        ask.run_sync()
            .unwrap()
            .into_outcome()
            .into_result()
            .unwrap()["a"],
        2
    );
    let expected = "\n- value[0].value: must be even\n- value[0].value: must be small\n";
    assert!(model.requests()[1].messages()[3].text().contains(expected));
}

#[test]
fn context_rules_run_at_any_depth_and_the_wrong_context_is_not_the_models_fault() {
    struct Document(&'static str);
    #[boundary]
    #[rule(context = Document, with = is_quoted)]
    struct Citation {
        quote: String,
    }
    fn is_quoted(citation: &CitationFields, document: &Document) -> Result<(), &'static str> {
        let is_there = document.0.contains(&citation.quote);
        is_there.then_some(()).ok_or("is not in the document")
    }
    let invented = r#"[{"quote":"fox"},{"quote":"cat"}]"#;
    let true_one = r#"[{"quote":"fox"}]"#;
    let model = ScriptedModel::new([invented, true_one, true_one]);
    let agent = Agent::<Vec<Citation>>::new(model.clone());
    let run = agent
        .ask("")
        .context(&Document("A quick fox."))
        .run_sync()
        .unwrap();
    assert_eq!(run.into_outcome().into_result().unwrap().len(), 1);
    assert!(
        model.requests()[1].messages()[3]
            .text()
            .contains("- [1]: is not in the document")
    );

    let failed = agent.ask("").context(&7).run_sync().unwrap_err();
    assert!(matches!(failed.error(), AgentError::Request(_)));
    assert_eq!(failed.attempts(), 0);
}

#[test]
fn allowed_values_hold_for_a_field_that_is_never_written() {
    #[boundary]
    struct Pick {
        #[field(write_only)]
        choice: String,
        #[field(omit_default, default = "b")]
        other: String,
    }
    for reply in [
        r#"{"choice":"b","other":"a"}"#,
        r#"{"choice":"a","other":"b"}"#,
    ] {
        let agent = Agent::<Pick>::new(ScriptedModel::new([reply])).retries(0);
        let run = agent
            .ask("")
            .allow("choice", ["a"])
            .allow("other", ["a"])
            .run_sync()
            .unwrap();
        assert!(run.into_outcome().into_result().is_err(), "{reply}");
    }
}

#[test]
fn a_runs_instruction_follows_the_agents_and_lasts_one_run() {
    let model = ScriptedModel::new([GOOD; 2]);
    let agent = Agent::<Rating>::new(model.clone()).instruction("Rate.");
    assert!(agent.ask("").instruction("Be kind.").run_sync().is_ok());
    assert!(agent.run_sync("").is_ok());
    let system = |run: usize| model.requests()[run].messages()[0].text().to_owned();
    assert!(system(0).starts_with("Rate.\n\nBe kind.\n\nReply"));
    assert!(system(1).starts_with("Rate.\n\nReply"));
}

#[tokio::test]
async fn a_check_can_await_in_a_spawned_run() {
    let is_free = async |seat: Arc<u8>| {
        tokio::task::yield_now().await;
        (*seat != 1).then_some(()).ok_or(Errors::custom("is taken"))
    };
    let model = ScriptedModel::new(["1", "2"]);
    let agent = Agent::<u8>::new(model.clone());
    let task = tokio::spawn(async move { agent.ask("").check_async(is_free).run().await });
    let run = task.await.unwrap().unwrap();
    assert_eq!(run.into_outcome().into_result(), Ok(2));
    let told = model.requests()[1].messages()[3].text().to_owned();
    assert!(told.starts_with("The answer is invalid:\n- is taken"));
}

#[closed_enum(rename_all = "lowercase")]
enum Team {
    Web,
    Data,
}

#[boundary]
struct Label {
    #[field(trim, example = "sales")]
    name: String,
}

#[boundary(tag = "kind")]
enum Link {
    None,
    Named { to: String },
    Numbered { to: u8 },
}

#[boundary]
struct Ticket {
    main: Option<Label>,
    #[field(default)]
    others: Vec<Label>,
    #[field(default)]
    weights: BTreeMap<String, Vec<f64>>,
    team: Option<Team>,
    link: Option<Link>,
    parent: Option<Box<Ticket>>,
}

/// Whether the reply is taken, which the schema that was sent has to agree with.
fn is_allowed(path: &str, values: &Value, reply: &Value) -> bool {
    let verdicts = [None, Some(Dialect::Gemini), Some(Dialect::LlamaCpp)].map(|dialect| {
        let model = ScriptedModel::new([reply.to_string()]);
        let model = dialect
            .into_iter()
            .fold(model, ScriptedModel::schema_dialect);
        let agent = Agent::<Ticket>::new(model.clone()).retries(0);
        let run = agent
            .ask("")
            .allow(path, values.as_array().unwrap())
            .run_sync()
            .unwrap();
        let is_taken = run.into_outcome().into_result().is_ok();
        assert_eq!(
            jsonschema::is_valid(model.requests()[0].schema(), reply),
            is_taken,
            "{path} {dialect:?} {reply}"
        );
        is_taken
    });
    assert_eq!(verdicts, [verdicts[0]; 3]);
    verdicts[0]
}

#[test]
fn allowed_values_hold_in_one_place_for_both_the_schema_and_the_parser() {
    let a = json!({ "name": "a" });
    let b = json!({ "name": "b" });
    let numbered = json!({ "link": { "kind": "Numbered", "to": 1 } });
    for (path, values, good, bad) in [
        (
            "main.name",
            json!(["a"]),
            json!({ "main": a, "others": [b], "parent": { "main": b } }),
            json!({ "main": b }),
        ),
        (
            "others.name",
            json!(["a", "a"]),
            json!({ "main": b, "others": [a] }),
            json!({ "others": [a, b] }),
        ),
        (
            "parent.main.name",
            json!(["a"]),
            json!({ "main": b, "parent": { "main": a } }),
            json!({ "parent": { "main": b } }),
        ),
        (
            "weights.*",
            json!([1, 0.5]),
            json!({ "weights": { "x": [1, 0.5] } }),
            json!({ "weights": { "x": [2] } }),
        ),
        (
            "team",
            json!(["web"]),
            json!({ "team": null }),
            json!({ "team": "data" }),
        ),
        (
            "link.to",
            json!(["a", 1]),
            numbered.clone(),
            json!({ "link": { "kind": "Named", "to": "b" } }),
        ),
        (
            "link.kind",
            json!(["None"]),
            json!({ "link": { "kind": "None" } }),
            numbered.clone(),
        ),
    ] {
        assert!(is_allowed(path, &values, &good), "{path}");
        assert!(!is_allowed(path, &values, &bad), "{path}");
    }
}

#[test]
fn allowed_values_are_in_the_prompt_and_the_error_and_last_one_run() {
    let model = ScriptedModel::new([r#"{"name":"x"}"#, r#"{"name":" n3 "}"#, r#"{"name":"x"}"#]);
    let agent = Agent::<Label>::new(model.clone());
    let names = Vec::from_iter((0..30).map(|n| format!("n{n}")));
    let run = agent.ask("").allow("name", &names).run_sync().unwrap();
    assert_eq!(run.into_outcome().into_result().unwrap().name, "n3");
    assert_eq!(agent.run_sync("").unwrap().attempts(), 1);

    let requests = model.requests();
    let [system, _, _, errors] = requests[1].messages() else {
        panic!("four messages");
    };
    assert!(system.text().contains(r#""n29"]"#) && !system.text().contains("sales"));
    assert!(
        errors
            .text()
            .contains(r#"- name: must be one of "n0", "n1","#)
    );
    assert!(errors.text().contains(r#""n19", …"#));
}

#[cfg(feature = "decimal")]
#[test]
fn a_decimal_is_allowed_as_the_text_that_it_is_written_as() {
    #[boundary]
    struct Offer {
        price: rust_decimal::Decimal,
    }
    let agent = Agent::<Offer>::new(ScriptedModel::new([r#"{"price": "1.5"}"#]));
    let failed = agent.ask("").allow("price", [1.5]).run_sync().unwrap_err();
    assert!(
        failed
            .to_string()
            .ends_with("price: is never written as 1.5")
    );
    let run = agent.ask("").allow("price", ["1.5"]).run_sync().unwrap();
    let offer = run.into_outcome().into_result().unwrap();
    assert_eq!(offer.price.to_string(), "1.5");
}

#[test]
fn allowed_values_that_do_not_fit_make_no_call() {
    let agent = Agent::<Ticket>::new(ScriptedModel::default());
    for (path, values, expected) in [
        (
            "main.nam",
            vec![json!("a")],
            "main.nam: is no field that holds text, a number or a boolean; a path has the keys on the wire, between dots, and no step for a list",
        ),
        (
            "main",
            vec![json!("a")],
            "main: is no field that holds text, a number or a boolean; a path has the keys on the wire, between dots, and no step for a list",
        ),
        (
            "main.name",
            vec![],
            "main.name: must be allowed at least one value",
        ),
        (
            "main.name",
            vec![json!(1)],
            "main.name: is never written as 1",
        ),
        (
            "team",
            vec![json!("sales")],
            "team: is never written as \"sales\"",
        ),
    ] {
        let failed = agent.ask("").allow(path, values).run_sync().unwrap_err();
        assert!(matches!(failed.error(), AgentError::Schema(_)));
        assert_eq!(
            failed.to_string(),
            format!("The allowed values do not fit:\n- {expected}")
        );
    }
}
