//! The agent that takes text.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::definition::Contracts;
use super::format::AnswerFormat;
use super::question::Start;
use super::settings::{AgentSettings, DEFAULT_TOOL_CALLS};
use super::{
    AgentError, Ask, Definition, Estimate, Event, Extractor, FailedRun, Message, Model, Run,
    Transcript,
};
use crate::tool::contexts::Need;
use crate::tool::{Toolbox, ValidCall, passwords};
use crate::{Boundary, Errors, Mode, Parser, compat};

/// Asks a model in text, and gets an `O`. A clone shares the model.
///
/// ```
/// use typefence::agent::{Agent, Outcome, Reply};
///
/// let model = |_request| async { Ok(Reply::new("[80, 443]")) };
/// let agent = Agent::<Vec<u16>>::new(model).instruction("List the ports.");
///
/// let run = agent.run_sync("HTTP and HTTPS")?;
/// assert_eq!(run.into_outcome(), Outcome::Parsed(vec![80, 443]));
/// # Ok::<(), typefence::agent::AgentError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Agent<O> {
    pub(super) settings: AgentSettings,
    answer: PhantomData<fn() -> O>,
}

impl<O: Boundary> Agent<O> {
    /// An agent with no instruction, which retries once and parses in [`Mode::Strict`].
    pub fn new(model: impl Model + 'static) -> Self {
        let output_schema = O::schema();
        let dialect = model.dialect();
        let settings = AgentSettings {
            model: Arc::new(model),
            dialect,
            name: crate::model::of::<O>().name().unwrap_or("agent").into(),
            format: AnswerFormat::of::<O>(&output_schema, dialect),
            definition: Definition {
                instruction: String::new(),
                input_schema: None,
                output_schema,
            },
            contracts: Contracts {
                input: None,
                output: compat::contract::<O>,
            },
            needs: Need::of_rules::<O>(),
            toolboxes: Vec::new(),
            offers: Ok(Vec::new()),
            hooks: Vec::new(),
            retries: 1,
            max_steps: None,
            max_tool_calls: DEFAULT_TOOL_CALLS,
            token_budget: u64::MAX,
            concurrent_calls: 1,
            extractor: Extractor::new(),
            mode: None,
        };
        let answer = PhantomData;
        Self { settings, answer }
    }

    pub(super) fn with_input<I: Boundary>(mut self) -> Self {
        self.settings.definition.input_schema = Some(I::schema());
        self.settings.contracts.input = Some(compat::contract::<I>);
        self
    }

    /// Takes the instruction and the schemas of a stored definition, and so its revision.
    ///
    /// ```
    /// use typefence::agent::{Agent, Definition, ScriptedModel};
    ///
    /// let model = ScriptedModel::default();
    /// let first = Agent::<u8>::new(model.clone()).instruction("Count.");
    /// let stored = typefence::serde_json::to_string(first.definition())?;
    ///
    /// let definition = Definition::from_json(&stored)?;
    /// assert_eq!(Agent::<u8>::new(model.clone()).load(&definition)?.definition(), &definition);
    /// assert!(Agent::<u16>::new(model).load(&definition).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Each [breaking change](compat::Change::is_breaking) from its schemas to the agent's types.
    pub fn load(mut self, stored: &Definition) -> Result<Self, Errors> {
        let settings = &mut self.settings;
        stored.check_fit(&settings.contracts)?;
        settings.format = AnswerFormat::of::<O>(stored.output_schema(), settings.dialect);
        settings.definition = stored.clone();
        Ok(self)
    }

    /// Sets what the model is told to do. The schema is added to it.
    pub fn instruction(mut self, instruction: impl Into<String>) -> Self {
        self.settings.definition.instruction = instruction.into();
        self
    }

    /// Sets how many times an invalid reply goes back to the model with its errors.
    pub fn retries(mut self, retries: usize) -> Self {
        self.settings.retries = retries;
        self
    }

    /// Sets how much to forgive in a reply.
    pub fn mode(mut self, mode: Mode) -> Self {
        self.settings.mode = Some(mode);
        self.settings.extractor = self.settings.extractor.parser(Parser::new().mode(mode));
        self
    }

