use super::{Message, Request};

/// The size of a run's first call to the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Estimate {
    bytes: usize,
}

impl Estimate {
    pub(super) fn of(request: &Request) -> Self {
        let tools = request.tools().iter().map(|tool| {
            let schema = tool.schema().as_value().to_string();
            tool.name().len() + tool.description().len() + schema.len()
        });
        let bytes = tools.sum();
        request.messages().iter().fold(Self { bytes }, Self::and)
    }

    pub(super) fn and(self, message: &Message) -> Self {
        let calls = message
            .tool_calls()
            .iter()
            .map(|call| call.arguments().len());
        let bytes = self.bytes + message.text().len() + calls.sum::<usize>();
        Self { bytes }
    }

    /// The exact length of the messages, with the schemas that they hold, and of the tools.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// A rough count of input tokens, at four bytes each. No tokenizer is run.
    #[must_use]
    pub fn tokens(&self) -> usize {
        self.bytes.div_ceil(4)
    }
}
