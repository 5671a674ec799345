//! The agent that takes text.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use pollster::block_on;
use schemars::Schema;
use serde_json::Value;

use super::model::AnyModel;
use super::{AgentError, Definition, Estimate, Event, Model, Run};
use crate::dialect::Adapted;
use crate::{Boundary, Errors, Mode, Parser};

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
    pub(super) model: Arc<dyn AnyModel>,
    pub(super) name: String,
    pub(super) definition: Definition,
    pub(super) wire_schema: Result<Value, Errors>,
    pub(super) retries: usize,
    /// Left to the toolbox, in a tool, unless it is set here.
    pub(super) mode: Option<Mode>,
    answer: PhantomData<fn() -> O>,
}

impl<O: Boundary> Agent<O> {
    /// An agent with no instruction, which retries once and parses in [`Mode::Strict`].
    pub fn new(model: impl Model + 'static) -> Self {
        Self::taking(None, model)
    }

    pub(super) fn taking(input_schema: Option<Schema>, model: impl Model + 'static) -> Self {
        let output_schema = O::schema();
        let wire_schema = match model.dialect() {
            Some(dialect) => dialect.schema::<O>().map(Adapted::into_value),
            None => Ok(output_schema.as_value().clone()),
        };
        Self {
            model: Arc::new(model),
            name: crate::model::of::<O>().name().unwrap_or("agent").into(),
            definition: Definition {
                instruction: String::new(),
                input_schema,
                output_schema,
            },
            wire_schema,
            retries: 1,
            mode: None,
            answer: PhantomData,
        }
    }

    /// Sets what the model is told to do. The schema is added to it.
    pub fn instruction(mut self, instruction: impl Into<String>) -> Self {
        self.definition.instruction = instruction.into();
        self
    }

    /// Sets how many times an invalid reply goes back to the model with its errors.
    pub fn retries(mut self, retries: usize) -> Self {
        self.retries = retries;
        self
    }

    /// Sets how much to forgive in a reply.
    pub fn mode(mut self, mode: Mode) -> Self {
        self.mode = Some(mode);
        self
    }

    /// Sets the `agent` label of logs and metrics. The default is the name of `O`, if it has one.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// The instruction, the schema and their revision.
    #[must_use]
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Sizes the first call of a run, without making it.
    ///
    /// # Errors
    ///
    /// [`AgentError::Schema`].
    pub fn estimate(&self, text: &str) -> Result<Estimate, AgentError> {
        self.estimate_input(Ok(text.into()))
    }

    /// Asks the model until a reply is valid or the retries are spent.
    ///
    /// # Errors
    ///
    /// The model cannot take the schema, is cut short, refuses, or is not reached. A reply that is
    /// merely invalid is no error, but [`Outcome::Prose`](super::Outcome::Prose).
    pub async fn run(&self, text: &str) -> Result<Run<O>, AgentError> {
        self.execute(Ok(text.into()), None).await
    }

    /// Does what [`run`](Self::run) does, and tells `on_event` of each reply as it comes.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub async fn stream(
        &self,
        text: &str,
        mut on_event: impl FnMut(Event<'_>) + Send,
    ) -> Result<Run<O>, AgentError> {
        self.execute(Ok(text.into()), Some(&mut on_event)).await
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

    pub(super) fn parser(&self) -> Parser {
        Parser::new().mode(self.mode.unwrap_or_default())
    }
}

impl<O> fmt::Debug for Agent<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("name", &self.name)
            .field("retries", &self.retries)
            .field("mode", &self.mode.unwrap_or_default())
            .finish_non_exhaustive()
    }
}
