//! Checks that earlier turns can be sent to a model, and finds where a paused run left off.

use std::collections::BTreeMap;

use super::{Message, Role, ToolCall};
use crate::{Code, Error, Errors, echo};

/// A call of the model's, and its result once it has one.
pub(super) struct CallSlot {
    pub call: ToolCall,
    pub result: Option<Message>,
}

/// Each group is one turn and the results that follow it.
fn groups(turns: &[Message]) -> impl DoubleEndedIterator<Item = &[Message]> {
    turns.chunk_by(|_, next| next.role == Role::Tool)
}

/// The calls of a group with their results, unless a result is out of order or has no call.
fn slots(group: &[Message]) -> Option<Vec<CallSlot>> {
    let mut results = group.iter().filter(|it| it.role == Role::Tool).peekable();
    let slot = |call: &ToolCall| CallSlot {
        call: call.clone(),
        result: results
            .next_if(|it| it.call_id() == Some(call.id()))
            .cloned(),
    };
    let slots = group[0].tool_calls.iter().map(slot).collect();
    results.next().is_none().then_some(slots)
}

/// Takes the results off the end of checked turns, and gives them with the last turn's calls.
pub(super) fn reopen(turns: &mut Vec<Message>) -> Vec<CallSlot> {
    let slots = groups(turns)
        .next_back()
        .and_then(slots)
        .unwrap_or_default();
    while turns.pop_if(|last| last.role == Role::Tool).is_some() {}
    slots
}

/// Refuses turns that a provider would refuse, and system messages, which only the agent may write.
pub(super) fn check(turns: &[Message]) -> Result<(), Errors> {
    let mut problems = Vec::new();
    let mut index = 0;
    for group in groups(turns) {
        let is_last = index + group.len() == turns.len();
        let is_answered =
            |slots: Vec<CallSlot>| is_last || slots.iter().all(|it| it.result.is_some());
        let mut report =
            |index, message| problems.push(Error::new(Code::Rule, message).at_index(index));
        if !slots(group).is_some_and(is_answered) {
            let message = "must be followed by one result for each of its calls, in order; \
                           a paused run goes on with `resume`";
            report(index, message);
        }
        if group[0].role == Role::System {
            report(index, "must not be a system message; use `instruction`");
        }
        for message in group {
            if message.role != Role::User && !message.images.is_empty() {
                report(index, "must have no image, since it is not the user's");
            }
            index += 1;
        }
    }
    Errors::collect(problems).map_err(|errors| errors.with_heading("The history is invalid"))
}

/// Does what [`check`] does, and demands that the turns leave something to do.
pub(super) fn check_unfinished(turns: &[Message]) -> Result<(), Errors> {
    check(turns)?;
    let message = match turns.last() {
        None => "it has no turns",
        Some(last) if last.role == Role::Assistant && last.tool_calls.is_empty() => {
            "it ends in the model's answer; to ask more, give it to `history`"
        }
        Some(_) => return Ok(()),
    };
    let errors = Errors::from(Error::new(Code::Rule, message));
    Err(errors.with_heading("The transcript cannot be resumed"))
}

/// Finds each verdict on a call that is not there, each denial that comes too late, and each
/// approval that this agent could not act on.
pub(super) fn check_verdicts(
    turns: &[Message],
    verdicts: &BTreeMap<String, Result<(), String>>,
    has_tool: impl Fn(&str) -> bool,
) -> Result<(), Errors> {
    if verdicts.is_empty() {
        return Ok(());
    }
    let slots = Vec::from_iter(groups(turns).filter_map(slots).flatten());
    let problems = verdicts.iter().filter_map(|(id, verdict)| {
        let slot = slots.iter().find(|it| it.call.unique_id() == Some(id));
        let message = match slot.map(|slot| &slot.result) {
            None => "is the id of no call in the transcript; use that of a `PendingCall`",
            Some(Some(result)) if verdict.is_err() && !result.is_error() => {
                "cannot be denied, since that call has run"
            }
            Some(None)
                if verdict.is_ok() && slot.is_some_and(|slot| !has_tool(slot.call.name())) =>
            {
                "is a call of a tool that this agent lacks"
            }
            Some(_) => return None,
        };
        let id = echo::quote(&echo::clip(id));
        Some(Error::new(Code::Rule, format!("{id} {message}")))
    });
    Errors::collect(problems).map_err(|errors| errors.with_heading("The run cannot be resumed"))
}