    /// Sets the `agent` label of logs and metrics. The default is the name of `O`, if it has one.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.settings.name = name.into();
        self
    }

    /// Adds tools that the model may call before it answers. Each toolbox keeps its own mode and
    /// states. A name that is in two of them ends the run with [`AgentError::Schema`].
    pub fn tools(mut self, tools: Toolbox) -> Self {
        self.settings.add_tools(tools);
        self
    }

    /// Sets how many calls of one turn run side by side, at least one. By default they run one
    /// after another. Their results go to the model in the order of the calls either way.
    pub fn concurrent_calls(mut self, calls: usize) -> Self {
        self.settings.concurrent_calls = calls.max(1);
        self
    }

    /// Sets how many tool calls a run may have, valid or not. The default is 128. No call of the
    /// turn that passes it is made.
    pub fn max_tool_calls(mut self, calls: usize) -> Self {
        self.settings.max_tool_calls = calls;
        self
    }

    /// Adds a function that sees each call with valid arguments, before the tool's guards. If it
    /// returns an error, the handler does not run, and the model reads the reason.
    pub fn hook(
        mut self,
        hook: impl Fn(&ValidCall<'_>) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        self.settings.hooks.push(Arc::new(hook));
        self
    }

    /// Sets how many times a run may call the model. The default is 16 more than the retries.
    pub fn max_steps(mut self, steps: usize) -> Self {
        self.settings.max_steps = Some(steps);
        self
    }

    /// Sets how many input and output tokens a run may use. It is checked after each reply. Where
    /// the model gives no count, four bytes count as a token.
    pub fn token_budget(mut self, tokens: u64) -> Self {
        self.settings.token_budget = tokens;
        self
    }

    /// Also takes a reply that says more than the answer, as [`Extractor::search_prose`] does.
    pub fn search_prose(mut self) -> Self {
        self.settings.extractor = self.settings.extractor.search_prose();
        self
    }

    /// Says that the model's chat template opens a reasoning block, as
    /// [`Extractor::starts_in_reasoning`] does.
    pub fn starts_in_reasoning(mut self) -> Self {
        self.settings.extractor = self.settings.extractor.starts_in_reasoning();
        self
    }

    /// Starts a run that can have settings of its own. The passwords of URLs in the text are masked.
    pub fn ask(&self, text: &str) -> Ask<'_, O> {
        let question = Message::user(passwords::mask_in_text(text));
        Ask::new(&self.settings, Ok(Start::New(question)))
    }

    /// Goes on from the transcript of a run that paused or failed, in any process.
    ///
    /// [`approve`](Ask::approve) or [`deny`](Ask::deny) its pending calls. One that has neither
    /// pauses the run again. A transcript holds no settings, so give the run its states, contexts,
    /// checks and instructions again. Its budgets and its usage start anew.
    pub fn resume(&self, transcript: &Transcript) -> Ask<'_, O> {
        Ask::new(&self.settings, Ok(Start::Resumed(transcript.messages())))
    }

    /// The instruction, the schema and their revision.
    #[must_use]
    pub fn definition(&self) -> &Definition {
        &self.settings.definition
    }

    /// Sizes the first call of a run, without making it.
    ///
    /// # Errors
    ///
    /// [`AgentError::Schema`].
    pub fn estimate(&self, text: &str) -> Result<Estimate, AgentError> {
        self.ask(text).estimate()
    }

    /// Asks the model until a reply is valid or the retries are spent.
    ///
    /// # Errors
    ///
    /// The model cannot take the schema, is cut short, refuses, or is not reached. A reply that is
    /// merely invalid is no error, but [`Outcome::Prose`](super::Outcome::Prose).
    pub async fn run(&self, text: &str) -> Result<Run<O>, FailedRun> {
        self.ask(text).run().await
    }

    /// Does what [`run`](Self::run) does, and tells `on_event` of each reply as it comes.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub async fn stream(
        &self,
        text: &str,
        on_event: impl FnMut(Event<'_>) + Send,
    ) -> Result<Run<O>, FailedRun> {
        self.ask(text).stream(on_event).await
    }

    /// Blocks the thread on [`run`](Self::run). It starts no async runtime.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub fn run_sync(&self, text: &str) -> Result<Run<O>, FailedRun> {
        self.ask(text).run_sync()
    }

    /// Blocks the thread on [`stream`](Self::stream). It starts no async runtime.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub fn stream_sync(
        &self,
        text: &str,
        on_event: impl FnMut(Event<'_>) + Send,
    ) -> Result<Run<O>, FailedRun> {
        self.ask(text).stream_sync(on_event)
    }
}

impl<O> fmt::Debug for Agent<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("name", &self.settings.name)
            .field("retries", &self.settings.retries)
            .field("mode", &self.settings.mode.unwrap_or_default())
            .finish_non_exhaustive()
    }
}
