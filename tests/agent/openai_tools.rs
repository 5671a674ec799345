//! Tools, images and other servers' habits, on the bundled client.

use std::collections::BTreeMap;
use std::sync::Arc;

use typefence::agent::{
    Agent, AgentError, Image, Model, ModelError, OpenAi, Reply, Request, Usage,
};
use typefence::dialect::Dialect;
use typefence::serde_json::{Value, json};

use crate::calls::{Note, Notes, toolbox};
use crate::script::{GOOD, Rating, rating};
use crate::server::{answer, head, reply, series};

fn call(id: &str, arguments: impl Into<Value>) -> Value {
    let function = json!({ "name": "note", "arguments": arguments.into() });
    json!({ "id": id, "type": "function", "function": function })
}

fn stream(deltas: &[Value]) -> String {
    let chunk = |delta| format!("data: {}\n\n", json!({ "choices": [{ "delta": delta }] }));
    head(200, "text/event-stream")
        + &String::from_iter(deltas.iter().map(chunk))
        + "data: [DONE]\n\n"
}

/// The notes that the response's calls made, and the messages that went back.
fn round_trip(response: String) -> (Vec<String>, Value) {
    let (client, calls) = series(vec![response, answer(GOOD)]);
    let notes = Arc::<Notes>::default();
    let agent = Agent::<Rating>::new(client).tools(toolbox().state(Arc::clone(&notes)));
    let run = agent.stream_sync("Rate.", |_| {}).unwrap();
    assert_eq!(run.into_outcome().into_result(), Ok(rating()));
    let notes = notes.lock().unwrap().clone();
    (
        notes,
        calls.try_iter().last().unwrap().body["messages"].take(),
    )
}

