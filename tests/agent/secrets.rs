//! What must stay out of prompts, transcripts and logs.

use typefence::Errors;
use typefence::agent::{Agent, Finish, Reply, ScriptedModel, ToolCall, TypedAgent};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::tool::{Tool, ToolError, Toolbox};

use crate::telemetry::log;

#[boundary]
struct Login {
    key: Secret,
}

const LOGIN: &str = r#"{"key": "sk-hunter2"}"#;

#[test]
fn a_urls_password_is_masked_and_the_text_around_it_stays() {
    let text = "Try postgres://app:hunter2@db/a,redis://:hunter2@cache or pg://u:p/w?1@h or \
        <https://hunter2@git.example/a@b?page_token=7&password=hunter2&q=1> at 10:30, ann@b.example";
    let masked = (text.replace("p/w?1", "hunter2")).replace("hunter2", "**********");
    let value = json!({ text: [text] });
    let expected = json!({ &masked: [masked] }).to_string();

    let output = value.clone();
    let read = Tool::new("read", "", move |_: Login| {
        std::future::ready(Ok::<_, String>(output.clone()))
    });
    let model = ScriptedModel::new([ToolCall::new("1", "read", r#"{"key": "k"}"#)]).then("true");
    let agent = TypedAgent::<Value, bool>::new(model.clone());
    let run = agent
        .tools(Toolbox::new().with(read).unwrap())
        .run_typed_sync(&value)
        .unwrap();
    let sent = model.requests()[1].messages().to_vec();
    assert_eq!([sent[1].text(), sent[3].text()], [&expected; 2]);
    assert!(!run.transcript().to_json().unwrap().contains("hunter2"));

    let run = Agent::<bool>::new(ScriptedModel::new(["true"])).run_sync(text);
    assert_eq!(run.unwrap().transcript().messages()[0].text(), masked);
}

#[test]
fn a_secret_that_a_check_quotes_is_in_no_error_and_no_log() {
    let before = log();
    let agent = Agent::<Login>::new(ScriptedModel::new([LOGIN; 2])).name("checked");
    let quote = |login: &Login| Err(Errors::custom(format!("{} is revoked", login.key.expose())));
    let ask = agent
        .ask("")
        .check(quote)
        .check(|_| Err(Errors::custom("ours is sk-ours")));
    let run = ask.run_sync().unwrap();
    let shown = format!("{run:?} {:?}", run.transcript().messages());
    assert!(
        shown.contains("Prose") && !shown.contains("hunter2"),
        "{shown}"
    );

    let logged = log().split_off(before.len());
    assert!(logged.contains("agent=\"checked\""));
    assert!(!logged.contains("hunter2") && !logged.contains("sk-ours"));
}

#[test]
fn a_secret_that_a_handler_quotes_is_in_no_result_no_error_and_no_log() {
    let before = log();
    let tool = |name, error: fn(String) -> ToolError| {
        Tool::new(name, "", move |login: Login| async move {
            Err::<(), _>(error(format!("{} is revoked", login.key.expose())))
        })
    };
    let tools = Toolbox::new().with(tool("soft", ToolError::from)).unwrap();
    let tools = tools.with(tool("hard", ToolError::fatal)).unwrap();
    let model = ScriptedModel::new(["soft", "hard"].map(|name| ToolCall::new("1", name, LOGIN)));
    let failed = Agent::<bool>::new(model)
        .tools(tools)
        .run_sync("")
        .unwrap_err();
    let result = failed.transcript().messages().remove(2);
    assert!(result.is_error() && !result.text().contains("hunter2"));
    assert!(failed.to_string().starts_with("the tool \"hard\" failed"));
    assert!(!failed.to_string().contains("hunter2"));

    let logged = log().split_off(before.len());
    assert!(logged.contains("tool=\"soft\"") && !logged.contains("hunter2"));
}

#[test]
fn the_text_of_a_refusal_is_in_no_message_and_no_log() {
    let before = log();
    let refusal = Reply::new("I will not use hunter2.").with_finish(Finish::Refused);
    assert!(!format!("{refusal:?}").contains("hunter2"));
    let agent = Agent::<bool>::new(ScriptedModel::new([refusal])).name("refusing");
    let failed = agent.run_sync("").unwrap_err();
    assert_eq!(failed.to_string(), "the model refused to answer");

    let logged = log().split_off(before.len());
    assert!(logged.contains("agent=\"refusing\"") && !logged.contains("hunter2"));
}
