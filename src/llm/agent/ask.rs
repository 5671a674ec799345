//! The settings of one run.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;
use std::{fmt, future};

use pollster::block_on;
use serde::Serialize;

use super::allow::Allowed;
use super::canonical::Canonical;
use super::listener::{Listener, OnEvent, Partials};
use super::question::{Question, RequestRules, Start, about_request};
use super::settings::AgentSettings;
use super::{AgentError, Estimate, Event, FailedRun, Image, Message, Run, check};
use crate::tool::{ValidCall, passwords};
use crate::tree::Tree;
use crate::{Boundary, Errors, Parser};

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

impl<'a, O: Boundary> Ask<'a, O> {
    pub(super) fn new(agent: &'a AgentSettings, start: Result<Start, Errors>) -> Self {
        Self {
            question: Question::new(agent, start),
            partials: None,
        }
    }

    pub(super) fn typed<I>(agent: &'a AgentSettings, request: Result<I, Errors>) -> Self
    where
        I: Boundary + Send + Sync,
    {
        let request = request.and_then(|request| Parser::new().check(request));
        let text = request.as_ref().map_err(Errors::clone).and_then(render);
        let start = text.map(|text| Start::New(Message::user(text)));
        let mut ask = Self::new(agent, start.map_err(about_request::<I>));
        ask.question.request_rules = request.ok().map(RequestRules::of);
        ask
    }

    /// Adds to the agent's instruction, for this run. It is no part of the definition.
    pub fn instruction(mut self, instruction: impl Into<String>) -> Self {
        self.question.instructions.push(instruction.into());
        self
    }

    /// Adds turns before the question: a [`Transcript`](super::Transcript), or examples.
    pub fn history(mut self, turns: impl IntoIterator<Item = Message>) -> Self {
        self.question.history.extend(turns);
        self
    }

    /// Adds an image to the question. A run that is resumed has none, and fails.
    pub fn image(mut self, image: Image) -> Self {
        self.question.start = self.question.start.and_then(|start| match start {
            Start::New(message) => Ok(Start::New(message.with_image(image))),
            Start::Resumed(_) => Err(Errors::custom("it has no question to add an image to")
                .with_heading("The run cannot be resumed")),
        });
        self
    }

    /// Lets a [pending](FailedRun::pending) call of a resumed run go ahead. Its arguments, the
    /// hooks and the guards are checked again. A call that has its result does not run again.
    pub fn approve(mut self, id: impl Into<String>) -> Self {
        self.question.verdicts.entry(id.into()).or_insert(Ok(()));
        self
    }

    /// Refuses a [pending](FailedRun::pending) call of a resumed run, even one that is approved
    /// too. The model reads the reason.
    pub fn deny(mut self, id: impl Into<String>, reason: impl Into<String>) -> Self {
        self.question.verdicts.insert(id.into(), Err(reason.into()));
        self
    }

    /// Gives a context to the rules that need one of its type: those of the request, of each
    /// tool's arguments and of the answer. The model is not sent it.
    ///
    /// The rules always run, so a run that lacks a context fails with [`AgentError::Request`].
    pub fn context<C: Any + Sync>(mut self, context: &'a C) -> Self {
        self.question.contexts.add_borrowed(context);
        self
    }

    /// Adds a check of the answer. Its errors go back to the model.
    pub fn check(self, check: impl Fn(&O) -> Result<(), Errors> + Send + Sync + 'a) -> Self {
        self.check_async(move |answer| future::ready(check(&answer)))
    }

    /// Adds a check that can await, such as one that asks a database.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use typefence::Errors;
    /// use typefence::agent::{Agent, ScriptedModel};
    ///
    /// async fn is_free(seat: Arc<u8>) -> Result<(), Errors> {
    ///     if *seat == 1 { Err(Errors::custom("is taken")) } else { Ok(()) }
    /// }
    ///
    /// let agent = Agent::<u8>::new(ScriptedModel::new(["1", "2"]));
    /// let run = agent.ask("Pick a seat.").check_async(is_free).run_sync()?;
    /// assert_eq!(run.into_outcome().into_result()?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_async<Work>(mut self, check: impl Fn(Arc<O>) -> Work + Send + Sync + 'a) -> Self
    where
        Work: Future<Output = Result<(), Errors>> + Send + 'a,
    {
        let check = check::CheckFn(check, PhantomData);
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
    /// It serves as a [`context`](Self::context) too.
    pub fn state<State: Any + Send + Sync>(mut self, state: Arc<State>) -> Self {
        self.question.contexts.add_state(state);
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
            .run_conversation(Listener { on_event, partials })
            .await
    }
}

/// The request as JSON, with its keys sorted and its secrets masked.
fn render<I: Boundary>(request: &I) -> Result<String, Errors> {
    let mut value = Tree::of(request)?.into_json();
    passwords::mask_in_value(&mut value);
    Ok(Canonical(&value).to_string())
}

impl<O> fmt::Debug for Ask<'_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ask")
            .field("agent", &self.question.agent.name)
            .finish_non_exhaustive()
    }
}
