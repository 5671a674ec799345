//! The JSON of a chat completion, whole or in the chunks of a stream.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::error::Fault;
use crate::agent::{Finish, Reply, ToolCall, Usage};

/// The name under which a reply keeps what has to be sent back.
pub(super) const CLIENT: &str = "openai";

#[derive(Default)]
pub(super) struct Completion {
    has_choice: bool,
    content: String,
    refusal: String,
    calls: Vec<Call>,
    /// The place in `calls` of each `index` of a stream.
    places: BTreeMap<u64, usize>,
    /// The members of the message that DeepSeek and OpenRouter want back.
    reasoning: Map<String, Value>,
    finish_reason: String,
    usage: Option<Usage>,
}

#[derive(Default)]
struct Call {
    id: String,
    name: String,
    arguments: String,
    /// Holds Gemini's signature.
    extra_content: Value,
}

impl Completion {
    /// Takes in a whole response or one chunk, and returns the content that it adds.
    pub fn add(&mut self, json: &[u8]) -> Result<String, Fault> {
        let part: Value = serde_json::from_slice(json)
            .map_err(|error| Fault::Other(format!("the response is not JSON: {error}")))?;
        let choice = &part["choices"][0];
        if let Some(failed) = [&part, choice]
            .into_iter()
            .find(|it| !it["error"].is_null())
        {
            return Err(failure(None, failed.to_string().as_bytes()));
        }
        self.usage = usage(&part["usage"]).or(self.usage);
        let message = choice.get("delta").unwrap_or(&choice["message"]);
        self.has_choice |= message.is_object();
        match text(choice, "finish_reason")? {
            "" => {}
            reason => self.finish_reason = reason.into(),
        }
        self.refusal += text(message, "refusal")?;
        self.add_reasoning(message);
        for call in message["tool_calls"].as_array().into_iter().flatten() {
            self.add_call(call)?;
        }
        let content = content(message)?;
        self.content += &content;
        Ok(content)
    }

    fn add_reasoning(&mut self, message: &Value) {
        for key in ["reasoning_content", "reasoning_details"] {
            match (self.reasoning.get_mut(key), &message[key]) {
                (Some(Value::String(text)), Value::String(more)) => *text += more,
                (Some(Value::Array(items)), Value::Array(more)) => items.extend_from_slice(more),
                (_, Value::Null) => {}
                (_, first) => drop(self.reasoning.insert(key.into(), first.clone())),
            }
        }
    }

    fn add_call(&mut self, part: &Value) -> Result<(), Fault> {
        let (id, index, function) = (text(part, "id")?, part["index"].as_u64(), &part["function"]);
        // Some servers give every call the index 0, and only the id tells them apart.
        let is_same = |&place: &usize| id.is_empty() || ["", id].contains(&&*self.calls[place].id);
        let known = index.and_then(|index| self.places.get(&index).copied());
        let place = known.filter(is_same).unwrap_or(self.calls.len());
        if place == self.calls.len() {
            self.calls.push(Call::default());
            self.places.extend(index.map(|index| (index, place)));
        }
        let call = &mut self.calls[place];
        for (old, new) in [
            (&mut call.id, id),
            (&mut call.name, text(function, "name")?),
        ] {
            if old.is_empty() {
                new.clone_into(old);
            }
        }
        match &function["arguments"] {
            Value::Null => {}
            Value::String(more) => call.arguments += more,
            object => call.arguments += &object.to_string(),
        }
        if !part["extra_content"].is_null() {
            call.extra_content = part["extra_content"].clone();
        }
        Ok(())
    }

    pub fn has_finished(&self) -> bool {
        !self.finish_reason.is_empty()
    }

