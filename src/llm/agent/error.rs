use std::error::Error;
use std::fmt;

use super::{Feature, ModelError, Transcript, Usage};
use crate::Errors;
use crate::tool::{FatalError, PendingCall};

/// Why a run has no [`Outcome`](super::Outcome). None of these is retried.
#[non_exhaustive]
pub enum AgentError {
    /// The request or its history is invalid, or a state or a context is missing. Neither the model
    /// nor a tool was called.
    Request(Errors),
    /// The model's dialect cannot express the answer's type or the tools, or the allowed values do
    /// not fit. The model was not called.
    Schema(Errors),
    /// The model ran out of tokens.
    #[non_exhaustive]
    Truncated {
        /// The reply as far as it came. It is never parsed.
        text: String,
    },
    /// The model or its provider declined to answer.
    #[non_exhaustive]
    Refused {
        /// What the model said instead, which may be nothing. It is never displayed.
        text: String,
    },
    /// The model was not reached, or its server failed.
    Transport(ModelError),
    /// The request holds something that the model would not pass on, and so was not sent.
    Unsupported(Feature),
    /// The run needed another call to the model, and had made as many as it may.
    #[non_exhaustive]
    TooManySteps {
        /// The agent's [`max_steps`](super::Agent::max_steps).
        limit: usize,
    },
    /// The run used more tokens than it may.
    #[non_exhaustive]
    TooManyTokens {
        /// The agent's [`token_budget`](super::Agent::token_budget).
        limit: u64,
        /// The input and output tokens of all its calls.
        used: u64,
    },
    /// The model called more tools than the run may.
    #[non_exhaustive]
    TooManyToolCalls {
        /// The agent's [`max_tool_calls`](super::Agent::max_tool_calls).
        limit: usize,
    },
    /// A guard [asks](crate::tool::Decision::Ask) for approval of the
    /// [pending](FailedRun::pending) calls. The run can be [resumed](super::Agent::resume).
    NeedsApproval,
    /// A handler ended the run.
    Fatal(FatalError),
}

impl fmt::Display for AgentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Request(errors) | Self::Schema(errors) => errors.fmt(f),
            Self::Truncated { text } => write!(
                f,
                "the model's reply was cut short after {} bytes; raise its token limit",
                text.len(),
            ),
            Self::Refused { .. } => f.write_str("the model refused to answer"),
            Self::Transport(error) => write!(f, "the call to the model failed: {error}"),
            Self::Unsupported(feature) => write!(
                f,
                "the model cannot carry {}; if it can, or wraps one that can, say so in \
                 `Model::supports`",
                format!("{feature:?}").to_lowercase(),
            ),
            Self::TooManySteps { limit } => {
                write!(
                    f,
                    "the run has no answer within its budget of {limit} steps"
                )
            }
            Self::TooManyTokens { limit, used } => {
                write!(f, "the run used {used} tokens, past its budget of {limit}")
            }
            Self::TooManyToolCalls { limit } => {
                write!(f, "the run went past its budget of {limit} tool calls")
            }
            Self::NeedsApproval => f.write_str(
                "the run waits for approval; see its `pending` calls, and `resume` its transcript",
            ),
            Self::Fatal(error) => error.fmt(f),
        }
    }
}

/// The same as `Display`, so that `unwrap` reads well and prints no reply.
impl fmt::Debug for AgentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for AgentError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            // Its own text is in ours already.
            Self::Transport(error) => error.source(),
            _ => None,
        }
    }
}

/// An [`AgentError`], with what the run had used and said until then. `?` converts it to the error.
///
/// ```
/// use typefence::agent::{Agent, AgentError, Finish, Reply, ScriptedModel, Usage};
///
/// let cut = Reply::new("12").with_finish(Finish::Truncated).with_usage(Usage::new(40, 2));
/// let failed = Agent::<u32>::new(ScriptedModel::new([cut])).ask("Count.").run_sync().unwrap_err();
/// assert!(matches!(failed.error(), AgentError::Truncated { .. }));
/// assert_eq!(failed.usage(), Some(Usage::new(40, 2)));
/// ```
pub struct FailedRun(Box<Failure>);

pub(super) struct Failure {
    pub error: AgentError,
    pub attempts: usize,
    pub usage: Option<Usage>,
    pub transcript: Transcript,
    pub pending: Vec<PendingCall>,
}

impl FailedRun {
    pub(super) fn new(failure: Failure) -> Self {
        Self(Box::new(failure))
    }

    /// Why the run failed.
    #[must_use]
    pub fn error(&self) -> &AgentError {
        &self.0.error
    }

    /// Why the run failed, by value.
    #[must_use]
    pub fn into_error(self) -> AgentError {
        self.0.error
    }

    /// How many times the agent's own model was called.
    #[must_use]
    pub fn attempts(&self) -> usize {
        self.0.attempts
    }

    /// The tokens of all replies that came, if the model counted them each time.
    #[must_use]
    pub fn usage(&self) -> Option<Usage> {
        self.0.usage
    }

    /// The turns up to the last complete reply. Every call in it is answered, except those that
    /// wait for approval.
    #[must_use]
    pub fn transcript(&self) -> &Transcript {
        &self.0.transcript
    }

    /// The calls that wait for approval. There are some exactly when the error is
    /// [`AgentError::NeedsApproval`].
    #[must_use]
    pub fn pending(&self) -> &[PendingCall] {
        &self.0.pending
    }
}

impl From<FailedRun> for AgentError {
    fn from(failed: FailedRun) -> Self {
        failed.into_error()
    }
}

impl fmt::Display for FailedRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.error(), f)
    }
}

impl fmt::Debug for FailedRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for FailedRun {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.error().source()
    }
}
