//! The JSON of a chat completion, whole or in the chunks of a stream.

use serde_json::Value;

use super::error::Fault;
use crate::agent::{Finish, Reply, Usage};

#[derive(Default)]
pub(super) struct Completion {
    has_choice: bool,
    content: String,
    refusal: String,
    finish_reason: String,
    usage: Option<Usage>,
}

impl Completion {
    /// Takes in a whole response or one chunk, and returns the content that it adds.
    pub fn add(&mut self, json: &[u8]) -> Result<String, Fault> {
        let part: Value = serde_json::from_slice(json)
            .map_err(|error| Fault::Other(format!("the response is not JSON: {error}")))?;
        if !part["error"].is_null() {
            let message = format!("the server failed: {}", complaint(json));
            return Err(Fault::Other(message));
        }
        let tokens = |key: &str| part["usage"][key].as_u64();
        if let Some((input, output)) = tokens("prompt_tokens").zip(tokens("completion_tokens")) {
            self.usage = Some(Usage::new(input, output));
        }
        let choice = &part["choices"][0];
        let message = choice.get("delta").unwrap_or(&choice["message"]);
        self.has_choice |= message.is_object();
        match text(choice, "finish_reason")? {
            "" => {}
            reason => self.finish_reason = reason.into(),
        }
        self.refusal += text(message, "refusal")?;
        let content = text(message, "content")?;
        self.content += content;
        Ok(content.into())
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
            "stop" | "" => (self.content, Finish::Complete),
            "length" => (self.content, Finish::Truncated),
            // What came before the filter is no reason, and should not be shown as one.
            "content_filter" => (String::new(), Finish::Refused),
            reason => {
                let message = format!("the model stopped for an unknown reason, `{reason}`");
                return Err(Fault::Other(message));
            }
        };
        let reply = Reply::new(text).with_finish(finish);
        Ok(self.usage.into_iter().fold(reply, Reply::with_usage))
    }
}

fn text<'a>(object: &'a Value, key: &str) -> Result<&'a str, Fault> {
    match &object[key] {
        Value::Null => Ok(""),
        Value::String(text) => Ok(text),
        _ => Err(Fault::Other(format!("the response's `{key}` is not text"))),
    }
}

/// The message in the body of an error, or else all of the body.
pub(super) fn complaint(body: &[u8]) -> String {
    let Ok(json) = serde_json::from_slice::<Value>(body) else {
        return String::from_utf8_lossy(body).trim().into();
    };
    let message = json["error"]["message"].as_str().or(json["error"].as_str());
    message.map_or_else(|| json.to_string(), String::from)
}
