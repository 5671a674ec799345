use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::tree::Tree;
use crate::{Boundary, Errors, echo};

/// What goes back to the model: the handler's output, or `{"error": .., "problems": [..]}`.
///
/// It displays as compact JSON, and serializes as [`to_value`](Self::to_value). Secrets are masked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the model waits for the result, even of a call that failed"]
pub struct ToolResult {
    value: Value,
    status: Status,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Status {
    Succeeded,
    Refused(Errors),
    Failed,
}

impl ToolResult {
    pub(super) fn of(outcome: Result<impl Boundary, impl fmt::Display>) -> Self {
        match outcome.map(|output| Tree::of(&output).map(Tree::into_json)) {
            Ok(Ok(value)) => Self {
                value,
                status: Status::Succeeded,
            },
            Ok(Err(errors)) => Self::failed(errors.with_heading("The tool's output is invalid")),
            Err(error) => Self::failed(error),
        }
    }

    pub(super) fn refused(errors: Errors) -> Self {
        Self {
            value: json!(errors),
            status: Status::Refused(errors),
        }
    }

    pub(crate) fn failed(error: impl fmt::Display) -> Self {
        let text = error.to_string();
        let mut value = json!(Errors::custom(echo::message(&text)));
        value["error"] = echo::mask_url_passwords(&text).into();
        Self {
            value,
            status: Status::Failed,
        }
    }

    /// Whether the tool is unknown, its arguments were refused, or its handler failed.
    #[must_use]
    pub fn is_error(&self) -> bool {
        self.status != Status::Succeeded
    }

    /// The problems in the arguments, if they are why the handler did not run.
    #[must_use]
    pub fn argument_errors(&self) -> Option<&Errors> {
        match &self.status {
            Status::Refused(errors) => Some(errors),
            Status::Succeeded | Status::Failed => None,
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
