//! All that one run starts from, and what is checked before the model or any tool is called.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::allow::Allowed;
use super::budget::Budget;
use super::check::AnswerCheck;
use super::format::AnswerFormat;
use super::settings::AgentSettings;
use super::{AgentError, Message, Request, Role, history, prompt};
use crate::tool::ToolOffer;
use crate::tool::contexts::{Contexts, Need};
use crate::tool::hook::Hook;
use crate::{Boundary, Errors, model};

type Verify = dyn Fn(&Contexts<'_>) -> Result<(), Errors> + Send + Sync;

pub(super) struct Question<'a, O> {
    pub agent: &'a AgentSettings,
    pub history: Vec<Message>,
    /// The builder cannot fail, so this keeps its errors for the run.
    pub start: Result<Start, Errors>,
    pub request_rules: Option<RequestRules>,
    pub instructions: Vec<String>,
    pub allowed: Vec<Allowed>,
    pub checks: Vec<Box<dyn AnswerCheck<O> + 'a>>,
    pub hooks: Vec<Arc<Hook<'a>>>,
    /// The contexts of the parent's call, if this agent runs as a tool. The agent's own states
    /// override them.
    pub inherited: Contexts<'a>,
    /// The contexts given to this run, which override the agent's.
    pub contexts: Contexts<'a>,
    pub parent_budget: Option<Arc<Budget>>,
    pub is_tool: bool,
    /// By the unique id of a call: `Ok` if it is approved, and otherwise why it is denied.
    pub verdicts: BTreeMap<String, Result<(), String>>,
}

pub(super) enum Start {
    New(Message),
    Resumed(Vec<Message>),
}

/// The context rules of a typed request, which can run only once the contexts are known.
pub(super) struct RequestRules {
    needs: Vec<Need>,
    verify: Box<Verify>,
}

impl RequestRules {
    pub fn of<I: Boundary + Send + Sync>(request: I) -> Self {
        Self {
            needs: Need::of_rules::<I>(),
            verify: Box::new(move |contexts| contexts.verify(&request).map_err(about_request::<I>)),
        }
    }
}

impl<'a, O> Question<'a, O> {
    pub fn new(agent: &'a AgentSettings, start: Result<Start, Errors>) -> Self {
        Self {
            agent,
            history: Vec::new(),
            start,
            request_rules: None,
            instructions: Vec::new(),
            allowed: Vec::new(),
            checks: Vec::new(),
            hooks: agent.hooks.clone(),
            inherited: Contexts::default(),
            contexts: Contexts::default(),
            parent_budget: None,
            is_tool: false,
            verdicts: BTreeMap::new(),
        }
    }

    /// The history, and then the question or the turns that are resumed.
    pub fn turns(&self) -> Vec<Message> {
        let own = match &self.start {
            Ok(Start::New(message)) => std::slice::from_ref(message),
            Ok(Start::Resumed(turns)) => turns,
            Err(_) => &[],
        };
        [&self.history[..], own].concat()
    }

    pub fn all_contexts(&self) -> Contexts<'a> {
        let inherited = self.inherited.clone();
        inherited.and(&self.agent.states()).and(&self.contexts)
    }

    pub fn first_request(&self) -> Result<(Request, Arc<AnswerFormat>), AgentError> {
        let turns = self.turns();
        self.check_turns(&turns).map_err(AgentError::Request)?;
        let (format, tools) = self.schemas().map_err(AgentError::Schema)?;
        let system = prompt::SystemPrompt {
            definition: &self.agent.definition,
            instructions: &self.instructions,
            has_tools: !tools.is_empty(),
            answer: &format.shown,
        };
        let system = Message::new(Role::System, system.text());
        let request = Request {
            messages: [vec![system], turns].concat(),
            schema: format.sent().clone(),
            tools,
            dialect: self.agent.dialect,
        };
        Ok((request, format))
    }

    fn check_turns(&self, turns: &[Message]) -> Result<(), Errors> {
        match self.start.as_ref().map_err(Errors::clone)? {
            Start::New(_) => history::check(turns)?,
            Start::Resumed(_) => history::check_unfinished(turns)?,
        }
        let has_tool = |name: &str| self.agent.tools().any(|tool| tool.name() == name);
        history::check_verdicts(turns, &self.verdicts, has_tool)
    }

    fn schemas(&self) -> Result<(Arc<AnswerFormat>, Vec<ToolOffer>), Errors> {
        let mut format = self.agent.format.clone()?;
        if !self.allowed.is_empty() {
            let mut schema = self.agent.definition.output_schema().clone();
            let mismatches = self
                .allowed
                .iter()
                .filter_map(|it| it.narrow(&mut schema).err());
            Errors::collect(mismatches)
                .map_err(|errors| errors.with_heading("The allowed values do not fit"))?;
            if !format.is_text() {
                format = Arc::new(AnswerFormat::new(&schema, self.agent.dialect)?);
            }
        }
        let tools = self.agent.offers.clone()?;
        if let Some(dialect) = self.agent.dialect {
            let schemas = Vec::from_iter(tools.iter().map(ToolOffer::schema));
            dialect.check_together(&schemas, format.adapted.as_ref())?;
        }
        Ok((format, tools))
    }

    /// Finds each state or context that is missing, and then runs the rules of the request.
    pub fn check_contexts(&self, contexts: &Contexts<'_>) -> Result<(), Errors> {
        let of_request = self.request_rules.as_ref().map(|it| &it.needs[..]);
        let of_tools = self.agent.tools().map(|tool| (tool.name(), tool.needs()));
        let all = [
            ("request", of_request.unwrap_or_default()),
            ("answer", &self.agent.needs[..]),
        ];
        let missing = all.into_iter().chain(of_tools).flat_map(|(owner, needs)| {
            contexts
                .missing(needs)
                .into_iter()
                .map(move |error| error.at(owner))
        });
        Errors::collect(missing).map_err(|errors| errors.with_heading("The run cannot start"))?;
        self.request_rules
            .iter()
            .try_for_each(|rules| (rules.verify)(contexts))
    }
}

/// A type with no name would be headed "Input", which could be any of a run's inputs.
pub(super) fn about_request<I: Boundary>(errors: Errors) -> Errors {
    match model::of::<I>().name() {
        Some(_) => errors,
        None => errors.with_heading("The request is invalid"),
    }
}
