/// What a [`Model`](super::Model) said, and why it stopped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Reply {
    text: String,
    finish: Finish,
    usage: Option<Usage>,
}

impl Reply {
    /// A complete reply.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            finish: Finish::Complete,
            usage: None,
        }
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
        &self.text
    }

    /// What the model said, by value.
    #[must_use]
    pub fn into_text(self) -> String {
        self.text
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

/// Why a model stopped. Only a complete reply is parsed.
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

/// Tokens, as a provider counts them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Usage {
    input_tokens: u64,
    output_tokens: u64,
}

impl Usage {
    /// The tokens read and the tokens written.
    #[must_use]
    pub const fn new(input_tokens: u64, output_tokens: u64) -> Self {
        Self {
            input_tokens,
            output_tokens,
        }
    }

    /// The tokens that the model read.
    #[must_use]
    pub const fn input_tokens(&self) -> u64 {
        self.input_tokens
    }

    /// The tokens that the model wrote.
    #[must_use]
    pub const fn output_tokens(&self) -> u64 {
        self.output_tokens
    }

    pub(super) const fn plus(self, other: Self) -> Self {
        Self::new(
            self.input_tokens.saturating_add(other.input_tokens),
            self.output_tokens.saturating_add(other.output_tokens),
        )
    }
}
