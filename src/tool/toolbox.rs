use std::slice;

use serde_json::Value;

use super::{Arguments, Tool, ToolResult, descriptor};
use crate::dialect::Dialect;
use crate::{Code, Error, Errors, Mode, Parser, echo};

const LONGEST_NAME: usize = 64;

/// The tools that a model may call, by name. A clone shares their handlers.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Toolbox {
    tools: Vec<Tool>,
    parser: Parser,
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
    pub fn with(mut self, tool: Tool) -> Result<Self, Errors> {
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
        descriptor::describe(&self.tools, dialect)
    }

    /// Finds the tool, parses its arguments and, if they are valid, runs its handler.
    ///
    /// Every failure is a result for the model to read, so that it can correct its call.
    pub async fn call<'a>(&self, name: &str, arguments: impl Into<Arguments<'a>>) -> ToolResult {
        match self.get(name) {
            Some(tool) => tool.run(arguments.into(), &self.parser).await,
            None => ToolResult::failed(self.unknown(name)),
        }
    }

    fn unknown(&self, name: &str) -> String {
        let names = || self.iter().map(Tool::name);
        let advice = match echo::nearest(name, names()) {
            Some(nearest) => format!("did you mean {}?", quoted(nearest)),
            None if self.tools.is_empty() => "there are no tools".into(),
            None => {
                let names: Vec<_> = names().map(quoted).collect();
                format!("use {}", echo::series(&names, "or"))
            }
        };
        format!("unknown tool {}; {advice}", quoted(name))
    }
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
