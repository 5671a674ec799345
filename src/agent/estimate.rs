use super::Request;

/// The size of a run's first call to the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Estimate {
    bytes: usize,
}

impl Estimate {
    pub(super) fn of(request: &Request) -> Self {
        let messages = request.messages().iter();
        let bytes = messages.map(|message| message.text().len()).sum();
        Self { bytes }
    }

    /// The exact length of the messages, with the schemas that they hold.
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
