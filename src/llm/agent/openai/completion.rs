//! The JSON of a chat completion, whole or in the chunks of a stream.

use serde_json::{Value, json};

use super::calls::StreamedCalls;
use super::error::CallFailure;
use super::json::text;
use super::reasoning::Reasoning;
use crate::agent::{Finish, Reply, Usage};

/// The name under which a reply keeps what has to be sent back.
pub(super) const CLIENT: &str = "openai";

#[derive(Default)]
pub(super) struct Completion {
    has_choice: bool,
    is_streamed: bool,
    content: String,
    refusal: String,
    calls: StreamedCalls,
    reasoning: Reasoning,
    finish_reason: String,
    usage: Option<Usage>,
}

impl Completion {
    /// Takes in a whole response or one chunk, and returns the content that it adds.
    pub fn add(&mut self, json: &[u8]) -> Result<String, CallFailure> {
        let part: Value = serde_json::from_slice(json)
            .map_err(|error| CallFailure::Other(format!("the response is not JSON: {error}")))?;
        let choice = &part["choices"][0];
        if let Some(failed) = [&part, choice]
            .into_iter()
            .find(|it| !it["error"].is_null())
        {
            return Err(failure(None, failed.to_string().as_bytes()));
        }
        self.usage = usage(&part["usage"]).or(self.usage);
        let is_delta = choice.get("delta").is_some();
        let message = &choice[if is_delta { "delta" } else { "message" }];
        self.is_streamed |= is_delta;
        self.has_choice |= message.is_object();
        match text(choice, "finish_reason")? {
            "" => {}
            reason => self.finish_reason = reason.into(),
        }
        self.refusal += text(message, "refusal")?;
        self.reasoning.add(message, is_delta);
        for call in message["tool_calls"].as_array().into_iter().flatten() {
            if is_delta {
                self.calls.add_piece(call)?;
            } else {
                self.calls.add_whole(call)?;
            }
        }
        let content = content(message)?;
        self.content += &content;
        Ok(content)
    }

    pub fn has_finished(&self) -> bool {
        !self.finish_reason.is_empty()
    }

    pub fn into_reply(self) -> Result<Reply, CallFailure> {
        if !self.has_choice {
            return Err("the response is no chat completion: it has no message".into());
        }
        let (text, finish) = match self.finish_reason.as_str() {
            _ if !self.refusal.is_empty() => (self.refusal, Finish::Refused),
            // A gateway may close a stream as usual when the model behind it has failed.
            "" if self.is_streamed && self.calls.has_unfinished() => {
                (self.content, Finish::Truncated)
            }
            "" | "stop" | "tool_calls" | "eos" | "eos_token" | "stop_sequence" => {
                (self.content, Finish::Complete)
            }
            "length" | "model_length" => (self.content, Finish::Truncated),
            // What came before the filter is no reason, and should not be shown as one.
            "content_filter" => (String::new(), Finish::Refused),
            reason => {
                let message = format!("the model stopped for an unknown reason, `{reason}`");
                return Err(CallFailure::Other(message));
            }
        };
        let mut reply = Reply::new(text).with_finish(finish);
        let reasoning = self.reasoning.into_members();
        let extras = self.calls.extra_contents();
        if !reasoning.is_empty() || extras.iter().any(|extra| !extra.is_null()) {
            let kept = json!({ "message": reasoning, "calls": extras });
            reply = reply.with_provider_data(CLIENT, &kept);
        }
        let calls = self.calls.into_tool_calls();
        let reply = calls.fold(reply, Reply::with_tool_call);
        Ok(self.usage.into_iter().fold(reply, Reply::with_usage))
    }
}

fn usage(usage: &Value) -> Option<Usage> {
    let input = usage["prompt_tokens"].as_u64()?;
    let output = usage["completion_tokens"].as_u64()?;
    let cached = usage["prompt_tokens_details"]["cached_tokens"].as_u64();
    let reasoning = usage["completion_tokens_details"]["reasoning_tokens"].as_u64();
    let usage = Usage::new(input, output).with_cached_tokens(cached.unwrap_or(0));
    Some(usage.with_reasoning_tokens(reasoning.unwrap_or(0)))
}

/// Mistral may send a list of parts, among which is its reasoning.
fn content(message: &Value) -> Result<String, CallFailure> {
    match &message["content"] {
        Value::Array(parts) => parts
            .iter()
            .filter(|part| part["type"] == "text")
            .map(|part| text(part, "text"))
            .collect(),
        _ => text(message, "content").map(String::from),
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
pub(super) fn failure(status: Option<u16>, body: &[u8]) -> CallFailure {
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
        Some(status) if error["code"] == "insufficient_quota" => {
            CallFailure::NoQuota(status, message)
        }
        Some(status) => CallFailure::Status(status, message),
        None => CallFailure::Other(format!("the server failed: {message}")),
    }
}
