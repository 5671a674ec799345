use serde_json::Value;

/// One call to a [`Model`](super::Model).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    messages: Vec<Message>,
    schema: Value,
}

impl Request {
    pub(super) fn new(schema: Value) -> Self {
        let messages = Vec::new();
        Self { messages, schema }
    }

    pub(super) fn with(mut self, role: Role, text: String) -> Self {
        self.messages.push(Message { role, text });
        self
    }

    /// The system message and the user's, then each failed reply followed by its errors.
    #[must_use]
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// The answer's schema in the model's [dialect](super::Model::dialect), for a provider that
    /// constrains replies. The system message holds the full schema as well.
    #[must_use]
    pub fn schema(&self) -> &Value {
        &self.schema
    }
}

/// One turn of a conversation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    role: Role,
    text: String,
}

impl Message {
    /// Who speaks.
    #[must_use]
    pub fn role(&self) -> Role {
        self.role
    }

    /// What is said.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Who a [`Message`] is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The developer, with the instruction and the schemas.
    System,
    /// The caller, with a request or the errors in a reply.
    User,
    /// The model.
    Assistant,
}

impl Role {
    /// The name that chat APIs use, such as `assistant`.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::User => "user",
            Self::Assistant => "assistant",
        }
    }
}
