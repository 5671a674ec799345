use rig_core::providers::openai::{OpenAI, OpenAIConfig};
use typefence::agent::{
    Agent, AgentError, Feature, Image, Message, Reply, ScriptedModel, ToolCall, Usage,
};
use typefence::dialect::Dialect;
use typefence::serde_json::{Value, json};
use typefence_rig::RigModel;

use crate::server::Response::{self, Events, Json};
use crate::server::Server;
use crate::*;

fn client(server: &Server) -> OpenAI {
    OpenAIConfig::new("key")
        .with_base_url(format!("{}/v1", server.url))
        .client()
}

fn serve_chat(responses: Vec<Response>) -> (Server, RigModel) {
    let server = Server::start(responses);
    let model = RigModel::new(client(&server).chat("gpt-4o"));
    (server, model)
}

fn serve_responses(responses: Vec<Response>) -> (Server, RigModel) {
    let server = Server::start(responses);
    let model = RigModel::new(client(&server).responses("gpt-5.2"));
    (server, model)
}

/// `key` is `message` for a whole completion, and `delta` for a chunk.
fn completion(key: &str, mut message: Value, finish_reason: Option<&str>) -> Value {
    message["role"] = "assistant".into();
    json!({
        "id": "chatcmpl-1", "model": "gpt-4o",
        "choices": [{ "index": 0, key: message, "finish_reason": finish_reason }],
        "usage": { "prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15 },
    })
}

pub fn chat_answer(text: &str) -> Response {
    Json(completion(
        "message",
        json!({ "content": text }),
        Some("stop"),
    ))
}

pub fn chat_call(arguments: &str, finish_reason: &str) -> Response {
    let function = json!({ "name": "weather", "arguments": arguments });
    let calls =
        json!({ "tool_calls": [{ "id": "call_1", "type": "function", "function": function }] });
    Json(completion("message", calls, Some(finish_reason)))
}

fn response(output: Value) -> Value {
    json!({
        "id": "resp_1", "object": "response", "model": "gpt-5.2", "status": "completed", "output": output,
        "usage": { "input_tokens": 10, "output_tokens": 5, "total_tokens": 15 },
    })
}

fn item(phase: &str, part: Value) -> Value {
    json!({ "type": "message", "id": format!("msg_{phase}"), "role": "assistant", "status": "completed", "phase": phase, "content": [part] })
}

fn text_item(phase: &str, text: &str) -> Value {
    item(
        phase,
        json!({ "type": "output_text", "text": text, "annotations": [] }),
    )
}

fn call_item() -> Value {
    json!({ "type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "weather", "arguments": r#"{"city":"Oslo"}"#, "status": "completed" })
}

#[tokio::test]
async fn an_encoded_root_and_a_tagged_enum_pass_through_rig_unchanged() {
    #[boundary(tag = "kind")]
    enum Step {
        Wait,
        Move { metres: u64 },
    }
    let (server, model) = serve_chat(vec![chat_answer(
        r#"{"value":[{"kind":"Move","metres":3}]}"#,
    )]);
    let run = Agent::<Vec<Step>>::new(model).run("Plan.").await.unwrap();
    assert_eq!(run.usage(), Some(Usage::new(10, 5)));
    assert_eq!(
        run.into_outcome().into_result(),
        Ok(vec![Step::Move { metres: 3 }])
    );

    let (head, body) = &server.calls()[0];
    assert!(head.starts_with("POST /v1/chat/completions "), "{head}");
    let mut schema = Dialect::OpenAi
        .encoding::<Vec<Step>>()
        .unwrap()
        .schema()
        .as_value()
        .clone();
    schema["title"] = "answer".into();
    let format = json!({ "name": "answer", "strict": true, "schema": schema });
    assert_eq!(body["response_format"]["json_schema"], format);
}

#[tokio::test]
async fn a_handler_does_not_run_on_arguments_that_rig_salvaged() {
    let broken = r#"{"city":"Os"#;
    let whole = r#"{"city":"Oslo"}"#;
    let calls = [broken, whole].map(|arguments| chat_call(arguments, "tool_calls"));
    let (server, model) = serve_chat(calls.into_iter().chain([chat_answer(ANSWER)]).collect());
    let (agent, runs) = with_tool(model);
    assert_answered(&agent.run("Oslo?").await.unwrap());
    assert_eq!(runs(), 1);

    let messages = &server.calls()[2].1["messages"];
    assert_eq!(
        messages[3]["tool_call_id"],
        messages[2]["tool_calls"][0]["id"]
    );
    assert!(messages[3]["content"].to_string().contains("truncated"));
    let sent_back = messages[2]["tool_calls"][0]["function"]["arguments"].as_str();
    assert!(sent_back.unwrap().parse::<Value>().unwrap().is_object());
    assert!(messages[5]["content"].to_string().contains("21 in Oslo"));
}

#[tokio::test]
async fn a_history_from_another_client_is_sent_from_its_text_and_calls() {
    let call = ToolCall::new("call_9", "weather", "{}");
    let script = ScriptedModel::new([Reply::from(call), Reply::new(ANSWER)]);
    let earlier = Agent::<Forecast>::new(script).run("Oslo?").await.unwrap();

    let (server, model) = serve_chat(vec![chat_answer(ANSWER)]);
    let (agent, _) = with_tool(model);
    let ask = agent.ask("Again?").history(earlier.transcript());
    assert_answered(
        &ask.history([Message::user("Well?"), Message::assistant("")])
            .run()
            .await
            .unwrap(),
    );
    let messages = &server.calls()[0].1["messages"];
    assert_eq!(
        [
            &messages[2]["tool_calls"][0]["id"],
            &messages[3]["tool_call_id"]
        ],
        ["call_9"; 2]
    );
    assert!(messages[4]["content"].to_string().contains("degrees"));
}

#[tokio::test]
async fn chat_streams_and_tells_truncation_from_refusal() {
    let stream = |deltas: [Value; 2]| {
        let chunks = deltas.map(|delta| completion("delta", delta, None));
        let end = [
            completion("delta", json!({}), Some("stop")),
            "[DONE]".into(),
        ];
        Events([chunks, end].concat())
    };
    let text = stream(PIECES.map(|text| json!({ "content": text })));
    assert_streams(&Agent::new(serve_chat(vec![text]).1)).await;

    assert_truncated(serve_chat(vec![chat_call(r#"{"city":"Os"}"#, "length")]).1).await;

    let whole = Json(completion(
        "message",
        json!({ "refusal": "No." }),
        Some("stop"),
    ));
    assert_eq!(refusal(serve_chat(vec![whole]).1, false).await, "No.");
    let streamed = stream(["N", "o."].map(|text| json!({ "refusal": text })));
    assert_eq!(refusal(serve_chat(vec![streamed]).1, true).await, "No.");
}

#[tokio::test]
async fn a_stream_that_ends_inside_a_call_with_no_reason_runs_no_tool() {
    let function = json!({ "name": "weather", "arguments": "" });
    let call = json!({ "index": 0, "id": "call_1", "type": "function", "function": function });
    let begun = completion("delta", json!({ "tool_calls": [call] }), None);
    let (server, model) = serve_chat(vec![Events(vec![begun, "[DONE]".into()])]);
    let failed = with_tool(model)
        .0
        .stream("Oslo?", |_| {})
        .await
        .unwrap_err();
    assert_eq!(
        (failed.attempts(), server.calls().len()),
        (1, 1),
        "{failed}"
    );
}

#[tokio::test]
async fn responses_get_their_reasoning_back_and_commentary_is_no_answer() {
    let reasoning =
        json!({ "type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "c2ln" });
    let last = json!([
        text_item("commentary", r#"{"degrees":0}"#),
        text_item("final_answer", ANSWER)
    ]);
    let (server, model) = serve_responses(vec![
        Json(response(json!([reasoning, call_item()]))),
        Json(response(last)),
    ]);
    let (agent, runs) = with_tool(model.send_schema_with_tools(true));
    assert_answered(&agent.run("Oslo?").await.unwrap());
    assert_eq!(runs(), 1);

    let (head, body) = &server.calls()[1];
    assert!(head.starts_with("POST /v1/responses "), "{head}");
    assert_eq!(body["text"]["format"]["name"], "answer");
    let [.., kept, call, result] = &body["input"].as_array().unwrap()[..] else {
        panic!("{body}");
    };
    assert_eq!(kept["encrypted_content"], "c2ln");
    assert_eq!([&call["call_id"], &result["call_id"]], ["call_1"; 2]);
}

#[tokio::test]
async fn responses_stream_and_tell_truncation_from_refusal() {
    let done = text_item("final_answer", ANSWER);
    let mut added = done.clone();
    added["content"] = json!([]);
    let delta = |text| json!({ "type": "response.output_text.delta", "item_id": done["id"], "output_index": 0, "content_index": 0, "delta": text });
    let events = vec![
        json!({ "type": "response.output_item.added", "output_index": 0, "item": added }),
        delta(PIECES[0]),
        delta(PIECES[1]),
        json!({ "type": "response.output_item.done", "output_index": 0, "item": done }),
        json!({ "type": "response.completed", "response": response(json!([done])) }),
    ];
    assert_streams(&Agent::new(serve_responses(vec![Events(events)]).1)).await;

    let mut cut = response(json!([call_item()]));
    cut["status"] = "incomplete".into();
    cut["incomplete_details"] = json!({ "reason": "max_output_tokens" });
    assert_truncated(serve_responses(vec![Json(cut)]).1).await;

    let refused = response(json!([item(
        "final_answer",
        json!({ "type": "refusal", "refusal": "No." })
    )]));
    assert_eq!(
        refusal(serve_responses(vec![Json(refused)]).1, false).await,
        "No."
    );
}

#[tokio::test]
async fn a_model_that_reads_no_images_is_sent_none() {
    let client = client(&Server::start(Vec::new()));
    for model in [
        RigModel::new(client.chat("gpt-3.5-turbo")),
        client.chat("gpt-4o").erase().into(),
    ] {
        let agent = Agent::<Forecast>::new(model);
        let ask = agent
            .ask("Oslo?")
            .image(Image::from_bytes("image/png", b"png"));
        let failed = ask.run().await.unwrap_err();
        assert!(matches!(
            failed.error(),
            AgentError::Unsupported(Feature::Images)
        ));
    }
}
