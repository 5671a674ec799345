use std::{error, fmt, io};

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

    /// Whether the call ran out of time.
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

impl error::Error for OpenAiError {}

/// A failure before it is made safe to print: its text may be the server's, and hold the key.
pub(super) enum Fault {
    Status(u16, String),
    /// A status that looks like a rate limit, but that no waiting clears.
    NoQuota(u16, String),
    Connection(String),
    Timeout,
    TooLong,
    Other(String),
}

impl From<ureq::Error> for Fault {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Timeout(_) => Self::Timeout,
            // This is how a certificate is refused, which a second try would be too.
            ureq::Error::Io(error) if error.kind() == io::ErrorKind::InvalidData => {
                Self::Other(error.to_string())
            }
            ureq::Error::Io(error) => Self::Connection(error.to_string()),
            ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => {
                Self::Connection(error.to_string())
            }
            error => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        ureq::Error::from(error).into()
    }
}

impl From<&str> for Fault {
    fn from(message: &str) -> Self {
        Self::Other(message.into())
    }
}
