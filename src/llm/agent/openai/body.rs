//! The messages and tools of a request, as chat completions take them.

use schemars::Schema;
use serde_json::{Map, Value, json};

use super::completion::CLIENT;
use crate::Errors;
use crate::agent::{Message, Request, Role, ToolCall};
use crate::dialect::Dialect;
use crate::tool::ToolOffer;

pub(super) fn messages(request: &Request) -> Value {
    // An empty reply leaves an empty turn, for which servers refuse the whole history.
    let is_empty_turn = |message: &Message| {
        message.role() == Role::Assistant
            && message.text().trim().is_empty()
            && message.tool_calls().is_empty()
    };
    let all = request.messages().iter();
    all.filter(|it| !is_empty_turn(it)).map(message).collect()
}

fn message(message: &Message) -> Value {
    let kept = message.provider_data(CLIENT).unwrap_or_default();
    let mut json = Value::Object(kept["message"].as_object().cloned().unwrap_or_default());
    json["role"] = json!(message.role().as_str());
    json["content"] = json!(message.text());
    if !message.images().is_empty() {
        let images = message.images().iter();
        let images =
            images.map(|it| json!({ "type": "image_url", "image_url": { "url": it.url() } }));
        let text = json!({ "type": "text", "text": message.text() });
        json["content"] = [text].into_iter().chain(images).collect();
    }
    if !message.tool_calls().is_empty() {
        let calls = message.tool_calls().iter().enumerate();
        json["tool_calls"] = calls.map(|(at, it)| call(it, &kept["calls"][at])).collect();
        if message.text().is_empty() {
            json["content"] = Value::Null;
        }
    }
    if let Some(id) = message.call_id() {
        json["tool_call_id"] = json!(id);
    }
    json
}

fn call(call: &ToolCall, extra_content: &Value) -> Value {
    // Servers parse the arguments in a history. The call's result says what was wrong with these.
    let is_object = |text: &&str| serde_json::from_str::<Map<String, Value>>(text).is_ok();
    let arguments = Some(call.arguments()).filter(is_object);
    let function = json!({ "name": call.name(), "arguments": arguments.unwrap_or("{}") });
    let mut json = json!({ "id": call.id(), "type": "function", "function": function });
    if !extra_content.is_null() {
        json["extra_content"] = extra_content.clone();
    }
    json
}

pub(super) fn tool(tool: &ToolOffer, parameters: Value) -> Value {
    let mut function = json!({ "name": tool.name(), "description": tool.description() });
    function["parameters"] = parameters;
    if tool.is_strict() {
        function["strict"] = true.into();
    }
    json!({ "type": "function", "function": function })
}

/// A schema of the request, adapted here if a model around this one did not pass on its dialect.
pub(super) fn schema(request: &Request, schema: &Value, dialect: Dialect) -> Result<Value, Errors> {
    match <&Schema>::try_from(schema) {
        Ok(schema) if request.dialect().is_none() => {
            let adapted = dialect.adapt(schema).map_err(|errors| {
                errors.map(|error| error.with_note(", or pass on `Model::dialect` in the wrapper"))
            })?;
            Ok(adapted.into_value())
        }
        _ => Ok(schema.clone()),
    }
}
