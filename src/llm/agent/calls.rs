//! Answers the calls of one turn.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;

use super::budget::Budget;
use super::history::CallSlot;
use super::listener::Listener;
use super::settings::AgentSettings;
use super::{AgentError, Event, Message, ToolCall};
use crate::dialect::EncodedLayout;
use crate::tool::call::unique_id;
use crate::tool::contexts::Contexts;
use crate::tool::dispatch::{Approval, CallScope};
use crate::tool::hook::Hook;
use crate::tool::{PendingCall, Tool, ToolOffer, ToolResult, toolbox};

/// What the calls of a run have in common.
pub(super) struct ToolCaller<'a> {
    pub agent: &'a AgentSettings,
    pub offers: &'a [ToolOffer],
    pub hooks: &'a [Arc<Hook<'a>>],
    pub all_contexts: &'a Contexts<'a>,
    /// The contexts given to this run, which override the states of a tool's own toolbox.
    pub run_contexts: &'a Contexts<'a>,
    pub budget: &'a Arc<Budget>,
    pub verdicts: &'a BTreeMap<String, Result<(), String>>,
}

/// The calls of one turn.
pub(super) struct ToolRound<'a> {
    slots: Vec<CallSlot>,
    /// The indexes of the calls that repeat the id of an earlier one.
    repeats: HashSet<usize>,
    /// The approval of a call that was neither approved nor denied.
    approval: Approval<'a>,
}

impl<'a> ToolRound<'a> {
    /// Gives each call of a new reply its unique id.
    pub fn of_reply(reply: &mut Message, approval: Approval<'a>) -> Self {
        let mut seen = HashSet::new();
        let mut repeats = HashSet::new();
        for (index, call) in reply.tool_calls.iter_mut().enumerate() {
            let id = unique_id();
            if !call.id.is_empty() && !seen.insert(call.id.clone()) {
                repeats.insert(index);
            }
            // A result is paired with its call by this id, here and by providers.
            if call.id.is_empty() || repeats.contains(&index) {
                call.id.clone_from(&id);
            }
            call.unique_id = Some(id);
        }
        let slot = |call| CallSlot { call, result: None };
        Self {
            slots: reply.tool_calls.iter().cloned().map(slot).collect(),
            repeats,
            approval,
        }
    }

    /// The turn in which a run paused.
    pub fn resumed(slots: Vec<CallSlot>) -> Self {
        Self {
            slots,
            repeats: HashSet::new(),
            approval: Approval::Awaited,
        }
    }

    /// The results so far, in the order of their calls.
    pub fn into_results(self) -> impl Iterator<Item = Message> {
        self.slots.into_iter().filter_map(|slot| slot.result)
    }

    fn unanswered(&self) -> Vec<usize> {
        let places = 0..self.slots.len();
        places
            .filter(|&at| self.slots[at].result.is_none())
            .collect()
    }

    fn record(&mut self, index: usize, result: &ToolResult, listener: &mut Listener<'_, '_, '_>) {
        let slot = &mut self.slots[index];
        listener.emit(Event::ToolResult(&slot.call, result));
        slot.result = Some(Message::result(&slot.call, result));
    }
}

impl ToolCaller<'_> {
    /// Answers each call that has no result, and gives those that wait for approval instead.
    /// After an error every call has a result, so that the transcript can be continued.
    pub async fn answer(
        &self,
        round: &mut ToolRound<'_>,
        listener: &mut Listener<'_, '_, '_>,
    ) -> Result<Vec<PendingCall>, AgentError> {
        let unanswered = round.unanswered();
        self.budget.spend_tool_calls(unanswered.len());
        let mut waiting = unanswered.into_iter();
        let mut running = FuturesUnordered::new();
        let mut pending = BTreeMap::new();
        // No handler starts if the model could never read its result.
        let mut state = self.budget.check_next_step();
        loop {
            while state.is_ok()
                && running.len() < self.agent.concurrent_calls
                && let Some(index) = waiting.next()
            {
                let call = round.slots[index].call.clone();
                listener.emit(Event::ToolCall(&call));
                let approval = if round.repeats.contains(&index) {
                    Approval::Denied("an earlier call of this turn has the same id")
                } else {
                    self.verdict_on(&call).unwrap_or(round.approval)
                };
                running.push(async move { (index, self.call(&call, approval).await) });
            }
            // A handler that has started is never dropped, since it may be halfway through a write.
            let Some((index, result)) = running.next().await else {
                break;
            };
            if let Some(call) = result.pending_call() {
                pending.insert(index, call.clone());
            } else {
                round.record(index, &result, listener);
            }
            state = match result.fatal_error() {
                Some(error) => Err(AgentError::Fatal(error.clone())),
                None => state.and_then(|()| self.budget.check_next_step()),
            };
        }
        let Err(error) = state else {
            return Ok(pending.into_values().collect());
        };
        let result = ToolResult::failed(match &error {
            AgentError::Fatal(_) => "the call was not made: the run had ended".to_owned(),
            budget => format!("the call was not made: {budget}"),
        });
        for index in round.unanswered() {
            if !pending.contains_key(&index) {
                listener.emit(Event::ToolCall(&round.slots[index].call));
            }
            round.record(index, &result, listener);
        }
        Err(error)
    }

    fn verdict_on(&self, call: &ToolCall) -> Option<Approval<'_>> {
        Some(match self.verdicts.get(call.unique_id()?)? {
            Ok(()) => Approval::Given,
            Err(reason) => Approval::Denied(reason),
        })
    }

    async fn call(&self, call: &ToolCall, approval: Approval<'_>) -> ToolResult {
        let name = call.name();
        let toolbox = self
            .agent
            .toolboxes
            .iter()
            .find(|it| it.get(name).is_some());
        let offer = self.offers.iter().find(|offer| offer.name() == name);
        let mut contexts = self.all_contexts.clone();
        if let Some(toolbox) = toolbox {
            contexts = contexts.and(&toolbox.states).and(self.run_contexts);
        }
        // An agent that runs as this tool finds its parent's budget here.
        contexts.add_state(Arc::clone(self.budget));
        let plain = EncodedLayout::default();
        let scope = CallScope {
            id: call.unique_id().map_or_else(unique_id, String::from),
            agent: &self.agent.name,
            layout: offer.map_or(&plain, ToolOffer::layout),
            contexts: &contexts,
            hooks: self.hooks,
            approval,
        };
        match toolbox {
            Some(toolbox) => toolbox.run(name, &call.arguments().into(), &scope).await,
            None => {
                let known = Vec::from_iter(self.agent.tools().map(Tool::name));
                toolbox::unknown(name, &known, &scope)
            }
        }
    }
}
