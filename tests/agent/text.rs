//! Answers in plain text.

use typefence::Errors;
use typefence::agent::{Agent, ScriptedModel, Text};
use typefence::dialect::Dialect;

#[test]
fn the_reply_is_the_text_and_no_schema_is_sent() {
    let reply = "\"Run\"\n```sh\nls {a,b}\n```";
    let model = ScriptedModel::new([format!("<think>Hm.</think>\n{reply}\n")]);
    let agent = Agent::<Text>::new(model.clone().schema_dialect(Dialect::OpenAi));
    let mut seen = Vec::new();
    let ask = agent
        .ask("How?")
        .on_partial(|text: Text| seen.push(text.to_string()));
    let text = ask
        .run_sync()
        .unwrap()
        .into_outcome()
        .into_result()
        .unwrap();
    assert_eq!(text.as_str(), reply);
    assert!(seen.len() > 3 && seen.iter().all(|start| reply.starts_with(start)));

    let request = &model.requests()[0];
    assert!(request.wants_text() && request.schema().is_null());
    assert_eq!(request.messages()[0].text(), "Reply in plain text.");
}

#[test]
fn an_empty_text_or_one_that_fails_a_check_goes_back() {
    let model = ScriptedModel::new([" ", "Far too long.", "Short."]);
    let agent = Agent::<Text>::new(model.clone()).retries(2);
    let is_short = |text: &Text| {
        (text.len() < 9)
            .then_some(())
            .ok_or(Errors::custom("is long"))
    };
    let run = agent.ask("").check(is_short).run_sync().unwrap();
    assert_eq!(run.attempts(), 3);
    assert_eq!(
        model.requests()[2].messages()[5].text(),
        "The answer is invalid:\n- is long\n\n\
         Reply again with the whole text, corrected, and nothing else.",
    );
}

#[cfg(feature = "openai")]
#[test]
fn the_client_asks_for_no_format() {
    let body = r#"{"choices": [{"message": {"content": "Hello."}, "finish_reason": "stop"}]}"#;
    let server = crate::server::Server::answering(200, "application/json", body);
    let run = Agent::<Text>::new(server.client()).run_sync("Hi.").unwrap();
    assert_eq!(run.into_outcome().into_result().unwrap().as_str(), "Hello.");
    assert_eq!(server.call().body.get("response_format"), None);
}
