//! Tools, images and other servers' habits, on the bundled client.

use std::collections::BTreeMap;
use std::sync::Arc;

use typefence::agent::{
    Agent, AgentError, Image, Model, ModelError, OpenAi, Reply, Request, Usage,
};
use typefence::dialect::Dialect;
use typefence::serde_json::{Value, json};

use crate::calls::{Note, Notes, toolbox};
use crate::script::{BAD, GOOD, Rating, rating};
use crate::server::{answer, head, reply, series};

fn call(id: &str, arguments: impl Into<Value>) -> Value {
    let function = json!({ "name": "note", "arguments": arguments.into() });
    json!({ "id": id, "type": "function", "function": function })
}

fn stream(deltas: &[Value]) -> String {
    events(deltas, Some("tool_calls"))
}

fn events(deltas: &[Value], finish_reason: Option<&str>) -> String {
    let choices = deltas.iter().map(|delta| json!({ "delta": delta }));
    let choices = choices.chain([json!({ "delta": {}, "finish_reason": finish_reason })]);
    let chunks = choices.map(|choice| format!("data: {}\n\n", json!({ "choices": [choice] })));
    head(200, "text/event-stream") + &String::from_iter(chunks) + "data: [DONE]\n\n"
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
    let unnamed = &messages[2]["tool_calls"][3];
    assert_eq!(unnamed["function"]["arguments"], "{}");
    assert!(unnamed["id"].as_str().unwrap().starts_with("call_"));
}

fn pieces(entries: &[Value]) -> String {
    let delta = |entry| json!({ "tool_calls": [entry] });
    stream(&Vec::from_iter(entries.iter().map(delta)))
}

fn more(arguments: &str) -> Value {
    json!({ "function": { "arguments": arguments } })
}

#[test]
fn pieces_with_no_index_go_on_with_their_call() {
    let mut by_id = more(r#":"a"}"#);
    by_id["id"] = "1".into();
    for entries in [
        [
            call("1", r#"{"text""#),
            more(r#":"a"}"#),
            call("2", r#"{"text""#),
            more(r#":"b"}"#),
        ],
        [
            call("", r#"{"text""#),
            more(r#":"a"}"#),
            call("", r#"{"text""#),
            more(r#":"b"}"#),
        ],
        [
            call("1", r#"{"text""#),
            call("2", r#"{"text""#),
            more(r#":"b"}"#),
            by_id,
        ],
    ] {
        let (notes, messages) = round_trip(pieces(&entries));
        assert_eq!(notes, ["a", "b"]);
        let calls = messages[2]["tool_calls"].as_array().unwrap();
        assert_eq!(calls.len(), 2);
        assert_ne!(calls[0]["id"], calls[1]["id"]);
    }
}

#[test]
fn a_signature_that_comes_alone_joins_its_call() {
    let signature = json!({ "google": { "thought_signature": "c2ln" } });
    let mut signed = call("1", r#"{"text":"a"}"#);
    signed["extra_content"] = signature.clone();
    for index in [Value::Null, 1.into()] {
        let last = json!({ "index": index, "extra_content": signature });
        let (_, messages) = round_trip(pieces(&[call("1", r#"{"text":"a"}"#), last]));
        assert_eq!(messages[2]["tool_calls"], json!([signed]));
    }
}

#[test]
fn streamed_blocks_of_reasoning_go_back_whole_with_their_signatures() {
    let text =
        |index: u8, text: &str| json!({ "type": "reasoning.text", "text": text, "index": index });
    let encrypted = json!({ "type": "reasoning.encrypted", "data": "ZGF0YQ", "index": 1 });
    let blocks = [
        text(0, "No"),
        text(0, "te."),
        json!({ "type": "reasoning.text", "signature": "c2ln", "index": 0 }),
        text(1, "Now."),
        encrypted.clone(),
        encrypted.clone(),
    ];
    let mut deltas = Vec::from(blocks.map(|block| json!({ "reasoning_details": [block] })));
    deltas.push(json!({ "tool_calls": [call("1", r#"{"text":"a"}"#)] }));
    let mut signed = text(0, "Note.");
    signed["signature"] = "c2ln".into();
    assert_eq!(
        round_trip(stream(&deltas)).1[2]["reasoning_details"],
        json!([signed, text(1, "Now."), encrypted, encrypted]),
    );
}

#[test]
fn reasoning_goes_back_under_its_own_key_on_a_turn_with_no_calls() {
    for key in ["reasoning_content", "reasoning"] {
        let turn = json!({ "role": "assistant", "content": BAD, key: "Hm." });
        assert_eq!(round_trip(reply(&turn, "stop")).1[2], turn);
    }
}

#[test]
fn a_history_holds_nothing_that_a_server_would_refuse() {
    for arguments in ["{", "", "[1]", "text: a"] {
        let turn = json!({ "tool_calls": [call("1", arguments)] });
        let (notes, messages) = round_trip(reply(&turn, "tool_calls"));
        assert!(notes.is_empty());
        assert_eq!(messages[2]["tool_calls"], json!([call("1", "{}")]));
    }
    for empty in ["", " \n"] {
        let (_, messages) = round_trip(answer(empty));
        let roles = messages.as_array().unwrap().iter().map(|it| &it["role"]);
        assert_eq!(Vec::from_iter(roles), ["system", "user", "user"]);
    }
}

#[test]
fn a_stream_that_ends_inside_a_call_with_no_reason_is_truncated() {
    for (arguments, is_whole) in [
        ("", false),
        (r#"{"text":"a"#, false),
        (r#"{"text":"a"}"#, true),
    ] {
        let cut = events(&[json!({ "tool_calls": [call("1", arguments)] })], None);
        let notes = Arc::<Notes>::default();
        let agent = Agent::<Rating>::new(series(vec![cut, answer(GOOD)]).0);
        let agent = agent.tools(toolbox().state(Arc::clone(&notes)));
        match agent.ask("Rate.").run_sync() {
            Ok(_) => assert!(is_whole),
            Err(failed) => assert!(matches!(failed.error(), AgentError::Truncated { .. })),
        }
        assert_eq!(notes.lock().unwrap().len(), usize::from(is_whole));
    }
}

#[test]
fn a_request_holds_its_tools_and_images() {
    for (dialect, has_format) in [
        (Dialect::OpenAi, true),
        (Dialect::OpenAi, false),
        (Dialect::LlamaCpp, false),
    ] {
        let (mut client, calls) = series(vec![answer(GOOD)]);
        if has_format {
            client = client.send_schema_with_tools(true);
        }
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
    assert!(matches!(error.error(), AgentError::Refused { text, .. } if text == "No."));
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
