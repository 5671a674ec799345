use std::error::Error;
use std::{fmt, io, iter};

/// Why [`OpenAi`](super::OpenAi) got no reply. Needs the feature `openai`.
///
/// It is inside [`AgentError::Transport`](crate::agent::AgentError::Transport), where
/// `downcast_ref` finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenAiError {
    pub(super) message: String,
    pub(super) status: Option<u16>,
    pub(super) is_timeout: bool,
}

impl OpenAiError {
    /// The HTTP status, if the server answered with one that is no success or named one in its error.
    #[must_use]
    pub fn status(&self) -> Option<u16> {
        self.status
    }

    /// Whether the server was silent for too long.
    #[must_use]
    pub fn is_timeout(&self) -> bool {
        self.is_timeout
    }
}

impl fmt::Display for OpenAiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for OpenAiError {}

/// A failure before it is made safe to print: its text may be the server's, and hold the key.
pub(super) enum CallFailure {
    Status(u16, String),
    /// A status that looks like a rate limit, but that no waiting clears.
    NoQuota(u16, String),
    Connection(String),
    Timeout,
    TooLong,
    Other(String),
}

impl From<reqwest::Error> for CallFailure {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() {
            return Self::Timeout;
        }
        // The URL may hold a key, and the outermost message says only that something failed.
        let error = error.without_url();
        let causes = Vec::from_iter(iter::successors(error.source(), |&cause| cause.source()));
        let text = causes
            .last()
            .map_or_else(|| error.to_string(), ToString::to_string);
        if error.is_builder() || causes.iter().copied().any(is_refused_certificate) {
            Self::Other(text)
        } else {
            Self::Connection(text)
        }
    }
}

/// A second try would be refused too. rustls reports it as invalid data, inside another `io::Error`.
fn is_refused_certificate(cause: &(dyn Error + 'static)) -> bool {
    cause.downcast_ref::<io::Error>().is_some_and(|error| {
        error.kind() == io::ErrorKind::InvalidData
            || error
                .get_ref()
                .is_some_and(|inner| is_refused_certificate(inner))
    })
}

impl From<&str> for CallFailure {
    fn from(message: &str) -> Self {
        Self::Other(message.into())
    }
}
