//! A span for each call, and an event and a counter for each call that gives no output.
//!
//! Arguments, results and messages are never logged, since any of them may quote a secret.

use metrics::counter;
use tracing::{Span, info_span, warn};

use super::ToolResult;
use super::result::Status;
use crate::{Error, Errors};

const TARGET: &str = "typefence::tool";

/// The name is empty for an unknown tool, so that a model cannot make up labels.
pub(super) fn span(tool: &str, id: &str) -> Span {
    info_span!(target: TARGET, "tool_call", tool, id)
}

pub(super) fn answered(agent: &str, tool: &str, result: &ToolResult) {
    let kind = match result.status {
        Status::Succeeded | Status::Pending(_) => return,
        Status::Invalid(_) => "invalid",
        Status::Refused => "refused",
        Status::Unknown => "unknown",
        Status::Failed | Status::Fatal(_) => "failed",
    };
    let problems = result.argument_errors().map(places_and_codes);
    warn!(target: TARGET, agent, tool, kind, problems, "the call has no output");
    let labels = [
        ("agent", agent.to_owned()),
        ("tool", tool.to_owned()),
        ("kind", kind.to_owned()),
    ];
    counter!("typefence_tool_failures_total", &labels).increment(1);
}

/// The problems without their messages, such as `stars: range, note: missing`.
pub(crate) fn places_and_codes(errors: &Errors) -> String {
    let describe = |error: &Error| {
        if error.path().is_root() {
            error.code().to_string()
        } else {
            format!("{}: {}", error.path(), error.code())
        }
    };
    Vec::from_iter(errors.iter().map(describe)).join(", ")
}
