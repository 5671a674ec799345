//! Runs one call: it parses the arguments, and then runs their rules, the hooks, the guards and the
//! handler.

use std::any::Any;
use std::pin::Pin;
use std::sync::Arc;

use tracing::Instrument;

use super::contexts::{Contexts, Need};
use super::hook::{Hook, ValidArguments, ValidCall};
use super::{Arguments, Decision, FatalError, PendingCall, ToolError, ToolResult, call, telemetry};
use crate::dialect::EncodedLayout;
use crate::{Boundary, Errors, Parser, model};

pub(crate) type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;
pub(crate) type HandlerFuture<'a> = BoxFuture<'a, Result<ToolResult, ToolError>>;

type ErasedArguments = Arc<dyn ValidArguments>;
type Read = fn(&Arguments<'_>, &Parser, &CallScope<'_>) -> Result<ErasedArguments, Errors>;
type Guard = dyn Fn(ErasedArguments, &Contexts<'_>) -> BoxFuture<'static, Decision> + Send + Sync;
type Handler =
    dyn for<'a> Fn(ErasedArguments, &'a CallScope<'a>) -> HandlerFuture<'a> + Send + Sync;

/// All that one call needs beside its tool and its arguments.
pub(crate) struct CallScope<'a> {
    pub id: String,
    /// The name of the agent that makes the call, which is empty if none does.
    pub agent: &'a str,
    pub layout: &'a EncodedLayout,
    pub contexts: &'a Contexts<'a>,
    pub hooks: &'a [Arc<Hook<'a>>],
    pub approval: Approval<'a>,
}

impl<'a> CallScope<'a> {
    pub(super) fn without_agent(layout: &'a EncodedLayout, contexts: &'a Contexts<'a>) -> Self {
        Self {
            id: call::unique_id(),
            agent: "",
            layout,
            contexts,
            hooks: &[],
            approval: Approval::Unavailable,
        }
    }
}

/// What a person has said of a call.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "agent"), expect(dead_code, reason = "for agents"))]
pub(crate) enum Approval<'a> {
    /// There is no way to ask.
    Unavailable,
    NotAsked,
    /// The call has paused a run, and nobody has decided yet.
    Awaited,
    Given,
    Denied(&'a str),
}

/// The steps of a tool, with the type of its arguments erased.
#[derive(Clone)]
pub(super) struct Pipeline {
    /// What has to be among the contexts before any step runs.
    pub needs: Vec<Need>,
    read: Read,
    guards: Vec<Arc<Guard>>,
    handler: Arc<Handler>,
}

impl Pipeline {
    pub fn new<Args: Boundary + Send + Sync>(
        mut needs: Vec<Need>,
        handler: impl for<'a> Fn(Args, &'a CallScope<'a>) -> HandlerFuture<'a> + Send + Sync + 'static,
    ) -> Self {
        let of_rules = Need::of_rules::<Args>();
        needs.retain(|need| !of_rules.contains(need));
        needs.extend(of_rules);
        Self {
            needs,
            read: read::<Args>,
            guards: Vec::new(),
            handler: Arc::new(move |valid, scope| {
                handler(Arc::unwrap_or_clone(downcast(valid)), scope)
            }),
        }
    }

    pub fn add_guard<Args: Any + Send + Sync>(
        &mut self,
        guard: impl Fn(Arc<Args>, &Contexts<'_>) -> BoxFuture<'static, Decision> + Send + Sync + 'static,
    ) {
        self.guards.push(Arc::new(move |valid, contexts| {
            guard(downcast(valid), contexts)
        }));
    }

    pub async fn run(
        &self,
        name: &str,
        arguments: &Arguments<'_>,
        parser: &Parser,
        scope: &CallScope<'_>,
    ) -> ToolResult {
        let span = telemetry::span(name, &scope.id);
        let steps = self.run_steps(name, arguments, parser, scope);
        let result = steps.instrument(span.clone()).await;
        span.in_scope(|| telemetry::answered(scope.agent, name, &result));
        result
    }

    async fn run_steps(
        &self,
        name: &str,
        arguments: &Arguments<'_>,
        parser: &Parser,
        scope: &CallScope<'_>,
    ) -> ToolResult {
        if let Approval::Denied(reason) = scope.approval {
            return ToolResult::refused(reason);
        }
        if let Err(errors) = Errors::collect(scope.contexts.missing(&self.needs)) {
            return ToolResult::failed(errors.with_heading("The tool cannot run"));
        }
        let valid = match (self.read)(arguments, parser, scope) {
            Ok(valid) => valid,
            Err(errors) => return ToolResult::invalid(errors),
        };
        match (self.decide(name, &valid, scope).await, scope.approval) {
            (Decision::Refuse(reason), _) => ToolResult::refused(&valid.mask_in(reason)),
            (Decision::Ask, Approval::Unavailable) => {
                ToolResult::refused("it needs a person's approval, and none can be asked here")
            }
            (Decision::Ask, Approval::NotAsked) | (_, Approval::Awaited) => {
                ToolResult::pending(PendingCall {
                    id: scope.id.clone(),
                    name: name.into(),
                    arguments: valid.written(),
                })
            }
            (Decision::Allow | Decision::Ask, _) => self.handle(name, valid, scope).await,
        }
    }

    /// A refusal by any hook or guard stands, so nobody is asked about a call that cannot run.
    async fn decide(&self, name: &str, valid: &ErasedArguments, scope: &CallScope<'_>) -> Decision {
        let arguments = valid.as_ref();
        let call = ValidCall { name, arguments };
        if let Err(reason) = scope.hooks.iter().try_for_each(|hook| hook(&call)) {
            return Decision::Refuse(reason);
        }
        let mut decision = Decision::Allow;
        for guard in &self.guards {
            match guard(Arc::clone(valid), scope.contexts).await {
                Decision::Allow => {}
                Decision::Ask => decision = Decision::Ask,
                refusal @ Decision::Refuse(_) => return refusal,
            }
        }
        decision
    }

    async fn handle(
        &self,
        name: &str,
        valid: ErasedArguments,
        scope: &CallScope<'_>,
    ) -> ToolResult {
        let error = match (self.handler)(Arc::clone(&valid), scope).await {
            Ok(result) => return result,
            Err(error) => error,
        };
        let message = valid.mask_in(error.to_string());
        if error.is_fatal {
            ToolResult::fatal(FatalError::new(name, &message, error.cause))
        } else {
            ToolResult::failed(message)
        }
    }
}

fn read<Args: Boundary + Send + Sync>(
    arguments: &Arguments<'_>,
    parser: &Parser,
    scope: &CallScope<'_>,
) -> Result<ErasedArguments, Errors> {
    let parsed = arguments.parse::<Args>(parser, scope.layout, scope.contexts);
    match parsed {
        Ok(valid) => Ok(Arc::new(valid)),
        Err(errors) if model::of::<Args>().name().is_some() => Err(errors),
        Err(errors) => Err(errors.with_heading("The arguments are invalid")),
    }
}

fn downcast<Args: Any + Send + Sync>(valid: ErasedArguments) -> Arc<Args> {
    let valid: Arc<dyn Any + Send + Sync> = valid;
    valid
        .downcast()
        .expect("`Tool<Args>` gives all of its steps the same type")
}
