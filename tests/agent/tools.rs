use std::sync::Arc;

use typefence::Mode;
use typefence::agent::TypedAgent;
use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::tool::Toolbox;

use crate::script::{BAD, GOOD, REVIEW, Rating, Review, Script};

#[tokio::test]
async fn an_agent_is_a_tool_with_its_two_schemas() {
    let script = Script::saying(&[GOOD]);
    let tool = script.rater().into_tool("rate", "Rate a review.");
    assert_eq!(tool.input_schema(), Review::schema());
    assert_eq!(tool.output_schema(), Rating::schema());
    let tools = Toolbox::new().with(tool).unwrap();

    assert!(tools.call("rate", r#"{"text":""}"#).await.is_error());
    assert_eq!(script.requests(), []);
    let result = tools.call("rate", REVIEW).await;
    assert_eq!(result.to_value(), json!({ "stars": 4 }));
}

#[tokio::test]
async fn prose_and_errors_are_failures_of_the_tool() {
    let tool = Script::saying(&[BAD, BAD]).rater().into_tool("rate", "");
    for error in [
        "the agent gave no valid answer. Rating is invalid:\n- stars: must be at least 1 and at most 5, found 9",
        "the call to the model failed: the script has ended",
    ] {
        let result = tool.call(REVIEW).await;
        assert!(result.is_error());
        assert_eq!(result.to_value()["error"], error);
    }
}

#[tokio::test]
async fn the_tool_takes_the_agents_mode() {
    let script = Script::saying(&[GOOD]);
    let agent = TypedAgent::<Rating, Rating>::new(Arc::clone(&script));
    let tool = agent.mode(Mode::Lenient).into_tool("rate", "");
    assert!(!tool.call(r#"{"stars":"4"}"#).await.is_error());
    assert_eq!(script.requests()[0].messages()[1].text(), GOOD);
}
