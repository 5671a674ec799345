//! When and where a provider is sent the answer's schema.

use std::any::Any;

use rig_core::DynModel;
use rig_core::completion::CompletionRequest;
use rig_core::operation::Completion;
use rig_core::providers::openai::responses_api::wire::Responses;
use rig_core::providers::openai::wire::{Chat, OpenAiWire};
use typefence::agent::ModelError;
use typefence::dialect::Dialect;
use typefence::serde_json::{Value, json};

/// Whether the provider is known to let a model call tools while it holds the answer to a schema.
///
/// rig also says so of providers that it sends the schema once a tool has answered, but there the
/// model can then call no other.
pub(crate) fn takes_schema_with_tools(model: &DynModel<Completion>) -> bool {
    matches!(model.name(), "anthropic" | "azure.openai")
}

/// Whether the wire leads to OpenAI itself. rig has the same name for any server with its API.
pub(crate) fn leads_to_openai(wire: &dyn Any) -> bool {
    let provider = match wire.downcast_ref() {
        Some(OpenAiWire::Chat(chat)) => Some(&chat.provider),
        Some(OpenAiWire::Responses(responses)) => Some(&responses.provider),
        None => (wire.downcast_ref::<Chat>().map(|chat| &chat.provider))
            .or(wire.downcast_ref::<Responses>().map(|it| &it.provider)),
    };
    provider.is_some_and(|provider| provider.base_url.starts_with("https://api.openai.com/"))
}

/// The schema as the provider's own parameters, where rig's `output_schema` would make every
/// property required, and so force a value on a `Patch`. `api` is unknown for an erased model.
pub(crate) fn as_parameters(
    model: &DynModel<Completion>,
    api: Option<&str>,
    dialect: Dialect,
    schema: &Value,
) -> Option<Value> {
    let chat = || {
        let format = json!({ "name": "answer", "schema": schema, "strict": true });
        json!({ "type": "json_schema", "json_schema": format })
    };
    // Of a chat wire, this tells whether its provider takes a schema at all.
    let takes_schema = model
        .capabilities()
        .completion
        .composes_native_output_with_tools;
    match (model.name(), api) {
        _ if dialect == Dialect::OpenAi || !takes_schema => None,
        ("anthropic", _) => {
            let format = json!({ "type": "json_schema", "schema": schema });
            Some(json!({ "output_config": { "format": format } }))
        }
        (_, Some("openai.chat")) | ("llamacpp", None) => Some(json!({ "response_format": chat() })),
        // Each of Ollama's two APIs reads one of these.
        ("ollama", None) => Some(json!({ "response_format": chat(), "format": schema })),
        _ => None,
    }
}

pub(crate) fn with_output_schema(
    request: CompletionRequest,
    dialect: Dialect,
    mut schema: Value,
) -> Result<CompletionRequest, ModelError> {
    // rig sends the title as the format's name, which takes only a plain word.
    if dialect == Dialect::OpenAi {
        schema["title"] = Value::from("answer");
    }
    Ok(request.output_schema(Some(schema.try_into()?)))
}

/// Adds to the user's parameters those that they lack. rig would keep one `output_config` of two.
pub(crate) fn add_missing(parameters: &mut Value, ours: Value) {
    match (parameters, ours) {
        (Value::Object(parameters), Value::Object(ours)) => {
            for (key, value) in ours {
                let is_shared = key == "output_config";
                let theirs = parameters.entry(key).or_insert(Value::Null);
                if is_shared || theirs.is_null() {
                    add_missing(theirs, value);
                }
            }
        }
        (absent @ Value::Null, ours) => *absent = ours,
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use rig_core::providers::openai::OpenAIConfig;

    use super::leads_to_openai;

    #[test]
    fn only_openais_own_url_leads_to_openai() {
        let own = OpenAIConfig::new("key");
        let other = own.clone().with_base_url("http://127.0.0.1:8000/v1");
        for (config, expected) in [(own, true), (other, false)] {
            let client = config.client();
            assert_eq!(leads_to_openai(&client.chat("m").wire), expected);
            assert_eq!(leads_to_openai(&client.responses("m").wire), expected);
            assert_eq!(leads_to_openai(&client.completion("m").wire), expected);
        }
    }
}
