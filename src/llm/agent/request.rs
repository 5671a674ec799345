use serde_json::Value;

use super::Message;
use crate::dialect::Dialect;
use crate::tool::ToolOffer;

/// One call to a [`Model`](super::Model).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub(super) messages: Vec<Message>,
    pub(super) schema: Value,
    pub(super) tools: Vec<ToolOffer>,
    pub(super) dialect: Option<Dialect>,
}

impl Request {
    /// The system message, any history and the user's message. Then comes each reply so far,
    /// followed by the results of its calls or by its errors.
    #[must_use]
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// The answer's schema in the model's [dialect](super::Model::dialect), for a provider that
    /// constrains replies. The system message holds the full schema as well. It is null if the
    /// request [wants text](Self::wants_text).
    #[must_use]
    pub fn schema(&self) -> &Value {
        &self.schema
    }

    /// Whether the answer is [plain text](super::Text), so that no schema is to be sent.
    #[must_use]
    pub fn wants_text(&self) -> bool {
        self.schema.is_null()
    }

    /// The tools that the model may call.
    #[must_use]
    pub fn tools(&self) -> &[ToolOffer] {
        &self.tools
    }

    /// The dialect that the schemas are in. A client that finds none here has been wrapped by a
    /// model that names none, and should [adapt](Dialect::adapt) them itself.
    #[must_use]
    pub fn dialect(&self) -> Option<Dialect> {
        self.dialect
    }
}
