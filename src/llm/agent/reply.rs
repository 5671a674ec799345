use serde_json::Value;

use super::message::ProviderData;
use super::{Message, ToolCall, Usage};

/// What a [`Model`](super::Model) said, and why it stopped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Reply {
    pub(super) message: Message,
    pub(super) finish: Finish,
    pub(super) usage: Option<Usage>,
}

impl Reply {
    /// A complete reply.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            message: Message::assistant(text),
            finish: Finish::Complete,
            usage: None,
        }
    }

    /// Adds a call of a tool. A reply with calls is not read for an answer.
    pub fn with_tool_call(mut self, call: ToolCall) -> Self {
        self.message.tool_calls.push(call);
        self
    }

    /// Keeps what the provider needs back with this turn, such as signed reasoning. A client finds
    /// it under its own name in [`Message::provider_data`], even in a transcript that was stored.
    pub fn with_provider_data(mut self, client: impl Into<String>, data: &Value) -> Self {
        let client = client.into();
        let json = data.to_string();
        self.message.provider_data = Some(ProviderData { client, json });
        self
    }

    /// Sets why the model stopped.
    pub fn with_finish(mut self, finish: Finish) -> Self {
        self.finish = finish;
        self
    }

    /// Sets the tokens that the provider counted.
    pub fn with_usage(mut self, usage: Usage) -> Self {
        self.usage = Some(usage);
        self
    }

    /// What the model said.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.message.text
    }

    /// What the model said, by value.
    #[must_use]
    pub fn into_text(self) -> String {
        self.message.text
    }

    /// The tools that the model calls.
    #[must_use]
    pub fn tool_calls(&self) -> &[ToolCall] {
        &self.message.tool_calls
    }

    /// Why the model stopped.
    #[must_use]
    pub fn finish(&self) -> Finish {
        self.finish
    }

    /// The tokens that the provider counted, if it did.
    #[must_use]
    pub fn usage(&self) -> Option<Usage> {
        self.usage
    }
}

impl From<&str> for Reply {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl From<ToolCall> for Reply {
    fn from(call: ToolCall) -> Self {
        Self::new("").with_tool_call(call)
    }
}

/// Why a model stopped. Only a complete reply is parsed, or has its calls made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Finish {
    /// It had said all that it meant to.
    Complete,
    /// It ran out of tokens.
    Truncated,
    /// It or its provider declined to answer.
    Refused,
}
