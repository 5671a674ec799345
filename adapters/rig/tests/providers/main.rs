//! Agents on rig's own providers, against mock servers that answer as those providers do.

mod anthropic;
mod gemini;
mod local;
mod openai;
mod server;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use typefence::agent::{Agent, AgentError, Event, Run, Transcript, Usage};
use typefence::prelude::*;
use typefence::tool::{Tool, Toolbox};
use typefence_rig::RigModel;

#[boundary]
struct Forecast {
    degrees: i8,
    note: Option<String>,
}

#[boundary]
struct Place {
    #[field(trim, min_length = 1)]
    city: String,
}

const ANSWER: &str = r#"{"degrees":21,"note":null}"#;
const PIECES: [&str; 2] = [r#"{"degrees":2"#, r#"1,"note":null}"#];

/// An agent with one tool, and how often its handler has run.
fn with_tool(model: RigModel) -> (Agent<Forecast>, impl Fn() -> usize) {
    let runs = Arc::new(AtomicUsize::new(0));
    let count = |runs: Arc<AtomicUsize>, place: Place| async move {
        runs.fetch_add(1, Ordering::SeqCst);
        Ok::<_, String>(format!("21 in {}", place.city))
    };
    let tools = Toolbox::new().with(Tool::with_state("weather", "Look it up.", count));
    let agent = Agent::new(model).tools(tools.unwrap().state(Arc::clone(&runs)));
    (agent, move || runs.load(Ordering::SeqCst))
}

fn assert_answered(run: &Run<Forecast>) {
    let answer = run.outcome().clone().into_result();
    assert_eq!(answer, Forecast::from_json(ANSWER));
}

fn stored(run: &Run<Forecast>) -> Transcript {
    Transcript::from_json(&run.transcript().to_json().unwrap()).unwrap()
}

/// Gives the usage of the run.
async fn assert_streams(agent: &Agent<Forecast>) -> Usage {
    let mut pieces = Vec::new();
    let keep = |event: Event<'_>| {
        if let Event::Text(text) = event {
            pieces.push(text.to_owned());
        }
    };
    let run = agent.stream("Oslo?", keep).await.unwrap();
    assert_eq!(pieces, PIECES);
    assert_answered(&run);
    run.usage().unwrap()
}

/// The reply holds a well-formed call, which must not be made.
async fn assert_truncated(model: RigModel) {
    let (agent, runs) = with_tool(model);
    let failed = agent.ask("Oslo?").run().await.unwrap_err();
    assert!(
        matches!(failed.error(), AgentError::Truncated { .. }),
        "{failed}"
    );
    assert!(failed.usage().unwrap().output_tokens() > 0);
    assert_eq!(runs(), 0);
}

async fn refusal(model: RigModel, streams: bool) -> String {
    let agent = Agent::<Forecast>::new(model);
    let run = if streams {
        agent.stream("Oslo?", |_| {}).await
    } else {
        agent.run("Oslo?").await
    };
    match run.map_err(AgentError::from) {
        Err(AgentError::Refused { text, .. }) => text,
        other => panic!("{other:?}"),
    }
}
