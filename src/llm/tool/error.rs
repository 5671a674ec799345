//! The errors by which a handler ends a run.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use crate::echo;

type BoxError = Box<dyn Error + Send + Sync>;

/// The error of a handler that may have to end an agent's run.
///
/// `?` and `into` make an ordinary one of any error or text, which the model reads.
///
/// ```
/// use typefence::prelude::*;
/// use typefence::tool::{Tool, ToolError};
///
/// #[boundary]
/// pub struct Charge {
///     pub cents: String,
/// }
///
/// async fn charge(args: Charge) -> Result<u32, ToolError> {
///     let _cents: u32 = args.cents.parse()?;
///     Err(ToolError::fatal("the bank is down"))
/// }
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() {
/// let tool = Tool::new("charge", "Charge the card.", charge);
/// assert!(tool.call(r#"{"cents": "many"}"#).await.fatal_error().is_none());
/// assert!(tool.call(r#"{"cents": "5"}"#).await.fatal_error().is_some());
/// # }
/// ```
#[derive(Debug)]
pub struct ToolError {
    pub(super) cause: BoxError,
    pub(super) is_fatal: bool,
}

impl ToolError {
    /// An error that no other call can put right. It ends the run, and the model does not read it.
    pub fn fatal(cause: impl Into<BoxError>) -> Self {
        Self {
            cause: cause.into(),
            is_fatal: true,
        }
    }

    /// Takes over a handler's error, of whatever type.
    pub(super) fn of<Failure: fmt::Display + 'static>(failure: Failure) -> Self {
        let text = failure.to_string();
        let failure: Box<dyn std::any::Any> = Box::new(failure);
        failure.downcast().map_or_else(|_| text.into(), |own| *own)
    }
}

impl<E: Into<BoxError>> From<E> for ToolError {
    fn from(cause: E) -> Self {
        Self {
            cause: cause.into(),
            is_fatal: false,
        }
    }
}

impl fmt::Display for ToolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

/// A handler's [fatal](ToolError::fatal) error. It displays without the secrets of the arguments.
#[derive(Clone)]
pub struct FatalError {
    tool: String,
    message: String,
    cause: Arc<dyn Error + Send + Sync>,
}

impl FatalError {
    pub(super) fn new(tool: &str, message: &str, cause: BoxError) -> Self {
        match cause.downcast::<Self>() {
            // It comes from a tool of an agent that is itself a tool.
            Ok(inner) => *inner,
            Err(cause) => Self {
                tool: tool.into(),
                message: echo::message(message),
                cause: cause.into(),
            },
        }
    }

    /// The name of the tool.
    #[must_use]
    pub fn tool_name(&self) -> &str {
        &self.tool
    }

    /// The error as the handler gave it, to downcast.
    #[must_use]
    pub fn get_ref(&self) -> &(dyn Error + Send + Sync + 'static) {
        self.cause.as_ref()
    }
}

impl fmt::Display for FatalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the tool {:?} failed: {}", self.tool, self.message)
    }
}

impl fmt::Debug for FatalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for FatalError {
    fn eq(&self, other: &Self) -> bool {
        self.tool == other.tool && self.message == other.message
    }
}

impl Eq for FatalError {}

impl Error for FatalError {}