#[test]
fn a_turn_goes_back_with_its_reasoning_its_signatures_and_its_results() {
    let mut signed = call("1", r#"{"text":"a"}"#);
    signed["extra_content"] = json!({ "google": { "thought_signature": "c2ln" } });
    let turn = json!({
        "role": "assistant",
        "content": null,
        "reasoning_content": "Note it.",
        "tool_calls": [signed, call("2", r#"{"text":"b"}"#)],
    });
    let (notes, messages) = round_trip(reply(&turn, "tool_calls"));
    assert_eq!((notes, &messages[2]), (vec!["a".into(), "b".into()], &turn));
    assert_eq!(
        messages[4],
        json!({ "role": "tool", "content": "\"Kept b\"", "tool_call_id": "2" })
    );
}

#[test]
fn streamed_calls_are_put_together_as_servers_split_them() {
    let part = |index: u8, mut call: Value| {
        call["index"] = index.into();
        json!({ "tool_calls": [call] })
    };
    let more = |index, text: &str| part(index, json!({ "function": { "arguments": text } }));
    let reasoning = |text: &str| json!({ "reasoning_content": text, "reasoning_details": [text] });
    let (notes, messages) = round_trip(stream(&[
        reasoning("No"),
        reasoning("te."),
        part(0, call("1", "")),
        part(1, call("2", r#"{"text":"#)),
        more(0, r#"{"text":"a"}"#),
        Value::Null,
        more(1, r#""b"}"#),
        part(1, call("3", json!({ "text": "c" }))),
        json!({ "tool_calls": [call("", "")] }),
    ]));
    assert_eq!(notes, ["a", "b", "c"]);
    assert_eq!(messages[2]["reasoning_content"], "Note.");
    assert_eq!(messages[2]["reasoning_details"], json!(["No", "te."]));
    assert_eq!(messages[2]["tool_calls"][3], call("call_3", "{}"));
}

#[test]
fn a_request_holds_its_tools_and_images() {
    for (dialect, has_format) in [(Dialect::OpenAi, true), (Dialect::LlamaCpp, false)] {
        let (client, calls) = series(vec![answer(GOOD)]);
        let agent = Agent::<Rating>::new(client.schema_dialect(dialect)).tools(toolbox());
        let ask = agent
            .ask("Rate.")
            .image(Image::from_bytes("image/png", b"png"));
        assert!(ask.state(Arc::<Notes>::default()).run_sync().is_ok());

        let body = calls.recv().unwrap().body;
        assert_eq!(
            body["tools"],
            json!(toolbox().descriptors(dialect).unwrap())
        );
        assert_eq!(body.get("response_format").is_some(), has_format);
        let image =
            json!({ "type": "image_url", "image_url": { "url": "data:image/png;base64,cG5n" } });
        assert_eq!(
            body["messages"][1]["content"],
            json!([{ "type": "text", "text": "Rate." }, image])
        );
    }
}

#[test]
fn a_list_is_an_answer_on_the_default_client() {
    let (client, _) = series(vec![answer(r#"{"value":[80,443]}"#)]);
    let run = Agent::<Vec<u16>>::new(client).run_sync("Ports?").unwrap();
    assert_eq!(run.into_outcome().into_result(), Ok(vec![80, 443]));
}

#[test]
fn other_servers_ways_to_answer_and_to_refuse_are_understood() {
    let thinking =
        json!({ "type": "thinking", "thinking": [{ "type": "text", "text": "{\"stars\":1}" }] });
    let parts = json!({ "content": [thinking, { "type": "text", "text": GOOD }] });
    for response in [
        reply(&parts, "stop"),
        reply(&json!({ "content": GOOD }), "eos"),
    ] {
        let run = Agent::new(series(vec![response]).0).run_sync("").unwrap();
        assert_eq!(run.into_outcome().into_result(), Ok(rating()));
    }
    let filtered =
        head(400, "application/json") + r#"{"error":{"code":"content_filter","message":"No."}}"#;
    let error = Agent::<Rating>::new(series(vec![filtered]).0)
        .run_sync("")
        .unwrap_err();
    assert!(matches!(error, AgentError::Refused { text, .. } if text == "No."));
}

#[test]
fn cached_and_reasoning_tokens_are_counted() {
    let details = r#""prompt_tokens_details":{"cached_tokens":8},"completion_tokens_details":{"reasoning_tokens":3},"prompt_tokens""#;
    let (client, _) = series(vec![answer(GOOD).replace(r#""prompt_tokens""#, details)]);
    let usage = Agent::<Rating>::new(client).run_sync("").unwrap().usage();
    assert_eq!(
        usage,
        Some(
            Usage::new(12, 5)
                .with_cached_tokens(8)
                .with_reasoning_tokens(3)
        )
    );
}

#[test]
fn a_wrapper_that_names_no_dialect_never_sends_a_raw_schema() {
    struct Wrapper(OpenAi);
    impl Model for Wrapper {
        async fn complete(&self, request: Request) -> Result<Reply, ModelError> {
            self.0.complete(request).await
        }
    }
    let (client, calls) = series(vec![answer(r#"{"text":"a","token":null}"#)]);
    assert!(
        Agent::<Note>::new(Wrapper(client.clone()))
            .run_sync("")
            .is_ok()
    );
    let sent = &calls.recv().unwrap().body["response_format"]["json_schema"]["schema"];
    assert_eq!(sent, Dialect::OpenAi.schema::<Note>().unwrap().as_value());

    let error = Agent::<BTreeMap<String, u8>>::new(Wrapper(client))
        .run_sync("")
        .unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("pass on `Model::dialect` in the wrapper"),
        "{error}"
    );
    assert!(calls.try_recv().is_err());
}

#[test]
fn headers_are_sent_and_never_shown() {
    let denied = head(401, "text/plain") + "No such key: azure-key-123";
    let (client, calls) = series(vec![denied]);
    let client = client
        .api_key("sk-1")
        .header("Authorization", "Key azure-key-123\n")
        .header("x-title", "app");
    let error = Agent::<Rating>::new(client.clone())
        .run_sync("")
        .unwrap_err();
    let head = calls.recv().unwrap().head;
    assert!(
        head.contains("authorization: Key azure-key-123\r\n") && head.contains("x-title: app\r\n")
    );
    assert!(!head.contains("sk-1") && !format!("{error} {client:?}").contains("azure-key"));

    for (name, value) in [("sk-1 2", "a"), ("a", "sk-1\r\nb: c")] {
        let error = Agent::<Rating>::new(client.clone().header(name, value))
            .run_sync("")
            .unwrap_err();
        assert!(error.to_string().ends_with("is invalid") && !error.to_string().contains("sk-1"));
    }
}
