//! Asks a model to triage an incident, and gets a checked report or nothing.
//!
//! `cargo run --example triage --all-features [-- --no-schema] [--runs N]`
//!
//! It uses the server at `OPENAI_BASE_URL`, with `OPENAI_API_KEY` and `OPENAI_MODEL` if they are
//! set, and otherwise a scripted model. `--no-schema` leaves the schema in the prompt alone.
//! `--runs N` makes N calls with no retry, and counts the replies that parse.

mod client;
mod domain;

use std::env;
use std::error::Error;
use std::process::ExitCode;

use domain::{Incident, IncidentId, SAMPLE_INCIDENTS, Severity, Slug};
use typefence::agent::{AgentError, Event, ModelError, Outcome, Reply, Request, Run, TypedAgent};
use typefence::prelude::*;

/// An incident that needs a first assessment.
#[boundary]
struct TriageRequest {
    incident_id: IncidentId,
    service: Slug,
    #[field(trim, min_length = 1)]
    symptoms: String,
}

/// A first assessment of an incident.
#[boundary]
struct TriageReport {
    incident_id: IncidentId,
    severity: Severity,
    /// Root cause first.
    #[field(min_length = 1, max_length = 3, unique)]
    affected_services: Vec<Slug>,
    /// The likeliest cause, in a sentence.
    #[field(trim, min_length = 1, max_length = 200)]
    hypothesis: String,
    /// Facts from the request that support the hypothesis.
    #[field(
        min_length = 1,
        max_length = 3,
        each(trim, min_length = 1, max_length = 120)
    )]
    evidence: Vec<String>,
    runbook: Slug,
    #[field(default, max_length = 3, each(trim, min_length = 1, max_length = 120))]
    proposed_actions: Vec<String>,
}

type Triage = TypedAgent<TriageRequest, TriageReport>;

const USAGE: &str = "usage: triage [--no-schema] [--runs N]";

const CARELESS_REPLY: &str = r#"{"incident_id": "INC-002", "severity": "very bad", "affected_services": [], "hypothesis": "A certificate expired.", "runbook": "../../etc/passwd"}"#;

const CORRECTED_REPLY: &str = r#"<think>The severity has to be one of the three.</think>
```json
{
  "incident_id": " inc-002 ",
  "severity": "SEV1",
  "affected_services": ["token-service", "sign-in"],
  "hypothesis": "The token service's certificate expired.",
  "evidence": ["Handshakes began to fail at 06:40."],
  "runbook": "expired-certificate",
  "proposed_actions": ["Renew the certificate."]
}
```"#;

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut send_schema = true;
    let mut runs = None;
    let mut arguments = env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("--no-schema") => send_schema = false,
            Some("--runs") => {
                let count = arguments.next().and_then(|n| n.to_str()?.parse().ok());
                runs = Some(count.ok_or(USAGE)?);
            }
            _ => return Err(USAGE.into()),
        }
    }

    let agent = agent(send_schema).instruction("You are on call. Triage the incident. Be brief.");
    let incident = &Vec::<Incident>::from_json(SAMPLE_INCIDENTS)?[1];
    let request = TriageRequest::new(TriageRequestFields {
        incident_id: incident.id.clone(),
        service: incident.service.clone(),
        symptoms: format!("{}. {}", incident.title, incident.summary),
    })?;
    match runs {
        Some(runs) => count_parsed(&agent.retries(0), &request, runs),
        None => triage(&agent, &request),
    }
}

fn agent(send_schema: bool) -> Triage {
    match client::from_env() {
        Some(client) => Triage::new(client.send_schema(send_schema)),
        None => Triage::new(scripted),
    }
}

/// Gets it wrong at first, and right once it is shown the errors.
async fn scripted(request: Request) -> Result<Reply, ModelError> {
    let is_retry = request.messages().len() > 2;
    Ok(Reply::new(if is_retry {
        CORRECTED_REPLY
    } else {
        CARELESS_REPLY
    }))
}

fn triage(agent: &Triage, request: &TriageRequest) -> Result<(), Box<dyn Error>> {
    println!("Request: {}\n", request.to_json()?);
    let run = agent.stream_typed_sync(request, |event| match event {
        Event::Text(text) => print!(
            "{}",
            text.replace(|c: char| c != '\n' && c.is_control(), " ")
        ),
        Event::Retry(errors) => println!("\n\n{errors}\nAsking again.\n"),
        _ => {}
    });
    println!("\n");
    match run?.into_outcome() {
        Outcome::Parsed(report) => println!("Parsed: {report:#?}"),
        Outcome::Prose { errors, .. } => return Err(format!("No report. {errors}").into()),
    }
    Ok(())
}

fn count_parsed(agent: &Triage, request: &TriageRequest, runs: u32) -> Result<(), Box<dyn Error>> {
    let mut parsed = 0;
    for run in 1..=runs {
        match agent.run_typed_sync(request).map(Run::into_outcome) {
            Ok(Outcome::Parsed(_)) => {
                parsed += 1;
                println!("{run}: parsed");
            }
            Ok(Outcome::Prose { errors, .. }) => println!("{run}: {errors}"),
            Err(failed) if matches!(failed.error(), AgentError::Transport(_)) => {
                return Err(failed.into());
            }
            Err(failed) => println!("{run}: {failed}"),
        }
    }
    println!("{parsed} of {runs} replies parsed.");
    Ok(())
}
