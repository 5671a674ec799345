use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{FatalError, PendingCall, passwords};
use crate::tree::Tree;
use crate::{Boundary, Errors, echo};

/// What goes back to the model: the handler's output, or `{"error": .., "problems": [..]}`.
///
/// It displays as compact JSON, and serializes as [`to_value`](Self::to_value). Secrets are masked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the model waits for the result, even of a call that failed"]
pub struct ToolResult {
    value: Value,
    pub(super) status: Status,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Succeeded,
    Invalid(Errors),
    Refused,
    Unknown,
    Failed,
    Fatal(FatalError),
    /// Only an agent meets this, and it pauses rather than passing it on.
    Pending(PendingCall),
}

impl ToolResult {
    pub(crate) fn of(output: &impl Boundary) -> Self {
        match Tree::of(output).map(Tree::into_json) {
            Ok(mut value) => {
                passwords::mask_in_value(&mut value);
                let status = Status::Succeeded;
                Self { value, status }
            }
            Err(errors) => Self::failed(errors.with_heading("The tool's output is invalid")),
        }
    }

    pub(super) fn invalid(errors: Errors) -> Self {
        Self {
            value: json!(errors),
            status: Status::Invalid(errors),
        }
    }

    pub(crate) fn refused(reason: &str) -> Self {
        Self::error(Status::Refused, &format!("the call was refused: {reason}"))
    }

    pub(crate) fn failed(error: impl fmt::Display) -> Self {
        Self::error(Status::Failed, &error.to_string())
    }

    pub(super) fn fatal(error: FatalError) -> Self {
        Self::error(Status::Fatal(error), "the tool failed, and cannot go on")
    }

    pub(super) fn pending(call: PendingCall) -> Self {
        Self::error(Status::Pending(call), "the call waits for approval")
    }

    pub(super) fn error(status: Status, text: &str) -> Self {
        let mut value = json!(Errors::custom(echo::message(text)));
        value["error"] = echo::mask_url_passwords(text).into();
        Self { value, status }
    }

    #[cfg(feature = "agent")]
    pub(crate) fn pending_call(&self) -> Option<&PendingCall> {
        match &self.status {
            Status::Pending(call) => Some(call),
            _ => None,
        }
    }

    /// Whether the tool is unknown, the call was invalid or refused, or its handler failed.
    #[must_use]
    pub fn is_error(&self) -> bool {
        self.status != Status::Succeeded
    }

    /// The problems in the arguments, if they are why the handler did not run.
    #[must_use]
    pub fn argument_errors(&self) -> Option<&Errors> {
        match &self.status {
            Status::Invalid(errors) => Some(errors),
            _ => None,
        }
    }

    /// The handler's error, if it is [fatal](super::ToolError::fatal). The model is not told it.
    #[must_use]
    pub fn fatal_error(&self) -> Option<&FatalError> {
        match &self.status {
            Status::Fatal(error) => Some(error),
            _ => None,
        }
    }

    /// A copy of the output or the error, as JSON.
    #[must_use]
    pub fn to_value(&self) -> Value {
        self.value.clone()
    }

    /// The output or the error, as JSON.
    #[must_use]
    pub fn into_value(self) -> Value {
        self.value
    }
}

impl fmt::Display for ToolResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl Serialize for ToolResult {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(out)
    }
}
