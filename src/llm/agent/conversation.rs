//! The one loop behind every run.

use std::sync::Arc;

use tracing::Instrument;

use super::budget::Budget;
use super::calls::{ToolCaller, ToolRound};
use super::error::Failure;
use super::extract::{ReplyReader, about_answer};
use super::listener::Listener;
use super::question::Question;
use super::{
    AgentError, Estimate, Event, FailedRun, Feature, Finish, Message, Outcome, Request, Run,
    Transcript, allow, history, prompt, telemetry,
};
use crate::tool::PendingCall;
use crate::tool::contexts::Contexts;
use crate::tool::dispatch::Approval;
use crate::{Boundary, Errors};

/// The messages and the spending of a run so far. A run that fails still reports them.
struct Progress {
    messages: Vec<Message>,
    /// The calls to this agent's own model.
    attempts: usize,
    budget: Arc<Budget>,
    pending: Vec<PendingCall>,
}

impl<O: Boundary> Question<'_, O> {
    pub(super) async fn run_conversation(
        &self,
        mut listener: Listener<'_, '_, '_>,
    ) -> Result<Run<O>, FailedRun> {
        let budget = Budget::new(self.agent.limits(), self.parent_budget.clone());
        let mut progress = Progress {
            messages: self.turns(),
            attempts: 0,
            budget: Arc::new(budget),
            pending: Vec::new(),
        };
        let span = telemetry::span(&self.agent.name);
        let steps = self.take_steps(&mut progress, &mut listener);
        let ending = steps.instrument(span.clone()).await;
        let attempts = progress.attempts;
        let usage = progress.budget.usage();
        let transcript = Transcript::of(progress.messages);
        match ending {
            Ok(outcome) => Ok(Run {
                outcome,
                attempts,
                usage,
                transcript,
            }),
            Err(error) => {
                span.in_scope(|| telemetry::ended(&self.agent.name, &error));
                Err(FailedRun::new(Failure {
                    error,
                    attempts,
                    usage,
                    transcript,
                    pending: progress.pending,
                }))
            }
        }
    }

    async fn take_steps(
        &self,
        progress: &mut Progress,
        listener: &mut Listener<'_, '_, '_>,
    ) -> Result<Outcome<O>, AgentError> {
        let (first, format) = self.first_request()?;
        let contexts = self.all_contexts();
        self.check_contexts(&contexts)
            .map_err(AgentError::Request)?;
        self.check_features(&first)?;
        let reader = ReplyReader::of::<O>(&self.agent.extractor, &format.layout);
        let budget = Arc::clone(&progress.budget);
        let caller = ToolCaller {
            agent: self.agent,
            offers: &first.tools,
            hooks: &self.hooks,
            all_contexts: &contexts,
            run_contexts: &self.contexts,
            budget: &budget,
            verdicts: &self.verdicts,
        };
        progress.messages.clone_from(&first.messages);

        // Only a run that is resumed starts with calls.
        let round = ToolRound::resumed(history::reopen(&mut progress.messages));
        answer_calls(&caller, round, progress, listener).await?;

        let mut invalid_replies = 0;
        loop {
            let request = Request {
                messages: progress.messages.clone(),
                ..first.clone()
            };
            let mut reply = self
                .call_model(request, &reader, progress, listener)
                .await?;
            let round = ToolRound::of_reply(&mut reply, self.approval());
            progress.messages.push(reply.clone());
            if !reply.tool_calls.is_empty() {
                answer_calls(&caller, round, progress, listener).await?;
                continue;
            }

            budget.check()?;
            let errors = match self.read_answer(&reader, &contexts, &reply.text).await {
                Ok(answer) => return Ok(Outcome::Parsed(answer)),
                Err(errors) => errors,
            };
            invalid_replies += 1;
            if invalid_replies > self.agent.retries {
                telemetry::degraded(&self.agent.name, progress.attempts, &errors);
                let text = reply.text;
                return Ok(Outcome::Prose { text, errors });
            }
            budget.check_next_step()?;
            telemetry::retried(&self.agent.name, progress.attempts, &errors);
            listener.emit(Event::Retry(&errors));
            let correction = prompt::correction(&errors, reader.is_text);
            progress.messages.push(Message::user(correction));
        }
    }

    /// An agent that runs as a tool cannot pause, since its transcript is not kept.
    fn approval(&self) -> Approval<'static> {
        if self.is_tool {
            Approval::Unavailable
        } else {
            Approval::NotAsked
        }
    }

    fn check_features(&self, request: &Request) -> Result<(), AgentError> {
        let missing = Feature::needed_by(request).find(|&it| !self.agent.model.has_feature(it));
        missing.map_or(Ok(()), |feature| Err(AgentError::Unsupported(feature)))
    }

    /// Gets one complete reply, and counts it whether it is complete or not.
    async fn call_model(
        &self,
        request: Request,
        reader: &ReplyReader<'_>,
        progress: &mut Progress,
        listener: &mut Listener<'_, '_, '_>,
    ) -> Result<Message, AgentError> {
        self.check_features(&request)?;
        progress.budget.check_next_step()?;
        progress.budget.spend_step();
        progress.attempts += 1;

        let estimate = Estimate::of(&request);
        let wants_pieces = listener.wants_pieces();
        let mut on_text = |piece: &str| listener.on_piece(piece, reader, &self.allowed);
        let model = &self.agent.model;
        let reply = model
            .ask(request, wants_pieces.then_some(&mut on_text))
            .await;
        listener.end_reply(reader, &self.allowed);

        let reply = reply.map_err(AgentError::Transport)?;
        let message = reply.message;
        let estimate = estimate.and(&message).tokens() as u64;
        progress.budget.spend_tokens(reply.usage, estimate);
        match reply.finish {
            Finish::Complete => Ok(message),
            Finish::Truncated => Err(AgentError::Truncated { text: message.text }),
            Finish::Refused => Err(AgentError::Refused { text: message.text }),
        }
    }

    async fn read_answer(
        &self,
        reader: &ReplyReader<'_>,
        contexts: &Contexts<'_>,
        reply: &str,
    ) -> Result<O, Errors> {
        let (answer, json) = reader.answer::<O>(reply)?;
        let mut verdicts = vec![
            allow::check(&self.allowed, &answer),
            contexts.verify(&answer),
        ];
        let answer = Arc::new(answer);
        for check in &self.checks {
            let verdict = check.run(Arc::clone(&answer)).await;
            verdicts.push(verdict.map_err(|errors| errors.without_secrets_of(&*answer)));
        }
        let mut failures = verdicts.into_iter().filter_map(Result::err);
        let Some(mut errors) = failures.next() else {
            return Ok(Arc::unwrap_or_clone(answer));
        };
        errors.extend(failures.flatten());
        let errors = about_answer::<O>(errors.capped(0));
        Err(reader
            .layout
            .restate(&reader.extractor.parser, &json, errors))
    }
}

/// Adds the results of a round to the conversation, and pauses if some call has none.
async fn answer_calls(
    caller: &ToolCaller<'_>,
    mut round: ToolRound<'_>,
    progress: &mut Progress,
    listener: &mut Listener<'_, '_, '_>,
) -> Result<(), AgentError> {
    let pending = caller.answer(&mut round, listener).await;
    progress.messages.extend(round.into_results());
    progress.pending = pending?;
    if progress.pending.is_empty() {
        Ok(())
    } else {
        Err(AgentError::NeedsApproval)
    }
}
