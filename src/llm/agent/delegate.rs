//! An agent as the tool of another.

use std::sync::Arc;

use super::budget::Budget;
use super::settings::AgentSettings;
use super::{AgentError, Ask, FailedRun, Outcome, Run};
use crate::Boundary;
use crate::tool::contexts::Need;
use crate::tool::dispatch::CallScope;
use crate::tool::{Tool, ToolError, ToolResult};

pub(super) fn tool<I, O>(agent: AgentSettings, name: String, description: String) -> Tool<I>
where
    I: Boundary + Send + Sync,
    O: Boundary + Send + Sync,
{
    let mode = agent.mode;
    let needs = needs_from_outside(&agent);
    let agent = Arc::new(agent);
    let tool = Tool::from_handler::<O>(name, description, needs, move |request: I, scope| {
        Box::pin(run::<I, O>(Arc::clone(&agent), request, scope))
    });
    match mode {
        Some(mode) => tool.mode(mode),
        None => tool,
    }
}

/// The states and contexts that the agent needs and its own toolboxes do not supply.
fn needs_from_outside(agent: &AgentSettings) -> Vec<Need> {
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
    agent: Arc<AgentSettings>,
    request: I,
    parent: &CallScope<'_>,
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
