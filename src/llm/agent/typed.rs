use std::fmt;
use std::marker::PhantomData;

use super::{
    Agent, AgentError, Ask, Definition, Estimate, Event, FailedRun, Model, Run, Transcript,
    delegate,
};
use crate::tool::{Tool, Toolbox, ValidCall};
use crate::{Boundary, Errors, Mode};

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

impl<I: Boundary + Send + Sync, O: Boundary> TypedAgent<I, O> {
    /// An agent with no instruction, which retries once and parses in [`Mode::Strict`].
    pub fn new(model: impl Model + 'static) -> Self {
        Self::from_agent(Agent::new(model).with_input::<I>())
    }

    fn from_agent(agent: Agent<O>) -> Self {
        let request = PhantomData;
        Self { agent, request }
    }

    /// Sets what the model is told to do. The schemas are added to it.
    pub fn instruction(self, instruction: impl Into<String>) -> Self {
        Self::from_agent(self.agent.instruction(instruction))
    }

    /// Sets how many times an invalid reply goes back to the model with its errors.
    pub fn retries(self, retries: usize) -> Self {
        Self::from_agent(self.agent.retries(retries))
    }

    /// Sets how much to forgive in a reply, and in a request that comes as JSON.
    pub fn mode(self, mode: Mode) -> Self {
        Self::from_agent(self.agent.mode(mode))
    }

    /// Sets the `agent` label of logs and metrics. The default is the name of `O`, if it has one.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self::from_agent(self.agent.name(name))
    }

    /// Does what [`Agent::load`] does.
    ///
    /// # Errors
    ///
    /// Each breaking change from its schemas to `I` and `O`.
    pub fn load(self, stored: &Definition) -> Result<Self, Errors> {
        self.agent.load(stored).map(Self::from_agent)
    }

    /// Does what [`Agent::tools`] does.
    pub fn tools(self, tools: Toolbox) -> Self {
        Self::from_agent(self.agent.tools(tools))
    }

    /// Does what [`Agent::hook`] does.
    pub fn hook(
        self,
        hook: impl Fn(&ValidCall<'_>) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self::from_agent(self.agent.hook(hook))
    }

    /// Does what [`Agent::max_steps`] does.
    pub fn max_steps(self, steps: usize) -> Self {
        Self::from_agent(self.agent.max_steps(steps))
    }

    /// Does what [`Agent::token_budget`] does.
    pub fn token_budget(self, tokens: u64) -> Self {
        Self::from_agent(self.agent.token_budget(tokens))
    }

    /// Does what [`Agent::max_tool_calls`] does.
    pub fn max_tool_calls(self, calls: usize) -> Self {
        Self::from_agent(self.agent.max_tool_calls(calls))
    }

    /// Does what [`Agent::concurrent_calls`] does.
    pub fn concurrent_calls(self, calls: usize) -> Self {
        Self::from_agent(self.agent.concurrent_calls(calls))
    }

    /// Does what [`Agent::search_prose`] does.
    pub fn search_prose(self) -> Self {
        Self::from_agent(self.agent.search_prose())
    }

    /// Does what [`Agent::starts_in_reasoning`] does.
    pub fn starts_in_reasoning(self) -> Self {
        Self::from_agent(self.agent.starts_in_reasoning())
    }

    /// Starts a run that can have settings of its own.
    pub fn ask(&self, request: &I) -> Ask<'_, O> {
        Ask::typed(&self.agent.settings, Ok(request.clone()))
    }

    /// Does what [`ask`](Self::ask) does, for a request in JSON. If that is invalid, the run fails
    /// with [`AgentError::Request`].
    pub fn ask_json(&self, request: &str) -> Ask<'_, O> {
        let settings = &self.agent.settings;
        Ask::typed::<I>(settings, settings.extractor.parser.json(request))
    }

    /// Does what [`Agent::resume`] does.
    pub fn resume(&self, transcript: &Transcript) -> Ask<'_, O> {
        self.agent.resume(transcript)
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
    pub async fn run_typed(&self, request: &I) -> Result<Run<O>, FailedRun> {
        self.ask(request).run().await
    }

    /// Parses a request and, if it is valid, does what [`run_typed`](Self::run_typed) does.
    ///
    /// # Errors
    ///
    /// Every problem in the request, or those of [`Agent::run`].
    pub async fn run_json(&self, request: &str) -> Result<Run<O>, FailedRun> {
        self.ask_json(request).run().await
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
    ) -> Result<Run<O>, FailedRun> {
        self.ask(request).stream(on_event).await
    }

    /// Blocks the thread on [`run_typed`](Self::run_typed). It starts no async runtime.
    ///
    /// # Errors
    ///
    /// Those of [`run_typed`](Self::run_typed).
    pub fn run_typed_sync(&self, request: &I) -> Result<Run<O>, FailedRun> {
        self.ask(request).run_sync()
    }

    /// Blocks the thread on [`run_json`](Self::run_json). It starts no async runtime.
    ///
    /// # Errors
    ///
    /// Those of [`run_json`](Self::run_json).
    pub fn run_json_sync(&self, request: &str) -> Result<Run<O>, FailedRun> {
        self.ask_json(request).run_sync()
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
    ) -> Result<Run<O>, FailedRun> {
        self.ask(request).stream_sync(on_event)
    }

    /// Makes a tool whose arguments are an `I` and whose output is an `O`. Prose and
    /// [`AgentError`]s are failures of the tool, and a fatal error stays fatal.
    ///
    /// Inside another agent's run, it spends that run's budgets as well as its own, adds to its
    /// usage, gets its states and contexts, and passes through its hooks. It cannot pause, so a
    /// call of its own that needs approval is refused. Guard this tool instead.
    pub fn into_tool(self, name: impl Into<String>, description: impl Into<String>) -> Tool<I>
    where
        O: Send + Sync,
    {
        delegate::tool::<I, O>(self.agent.settings, name.into(), description.into())
    }
}

impl<I, O> fmt::Debug for TypedAgent<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TypedAgent").field(&self.agent).finish()
    }
}
