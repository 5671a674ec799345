//! The one loop behind every run.

use std::sync::Arc;

use super::ask::Question;
use super::extract::Reading;
use super::format::Format;
use super::transcript::check_history;
use super::watch::Listener;
use super::{
    AgentError, Estimate, Event, FailedRun, Feature, Finish, Message, Outcome, Reply, Request,
    Role, Run, ToolCall, Transcript, Usage, allow, prompt, telemetry,
};
use crate::dialect::Layout;
use crate::tool::{ToolOffer, ToolResult, ValidCall};
use crate::{Boundary, Errors, model};

/// What a run has said and spent. It outlives a failure.
struct Progress {
    messages: Vec<Message>,
    steps: usize,
    usage: Option<Usage>,
    /// What counts against the budget, with an estimate where the model gave no count.
    tokens: u64,
}

impl<O: Boundary> Question<'_, O> {
    pub(super) async fn converse(
        &self,
        mut listener: Listener<'_, '_, '_>,
    ) -> Result<Run<O>, FailedRun> {
        let mut progress = Progress {
            messages: Vec::new(),
            steps: 0,
            usage: Some(Usage::default()),
            tokens: 0,
        };
        let ending = self.take_steps(&mut progress, &mut listener).await;
        let (attempts, usage) = (progress.steps, progress.usage);
        let transcript = Transcript::of(progress.messages);
        match ending {
            Ok(outcome) => Ok(Run {
                outcome,
                attempts,
                usage,
                transcript,
            }),
            Err(error) => {
                telemetry::failed(&self.agent.name, &error);
                Err(FailedRun::new(error, attempts, usage, transcript))
            }
        }
    }

    async fn take_steps(
        &self,
        progress: &mut Progress,
        listener: &mut Listener<'_, '_, '_>,
    ) -> Result<Outcome<O>, AgentError> {
        let (first, format) = self.first_request()?;
        self.tools.check_states().map_err(AgentError::Request)?;
        let reading = Reading {
            parser: &self.agent.parser(),
            layout: &format.layout,
            wants_whole_reply: self.agent.wants_whole_reply,
        };
        progress.messages.clone_from(&first.messages);
        let mut invalid_replies = 0;
        loop {
            self.check_steps(progress)?;
            let request = Request {
                messages: progress.messages.clone(),
                ..first.clone()
            };
            let reply = self
                .call_model(request, &reading, progress, listener)
                .await?;
            progress.messages.push(reply.clone());

            if !reply.tool_calls.is_empty() {
                // No handler runs if the model could never read its result.
                let budget = self.check_tokens(progress).and(self.check_steps(progress));
                for call in &reply.tool_calls {
                    listener.tell(Event::ToolCall(call));
                    let result = match &budget {
                        Ok(()) => self.call_tool(call, &first.tools).await,
                        Err(error) => ToolResult::failed(format!("the call was not made: {error}")),
                    };
                    listener.tell(Event::ToolResult(call, &result));
                    progress.messages.push(Message::result(call, &result));
                }
                budget?;
                continue;
            }

            self.check_tokens(progress)?;
            let errors = match self.read_answer(&reading, &reply.text) {
                Ok(answer) => return Ok(Outcome::Parsed(answer)),
                Err(errors) if is_callers_mistake(&errors) => {
                    return Err(AgentError::Request(errors));
                }
                Err(errors) => errors,
            };
            invalid_replies += 1;
            if invalid_replies > self.agent.retries {
                telemetry::degraded(&self.agent.name, progress.steps, &errors);
                let text = reply.text;
                return Ok(Outcome::Prose { text, errors });
            }
            self.check_steps(progress)?;
            telemetry::retried(&self.agent.name, progress.steps, &errors);
            listener.tell(Event::Retry(&errors));
            (progress.messages).push(Message::user(prompt::correction(&errors)));
        }
    }

    pub(super) fn first_request(&self) -> Result<(Request, Arc<Format>), AgentError> {
        let input = self.input.clone().map_err(AgentError::Request)?;
        check_history(&self.history).map_err(AgentError::Request)?;
        let (format, tools) = self.schemas().map_err(AgentError::Schema)?;
        let system = prompt::system(&self.agent.definition, &format.shown, !tools.is_empty());
        let system = Message::new(Role::System, system);
        let request = Request {
            messages: [&[system], &self.history[..], &[input]].concat(),
            schema: format.sent().clone(),
            tools,
            dialect: self.agent.dialect,
        };
        Ok((request, format))
    }

    fn schemas(&self) -> Result<(Arc<Format>, Vec<ToolOffer>), Errors> {
        let format = if self.allowed.is_empty() {
            self.agent.format.clone()?
        } else {
            let mut schema = self.agent.definition.output_schema().clone();
            let misfits = (self.allowed.iter()).filter_map(|it| it.narrow(&mut schema).err());
            Errors::collect(misfits)
                .map_err(|errors| errors.with_heading("The allowed values do not fit"))?;
            Arc::new(Format::new(&schema, self.agent.dialect)?)
        };
        let tools = self.agent.offers.clone()?;
        if let Some(dialect) = self.agent.dialect {
            let schemas = Vec::from_iter(tools.iter().map(ToolOffer::schema));
            dialect.check_together(&schemas, format.adapted.as_ref())?;
        }
        Ok((format, tools))
    }

    /// Gets one complete reply, and counts it whether it is complete or not.
    async fn call_model(
        &self,
        request: Request,
        reading: &Reading<'_>,
        progress: &mut Progress,
        listener: &mut Listener<'_, '_, '_>,
    ) -> Result<Message, AgentError> {
        let model = &self.agent.model;
        if let Some(feature) = Feature::needed_by(&request).find(|&it| !model.can_carry(it)) {
            return Err(AgentError::Unsupported(feature));
        }
        let estimate = Estimate::of(&request);
        let wants_text = listener.wants_text();
        let mut on_text = |piece: &str| listener.hear(piece, reading, &self.allowed);
        progress.steps += 1;
        let reply = model.ask(request, wants_text.then_some(&mut on_text)).await;
        listener.end_reply(reading, &self.allowed);

        let Reply {
            message,
            finish,
            usage,
        } = reply.map_err(AgentError::Transport)?;
        let tokens = usage.map_or(estimate.and(&message).tokens() as u64, |it| {
            it.total_tokens()
        });
        progress.tokens = progress.tokens.saturating_add(tokens);
        progress.usage = progress.usage.zip(usage).map(|(sum, more)| sum + more);
        match finish {
            Finish::Complete => Ok(message),
            Finish::Truncated => Err(AgentError::Truncated { text: message.text }),
            Finish::Refused => Err(AgentError::Refused { text: message.text }),
        }
    }

    async fn call_tool(&self, call: &ToolCall, offers: &[ToolOffer]) -> ToolResult {
        let plain = Layout::default();
        let offer = offers.iter().find(|offer| offer.name() == call.name());
        let layout = offer.map_or(&plain, ToolOffer::layout);
        let hooks = |call: &ValidCall<'_>| self.hooks.iter().try_for_each(|hook| hook(call));
        (self
            .tools
            .run(call.name(), call.arguments().into(), layout, &hooks))
        .await
    }

    fn read_answer(&self, reading: &Reading<'_>, reply: &str) -> Result<O, Errors> {
        let (answer, json) = reading.find::<O>(reply)?;
        let checked = self.checks.iter().map(|check| check(&answer));
        let verdicts = [allow::check(&self.allowed, &answer)]
            .into_iter()
            .chain(checked);
        let mut failures = verdicts.filter_map(Result::err);
        let Some(mut errors) = failures.next() else {
            return Ok(answer);
        };
        errors.extend(failures.flatten());
        let errors = errors.capped(0).about(model::of::<O>());
        Err(reading.layout.restate(reading.parser, &json, errors))
    }

    /// Whether there is room for one more call to the model.
    fn check_steps(&self, progress: &Progress) -> Result<(), AgentError> {
        match self.agent.max_steps() {
            limit if progress.steps >= limit => Err(AgentError::TooManySteps { limit }),
            _ => Ok(()),
        }
    }

    fn check_tokens(&self, progress: &Progress) -> Result<(), AgentError> {
        let used = progress.tokens;
        match self.agent.token_budget {
            Some(limit) if used > limit => Err(AgentError::TooManyTokens { limit, used }),
            _ => Ok(()),
        }
    }
}

/// Whether a rule was given a context of the wrong type, which no reply can put right.
fn is_callers_mistake(errors: &Errors) -> bool {
    (errors.iter()).any(|error| {
        error
            .params()
            .get("kind")
            .is_some_and(|kind| kind == "wrong_context")
    })
}
