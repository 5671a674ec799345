//! An agent as the tool of another.

use std::sync::Arc;

use super::budget::Budget;
use super::settings::Settings;
use super::{AgentError, Ask, FailedRun, Outcome, Run};
use crate::Boundary;
use crate::tool::contexts::Need;
use crate::tool::dispatch::Setting;
use crate::tool::{Tool, ToolError, ToolResult};

pub(super) fn tool<I, O>(agent: Settings, name: String, description: String) -> Tool<I>
where
    I: Boundary + Send + Sync,
    O: Boundary + Send + Sync,
{
    let mode = agent.mode;
    let needs = needs_from_outside(&agent);
    let agent = Arc::new(agent);
    let tool = Tool::around::<O>(name, description, needs, move |request: I, setting| {
        Box::pin(run::<I, O>(Arc::clone(&agent), request, setting))
    });
    match mode {
        Some(mode) => tool.mode(mode),
        None => tool,
    }
}

/// What its answer and its tools need, less the states of its own toolboxes.
fn needs_from_outside(agent: &Settings) -> Vec<Need> {
    let own = agent.states();
    let mut needs = Vec::new();
    for need in agent.tools().flat_map(Tool::needs).chain(&agent.needs) {
        if !own.meets(need) && !needs.contains(need) {
            needs.push(*need);
        }
    }
    needs
}

async fn run<I, O>(
    agent: Arc<Settings>,
    request: I,
    parent: &Setting<'_>,
) -> Result<ToolResult, ToolError>
where
    I: Boundary + Send + Sync,
    O: Boundary + Send + Sync,
{
    let mut ask = Ask::<O>::typed(&agent, Ok(request));
    let question = &mut ask.question;
    question.is_tool = true;
    question.inherited = parent.contexts.clone();
    question.parent_budget = parent.contexts.state::<Budget>();
    question.hooks.extend_from_slice(parent.hooks);

    let ending = ask.run().await;
    match ending.map(Run::into_outcome).map_err(FailedRun::into_error) {
        Ok(Outcome::Parsed(answer)) => Ok(ToolResult::of(&answer)),
        Ok(Outcome::Prose { errors, .. }) => {
            Err(format!("the agent gave no valid answer. {errors}").into())
        }
        Err(AgentError::Fatal(error)) => Err(ToolError::fatal(error)),
        Err(error) => Err(error.into()),
    }
}
