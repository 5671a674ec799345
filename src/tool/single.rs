use std::fmt;
use std::pin::Pin;
use std::sync::Arc;

use schemars::Schema;

use super::{Arguments, ToolResult};
use crate::{Boundary, Errors, Mode, Parser};

/// A handler behind its argument type. A clone shares the handler.
#[derive(Clone)]
#[must_use]
pub struct Tool {
    name: String,
    description: String,
    input: fn() -> Schema,
    output: fn() -> Schema,
    /// Left to the toolbox unless it is set here.
    parser: Option<Parser>,
    start: Arc<Start>,
}

/// Parses the arguments, and only then calls the handler.
type Start = dyn Fn(&Arguments<'_>, &Parser) -> Result<Running, Errors> + Send + Sync;
type Running = Pin<Box<dyn Future<Output = ToolResult> + Send>>;

impl Tool {
    /// Wraps an async function or closure. The name is checked when the tool joins a
    /// [`Toolbox`](super::Toolbox).
    ///
    /// The model reads what the handler returns, the text of its error included.
    pub fn new<Input, Output, Failure, Work>(
        name: impl Into<String>,
        description: impl Into<String>,
        handler: impl Fn(Input) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        Input: Boundary,
        Output: Boundary,
        Failure: fmt::Display,
        Work: Future<Output = Result<Output, Failure>> + Send + 'static,
    {
        Self {
            name: name.into(),
            description: description.into(),
            input: Input::schema,
            output: Output::schema,
            parser: None,
            start: Arc::new(move |arguments, parser| {
                let work = handler(arguments.parse(parser)?);
                Ok(Box::pin(async move { ToolResult::of(work.await) }))
            }),
        }
    }

    /// Sets how much to forgive in this tool's arguments. The default is [`Mode::Strict`].
    pub fn mode(mut self, mode: Mode) -> Self {
        let parser = self.parser.take().unwrap_or_default();
        self.parser(parser.mode(mode))
    }

    /// Sets the mode and the limits for this tool's arguments.
    pub fn parser(mut self, parser: Parser) -> Self {
        self.parser = Some(parser);
        self
    }

    /// The name that a model calls the tool by.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the model is told that the tool does.
    #[must_use]
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The schema of the arguments, in no provider's dialect.
    #[must_use]
    pub fn input_schema(&self) -> Schema {
        (self.input)()
    }

    /// The schema of what the handler returns when it succeeds.
    #[must_use]
    pub fn output_schema(&self) -> Schema {
        (self.output)()
    }

    /// Parses the arguments and, if they are valid, runs the handler.
    pub async fn call<'a>(&self, arguments: impl Into<Arguments<'a>>) -> ToolResult {
        self.run(arguments.into(), &Parser::new()).await
    }

    pub(super) async fn run(&self, arguments: Arguments<'_>, fallback: &Parser) -> ToolResult {
        match (self.start)(&arguments, self.parser.as_ref().unwrap_or(fallback)) {
            Ok(running) => running.await,
            Err(errors) => ToolResult::refused(errors),
        }
    }
}

impl fmt::Debug for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tool")
            .field("name", &self.name)
            .field("description", &self.description)
            .finish_non_exhaustive()
    }
}
