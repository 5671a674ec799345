//! The calls of one turn: how many, how many at once, and what ends them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use typefence::Mode;
use typefence::agent::{Agent, AgentError, Message, Reply, ScriptedModel, ToolCall};
use typefence::tool::{Tool, ToolError, Toolbox};

use crate::approvals::{Bank, Refund, refund_tool, refunds};

fn agent(turn: Reply) -> (Agent<bool>, Arc<Bank>) {
    let bank = Arc::<Bank>::default();
    let tools = Toolbox::new().with(refund_tool()).unwrap();
    let agent = Agent::new(ScriptedModel::new([turn]).then("true"));
    (agent.tools(tools.state(Arc::clone(&bank))), bank)
}

#[test]
fn no_call_of_a_turn_that_passes_the_limit_is_made() {
    let (agent_of_many, bank) = agent(refunds(&[1; 1000]));
    let failed = agent_of_many.run_sync("").unwrap_err();
    assert!(matches!(
        failed.error(),
        AgentError::TooManyToolCalls { limit: 128, .. }
    ));
    assert!(bank.amounts().is_empty());
    let go_on = agent_of_many.ask("Stop.").history(failed.transcript());
    assert!(go_on.run_sync().is_ok());

    for (limit, paid) in [(2, 0), (3, 3)] {
        let (agent, bank) = agent(refunds(&[1; 3]));
        assert_eq!(agent.max_tool_calls(limit).run_sync("").is_ok(), paid > 0);
        assert_eq!(bank.amounts().len(), paid);
    }
}

#[test]
fn of_two_calls_with_one_id_the_first_runs_and_calls_with_no_id_all_do() {
    for (id, paid) in [("same", vec![1]), ("", vec![1, 2])] {
        let call = |amount| ToolCall::new(id, "refund", format!(r#"{{"amount": {amount}}}"#));
        let (agent, bank) = agent(Reply::from(call(1)).with_tool_call(call(2)));
        let turns = agent.run_sync("").unwrap().transcript().messages();
        assert_eq!(bank.amounts(), paid);
        assert_ne!(turns[2].call_id(), turns[3].call_id());
        assert_eq!(turns[3].call_id(), Some(turns[1].tool_calls()[1].id()));
    }
}

#[derive(Default)]
struct Load {
    now: AtomicU32,
    most: AtomicU32,
    finished: AtomicU32,
}

/// Takes as many polls as its amount, and fails for good on an amount of 1.
fn slow_tools(load: &Arc<Load>) -> Toolbox {
    let work = async |load: Arc<Load>, refund: Refund| {
        load.most
            .fetch_max(load.now.fetch_add(1, Relaxed) + 1, Relaxed);
        for _ in 0..refund.amount {
            tokio::task::yield_now().await;
        }
        load.now.fetch_sub(1, Relaxed);
        load.finished.fetch_add(1, Relaxed);
        match refund.amount {
            1 => Err(ToolError::fatal(std::io::Error::other("the disk is gone"))),
            amount => Ok(amount),
        }
    };
    let tools = Toolbox::new().with(Tool::with_state("refund", "", work));
    tools.unwrap().state(Arc::clone(load))
}

#[tokio::test]
async fn calls_run_side_by_side_only_on_request_and_are_answered_in_order() {
    for (setting, most) in [(None, 1), (Some(0), 1), (Some(3), 3)] {
        let load = Arc::default();
        let model = ScriptedModel::new([refunds(&[9, 2, 5, 3])]).then("true");
        let agent = Agent::<bool>::new(model).tools(slow_tools(&load));
        let agent = setting.into_iter().fold(agent, Agent::concurrent_calls);
        let turns = agent.run("").await.unwrap().transcript().messages();
        assert!(
            turns[2..6]
                .iter()
                .map(Message::text)
                .eq(["9", "2", "5", "3"])
        );
        assert_eq!(load.most.load(Relaxed), most);
    }
}

#[tokio::test]
async fn a_fatal_error_ends_the_run_once_the_calls_under_way_have_finished() {
    let load = Arc::default();
    let model = ScriptedModel::new([refunds(&[9, 1, 5])]).then("true");
    let agent = Agent::<bool>::new(model.clone()).tools(slow_tools(&load));
    let failed = agent.concurrent_calls(2).run("").await.unwrap_err();
    let AgentError::Fatal(error) = failed.error() else {
        panic!("{failed}");
    };
    assert!(error.get_ref().is::<std::io::Error>());
    assert_eq!(
        failed.to_string(),
        r#"the tool "refund" failed: the disk is gone"#
    );
    assert_eq!(
        (load.finished.load(Relaxed), model.requests().len()),
        (2, 1)
    );

    let turns = failed.transcript().messages();
    assert_eq!(turns[2].text(), "9");
    assert!(turns[3].is_error() && !turns[3].text().contains("disk"));
    assert!(turns[4].text().contains("the call was not made"));
}

#[test]
fn a_second_toolbox_adds_to_the_first_and_keeps_its_mode_and_states() {
    let toolbox = |name: &str, state: u8| {
        let say = async |state: Arc<u8>, _: Refund| Ok::<_, String>(*state);
        let tools = Toolbox::new().with(Tool::with_state(name, "", say));
        tools.unwrap().state(Arc::new(state))
    };
    let calls = [
        ToolCall::new("1", "strict", r#"{"amount": 1}"#),
        ToolCall::new("2", "strict", "{amount: 1}"),
        ToolCall::new("3", "lenient", "{amount: 1}"),
        ToolCall::new("4", "other", "{}"),
    ];
    let agent = Agent::<bool>::new(ScriptedModel::new(calls).then("true"))
        .tools(toolbox("strict", 1))
        .tools(toolbox("lenient", 2).mode(Mode::Lenient));
    let turns = agent.run_sync("").unwrap().transcript().messages();
    assert_eq!(
        (turns[2].text(), turns[4].is_error(), turns[6].text()),
        ("1", true, "2")
    );
    assert!(turns[8].text().contains(r#"use \"strict\" or \"lenient\""#));

    let failed = agent.tools(toolbox("strict", 3)).run_sync("").unwrap_err();
    assert!(matches!(failed.error(), AgentError::Schema(_)));
    assert!(
        failed
            .to_string()
            .ends_with("strict: is the name of two tools")
    );
}
