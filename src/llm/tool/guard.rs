//! What a guard decides, and the call that then waits for a person.

use std::fmt;

use serde_json::Value;

/// What a [guard](super::Tool::guard) says of a call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// The handler may run.
    Allow,
    /// A person has to approve the call. An agent's run pauses. Where nothing can pause, as in
    /// [`Toolbox::call`](super::Toolbox::call), the call is refused.
    Ask,
    /// The handler does not run, and the model reads this reason.
    Refuse(String),
}

/// A call with valid arguments that waits for approval.
#[derive(Clone, PartialEq, Eq)]
pub struct PendingCall {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) arguments: Value,
}

impl PendingCall {
    /// What to approve or deny it by. Its handler [reads the same](super::Call::unique_id).
    #[must_use]
    pub fn unique_id(&self) -> &str {
        &self.id
    }

    /// The name of the tool.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The arguments as their type writes them: normalized, with defaults, and with secrets masked.
    #[must_use]
    pub fn arguments(&self) -> &Value {
        &self.arguments
    }
}

impl fmt::Debug for PendingCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PendingCall")
            .field("id", &self.id)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
