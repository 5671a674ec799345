use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use pollster::block_on;

use super::canonical::Canonical;
use super::{Agent, AgentError, Ask, Definition, Estimate, Event, Model, Outcome, Run};
use crate::tool::{Tool, Toolbox, ValidCall};
use crate::tree::Tree;
use crate::{Boundary, Errors, Mode, Parser};

/// Asks a model with an `I`, and gets an `O`. A clone shares the model.
///
/// The request is the user's message, as JSON with its keys sorted and its secrets masked. See the
/// [module](super) for an example.
#[derive(Clone)]
#[must_use]
pub struct TypedAgent<I, O> {
    agent: Agent<O>,
    request: PhantomData<fn(I)>,
}

impl<I: Boundary, O: Boundary> TypedAgent<I, O> {
    /// An agent with no instruction, which retries once and parses in [`Mode::Strict`].
    pub fn new(model: impl Model + 'static) -> Self {
        Self::around(Agent::taking(Some(I::schema()), model))
    }

    fn around(agent: Agent<O>) -> Self {
        let request = PhantomData;
        Self { agent, request }
    }

    /// Sets what the model is told to do. The schemas are added to it.
    pub fn instruction(self, instruction: impl Into<String>) -> Self {
        Self::around(self.agent.instruction(instruction))
    }

    /// Sets how many times an invalid reply goes back to the model with its errors.
    pub fn retries(self, retries: usize) -> Self {
        Self::around(self.agent.retries(retries))
    }

    /// Sets how much to forgive in a reply, and in a request that comes as JSON.
    pub fn mode(self, mode: Mode) -> Self {
        Self::around(self.agent.mode(mode))
    }

    /// Sets the `agent` label of logs and metrics. The default is the name of `O`, if it has one.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self::around(self.agent.name(name))
    }

    /// Does what [`Agent::load`] does.
    ///
    /// # Errors
    ///
    /// Each place in which its schemas differ from those of `I` and `O`, but for documentation.
    pub fn load(self, stored: &Definition) -> Result<Self, Errors> {
        self.agent.load(stored).map(Self::around)
    }

    /// Does what [`Agent::tools`] does.
    pub fn tools(self, tools: Toolbox) -> Self {
        Self::around(self.agent.tools(tools))
    }

    /// Does what [`Agent::hook`] does.
    pub fn hook(
        self,
        hook: impl Fn(&ValidCall<'_>) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self::around(self.agent.hook(hook))
    }

    /// Does what [`Agent::max_steps`] does.
    pub fn max_steps(self, steps: usize) -> Self {
        Self::around(self.agent.max_steps(steps))
    }

    /// Does what [`Agent::token_budget`] does.
    pub fn token_budget(self, tokens: u64) -> Self {
        Self::around(self.agent.token_budget(tokens))
    }

    /// Does what [`Agent::whole_reply`] does.
    pub fn whole_reply(self) -> Self {
        Self::around(self.agent.whole_reply())
    }

    /// Starts a run that can have settings of its own.
    pub fn ask(&self, request: &I) -> Ask<'_, O> {
        Ask::new(&self.agent.settings, render(request.clone()))
    }

    /// The instruction, both schemas and their revision.
    #[must_use]
    pub fn definition(&self) -> &Definition {
        self.agent.definition()
    }

    /// Sizes the first call of a run, without making it.
    ///
    /// # Errors
    ///
    /// [`AgentError::Request`] or [`AgentError::Schema`].
    pub fn estimate_typed(&self, request: &I) -> Result<Estimate, AgentError> {
        self.ask(request).estimate()
    }

    /// Asks the model until a reply is valid or the retries are spent.
    ///
    /// # Errors
    ///
    /// Those of [`Agent::run`], or a request that is invalid. Only a type that is not sealed can
    /// be, such as a list with a NaN.
    pub async fn run_typed(&self, request: &I) -> Result<Run<O>, AgentError> {
        Ok(self.ask(request).run().await?)
    }

    /// Parses a request and, if it is valid, does what [`run_typed`](Self::run_typed) does.
    ///
    /// # Errors
    ///
    /// Every problem in the request, or those of [`Agent::run`].
    pub async fn run_json(&self, request: &str) -> Result<Run<O>, AgentError> {
        let settings = &self.agent.settings;
        let input = settings.parser().json(request).and_then(render::<I>);
        Ok(Ask::new(settings, input).run().await?)
    }

    /// Does what [`run_typed`](Self::run_typed) does, and tells `on_event` of each reply as it
    /// comes.
    ///
    /// # Errors
    ///
    /// Those of [`run_typed`](Self::run_typed).
    pub async fn stream_typed(
        &self,
        request: &I,
        on_event: impl FnMut(Event<'_>) + Send,
    ) -> Result<Run<O>, AgentError> {
        Ok(self.ask(request).stream(on_event).await?)
    }

    /// Blocks the thread on [`run_typed`](Self::run_typed). It starts no async runtime.
    ///
    /// # Errors
    ///
    /// Those of [`run_typed`](Self::run_typed).
    pub fn run_typed_sync(&self, request: &I) -> Result<Run<O>, AgentError> {
        block_on(self.run_typed(request))
    }

    /// Blocks the thread on [`run_json`](Self::run_json). It starts no async runtime.
    ///
    /// # Errors
    ///
    /// Those of [`run_json`](Self::run_json).
    pub fn run_json_sync(&self, request: &str) -> Result<Run<O>, AgentError> {
        block_on(self.run_json(request))
    }

    /// Blocks the thread on [`stream_typed`](Self::stream_typed). It starts no async runtime.
    ///
    /// # Errors
    ///
    /// Those of [`run_typed`](Self::run_typed).
    pub fn stream_typed_sync(
        &self,
        request: &I,
        on_event: impl FnMut(Event<'_>) + Send,
    ) -> Result<Run<O>, AgentError> {
        block_on(self.stream_typed(request, on_event))
    }

    /// Makes a tool whose arguments are an `I` and whose output is an `O`. Prose and
    /// [`AgentError`]s are failures of the tool.
    pub fn into_tool(self, name: impl Into<String>, description: impl Into<String>) -> Tool {
        let mode = self.agent.settings.mode;
        let agent = Arc::new(self.agent);
        let tool = Tool::new(name, description, move |request: I| {
            let (agent, input) = (Arc::clone(&agent), render(request));
            async move {
                match Ask::<O>::new(&agent.settings, input)
                    .run()
                    .await
                    .map(Run::into_outcome)
                {
                    Ok(Outcome::Parsed(answer)) => Ok(answer),
                    Ok(Outcome::Prose { errors, .. }) => {
                        Err(format!("the agent gave no valid answer. {errors}"))
                    }
                    Err(error) => Err(error.to_string()),
                }
            }
        });
        match mode {
            Some(mode) => tool.mode(mode),
            None => tool,
        }
    }
}

fn render<I: Boundary>(request: I) -> Result<String, Errors> {
    let value = Tree::of(&Parser::new().check(request)?)?.into_json();
    Ok(Canonical(&value).to_string())
}

impl<I, O> fmt::Debug for TypedAgent<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TypedAgent").field(&self.agent).finish()
    }
}
