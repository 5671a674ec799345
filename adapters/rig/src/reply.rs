//! rig's response as an agent's reply.

use std::error::Error;
use std::iter;

use rig_core::completion::{self, CompletionResponse, FinishReason};
use rig_core::message::{self, AssistantContent, StopReason};
use rig_core::{ProviderError, http_client};
use typefence::agent::{Finish, ModelError, Reply, ToolCall, Usage};
use typefence::echo;
use typefence::serde_json::{self, Value};

/// The name under which a reply keeps rig's own form of the turn.
pub(crate) const CLIENT: &str = "rig";

pub(crate) fn of(response: Result<CompletionResponse, ProviderError>) -> Result<Reply, ModelError> {
    let response = match response {
        Ok(response) => response,
        Err(error) if error.report().refusal => return Ok(refused(error.to_string())),
        Err(error) => return Err(without_query(error).into()),
    };
    let reply = match (response.finish_reason(), response.stop()) {
        _ if let Some(reason) = stated_refusal(&response.raw) => refused(reason),
        (Some(FinishReason::ContentFilter), _) => {
            refused(response.error.clone().unwrap_or_default())
        }
        // rig knows only some of Gemini's filters.
        (Some(FinishReason::Other(reason)), _) if matches!(&*reason, "RECITATION" | "LANGUAGE") => {
            refused(reason)
        }
        (Some(FinishReason::Length), _) => {
            Reply::new(response.text()).with_finish(Finish::Truncated)
        }
        (_, StopReason::Error(reason) | StopReason::Aborted(reason)) => {
            return Err(echo::message(&reason).into());
        }
        _ => {
            let turn = serde_json::to_value(response.message())?;
            let reply = Reply::new(answer_text(&response)).with_provider_data(CLIENT, &turn);
            response
                .tool_calls()
                .map(call)
                .fold(reply, Reply::with_tool_call)
        }
    };
    Ok(usage(&response.usage)
        .into_iter()
        .fold(reply, Reply::with_usage))
}

/// A transport's error names the URL, and Gemini's key is in the query of that.
fn without_query(error: ProviderError) -> ProviderError {
    let ProviderError::Http(http) = &error else {
        return error;
    };
    let http_client::Error::Instance(cause) = &**http else {
        return error;
    };
    let causes = iter::successors(Some(&**cause as &dyn Error), |&cause| cause.source());
    let text = Vec::from_iter(causes.map(ToString::to_string)).join(": ");
    let cut = |word: &str| match word.split_once('?').filter(|_| word.contains("://")) {
        Some((url, _)) if url.starts_with('(') => format!("{url})"),
        Some((url, _)) => url.to_owned(),
        None => word.to_owned(),
    };
    let text = Vec::from_iter(text.split(' ').map(cut)).join(" ");
    http_client::Error::Instance(echo::message(&text).into()).into()
}

fn refused(reason: String) -> Reply {
    Reply::new(reason).with_finish(Finish::Refused)
}

/// OpenAI's refusal, in either of its APIs. rig passes it on as if it were an answer.
fn stated_refusal(raw: &Value) -> Option<String> {
    fn list(value: &Value) -> impl Iterator<Item = &Value> {
        value.as_array().into_iter().flatten()
    }
    let messages = list(&raw["choices"]).map(|choice| &choice["message"]);
    let parts = list(&raw["output"]).flat_map(|item| list(&item["content"]));
    let mut reasons = messages
        .chain(parts)
        .filter_map(|it| it["refusal"].as_str());
    reasons.find(|reason| !reason.is_empty()).map(String::from)
}

/// The text, less what OpenAI marks as a comment on the way to the answer.
fn answer_text(response: &CompletionResponse) -> String {
    let is_comment = |block: &AssistantContent| {
        block
            .native_item()
            .is_some_and(|item| item["phase"] == "commentary")
    };
    let texts = response.choice.iter().filter_map(|block| match block {
        AssistantContent::Text(text) if !is_comment(block) => Some(text.text()),
        _ => None,
    });
    texts.collect()
}

fn call(call: &message::ToolCall) -> ToolCall {
    let function = &call.function;
    // rig salvages what it can of broken arguments, and a handler must not run on that.
    let broken = function.invalid_arguments.clone();
    let arguments = broken.unwrap_or_else(|| function.arguments_value().to_string());
    ToolCall::new(call.id.wire(), function.name.as_str(), arguments)
}

fn usage(usage: &completion::Usage) -> Option<Usage> {
    // Gemini leaves out the output when there was none.
    let counted = Usage::new(usage.input_tokens?, usage.output_tokens.unwrap_or(0))
        .with_cached_tokens(usage.cached_input_tokens.unwrap_or(0))
        .with_reasoning_tokens(usage.reasoning_tokens.unwrap_or(0));
    Some(counted)
}
