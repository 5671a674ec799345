//! Guards, pausing for a person, and resuming.

use std::sync::{Arc, Mutex};

use typefence::agent::{
    Agent, AgentError, FailedRun, Image, Message, Reply, ScriptedModel, ToolCall, Transcript,
};
use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::tool::{Call, Decision, Tool, Toolbox};

#[boundary]
pub struct Refund {
    pub amount: u32,
}

/// The id and the amount of each refund that was paid.
#[derive(Default)]
pub struct Bank(Mutex<Vec<(String, u32)>>);

impl Bank {
    pub fn amounts(&self) -> Vec<u32> {
        self.0.lock().unwrap().iter().map(|paid| paid.1).collect()
    }
}

pub fn refund_tool() -> Tool<Refund> {
    let pay = async |call: Call<Bank>, refund: Refund| {
        let payment = (call.unique_id().to_owned(), refund.amount);
        call.state().0.lock().unwrap().push(payment);
        Ok::<_, String>(refund.amount)
    };
    Tool::with_call("refund", "", pay).guard(|refund: Arc<Refund>| async move {
        match refund.amount {
            ..=100 => Decision::Allow,
            101..=9000 => Decision::Ask,
            _ => Decision::Refuse("that is more than any order".into()),
        }
    })
}

/// One turn with a call for each amount. The model's ids are the same in every such turn.
pub fn refunds(amounts: &[u32]) -> Reply {
    let call = |(index, amount)| {
        let arguments = json!({ "amount": amount }).to_string();
        ToolCall::new(format!("call_{index}"), "refund", arguments)
    };
    let calls = amounts.iter().enumerate().map(call);
    calls.fold(Reply::new(""), Reply::with_tool_call)
}

fn agent_with(tool: Tool<Refund>, model: &ScriptedModel, bank: &Arc<Bank>) -> Agent<bool> {
    let tools = Toolbox::new().with(tool).unwrap();
    Agent::new(model.clone()).tools(tools.state(Arc::clone(bank)))
}

fn agent(model: &ScriptedModel, bank: &Arc<Bank>) -> Agent<bool> {
    agent_with(refund_tool(), model, bank)
}

/// The stored transcript of a run that paused, and the ids of its pending calls.
fn pause(amounts: &[u32], bank: &Arc<Bank>) -> (Transcript, Vec<String>) {
    let model = ScriptedModel::new([refunds(amounts)]);
    let paused = agent(&model, bank).run_sync("Refund.").unwrap_err();
    assert!(matches!(paused.error(), AgentError::NeedsApproval));
    let stored = paused.transcript().to_json().unwrap();
    (Transcript::from_json(&stored).unwrap(), ids(&paused))
}

fn ids(paused: &FailedRun) -> Vec<String> {
    paused
        .pending()
        .iter()
        .map(|it| it.unique_id().into())
        .collect()
}

#[test]
fn a_run_pauses_and_goes_on_from_its_stored_transcript() {
    let bank = Arc::default();
    let (transcript, ids) = pause(&[500, 20, 700, 9999], &bank);
    assert_eq!((bank.amounts(), ids.len()), (vec![20], 2));

    let model = ScriptedModel::new(["true"]);
    let agent = agent(&model, &bank);
    let resumed = agent.resume(&transcript).approve(&ids[0]);
    let run = resumed.deny(&ids[1], "too much").run_sync().unwrap();
    assert_eq!(bank.amounts(), [20, 500]);
    assert_eq!(bank.0.lock().unwrap()[1].0, ids[0]);

    let request = &model.requests()[0];
    let results = &request.messages()[3..];
    let order = Vec::from_iter(results.iter().filter_map(Message::call_id));
    assert_eq!(order, ["call_0", "call_1", "call_2", "call_3"]);
    assert_eq!([results[0].text(), results[1].text()], ["500", "20"]);
    assert!(results[2].text().contains("refused: too much"));
    assert!(results[3].text().contains("more than any order"));
    assert_eq!(run.transcript().messages().len(), 7);
}

#[test]
fn a_call_keeps_its_id_when_it_is_resumed_twice_and_no_other_has_it() {
    let bank = Arc::default();
    let (transcript, ids) = pause(&[500], &bank);
    let (other, other_ids) = pause(&[500], &bank);
    assert_ne!(ids, other_ids);

    let agent = agent(&ScriptedModel::new(["true", "true"]), &bank);
    for _ in 0..2 {
        assert!(
            agent
                .resume(&transcript)
                .approve(&ids[0])
                .run_sync()
                .is_ok()
        );
    }
    assert_eq!(*bank.0.lock().unwrap(), vec![(ids[0].clone(), 500); 2]);

    for wrong in [&ids[0], "call_0"] {
        let failed = agent.resume(&other).approve(wrong).run_sync().unwrap_err();
        assert!(failed.to_string().contains("is the id of no call"));
        assert_eq!(failed.transcript(), &other);
    }
    assert_eq!(bank.amounts().len(), 2);
}

#[test]
fn a_call_that_has_its_result_does_not_run_again() {
    let bank = Arc::default();
    let (transcript, ids) = pause(&[500], &bank);
    let agent = agent(
        &ScriptedModel::default().then_fail("down").then("true"),
        &bank,
    );
    let approve = |transcript| agent.resume(transcript).approve(&ids[0]).run_sync();
    let failed = approve(&transcript).unwrap_err();
    assert!(failed.pending().is_empty());

    let late = agent.resume(failed.transcript()).deny(&ids[0], "no");
    assert!(late.run_sync().unwrap_err().to_string().contains("has run"));
    assert!(approve(failed.transcript()).is_ok());
    assert_eq!(bank.amounts(), [500]);
}

