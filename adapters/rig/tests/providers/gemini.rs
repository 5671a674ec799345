use rig_core::providers::gemini::GeminiConfig;
use typefence::agent::{Agent, AgentError, Usage};
use typefence::dialect::Dialect;
use typefence::serde_json::{Value, json};
use typefence_rig::RigModel;

use crate::server::Response::{self, Events, Json};
use crate::server::Server;
use crate::*;

fn serve(responses: Vec<Response>) -> (Server, RigModel) {
    let server = Server::start(responses);
    let client = GeminiConfig::new("key").with_base_url(&server.url).client();
    (server, RigModel::new(client.completion("gemini-2.5-flash")))
}

fn reply(parts: Value, finish_reason: Option<&str>) -> Value {
    let mut candidate = json!({ "content": { "role": "model", "parts": parts } });
    if let Some(reason) = finish_reason {
        candidate["finishReason"] = reason.into();
    }
    let usage =
        json!({ "promptTokenCount": 10, "candidatesTokenCount": 5, "thoughtsTokenCount": 3 });
    json!({ "candidates": [candidate], "usageMetadata": usage })
}

fn answer() -> Response {
    let thought = json!({ "text": "{\"degrees\":0}", "thought": true });
    Json(reply(json!([thought, { "text": ANSWER }]), Some("STOP")))
}

fn call() -> Value {
    json!({ "functionCall": { "name": "weather", "args": { "city": "Oslo" } }, "thoughtSignature": "c2ln" })
}

#[tokio::test]
async fn the_request_holds_the_schema_and_a_thought_is_no_answer() {
    let (server, model) = serve(vec![answer()]);
    let run = Agent::new(model)
        .instruction("Forecast.")
        .run("Oslo?")
        .await
        .unwrap();
    assert_answered(&run);
    assert_eq!(
        run.usage(),
        Some(Usage::new(10, 8).with_reasoning_tokens(3))
    );

    let (head, body) = &server.calls()[0];
    assert!(
        head.starts_with("POST /v1beta/models/gemini-2.5-flash:generateContent"),
        "{head}"
    );
    assert!(body["systemInstruction"].to_string().contains("Forecast."));
    let schema = Dialect::Gemini.schema::<Forecast>().unwrap().into_value();
    assert_eq!(body["generationConfig"]["responseJsonSchema"], schema);
    assert_eq!(
        body["generationConfig"]["responseMimeType"],
        "application/json"
    );
}

#[tokio::test]
async fn a_call_goes_back_with_its_signature_even_from_a_store() {
    let (server, model) = serve(vec![
        Json(reply(json!([call()]), Some("STOP"))),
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
    let declaration = &calls[0].1["tools"][0]["functionDeclarations"][0];
    let schema = Dialect::Gemini.schema::<Place>().unwrap().into_value();
    assert_eq!(declaration["parametersJsonSchema"], schema);
    assert!(calls[0].1["generationConfig"]["responseJsonSchema"].is_null());
    for (_, body) in &calls[1..] {
        assert_eq!(body["contents"][1]["parts"], json!([call()]));
        let result = &body["contents"][2]["parts"][0]["functionResponse"];
        assert_eq!(result["name"], "weather");
        assert!(result["response"].is_object() && result.to_string().contains("21 in Oslo"));
    }
}

#[tokio::test]
async fn a_stream_delivers_a_call_and_then_text() {
    let [first, second] = PIECES.map(|text| json!([{ "text": text }]));
    let (_server, model) = serve(vec![
        Events(vec![reply(json!([call()]), Some("STOP"))]),
        Events(vec![reply(first, None), reply(second, Some("STOP"))]),
    ]);
    let (agent, runs) = with_tool(model);
    let usage = assert_streams(&agent).await;
    assert_eq!((runs(), usage.input_tokens()), (1, 20));
}

#[tokio::test]
async fn truncation_refusal_and_failure_are_told_apart() {
    assert_truncated(serve(vec![Json(reply(json!([call()]), Some("MAX_TOKENS")))]).1).await;

    let stopped = |reason| reply(json!([{ "text": ANSWER }]), Some(reason));
    let blocked = json!({ "promptFeedback": { "blockReason": "SAFETY" } });
    for body in [stopped("SAFETY"), stopped("RECITATION"), blocked] {
        assert_ne!(
            refusal(serve(vec![Json(body.clone())]).1, false).await,
            ANSWER
        );
        assert_ne!(
            refusal(serve(vec![Events(vec![body])]).1, true).await,
            ANSWER
        );
    }

    let agent = Agent::<Forecast>::new(serve(vec![Json(stopped("MALFORMED_FUNCTION_CALL"))]).1);
    let error = agent.run("Oslo?").await.unwrap_err();
    assert!(matches!(error.error(), AgentError::Transport(_)));
    assert!(
        error.to_string().contains("MALFORMED_FUNCTION_CALL"),
        "{error}"
    );
}

#[tokio::test]
async fn a_failed_call_does_not_show_the_key() {
    let server = Server::start(vec![Response::HangUp, Response::HangUp]);
    let client = GeminiConfig::new("hunter2")
        .with_base_url(&server.url)
        .client();
    let agent = Agent::<Forecast>::new(RigModel::new(client.completion("gemini-2.5-flash")));
    for run in [
        agent.run("Oslo?").await,
        agent.stream("Oslo?", |_| {}).await,
    ] {
        let Err(AgentError::Transport(error)) = run.map_err(AgentError::from) else {
            panic!("no failure");
        };
        assert!(
            !format!("{error} {error:?} {agent:?}").contains("hunter2"),
            "{error:?}"
        );
        assert!(error.to_string().contains(&server.url), "{error}");
        assert!(
            error
                .downcast_ref::<rig_core::ProviderError>()
                .unwrap()
                .is_retryable()
        );
    }
}
