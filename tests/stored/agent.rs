//! A transcript and a definition that commit f83ecf8 wrote, from the declarations below.

use std::time::Duration;

use serde_json::{Value, json};
use typefence::agent::{Definition, Message, Role, ScriptedModel, Transcript, TypedAgent};
use typefence::prelude::*;

use crate::types::{Line, Order};

const TRANSCRIPT: &str = include_str!("f83ecf8/transcript.json");
const DEFINITION: &str = include_str!("f83ecf8/definition.json");

fn usual_tries() -> u8 {
    3
}

/// Where a job runs.
#[boundary]
struct Host {
    #[field(trim, min_length = 1)]
    name: String,
    #[field(default = "changeme")]
    password: Secret,
    #[field(default = usual_tries())]
    tries: u8,
}

#[boundary]
struct Job {
    host: Host,
    deadline: Duration,
}

#[boundary]
struct Retry {
    #[field(default = usual_tries(), le = 10)]
    tries: u8,
    #[field(default = Duration::from_secs(90))]
    pause: Duration,
    #[field(default = 2)]
    factor: u8,
}

/// How to run a job.
#[boundary]
#[rule(holds = spares.len() < 4)]
struct Plan {
    retry: Retry,
    timeout: Option<Duration>,
    #[field(default)]
    spares: Vec<Host>,
}

const JOB: &str = r#"{"host": {"name": "café"}, "deadline": "PT1H"}"#;
const PLAN: &str = r#"{"retry": {"pause": "PT30S"}, "timeout": "PT5M"}"#;

fn planner(model: &ScriptedModel) -> TypedAgent<Job, Plan> {
    TypedAgent::new(model.clone())
}

#[test]
fn a_definition_fits_its_unchanged_types_and_keeps_its_revision() {
    let stored: Value = DEFINITION.parse().unwrap();
    let definition = Definition::from_json(DEFINITION).unwrap();
    let agent = planner(&ScriptedModel::new([PLAN]));
    let agent = agent.load(&definition).unwrap();
    assert_eq!(agent.definition().revision(), stored["revision"]);
    assert_eq!(json!(agent.definition()), stored);

    let plan = agent.run_json_sync(JOB).unwrap().into_outcome();
    assert_eq!(plan.into_result().unwrap().retry.tries, 3);
}

#[test]
fn a_transcript_opens_whole_and_is_continued() {
    let transcript = Transcript::from_json(TRANSCRIPT).unwrap();
    assert_eq!(transcript.to_json().unwrap(), TRANSCRIPT);

    let turns = transcript.messages();
    let roles = Vec::from_iter(turns.iter().map(Message::role).map(Role::as_str));
    let expected = "user assistant tool tool assistant user assistant";
    assert_eq!(roles.join(" "), expected);
    assert_eq!(turns[0].images()[0].url(), "https://example.com/load.png");
    assert_eq!(turns[1].tool_calls()[1].arguments(), r#"{"name": 7"#);
    assert_eq!(turns[1].provider_data("mine").unwrap()["signature"], "c2ln");
    assert_eq!((turns[2].text(), turns[2].is_error()), ("true", false));
    assert_eq!((turns[3].call_id(), turns[3].is_error()), (Some("2"), true));

    let model = ScriptedModel::new([PLAN]);
    let agent = planner(&model);
    let ask = agent.ask(&Job::from_json(JOB).unwrap());
    assert!(ask.history(&transcript).run_sync().is_ok());
    assert_eq!(model.requests()[0].messages()[1..8], turns);
}

#[test]
fn the_definition_of_a7c423c_still_fits_its_types() {
    let stored = Definition::from_json(include_str!("a7c423c/definition.json")).unwrap();
    let agent = TypedAgent::<Line, Order>::new(ScriptedModel::default());
    assert_eq!(agent.load(&stored).unwrap().definition(), &stored);
}
