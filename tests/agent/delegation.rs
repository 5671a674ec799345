//! An agent that runs as the tool of another.

use std::sync::{Arc, Mutex};

use typefence::agent::{Agent, AgentError, Reply, ScriptedModel, ToolCall, TypedAgent, Usage};
use typefence::tool::{Tool, ToolError, Toolbox};

use crate::approvals::{Bank, Refund, refund_tool, refunds};
use crate::contexts::{MINE, Order, THEIRS, User};
use crate::script::{REVIEW, Review};

fn counted(reply: impl Into<Reply>, tokens: u64) -> Reply {
    reply.into().with_usage(Usage::new(tokens, 0))
}

/// An agent that calls `inner` and then answers, for 110 tokens a step.
fn parent(inner: Tool<Review>) -> Agent<bool> {
    let call = ToolCall::new("1", inner.name(), REVIEW);
    let model = ScriptedModel::new([counted(call, 110), counted("true", 110)]);
    Agent::new(model).tools(Toolbox::new().with(inner).unwrap())
}

fn clerk(tool: Tool<Refund>, replies: Vec<Reply>) -> Tool<Review> {
    let agent = TypedAgent::<Review, bool>::new(ScriptedModel::new(replies));
    let tools = Toolbox::new().with(tool).unwrap();
    agent.tools(tools).into_tool("clerk", "")
}

#[test]
fn its_tokens_count_in_the_usage_and_against_the_budget() {
    let costly = || parent(clerk(refund_tool(), vec![counted("true", 102_000)]));
    let run = |agent: Agent<bool>| agent.ask("").state(Arc::<Bank>::default()).run_sync();
    let free = run(costly()).unwrap();
    assert_eq!(
        (free.usage(), free.attempts()),
        (Some(Usage::new(102_220, 0)), 2)
    );

    let failed = run(costly().token_budget(1000)).unwrap_err();
    assert!(matches!(
        failed.error(),
        AgentError::TooManyTokens { used: 102_110, .. }
    ));
    assert_eq!(failed.usage(), Some(Usage::new(102_110, 0)));
}

#[test]
fn it_stops_where_the_parents_steps_or_calls_end() {
    let busy = || parent(clerk(refund_tool(), vec![refunds(&[1]); 10]));
    for (agent, expected, paid) in [
        (busy().max_steps(4), "budget of 4 steps", 2),
        (busy().max_tool_calls(4), "budget of 4 tool calls", 3),
    ] {
        let bank = Arc::<Bank>::default();
        let failed = agent
            .ask("")
            .state(Arc::clone(&bank))
            .run_sync()
            .unwrap_err();
        assert!(failed.to_string().ends_with(expected), "{failed}");
        assert_eq!(bank.amounts().len(), paid);
    }
}

#[test]
fn its_calls_get_the_parents_state_pass_its_hooks_and_cannot_pause() {
    let agent = parent(clerk(
        refund_tool(),
        vec![refunds(&[1, 2, 500]), "true".into()],
    ));
    let failed = agent.run_sync("").unwrap_err();
    assert!(
        failed
            .to_string()
            .contains("- clerk: needs a state of type")
    );

    let bank = Arc::<Bank>::default();
    let seen = Mutex::new(Vec::new());
    let ask = agent.ask("").state(Arc::clone(&bank)).hook(|call| {
        seen.lock().unwrap().push(call.name().to_owned());
        (call.to_value()["amount"] != 2)
            .then_some(())
            .ok_or("no".into())
    });
    assert!(ask.run_sync().is_ok());
    assert_eq!(
        *seen.lock().unwrap(),
        ["clerk", "refund", "refund", "refund"]
    );
    assert_eq!(bank.amounts(), [1]);
}

#[test]
fn its_rules_get_the_parents_contexts() {
    let inner = TypedAgent::<Review, Order>::new(ScriptedModel::new([THEIRS, MINE]));
    let agent = parent(inner.into_tool("find", ""));
    let failed = agent.run_sync("").unwrap_err();
    assert!(
        failed
            .to_string()
            .contains("- find: has a rule that needs a `User`")
    );

    let run = agent.ask("").context(&User(1)).run_sync().unwrap();
    assert_eq!(run.transcript().messages()[2].text(), r#"{"owner":1}"#);
}

#[test]
fn a_fatal_error_of_its_tool_ends_the_parents_run() {
    let fail = async |_: Refund| Err::<(), _>(ToolError::fatal("the bank is down"));
    let agent = parent(clerk(Tool::new("refund", "", fail), vec![refunds(&[1])]));
    let failed = agent.run_sync("").unwrap_err();
    assert!(matches!(failed.error(), AgentError::Fatal(it) if it.tool_name() == "refund"));
}
