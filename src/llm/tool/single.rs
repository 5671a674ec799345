use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use schemars::Schema;

use super::contexts::{Contexts, Need};
use super::dispatch::{CallScope, HandlerFuture, Pipeline};
use super::{Arguments, Call, Decision, ToolError, ToolResult};
use crate::dialect::EncodedLayout;
use crate::{Boundary, Mode, Parser};

/// Why a step can count on its state.
const NEEDS_ARE_MET: &str = "a call checks its needs first";

/// A function that a model can call with checked arguments. A clone shares the handler.
///
/// A new tool knows the type of its arguments, so that its [guards](Self::guard) are typed. `into`
/// makes a plain `Tool` of it, which can share a list with any other.
#[derive(Clone)]
#[must_use]
pub struct Tool<Args = AnyArguments> {
    name: String,
    description: String,
    input: fn() -> Schema,
    output: fn() -> Schema,
    /// The tool's own parser. Without one, it uses that of its toolbox.
    parser: Option<Parser>,
    pipeline: Pipeline,
    arguments: PhantomData<fn(Args)>,
}

/// Stands for the arguments of a [`Tool`] whose type no longer names them.
#[derive(Clone, Copy, Debug)]
pub enum AnyArguments {}

impl<Args: Boundary + Send + Sync> Tool<Args> {
    /// Wraps an async function or closure. The name is checked when the tool joins a
    /// [`Toolbox`](super::Toolbox).
    ///
    /// The model reads what the handler returns, and the text of any error but a
    /// [fatal](ToolError::fatal) one.
    pub fn new<Output, Failure, Work>(
        name: impl Into<String>,
        description: impl Into<String>,
        handler: impl Fn(Args) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        Output: Boundary,
        Failure: fmt::Display + 'static,
        Work: Future<Output = Result<Output, Failure>> + Send + 'static,
    {
        Self::with_call(name, description, move |_: Call, args| handler(args))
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
    pub fn with_state<State, Output, Failure, Work>(
        name: impl Into<String>,
        description: impl Into<String>,
        handler: impl Fn(Arc<State>, Args) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        State: Any + Send + Sync,
        Output: Boundary,
        Failure: fmt::Display + 'static,
        Work: Future<Output = Result<Output, Failure>> + Send + 'static,
    {
        Self::with_call(name, description, move |call: Call<State>, args| {
            handler(call.state, args)
        })
    }

    /// Wraps a handler that also takes its [`Call`], which has a unique id and a state.
    ///
    /// ```
    /// use typefence::prelude::*;
    /// use typefence::tool::{Call, Tool};
    ///
    /// #[boundary]
    /// pub struct Payment {
    ///     pub cents: u32,
    /// }
    ///
    /// async fn pay(call: Call, payment: Payment) -> Result<String, String> {
    ///     Ok(format!("paid {} with the key {}", payment.cents, call.unique_id()))
    /// }
    ///
    /// let tool = Tool::with_call("pay", "Pay the supplier.", pay);
    /// ```
    pub fn with_call<State, Output, Failure, Work>(
        name: impl Into<String>,
        description: impl Into<String>,
        handler: impl Fn(Call<State>, Args) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        State: Any + Send + Sync,
        Output: Boundary,
        Failure: fmt::Display + 'static,
        Work: Future<Output = Result<Output, Failure>> + Send + 'static,
    {
        let needs = vec![Need::state::<State>()];
        Self::from_handler::<Output>(name, description, needs, move |args, scope| {
            let call = Call {
                id: scope.id.clone(),
                state: scope.contexts.state().expect(NEEDS_ARE_MET),
            };
            let work = handler(call, args);
            Box::pin(async move { Ok(ToolResult::of(&work.await.map_err(ToolError::of)?)) })
        })
    }

    pub(crate) fn from_handler<Output: Boundary>(
        name: impl Into<String>,
        description: impl Into<String>,
        needs: Vec<Need>,
        handler: impl for<'a> Fn(Args, &'a CallScope<'a>) -> HandlerFuture<'a> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            description: description.into(),
            input: Args::schema,
            output: Output::schema,
            parser: None,
            pipeline: Pipeline::new(needs, handler),
            arguments: PhantomData,
        }
    }

    /// Adds a function that decides on each call with valid arguments, before the handler runs.
    /// Among several guards, `Refuse` counts before `Ask`, and `Ask` before `Allow`.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use typefence::prelude::*;
    /// use typefence::tool::{Decision, Tool};
    ///
    /// #[boundary]
    /// pub struct Refund {
    ///     pub amount: u32,
    /// }
    ///
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() {
    /// let refund = Tool::new("refund", "Refund.", |args: Refund| async move { Ok::<_, String>(args.amount) })
    ///     .guard(|args: Arc<Refund>| async move {
    ///         if args.amount > 100 { Decision::Refuse("it is too much".into()) } else { Decision::Allow }
    ///     });
    /// assert!(refund.call(r#"{"amount": 5000}"#).await.is_error());
    /// # }
    /// ```
    pub fn guard<Work>(self, guard: impl Fn(Arc<Args>) -> Work + Send + Sync + 'static) -> Self
    where
        Work: Future<Output = Decision> + Send + 'static,
    {
        self.guard_with_state(move |_: Arc<()>, args| guard(args))
    }

    /// Adds a [guard](Self::guard) that also takes a state, such as the user whose run it is.
    pub fn guard_with_state<State, Work>(
        mut self,
        guard: impl Fn(Arc<State>, Arc<Args>) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        State: Any + Send + Sync,
        Work: Future<Output = Decision> + Send + 'static,
    {
        let need = Need::state::<State>();
        if !self.pipeline.needs.contains(&need) {
            self.pipeline.needs.push(need);
        }
        self.pipeline.add_guard(move |args, contexts| {
            Box::pin(guard(contexts.state().expect(NEEDS_ARE_MET), args))
        });
        self
    }
}

impl<Args> Tool<Args> {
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

    /// Parses the arguments and, if they are valid and the guards allow it, runs the handler.
    /// A tool that needs a state or a context has to be called through a toolbox.
    pub async fn call<'a>(&self, arguments: impl Into<Arguments<'a>>) -> ToolResult {
        let layout = EncodedLayout::default();
        let contexts = Contexts::default();
        let scope = CallScope::without_agent(&layout, &contexts);
        self.run(&arguments.into(), &Parser::new(), &scope).await
    }

    /// `parser` is that of the toolbox.
    pub(super) async fn run(
        &self,
        arguments: &Arguments<'_>,
        parser: &Parser,
        scope: &CallScope<'_>,
    ) -> ToolResult {
        let parser = self.parser.as_ref().unwrap_or(parser);
        self.pipeline
            .run(&self.name, arguments, parser, scope)
            .await
    }

    #[cfg(feature = "agent")]
    pub(crate) fn needs(&self) -> &[Need] {
        &self.pipeline.needs
    }
}

impl<Args: Boundary> From<Tool<Args>> for Tool {
    fn from(tool: Tool<Args>) -> Self {
        Self {
            name: tool.name,
            description: tool.description,
            input: tool.input,
            output: tool.output,
            parser: tool.parser,
            pipeline: tool.pipeline,
            arguments: PhantomData,
        }
    }
}

impl<Args> fmt::Debug for Tool<Args> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tool")
            .field("name", &self.name)
            .field("description", &self.description)
            .finish_non_exhaustive()
    }
}
