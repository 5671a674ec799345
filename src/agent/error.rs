use std::error::Error;
use std::fmt;

use super::ModelError;
use crate::{Errors, echo};

/// Why a run has no [`Outcome`](super::Outcome). None of these is retried.
#[non_exhaustive]
pub enum AgentError {
    /// The request is invalid. The model was not called.
    Request(Errors),
    /// The model's dialect cannot express the answer's type. The model was not called.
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
        /// What the model said instead, which may be nothing.
        text: String,
    },
    /// The model was not reached, or its server failed.
    Transport(ModelError),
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
            Self::Refused { text } if text.is_empty() => f.write_str("the model refused to answer"),
            Self::Refused { text } => {
                write!(f, "the model refused to answer: {}", echo::message(text))
            }
            Self::Transport(error) => write!(f, "the call to the model failed: {error}"),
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
