//! Tools: what reaches a handler, what goes back to the model, and what providers are told.

#![cfg(feature = "tool")]

mod calls;
mod descriptors;
#[path = "../../examples/domain/mod.rs"]
mod domain;
mod mcp;
mod mcp_schemas;
mod toolbox;

use typefence::prelude::*;
use typefence::tool::{Tool, ToolResult};

#[boundary]
struct Resolve {
    incident_id: domain::IncidentId,
}

#[boundary]
struct Nothing {}

/// A tool that returns what its handler was given.
fn echo<T: Boundary + Send + Sync>(name: &str) -> Tool {
    Tool::new(name, "Echo.", |args: T| async { Ok::<_, String>(args) }).into()
}

/// Each problem of an error result, as `path:code`.
fn problems(result: &ToolResult) -> Vec<String> {
    assert!(result.is_error(), "{result}");
    let value = result.to_value();
    let problems = value["problems"].as_array().unwrap().iter();
    problems
        .map(|problem| format!("{}:{}", problem["path"], problem["code"]).replace('"', ""))
        .collect()
}
