//! Context rules always run.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use typefence::agent::{Agent, AgentError, ScriptedModel, ToolCall, TypedAgent};
use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::tool::{Tool, Toolbox};

pub struct User(pub u32);
struct Stock(u32);

#[boundary]
#[rule(context = User, with = |order, user| (order.owner == user.0).then_some(()).ok_or("is another user's"))]
pub struct Order {
    pub owner: u32,
}

#[boundary]
#[rule(context = Stock, with = |basket, stock| (basket.count <= stock.0).then_some(()).ok_or("is too many"))]
struct Basket {
    count: u32,
    order: Option<Order>,
}

pub const MINE: &str = r#"{"owner": 1}"#;
pub const THEIRS: &str = r#"{"owner": 2}"#;

/// A tool, and the sum of the owners whose orders it has cancelled.
fn cancel() -> (Toolbox, Arc<AtomicU32>) {
    let owners = Arc::new(AtomicU32::new(0));
    let cancel = async |owners: Arc<AtomicU32>, order: Order| {
        Ok::<_, String>(owners.fetch_add(order.owner, Ordering::Relaxed))
    };
    let tools = Toolbox::new().with(Tool::with_state("cancel", "", cancel));
    (tools.unwrap().state(Arc::clone(&owners)), owners)
}

/// Why a run for a `T` with no context makes no call.
fn complaint<T: Boundary>() -> String {
    let agent = Agent::<T>::new(ScriptedModel::default());
    let failed = agent.run_sync("").unwrap_err();
    assert!(matches!(failed.error(), AgentError::Request(_)), "{failed}");
    assert_eq!(failed.attempts(), 0);
    failed.to_string()
}

#[test]
fn the_model_gets_the_errors_of_a_tools_context_rule() {
    let (tools, owners) = cancel();
    let calls = [THEIRS, MINE].map(|order| ToolCall::new("1", "cancel", order));
    let model = ScriptedModel::new(calls).then("true");
    let agent = Agent::<bool>::new(model.clone()).tools(tools);

    let failed = agent.run_sync("").unwrap_err();
    assert!(
        failed
            .to_string()
            .contains("- cancel: has a rule that needs a `User`")
    );
    assert_eq!(model.requests(), []);

    let run = agent.ask("").context(&User(1)).run_sync().unwrap();
    assert!(
        run.transcript().messages()[2]
            .text()
            .contains("is another user's")
    );
    assert_eq!(owners.load(Ordering::Relaxed), 1);
}

#[tokio::test]
async fn a_toolbox_runs_the_rules_on_its_states() {
    let (tools, owners) = cancel();
    let result = tools.call("cancel", MINE).await;
    assert!(result.is_error() && result.to_string().contains("needs a `User`"));

    let tools = tools.state(Arc::new(User(1)));
    for result in [
        tools.call("cancel", THEIRS).await,
        tools.call("cancel", json!({ "owner": 2 })).await,
    ] {
        assert!(result.argument_errors().is_some());
    }
    assert!(!tools.call("cancel", MINE).await.is_error());
    assert_eq!(owners.load(Ordering::Relaxed), 1);
}

#[test]
fn a_rule_at_any_depth_of_the_answer_needs_its_context_before_the_first_call() {
    #[boundary]
    struct Boxed(Box<Order>);
    #[boundary]
    enum Nested {
        Again(Vec<Nested>),
        Pair(u8, Boxed),
    }
    #[boundary(tag = "kind")]
    enum Tagged {
        Order(Order),
    }
    #[boundary]
    struct Flat {
        #[field(flatten)]
        order: Order,
    }
    #[boundary]
    struct Rest {
        #[field(rest)]
        orders: BTreeMap<String, Order>,
    }
    let expected = "The run cannot start:\n\
        - answer: has a rule that needs a `User`; give one as a `state` or a `context`";
    for found in [
        complaint::<Order>(),
        complaint::<Vec<Option<Order>>>(),
        complaint::<BTreeMap<String, (u8, Nested)>>(),
        complaint::<Tagged>(),
        complaint::<Flat>(),
        complaint::<Rest>(),
    ] {
        assert_eq!(found, expected);
    }
    assert_eq!(complaint::<Basket>().lines().count(), 3);
}

#[test]
fn each_rule_gets_the_latest_context_or_state_of_its_type() {
    let model = ScriptedModel::new([
        r#"{"count": 9, "order": {"owner": 2}}"#,
        r#"{"count": 3, "order": {"owner": 1}}"#,
    ]);
    let agent = Agent::<Basket>::new(model.clone());
    let ask = agent.ask("").context(&User(2)).context(&User(1));
    let run = ask.state(Arc::new(Stock(5))).run_sync().unwrap();
    assert_eq!(run.into_outcome().into_result().unwrap().count, 3);
    let told = model.requests()[1].messages()[3].text().to_owned();
    assert!(told.contains("- is too many") && told.contains("- order: is another user's"));
}

#[test]
fn a_request_that_breaks_a_rule_or_lacks_its_context_is_not_sent() {
    let model = ScriptedModel::new(["true"]);
    let agent = TypedAgent::<Vec<Order>, bool>::new(model.clone());
    let failed = agent.run_json_sync("[]").unwrap_err();
    assert!(
        failed
            .to_string()
            .contains("- request: has a rule that needs")
    );

    let run = |order| {
        agent
            .ask_json(&format!("[{order}]"))
            .context(&User(1))
            .run_sync()
    };
    assert_eq!(
        run(THEIRS).unwrap_err().to_string(),
        "The request is invalid:\n- [0]: is another user's",
    );
    assert_eq!(model.requests(), []);
    assert!(run(MINE).is_ok());
}
