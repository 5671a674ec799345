use super::Usage;
use crate::Errors;

/// A run that reached an [`Outcome`], and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the outcome may be prose"]
pub struct Run<O> {
    pub(super) outcome: Outcome<O>,
    pub(super) attempts: usize,
    pub(super) usage: Option<Usage>,
}

impl<O> Run<O> {
    /// The answer, or the reply that holds none.
    pub fn outcome(&self) -> &Outcome<O> {
        &self.outcome
    }

    /// The answer, or the reply that holds none, by value.
    pub fn into_outcome(self) -> Outcome<O> {
        self.outcome
    }

    /// How many times the model was called.
    #[must_use]
    pub fn attempts(&self) -> usize {
        self.attempts
    }

    /// The tokens of all attempts, if the model counted them each time.
    #[must_use]
    pub fn usage(&self) -> Option<Usage> {
        self.usage
    }
}

/// What a model's last reply came to. No release adds a variant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the outcome may be prose"]
pub enum Outcome<O> {
    /// A valid answer.
    Parsed(O),
    /// No valid answer, even after the retries.
    Prose {
        /// The last reply, unchecked.
        text: String,
        /// Why it is no answer.
        errors: Errors,
    },
}

/// Progress in a streaming run. It is for display: only the [`Outcome`] is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The next piece of the reply.
    Text(&'a str),
    /// The reply so far has these errors, and a new one starts.
    Retry(&'a Errors),
}
