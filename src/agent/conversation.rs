//! The one loop behind every run.

use super::{
    Agent, AgentError, Estimate, Event, Finish, Outcome, Reply, Request, Role, Run, Usage,
    extract_with, prompt, telemetry,
};
use crate::{Boundary, Errors};

pub(super) type OnEvent<'a> = dyn FnMut(Event<'_>) + Send + 'a;

impl<O: Boundary> Agent<O> {
    pub(super) fn estimate_input(
        &self,
        input: Result<String, Errors>,
    ) -> Result<Estimate, AgentError> {
        Ok(Estimate::of(&self.first_request(input)?))
    }

    pub(super) async fn execute(
        &self,
        input: Result<String, Errors>,
        on_event: Option<&mut OnEvent<'_>>,
    ) -> Result<Run<O>, AgentError> {
        let run = self.converse(input, on_event).await;
        run.inspect_err(|error| telemetry::failed(&self.name, error))
    }

    fn first_request(&self, input: Result<String, Errors>) -> Result<Request, AgentError> {
        let input = input.map_err(AgentError::Request)?;
        let schema = self.wire_schema.clone().map_err(AgentError::Schema)?;
        Ok(Request::new(schema)
            .with(Role::System, prompt::system(&self.definition))
            .with(Role::User, input))
    }

    async fn converse(
        &self,
        input: Result<String, Errors>,
        mut on_event: Option<&mut OnEvent<'_>>,
    ) -> Result<Run<O>, AgentError> {
        let mut request = self.first_request(input)?;
        let (mut attempts, mut usage) = (0, Some(Usage::default()));
        let outcome = loop {
            let reply = self.ask(request.clone(), on_event.as_deref_mut()).await?;
            attempts += 1;
            usage = usage.zip(reply.usage()).map(|(sum, more)| sum.plus(more));
            let text = complete_text(reply)?;
            let errors = match extract_with(&self.parser(), &text) {
                Ok(answer) => break Outcome::Parsed(answer),
                Err(errors) => errors,
            };
            if attempts > self.retries {
                telemetry::degraded(&self.name, attempts, &errors);
                break Outcome::Prose { text, errors };
            }
            telemetry::retried(&self.name, attempts, &errors);
            if let Some(on_event) = &mut on_event {
                on_event(Event::Retry(&errors));
            }
            request = request
                .with(Role::Assistant, text)
                .with(Role::User, prompt::correction(&errors));
        };
        Ok(Run {
            outcome,
            attempts,
            usage,
        })
    }

    async fn ask(
        &self,
        request: Request,
        on_event: Option<&mut OnEvent<'_>>,
    ) -> Result<Reply, AgentError> {
        let mut on_text = on_event.map(|on_event| |text: &str| on_event(Event::Text(text)));
        let on_text = on_text.as_mut().map(|on_text| on_text as _);
        let reply = self.model.ask(request, on_text).await;
        reply.map_err(AgentError::Transport)
    }
}

fn complete_text(reply: Reply) -> Result<String, AgentError> {
    let (finish, text) = (reply.finish(), reply.into_text());
    match finish {
        Finish::Complete => Ok(text),
        Finish::Truncated => Err(AgentError::Truncated { text }),
        Finish::Refused => Err(AgentError::Refused { text }),
    }
}
