use std::fmt;

use super::{ToolCall, Transcript, Usage};
use crate::Errors;
use crate::tool::ToolResult;

/// A run that reached an [`Outcome`], and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the outcome may be prose"]
pub struct Run<O> {
    pub(super) outcome: Outcome<O>,
    pub(super) attempts: usize,
    pub(super) usage: Option<Usage>,
    pub(super) transcript: Transcript,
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

    /// How many times the agent's own model was called.
    #[must_use]
    pub fn attempts(&self) -> usize {
        self.attempts
    }

    /// The tokens of all attempts and of the agents that ran as tools, if each was counted.
    #[must_use]
    pub fn usage(&self) -> Option<Usage> {
        self.usage
    }

    /// The whole conversation, with its history, to store or to [continue](super::Ask::history).
    #[must_use]
    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }
}

/// The answer in a model's last reply, or why there is none. No release adds a variant.
#[derive(Clone, PartialEq, Eq)]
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

impl<O> Outcome<O> {
    /// The answer, for code that has no use for prose.
    ///
    /// # Errors
    ///
    /// Why the last reply is no answer.
    pub fn into_result(self) -> Result<O, Errors> {
        match self {
            Self::Parsed(answer) => Ok(answer),
            Self::Prose { errors, .. } => Err(errors),
        }
    }
}

/// Shows nothing of prose, since no type has said which of it is secret.
impl<O: fmt::Debug> fmt::Debug for Outcome<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parsed(answer) => f.debug_tuple("Parsed").field(answer).finish(),
            Self::Prose { errors, .. } => f
                .debug_struct("Prose")
                .field("errors", errors)
                .finish_non_exhaustive(),
        }
    }
}

/// Progress in a streaming run. It is for display: only the [`Outcome`] is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The next piece of the reply.
    Text(&'a str),
    /// The reply so far has these errors, and a new one starts.
    Retry(&'a Errors),
    /// The model calls a tool. The call has not been checked.
    ToolCall(&'a ToolCall),
    /// A call has this result. One that waits for approval has none yet.
    ToolResult(&'a ToolCall, &'a ToolResult),
}