#[test]
fn a_call_with_no_verdict_waits_and_an_approval_covers_no_later_call() {
    let bank = Arc::default();
    let (transcript, pending) = pause(&[500, 600], &bank);
    let model = ScriptedModel::new([refunds(&[500])]);
    let agent = agent(&model, &bank);
    let resumed = agent.resume(&transcript).approve(&pending[1]);
    let paused = resumed.run_sync().unwrap_err();
    assert_eq!(
        (ids(&paused), paused.attempts()),
        (pending[..1].to_vec(), 0)
    );
    let call = &paused.pending()[0];
    assert_eq!(call.name(), "refund");
    assert_eq!(call.arguments(), &json!({ "amount": 500 }));

    let resumed = agent.resume(paused.transcript()).approve(&pending[0]);
    let again = resumed.run_sync().unwrap_err();
    assert_eq!(bank.amounts(), [600, 500]);
    assert!(!pending.contains(&ids(&again)[0]));
}

#[test]
fn an_approved_call_is_checked_again_and_a_denial_stands() {
    struct Limit(u32);
    let bank = Arc::default();
    let (transcript, ids) = pause(&[500], &bank);
    let model = ScriptedModel::new(["true"; 4]);
    let result_of = |agent: &Agent<bool>, transcript| {
        let resumed = agent.resume(transcript).state(Arc::new(Limit(200)));
        let run = resumed.approve(&ids[0]).run_sync().unwrap();
        run.transcript().messages()[2].text().to_owned()
    };

    let altered = transcript.to_json().unwrap().replace(":500}", ":-500}");
    let altered = Transcript::from_json(&altered).unwrap();
    assert!(result_of(&agent(&model, &bank), &altered).contains("Refund is invalid"));

    let hooked = agent(&model, &bank).hook(|_| Err("we are closed".into()));
    assert!(result_of(&hooked, &transcript).contains("we are closed"));

    let limited = refund_tool().guard_with_state(async |limit: Arc<Limit>, refund: Arc<Refund>| {
        if refund.amount > limit.0 {
            Decision::Refuse("over the limit".into())
        } else {
            Decision::Allow
        }
    });
    assert!(result_of(&agent_with(limited, &model, &bank), &transcript).contains("over the limit"));

    let agent = agent(&model, &bank);
    let denied = agent.resume(&transcript).deny(&ids[0], "no");
    assert!(denied.approve(&ids[0]).run_sync().is_ok());
    assert!(bank.amounts().is_empty());
}

#[test]
fn only_an_unfinished_run_is_resumed_and_only_a_finished_one_is_history() {
    let bank = Arc::default();
    let (paused, _) = pause(&[500], &bank);
    let agent = agent(&ScriptedModel::new(["true"]), &bank);
    let finished = agent.run_sync("Hello.").unwrap();
    for (ask, expected) in [
        (agent.resume(finished.transcript()), "give it to `history`"),
        (agent.ask("Well?").history(&paused), "goes on with `resume`"),
        (
            agent.resume(&paused).image(Image::from_url("")),
            "no question to add an image to",
        ),
    ] {
        let failed = ask.run_sync().unwrap_err();
        assert!(matches!(failed.error(), AgentError::Request(_)));
        assert!(failed.to_string().contains(expected), "{failed}");
    }
}

#[tokio::test]
async fn a_toolbox_refuses_what_needs_approval() {
    let bank = Arc::<Bank>::default();
    let tools = Toolbox::new().with(refund_tool()).unwrap();
    let tools = tools.state(Arc::clone(&bank));
    let result = tools.call("refund", r#"{"amount": 500}"#).await;
    assert!(result.is_error() && result.to_string().contains("needs a person's approval"));
    assert!(!tools.call("refund", r#"{"amount": 5}"#).await.is_error());
    assert_eq!(bank.amounts(), [5]);
}

#[test]
fn an_approval_is_not_spent_on_an_agent_that_lacks_the_tool() {
    let (transcript, ids) = pause(&[500], &Arc::default());
    let other = Agent::<bool>::new(ScriptedModel::new(["true"]));
    let failed = other
        .resume(&transcript)
        .approve(&ids[0])
        .run_sync()
        .unwrap_err();
    assert!(
        failed.to_string().contains("a tool that this agent lacks"),
        "{failed}"
    );
}

#[test]
fn whoever_approves_sees_that_a_call_has_a_write_only_argument() {
    #[boundary]
    struct Pay {
        #[field(write_only)]
        to: String,
    }
    let pay = Tool::new("pay", "", |_: Pay| async { Ok::<_, String>(true) })
        .guard(|_: Arc<Pay>| async { Decision::Ask });
    let model = ScriptedModel::new([ToolCall::new("1", "pay", r#"{"to": "eve"}"#)]);
    let agent = Agent::<bool>::new(model).tools(Toolbox::new().with(pay).unwrap());
    let paused = agent.ask("").run_sync().unwrap_err();
    assert_eq!(
        paused.pending()[0].arguments().to_string(),
        r#"{"to":"**********"}"#
    );
}
