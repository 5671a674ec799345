use std::any::Any;
use std::slice;
use std::sync::Arc;

use serde_json::Value;

use super::contexts::Contexts;
use super::dispatch::CallScope;
use super::result::Status;
use super::{Arguments, Tool, ToolOffer, ToolResult, descriptor, telemetry};
use crate::dialect::{Dialect, EncodedLayout};
use crate::{Code, Error, Errors, Mode, Parser, echo};

const LONGEST_NAME: usize = 64;

/// The tools that a model may call, by name. A clone shares their handlers.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Toolbox {
    tools: Vec<Tool>,
    parser: Parser,
    pub(crate) states: Contexts<'static>,
    is_loose: bool,
}

impl Toolbox {
    /// An empty toolbox that parses in [`Mode::Strict`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a tool.
    ///
    /// # Errors
    ///
    /// A name that is taken, or that some provider would refuse: it must match
    /// `^[A-Za-z_][A-Za-z0-9_-]{0,63}$`.
    pub fn with(mut self, tool: impl Into<Tool>) -> Result<Self, Errors> {
        let tool = tool.into();
        let name = tool.name();
        let error = if !is_portable(name) {
            let rule = format!(
                "must be 1 to {LONGEST_NAME} ASCII letters, digits, \"_\" or \"-\", \
                 and start with a letter or \"_\""
            );
            Error::new(Code::Pattern, rule)
        } else if self.get(name).is_some() {
            Error::new(Code::DuplicateKey, "is the name of another tool")
        } else {
            self.tools.push(tool);
            return Ok(self);
        };
        let heading = format!("Tool {} cannot be added", quoted(name));
        Err(Errors::from(error.at("name")).with_heading(heading))
    }

    /// Sets how much to forgive, for every tool without a mode or a parser of its own.
    pub fn mode(mut self, mode: Mode) -> Self {
        self.parser = self.parser.mode(mode);
        self
    }

    /// Sets the mode and the limits, for every tool without a mode or a parser of its own.
    pub fn parser(mut self, parser: Parser) -> Self {
        self.parser = parser;
        self
    }

    /// Gives a state to the tools that [take one](Tool::with_state) of its type, and to the
    /// context rules of their arguments. It replaces an earlier state of that type.
    pub fn state<State: Any + Send + Sync>(mut self, state: Arc<State>) -> Self {
        self.states.add_state(state);
        self
    }

    /// Sets whether the provider is asked to enforce the schemas, as it is by default. Without
    /// that its limits on schemas do not hold, and arguments are checked all the same.
    pub fn strict(mut self, is_strict: bool) -> Self {
        self.is_loose = !is_strict;
        self
    }

    /// The tool of exactly this name.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&Tool> {
        self.iter().find(|tool| tool.name() == name)
    }

    /// The tools, in the order that they were added.
    pub fn iter(&self) -> slice::Iter<'_, Tool> {
        self.tools.iter()
    }

    /// The `tools` array of a request to the provider, or of an MCP `tools/list` result.
    ///
    /// There is one entry a tool, except that Gemini has one entry that declares them all.
    ///
    /// # Errors
    ///
    /// Every tool that does not take a struct, every field that the provider cannot express, and
    /// every limit that the tools pass together. Each path starts with the tool's name.
    pub fn descriptors(&self, dialect: Dialect) -> Result<Vec<Value>, Errors> {
        descriptor::describe(&self.tools, dialect, !self.is_loose)
    }

    /// Each tool for a client that writes its own descriptors. Arguments of a shape that the
    /// provider lacks are [encoded](crate::dialect::Encoding), so answer with
    /// [`call_offered`](Self::call_offered).
    ///
    /// # Errors
    ///
    /// Every field that no encoding can express, and every limit that the tools pass together.
    pub fn offers(&self, dialect: Dialect) -> Result<Vec<ToolOffer>, Errors> {
        descriptor::offer(&self.tools, dialect, !self.is_loose, true)
    }

    /// Finds the tool, parses its arguments and, if they are valid, runs its handler.
    ///
    /// Every failure is a result for the model to read, so that it can correct its call.
    pub async fn call<'a>(&self, name: &str, arguments: impl Into<Arguments<'a>>) -> ToolResult {
        let layout = EncodedLayout::default();
        let scope = CallScope::without_agent(&layout, &self.states);
        self.run(name, &arguments.into(), &scope).await
    }

    /// Does what [`call`](Self::call) does, for arguments that were written to an offer's schema.
    pub async fn call_offered<'a>(
        &self,
        offer: &ToolOffer,
        arguments: impl Into<Arguments<'a>>,
    ) -> ToolResult {
        let scope = CallScope::without_agent(offer.layout(), &self.states);
        self.run(offer.name(), &arguments.into(), &scope).await
    }

    pub(crate) async fn run(
        &self,
        name: &str,
        arguments: &Arguments<'_>,
        scope: &CallScope<'_>,
    ) -> ToolResult {
        match self.get(name) {
            Some(tool) => tool.run(arguments, &self.parser, scope).await,
            None => unknown(name, &Vec::from_iter(self.iter().map(Tool::name)), scope),
        }
    }
}

/// The result of a call to a tool that is none of `known`.
pub(crate) fn unknown(name: &str, known: &[&str], scope: &CallScope<'_>) -> ToolResult {
    let advice = match echo::nearest(name, known.iter().copied()) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None if known.is_empty() => "there are no tools".into(),
        None => {
            let names = Vec::from_iter(known.iter().copied().map(quoted));
            format!("use {}", echo::series(&names, "or"))
        }
    };
    let text = format!("unknown tool {}; {advice}", quoted(name));
    let result = ToolResult::error(Status::Unknown, &text);
    telemetry::span("", &scope.id).in_scope(|| telemetry::answered(scope.agent, "", &result));
    result
}

impl<'a> IntoIterator for &'a Toolbox {
    type Item = &'a Tool;
    type IntoIter = slice::Iter<'a, Tool>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Whether every provider takes the name.
fn is_portable(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    name.len() <= LONGEST_NAME
        && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(is_allowed)
}

fn quoted(name: &str) -> String {
    echo::quote(&echo::clip(name))
}
