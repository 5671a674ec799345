use rig_core::ProviderError;
use rig_core::providers::anthropic::AnthropicConfig;
use typefence::agent::{Agent, AgentError, Image, Usage};
use typefence::dialect::Dialect;
use typefence::serde_json::{Value, json};
use typefence_rig::RigModel;

use crate::server::Response::{self, Events, Json, Status};
use crate::server::Server;
use crate::*;

fn serve(responses: Vec<Response>) -> (Server, RigModel) {
    let server = Server::start(responses);
    let client = AnthropicConfig::new("key")
        .with_base_url(&server.url)
        .client();
    let model = RigModel::new(client.completion("claude-sonnet-4-6"));
    (
        server,
        model.with_request(|request| request.max_tokens(300)),
    )
}

fn message(content: Value, stop_reason: Option<&str>) -> Value {
    json!({
        "id": "msg_1", "type": "message", "role": "assistant", "model": "claude-sonnet-4-6",
        "content": content, "stop_reason": stop_reason,
        "usage": { "input_tokens": 10, "cache_read_input_tokens": 90, "output_tokens": 5 },
    })
}

fn answer() -> Response {
    Json(message(
        json!([{ "type": "text", "text": ANSWER }]),
        Some("end_turn"),
    ))
}

fn call(id: &str, city: &str) -> Value {
    json!({ "type": "tool_use", "id": id, "name": "weather", "input": { "city": city } })
}

#[tokio::test]
async fn the_request_holds_the_schema_as_the_dialect_wrote_it() {
    let (server, model) = serve(vec![answer()]);
    let agent = Agent::<Forecast>::new(model).instruction("Forecast.");
    let run = agent
        .ask("Oslo?")
        .image(Image::from_bytes("image/png", b"png"))
        .run()
        .await
        .unwrap();
    assert_answered(&run);
    assert_eq!(run.usage(), Some(Usage::new(100, 5).with_cached_tokens(90)));

    let (head, body) = &server.calls()[0];
    assert!(
        head.starts_with("POST /v1/messages ") && head.contains("x-api-key: key"),
        "{head}"
    );
    assert!(body["system"].to_string().contains("Forecast."));
    assert_eq!(body["max_tokens"], 300);
    let schema = Dialect::Anthropic
        .schema::<Forecast>()
        .unwrap()
        .into_value();
    assert_eq!(schema["required"], json!(["degrees"]));
    assert_eq!(
        body["output_config"]["format"],
        json!({ "type": "json_schema", "schema": schema })
    );
    let image = &body["messages"][0]["content"][1]["source"];
    assert_eq!(
        *image,
        json!({ "type": "base64", "media_type": "image/png", "data": "cG5n" })
    );
}

#[tokio::test]
async fn the_users_output_config_is_merged_with_the_schema() {
    let (server, model) = serve(vec![answer()]);
    let effort = json!({ "output_config": { "effort": "low" } });
    let model = model.with_request(move |request| request.additional_params(effort.clone()));
    assert_answered(&with_tool(model).0.run("Oslo?").await.unwrap());
    let config = &server.calls()[0].1["output_config"];
    assert_eq!(config["effort"], "low");
    assert_eq!(config["format"]["schema"]["required"], json!(["degrees"]));
}

#[tokio::test]
async fn every_call_is_answered_and_signed_thinking_goes_back_even_from_a_store() {
    let thinking = json!({ "type": "thinking", "thinking": "Look.", "signature": "c2ln" });
    let turn = json!([thinking, call("toolu_1", " Oslo "), call("toolu_2", "")]);
    let (server, model) = serve(vec![
        Json(message(turn.clone(), Some("tool_use"))),
        answer(),
        answer(),
    ]);
    let (agent, runs) = with_tool(model);
    let run = agent.run("Oslo?").await.unwrap();
    assert_answered(&run);
    assert_answered(
        &agent
            .ask("Again?")
            .history(&stored(&run))
            .run()
            .await
            .unwrap(),
    );
    assert_eq!(runs(), 1);

    let calls = server.calls();
    let schema = Dialect::Anthropic.schema::<Place>().unwrap().into_value();
    assert_eq!(calls[0].1["tools"][0]["input_schema"], schema);
    for (_, body) in &calls[1..] {
        assert_eq!(body["messages"][1]["content"], turn);
        let results = &body["messages"][2]["content"];
        assert_eq!(
            [&results[0]["tool_use_id"], &results[1]["tool_use_id"]],
            ["toolu_1", "toolu_2"]
        );
        assert!(results[0]["content"].to_string().contains("21 in Oslo"));
        assert_eq!(results[1]["is_error"], true);
    }
}

#[tokio::test]
async fn a_stream_delivers_a_call_and_then_text() {
    let stream = |block: Value, deltas: [Value; 2], stop_reason: &str| {
        let delta = |delta| json!({ "type": "content_block_delta", "index": 0, "delta": delta });
        let [first, second] = deltas.map(delta);
        Events(vec![
            json!({ "type": "message_start", "message": message(json!([]), None) }),
            json!({ "type": "content_block_start", "index": 0, "content_block": block }),
            first,
            json!({ "type": "ping" }),
            second,
            json!({ "type": "content_block_stop", "index": 0 }),
            json!({ "type": "message_delta", "delta": { "stop_reason": stop_reason }, "usage": { "output_tokens": 7 } }),
            json!({ "type": "message_stop" }),
        ])
    };
    let json = [r#"{"city":"#, r#""Oslo"}"#]
        .map(|it| json!({ "type": "input_json_delta", "partial_json": it }));
    let start = json!({ "type": "tool_use", "id": "toolu_1", "name": "weather", "input": {} });
    let text = PIECES.map(|it| json!({ "type": "text_delta", "text": it }));
    let (_server, model) = serve(vec![
        stream(start, json, "tool_use"),
        stream(json!({ "type": "text", "text": "" }), text, "end_turn"),
    ]);
    let (agent, runs) = with_tool(model);
    let usage = assert_streams(&agent).await;
    assert_eq!((runs(), usage.output_tokens()), (1, 14));
}

#[tokio::test]
async fn truncation_refusal_and_failure_are_told_apart() {
    let cut = message(json!([call("toolu_1", "Os")]), Some("max_tokens"));
    assert_truncated(serve(vec![Json(cut)]).1).await;

    let mut refused = message(json!([]), Some("refusal"));
    refused["stop_details"] = json!({ "category": "cyber", "explanation": "No." });
    assert_eq!(refusal(serve(vec![Json(refused)]).1, false).await, "No.");

    let error =
        json!({ "type": "error", "error": { "type": "overloaded_error", "message": "Busy." } });
    let agent = Agent::<Forecast>::new(serve(vec![Status(529, error)]).1);
    let failed = agent.run("Oslo?").await.unwrap_err();
    let AgentError::Transport(error) = failed.into_error() else {
        panic!("no failure");
    };
    assert!(
        error
            .downcast_ref::<ProviderError>()
            .unwrap()
            .is_retryable()
    );
}

#[tokio::test]
async fn an_image_that_rig_would_leave_out_is_an_error() {
    let agent = Agent::<Forecast>::new(serve(vec![]).1);
    let ask = agent
        .ask("Oslo?")
        .image(Image::from_bytes("image/heic", b"heic"));
    let failed = ask.run().await.unwrap_err();
    assert!(
        failed.to_string().contains("cannot take an image"),
        "{failed}"
    );
}
