use std::any::Any;
use std::fmt;
use std::pin::Pin;
use std::sync::Arc;

use schemars::Schema;

use super::hook::{Hook, ValidCall};
use super::states::{StateType, States};
use super::{Arguments, ToolResult};
use crate::dialect::Layout;
use crate::{Boundary, Mode, Parser};

/// A function that a model can call with checked arguments. A clone shares the handler.
#[derive(Clone)]
#[must_use]
pub struct Tool {
    name: String,
    description: String,
    input: fn() -> Schema,
    output: fn() -> Schema,
    /// Left to the toolbox unless it is set here.
    parser: Option<Parser>,
    pub(super) state: Option<StateType>,
    start: Arc<Start>,
}

/// Parses the arguments, asks the hook, and only then calls the handler.
type Start = dyn Fn(&Arguments<'_>, Setting<'_>) -> Result<Running, ToolResult> + Send + Sync;
type Running = Pin<Box<dyn Future<Output = ToolResult> + Send>>;

/// What surrounds one call.
pub(super) struct Setting<'a> {
    pub name: &'a str,
    pub parser: &'a Parser,
    pub layout: &'a Layout,
    pub states: &'a States,
    pub hook: &'a Hook<'a>,
}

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
        Self::around(name.into(), description.into(), move |_, input| {
            Ok(handler(input))
        })
    }

    /// Wraps a handler that also takes the `State` of its toolbox, or of an agent's run.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use typefence::prelude::*;
    /// use typefence::tool::{Tool, Toolbox};
    ///
    /// struct User(&'static str);
    ///
    /// #[boundary]
    /// pub struct Nothing {}
    ///
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), typefence::Errors> {
    /// let who = Tool::with_state("who", "Name the user.", |user: Arc<User>, _: Nothing| async move {
    ///     Ok::<_, String>(user.0.to_owned())
    /// });
    /// let tools = Toolbox::new().with(who)?.state(Arc::new(User("ada")));
    /// assert_eq!(tools.call("who", None).await.to_value(), "ada");
    /// # Ok(())
    /// # }
    /// ```
    pub fn with_state<State, Input, Output, Failure, Work>(
        name: impl Into<String>,
        description: impl Into<String>,
        handler: impl Fn(Arc<State>, Input) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        State: Any + Send + Sync,
        Input: Boundary,
        Output: Boundary,
        Failure: fmt::Display,
        Work: Future<Output = Result<Output, Failure>> + Send + 'static,
    {
        let needed = StateType::of::<State>();
        let start = move |states: &States, input| match states.get() {
            Some(state) => Ok(handler(state, input)),
            None => Err(ToolResult::failed(format!(
                "the tool {}",
                needed.complaint()
            ))),
        };
        Self {
            state: Some(needed),
            ..Self::around(name.into(), description.into(), start)
        }
    }

    fn around<Input, Output, Failure, Work>(
        name: String,
        description: String,
        handler: impl Fn(&States, Input) -> Result<Work, ToolResult> + Send + Sync + 'static,
    ) -> Self
    where
        Input: Boundary,
        Output: Boundary,
        Failure: fmt::Display,
        Work: Future<Output = Result<Output, Failure>> + Send + 'static,
    {
        Self {
            name,
            description,
            input: Input::schema,
            output: Output::schema,
            parser: None,
            state: None,
            start: Arc::new(move |arguments, setting| {
                let input = arguments.parse(setting.parser, setting.layout);
                let input: Input = input.map_err(ToolResult::refused)?;
                (setting.hook)(&ValidCall::new(setting.name, &input)).map_err(|reason| {
                    ToolResult::failed(format!("the call was refused: {reason}"))
                })?;
                let work = handler(setting.states, input)?;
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
        let setting = Setting {
            name: &self.name,
            parser: &Parser::new(),
            layout: &Layout::default(),
            states: &States::default(),
            hook: &|_| Ok(()),
        };
        self.run(arguments.into(), setting).await
    }

    pub(super) async fn run(&self, arguments: Arguments<'_>, setting: Setting<'_>) -> ToolResult {
        let parser = self.parser.as_ref().unwrap_or(setting.parser);
        match (self.start)(&arguments, Setting { parser, ..setting }) {
            Ok(running) => running.await,
            Err(result) => result,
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
