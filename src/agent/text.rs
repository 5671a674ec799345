//! The agent that takes text.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use pollster::block_on;
use schemars::Schema;

use super::format::Format;
use super::settings::Settings;
use super::{AgentError, Ask, Definition, Estimate, Event, Model, Run};
use crate::dialect::Dialect;
use crate::tool::{Toolbox, ValidCall};
use crate::{Boundary, Errors, Mode};

/// Asks a model in text, and gets an `O`. A clone shares the model.
///
/// ```
/// use typefence::agent::{Agent, Outcome, Reply};
///
/// let model = |_request| async { Ok(Reply::new("They are [80, 443].")) };
/// let agent = Agent::<Vec<u16>>::new(model).instruction("List the ports.");
///
/// let run = agent.run_sync("HTTP and HTTPS")?;
/// assert_eq!(run.into_outcome(), Outcome::Parsed(vec![80, 443]));
/// # Ok::<(), typefence::agent::AgentError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Agent<O> {
    pub(super) settings: Settings,
    answer: PhantomData<fn() -> O>,
}

impl<O: Boundary> Agent<O> {
    /// An agent with no instruction, which retries once and parses in [`Mode::Strict`].
    pub fn new(model: impl Model + 'static) -> Self {
        Self::taking(None, model)
    }

    pub(super) fn taking(input_schema: Option<Schema>, model: impl Model + 'static) -> Self {
        let (output_schema, dialect) = (O::schema(), model.dialect());
        let settings = Settings {
            model: Arc::new(model),
            dialect,
            name: crate::model::of::<O>().name().unwrap_or("agent").into(),
            format: Format::new(&output_schema, dialect).map(Arc::new),
            definition: Definition {
                instruction: String::new(),
                input_schema,
                output_schema,
            },
            tools: Toolbox::new(),
            offers: Ok(Vec::new()),
            hooks: Vec::new(),
            retries: 1,
            max_steps: None,
            token_budget: None,
            wants_whole_reply: false,
            mode: None,
        };
        let answer = PhantomData;
        Self { settings, answer }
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
    /// Each place in which its schemas differ from those of the agent's types, other than in words.
    pub fn load(mut self, stored: &Definition) -> Result<Self, Errors> {
        let settings = &mut self.settings;
        stored.check_fit(&settings.definition)?;
        settings.format = Format::new(stored.output_schema(), settings.dialect).map(Arc::new);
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
        self
    }

    /// Sets the `agent` label of logs and metrics. The default is the name of `O`, if it has one.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.settings.name = name.into();
        self
    }

    /// Sets the tools that the model may call before it answers. The calls of a turn are made one
    /// after another, in order.
    pub fn tools(mut self, tools: Toolbox) -> Self {
        // MCP's dialect is the type's own schema.
        self.settings.offers = tools.offers(self.settings.dialect.unwrap_or(Dialect::Mcp));
        self.settings.tools = tools;
        self
    }

    /// Adds a function that sees each call with valid arguments. If it returns an error, the
    /// handler does not run, and the model reads the reason.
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
        self.settings.token_budget = Some(tokens);
        self
    }

    /// Takes only a reply that is the answer and nothing else, as
    /// [`extract_whole`](super::extract_whole) does. Use it for decisions that matter.
    pub fn whole_reply(mut self) -> Self {
        self.settings.wants_whole_reply = true;
        self
    }

    /// Starts a run that can have settings of its own.
    pub fn ask(&self, text: &str) -> Ask<'_, O> {
        Ask::new(&self.settings, Ok(text.into()))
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
    pub async fn run(&self, text: &str) -> Result<Run<O>, AgentError> {
        Ok(self.ask(text).run().await?)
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
    ) -> Result<Run<O>, AgentError> {
        Ok(self.ask(text).stream(on_event).await?)
    }

    /// Blocks the thread on [`run`](Self::run). It starts no async runtime.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub fn run_sync(&self, text: &str) -> Result<Run<O>, AgentError> {
        block_on(self.run(text))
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
    ) -> Result<Run<O>, AgentError> {
        block_on(self.stream(text, on_event))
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
