//! The settings of one run.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use pollster::block_on;
use serde::Serialize;

use super::allow::Allowed;
use super::settings::Settings;
use super::watch::{Listener, OnEvent, Partials};
use super::{AgentError, Estimate, Event, FailedRun, Image, Message, Run};
use crate::tool::{Hook, Toolbox, ValidCall};
use crate::{Boundary, Errors};

type Check<'a, O> = dyn Fn(&O) -> Result<(), Errors> + Send + Sync + 'a;

/// A question that has not been sent yet, with the settings for this one run.
///
/// ```
/// use typefence::agent::{Agent, ScriptedModel};
/// use typefence::prelude::*;
///
/// #[boundary]
/// pub struct Ticket {
///     pub label: String,
/// }
///
/// let model = ScriptedModel::new([r#"{"label": "sales"}"#, r#"{"label": "billing"}"#]);
/// let agent = Agent::<Ticket>::new(model);
///
/// let run = agent.ask("I was charged twice.").allow("label", ["billing", "outage"]).run_sync()?;
/// assert_eq!(run.attempts(), 2);
/// assert_eq!(run.into_outcome().into_result()?.label, "billing");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is asked until it is run"]
pub struct Ask<'a, O> {
    pub(super) question: Question<'a, O>,
    partials: Option<Partials<'a>>,
}

pub(super) struct Question<'a, O> {
    pub agent: &'a Settings,
    pub input: Result<Message, Errors>,
    pub history: Vec<Message>,
    pub allowed: Vec<Allowed>,
    pub checks: Vec<Box<Check<'a, O>>>,
    pub hooks: Vec<Arc<Hook<'a>>>,
    /// The agent's, with the states of this run.
    pub tools: Toolbox,
}

impl<'a, O: Boundary> Ask<'a, O> {
    pub(super) fn new(agent: &'a Settings, input: Result<String, Errors>) -> Self {
        let question = Question {
            agent,
            input: input.map(Message::user),
            history: Vec::new(),
            allowed: Vec::new(),
            checks: Vec::new(),
            hooks: agent.hooks.clone(),
            tools: agent.tools.clone(),
        };
        Self {
            question,
            partials: None,
        }
    }

    /// Adds turns before the question: a [`Transcript`](super::Transcript), or examples.
    pub fn history(mut self, turns: impl IntoIterator<Item = Message>) -> Self {
        self.question.history.extend(turns);
        self
    }

    /// Adds an image to the question.
    pub fn image(mut self, image: Image) -> Self {
        self.question.input = self.question.input.map(|input| input.with_image(image));
        self
    }

    /// Runs the answer's context rules, as [`verify`](crate::verify) does. Their errors go back to
    /// the model, which is not sent the context itself.
    ///
    /// A rule that needs another type of context ends the run with [`AgentError::Request`].
    pub fn context<C: Any + Sync>(self, context: &'a C) -> Self {
        self.check(move |answer| crate::verify(answer.clone(), context).map(drop))
    }

    /// Adds a check of the parsed answer. Its errors go back to the model, as a parser's do.
    pub fn check(mut self, check: impl Fn(&O) -> Result<(), Errors> + Send + Sync + 'a) -> Self {
        self.question.checks.push(Box::new(check));
        self
    }

    /// Limits a field to values known only at run time, in the schema and in the answer.
    ///
    /// `path` is the keys that lead to the field, joined by dots. A list adds nothing, so
    /// `"lines.sku"` is the `sku` of every line, and `*` stands for every key of a map. Null stays
    /// allowed where the field takes it. A path or a value that does not fit the type ends the run
    /// with [`AgentError::Schema`].
    pub fn allow(mut self, path: &str, values: impl IntoIterator<Item: Serialize>) -> Self {
        // What cannot be written becomes null, which is then reported as a value that does not fit.
        let write = |value| serde_json::to_value(value).unwrap_or_default();
        let allowed = Allowed::new(path, values.into_iter().map(write));
        self.question.allowed.push(allowed);
        self
    }

    /// Gives a state to the tools that [take one](crate::tool::Tool::with_state) of its type.
    pub fn state<State: Any + Send + Sync>(mut self, state: Arc<State>) -> Self {
        self.question.tools = self.question.tools.state(state);
        self
    }

    /// Adds a hook for this run, after [the agent's](super::Agent::hook).
    pub fn hook(
        mut self,
        hook: impl Fn(&ValidCall<'_>) -> Result<(), String> + Send + Sync + 'a,
    ) -> Self {
        self.question.hooks.push(Arc::new(hook));
        self
    }

    /// Streams each reply, and gives `on_partial` the answer so far whenever it has grown.
    ///
    /// `P` is what [`extract_partial`](super::extract_partial) takes. After an invalid reply the
    /// values start again. They are for display: rules and checks see only the whole answer.
    pub fn on_partial<P: Boundary>(mut self, on_partial: impl FnMut(P) + Send + 'a) -> Self {
        self.partials = Some(Partials::new(on_partial));
        self
    }

    /// Sizes the first call of the run, without making it.
    ///
    /// # Errors
    ///
    /// [`AgentError::Request`] or [`AgentError::Schema`].
    pub fn estimate(&self) -> Result<Estimate, AgentError> {
        Ok(Estimate::of(&self.question.first_request()?.0))
    }

    /// Asks the model, and answers its calls, until a reply is valid or the retries are spent.
    ///
    /// # Errors
    ///
    /// An [`AgentError`], with what the run had used and said until then.
    pub async fn run(self) -> Result<Run<O>, FailedRun> {
        self.finish(None).await
    }

    /// Does what [`run`](Self::run) does, and tells `on_event` of each step as it comes.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub async fn stream(
        self,
        mut on_event: impl FnMut(Event<'_>) + Send,
    ) -> Result<Run<O>, FailedRun> {
        self.finish(Some(&mut on_event)).await
    }

    /// Blocks the thread on [`run`](Self::run). It starts no async runtime.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub fn run_sync(self) -> Result<Run<O>, FailedRun> {
        block_on(self.run())
    }

    /// Blocks the thread on [`stream`](Self::stream). It starts no async runtime.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub fn stream_sync(self, on_event: impl FnMut(Event<'_>) + Send) -> Result<Run<O>, FailedRun> {
        block_on(self.stream(on_event))
    }

    async fn finish(self, on_event: Option<&mut OnEvent<'_>>) -> Result<Run<O>, FailedRun> {
        let partials = self.partials;
        self.question
            .converse(Listener { on_event, partials })
            .await
    }
}

impl<O> fmt::Debug for Ask<'_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ask")
            .field("agent", &self.question.agent.name)
            .finish_non_exhaustive()
    }
}