    pub fn into_reply(self) -> Result<Reply, Fault> {
        if !self.has_choice {
            return Err("the response is no chat completion: it has no message".into());
        }
        let (text, finish) = match self.finish_reason.as_str() {
            _ if !self.refusal.is_empty() => (self.refusal, Finish::Refused),
            "" | "stop" | "tool_calls" | "eos" | "eos_token" | "stop_sequence" => {
                (self.content, Finish::Complete)
            }
            "length" | "model_length" => (self.content, Finish::Truncated),
            // What came before the filter is no reason, and should not be shown as one.
            "content_filter" => (String::new(), Finish::Refused),
            reason => {
                let message = format!("the model stopped for an unknown reason, `{reason}`");
                return Err(Fault::Other(message));
            }
        };
        let mut reply = Reply::new(text).with_finish(finish);
        let extras = Vec::from_iter(self.calls.iter().map(|call| &call.extra_content));
        // Reasoning matters only while the model is still at work with its tools.
        let has_reasoning = !self.reasoning.is_empty() && !self.calls.is_empty();
        if has_reasoning || extras.iter().any(|extra| !extra.is_null()) {
            let kept = json!({ "message": self.reasoning, "calls": extras });
            reply = reply.with_provider_data(CLIENT, &kept);
        }
        for (place, call) in self.calls.into_iter().enumerate() {
            let id = if call.id.is_empty() {
                format!("call_{place}")
            } else {
                call.id
            };
            reply = reply.with_tool_call(ToolCall::new(id, call.name, call.arguments));
        }
        Ok(self.usage.into_iter().fold(reply, Reply::with_usage))
    }
}

fn usage(usage: &Value) -> Option<Usage> {
    let (input, output) = (
        usage["prompt_tokens"].as_u64()?,
        usage["completion_tokens"].as_u64()?,
    );
    let cached = usage["prompt_tokens_details"]["cached_tokens"].as_u64();
    let reasoning = usage["completion_tokens_details"]["reasoning_tokens"].as_u64();
    let usage = Usage::new(input, output).with_cached_tokens(cached.unwrap_or(0));
    Some(usage.with_reasoning_tokens(reasoning.unwrap_or(0)))
}

/// Mistral may send a list of parts, among which is its reasoning.
fn content(message: &Value) -> Result<String, Fault> {
    match &message["content"] {
        Value::Array(parts) => (parts.iter())
            .filter(|part| part["type"] == "text")
            .map(|part| text(part, "text"))
            .collect(),
        _ => text(message, "content").map(String::from),
    }
}

fn text<'a>(object: &'a Value, key: &str) -> Result<&'a str, Fault> {
    match &object[key] {
        Value::Null => Ok(""),
        Value::String(text) => Ok(text),
        _ => Err(Fault::Other(format!("the response's `{key}` is not text"))),
    }
}

/// Azure refuses a prompt with an error, where others end a reply.
pub(super) fn refusal(body: &[u8]) -> Option<Reply> {
    let json: Value = serde_json::from_slice(body).ok()?;
    let reason = json["error"]["message"].as_str().unwrap_or_default();
    let reply = Reply::new(reason).with_finish(Finish::Refused);
    (json["error"]["code"] == "content_filter").then_some(reply)
}

/// What the body of an error says. `status` is that of the response, unless that was a success.
pub(super) fn failure(status: Option<u16>, body: &[u8]) -> Fault {
    let json = serde_json::from_slice::<Value>(body).unwrap_or_default();
    let error = &json["error"];
    let message = match error["message"].as_str().or(error.as_str()) {
        Some(message) => message.into(),
        None if json.is_null() => String::from_utf8_lossy(body).trim().into(),
        None => json.to_string(),
    };
    // OpenRouter has sent its 200 by the time that a provider fails, and puts the real status here.
    let code = error["code"]
        .as_u64()
        .and_then(|code| u16::try_from(code).ok());
    match status.or(code.filter(|code| (400..600).contains(code))) {
        Some(status) if error["code"] == "insufficient_quota" => Fault::NoQuota(status, message),
        Some(status) => Fault::Status(status, message),
        None => Fault::Other(format!("the server failed: {message}")),
    }
}
