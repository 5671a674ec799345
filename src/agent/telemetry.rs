//! A log event and a count for each way that a run falls short. No request or reply is logged.

use metrics::counter;
use tracing::{info, warn};

use super::AgentError;
use crate::Errors;

const TARGET: &str = "typefence::agent";

pub(super) fn retried(agent: &str, attempt: usize, errors: &Errors) {
    info!(target: TARGET, agent, attempt, %errors, "the reply is invalid; asking again");
    counter!("typefence_agent_retries_total", "agent" => agent.to_owned()).increment(1);
}

pub(super) fn degraded(agent: &str, attempts: usize, errors: &Errors) {
    warn!(target: TARGET, agent, attempts, %errors, "no reply was valid; returning prose");
    counter!("typefence_agent_degraded_total", "agent" => agent.to_owned()).increment(1);
}

pub(super) fn failed(agent: &str, error: &AgentError) {
    let kind = match error {
        AgentError::Request(_) => "request",
        AgentError::Schema(_) => "schema",
        AgentError::Truncated { .. } => "truncated",
        AgentError::Refused { .. } => "refused",
        AgentError::Transport(_) => "transport",
        AgentError::Unsupported(_) => "unsupported",
        AgentError::TooManySteps { .. } => "steps",
        AgentError::TooManyTokens { .. } => "tokens",
    };
    warn!(target: TARGET, agent, kind, %error, "the run failed");
    counter!("typefence_agent_failures_total", "agent" => agent.to_owned(), "kind" => kind)
        .increment(1);
}
