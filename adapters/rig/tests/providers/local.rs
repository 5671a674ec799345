//! llama.cpp, and both of Ollama's APIs.

use rig_core::providers::ollama::OllamaConfig;
use rig_core::providers::openai::OpenAIConfig;
use rig_core::providers::openai::wire::LLAMACPP;
use typefence::dialect::Dialect;
use typefence::serde_json::{Value, json};

use crate::openai::{chat_answer, chat_call};
use crate::server::Response::{self, Json};
use crate::server::Server;
use crate::*;

/// Each way to reach a local server's chat completions.
const CHAT_MODELS: [fn(&str) -> RigModel; 5] = [
    |url| RigModel::new(llama_cpp(url).client().chat("small")),
    |url| llama_cpp(url).client().chat("small").erase().into(),
    |url| RigModel::new(ollama(url).client().completion("small")),
    |url| ollama(url).client().completion("small").erase().into(),
    |url| {
        let openai = OpenAIConfig::new("key").with_base_url(url);
        RigModel::new(openai.client().chat("small")).schema_dialect(Dialect::LlamaCpp)
    },
];

fn llama_cpp(url: &str) -> OpenAIConfig {
    OpenAIConfig::with_key(&LLAMACPP, "key").with_base_url(url)
}

fn ollama(url: &str) -> OllamaConfig {
    OllamaConfig::new().with_base_url(url)
}

fn native(message: Value) -> Response {
    Json(json!({
        "model": "small", "created_at": "2026-01-01T00:00:00Z", "message": message,
        "done": true, "done_reason": "stop", "prompt_eval_count": 10, "eval_count": 5,
    }))
}

#[tokio::test]
async fn the_schema_arrives_as_the_dialect_wrote_it() {
    let schema = Dialect::LlamaCpp.schema::<Forecast>().unwrap().into_value();
    assert_eq!(schema["required"], json!(["degrees"]));
    for model in CHAT_MODELS {
        let server = Server::start(vec![chat_answer(ANSWER)]);
        assert_answered(&Agent::new(model(&server.url)).run("Oslo?").await.unwrap());
        let (_, body) = &server.calls()[0];
        assert_eq!(body["response_format"]["json_schema"]["schema"], schema);
    }

    let answer = || native(json!({ "role": "assistant", "content": ANSWER }));
    let server = Server::start(vec![answer(), answer()]);
    let model = || ollama(&server.url).client().native_completion("small");
    for model in [RigModel::new(model()), model().erase().into()] {
        assert_answered(&Agent::new(model).run("Oslo?").await.unwrap());
        assert_eq!(server.calls()[0].1["format"], schema);
    }
}

#[tokio::test]
async fn no_request_with_tools_has_the_schema() {
    async fn assert_two_rounds(server: &Server, model: RigModel) {
        let (agent, runs) = with_tool(model);
        assert_answered(&agent.run("Oslo?").await.unwrap());
        assert_eq!(runs(), 2);
        for (_, body) in server.calls() {
            assert_eq!(body.get("response_format").or(body.get("format")), None);
        }
    }

    for model in CHAT_MODELS {
        let call = || chat_call(r#"{"city":"Oslo"}"#, "tool_calls");
        let server = Server::start(vec![call(), call(), chat_answer(ANSWER)]);
        assert_two_rounds(&server, model(&server.url)).await;
    }

    let function = json!({ "name": "weather", "arguments": { "city": "Oslo" } });
    let call =
        json!({ "role": "assistant", "content": "", "tool_calls": [{ "function": function }] });
    let answer = json!({ "role": "assistant", "content": ANSWER });
    let server = Server::start([call.clone(), call, answer].map(native).into());
    let model = ollama(&server.url).client().native_completion("small");
    assert_two_rounds(&server, RigModel::new(model)).await;
}
