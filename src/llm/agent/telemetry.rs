//! A span for each run, and an event and a counter for each retry, pause and failure.
//!
//! No request, reply or message of a check is logged, since any of them may quote a secret.

use metrics::counter;
use tracing::{Span, info, info_span, warn};

use super::AgentError;
use crate::Errors;
use crate::tool::telemetry::places_and_codes;

const TARGET: &str = "typefence::agent";

pub(super) fn span(agent: &str) -> Span {
    info_span!(target: TARGET, "run", agent)
}

pub(super) fn retried(agent: &str, attempt: usize, errors: &Errors) {
    let problems = places_and_codes(errors);
    info!(target: TARGET, agent, attempt, problems, "the reply is invalid; asking again");
    counter!("typefence_agent_retries_total", "agent" => agent.to_owned()).increment(1);
}

pub(super) fn degraded(agent: &str, attempts: usize, errors: &Errors) {
    let problems = places_and_codes(errors);
    warn!(target: TARGET, agent, attempts, problems, "no reply was valid; returning prose");
    counter!("typefence_agent_degraded_total", "agent" => agent.to_owned()).increment(1);
}

pub(super) fn ended(agent: &str, error: &AgentError) {
    let kind = match error {
        AgentError::NeedsApproval => return paused(agent),
        AgentError::Request(_) => "request",
        AgentError::Schema(_) => "schema",
        AgentError::Truncated { .. } => "truncated",
        AgentError::Refused { .. } => "refused",
        AgentError::Transport(_) => "transport",
        AgentError::Unsupported(_) => "unsupported",
        AgentError::TooManySteps { .. } => "steps",
        AgentError::TooManyTokens { .. } => "tokens",
        AgentError::TooManyToolCalls { .. } => "tool_calls",
        AgentError::Fatal(_) => "fatal",
    };
    let error = match error {
        AgentError::Request(errors) => places_and_codes(errors),
        AgentError::Fatal(error) => format!("the tool {:?} failed", error.tool_name()),
        other => other.to_string(),
    };
    warn!(target: TARGET, agent, kind, error, "the run failed");
    counter!("typefence_agent_failures_total", "agent" => agent.to_owned(), "kind" => kind)
        .increment(1);
}

fn paused(agent: &str) {
    info!(target: TARGET, agent, "the run waits for approval");
    counter!("typefence_agent_pauses_total", "agent" => agent.to_owned()).increment(1);
}
