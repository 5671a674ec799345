//! An agent reads an incident and its service with tools, and streams a checked report.
//!
//! `cargo run --example investigate --all-features [-- --no-tools]`
//!
//! It uses the server at `OPENAI_BASE_URL`, with `OPENAI_API_KEY` and `OPENAI_MODEL` if they are
//! set, and otherwise a scripted model. `--no-tools` puts the records into the question, for a
//! model that is too small to call tools.

mod client;
mod database;
mod domain;

use std::collections::BTreeMap;
use std::env;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

use database::Fallible;
use domain::{IncidentId, Service, Severity, Slug, printable};
use rusqlite::Connection;
use typefence::agent::{Agent, Event, ScriptedModel, ToolCall};
use typefence::prelude::*;
use typefence::tool::{Tool, Toolbox};
use typefence::{Error, Errors, sqlite};

/// What went wrong, and who has to act.
#[boundary(partial)]
struct Report {
    incident_id: IncidentId,
    severity: Severity,
    /// The likeliest cause, in a sentence.
    #[field(trim, min_length = 1, max_length = 200)]
    cause: String,
    /// The services that are affected.
    #[field(min_length = 1, max_length = 3)]
    affected: Vec<Affected>,
    /// What each role does next.
    #[field(min_length = 1, each(trim, min_length = 1, max_length = 80))]
    next_steps: BTreeMap<Role, String>,
}

#[boundary]
#[rule(context = Catalog, with = is_in_catalog)]
struct Affected {
    service: Slug,
    /// The team that owns the service.
    owner: String,
}

#[closed_enum(rename_all = "lowercase")]
#[derive(PartialOrd, Ord)]
enum Role {
    Engineer,
    Support,
}

/// The services that exist.
struct Catalog(Vec<Service>);

fn is_in_catalog(affected: &AffectedFields, catalog: &Catalog) -> Result<(), Error> {
    let names = Vec::from_iter(catalog.0.iter().map(|service| service.name.as_str()));
    if names.contains(&affected.service.as_str()) {
        return Ok(());
    }
    let message = format!("must be a service that exists: {}", names.join(", "));
    Err(Error::custom(message).at("service"))
}

#[boundary]
struct IncidentLookup {
    incident_id: IncidentId,
}

#[boundary]
struct ServiceLookup {
    name: Slug,
}

/// The state that a run gives to its tools.
type Database = Mutex<Connection>;

fn tools() -> Result<Toolbox, Errors> {
    let get_incident = async |database: Arc<Database>, args: IncidentLookup| {
        let database = database.lock().expect("no handler panics");
        database::incident(&database, &args.incident_id)
    };
    let get_service = async |database: Arc<Database>, args: ServiceLookup| {
        service(&database.lock().expect("no handler panics"), &args.name)
    };
    Toolbox::new()
        .with(Tool::with_state(
            "get_incident",
            "Look up an incident.",
            get_incident,
        ))?
        .with(Tool::with_state(
            "get_service",
            "Look up a service.",
            get_service,
        ))
}

fn service(database: &Connection, name: &Slug) -> Fallible<Service> {
    let mut found = sqlite::query(database, "SELECT * FROM services WHERE name = ?", [name])?;
    Ok(found
        .pop()
        .ok_or_else(|| format!("there is no service {name}"))?)
}

/// Reads both records, names a service that does not exist, and corrects that when it is told.
fn scripted(has_tools: bool) -> ScriptedModel {
    let calls = [
        ToolCall::new("1", "get_incident", r#"{"incident_id": "INC-002"}"#),
        ToolCall::new("2", "get_service", r#"{"name": "sign-in"}"#),
    ];
    let report = r#"{"incident_id": "INC-002", "severity": "SEV1",
        "cause": "A certificate expired.",
        "affected": [{"service": "sign-in", "owner": "identity"}],
        "next_steps": {"engineer": "Renew it.", "support": "Tell users."}}"#;
    ScriptedModel::new(calls.into_iter().filter(|_| has_tools))
        .then(report.replace("sign-in", "token-service"))
        .then(report)
}

fn main() -> ExitCode {
    if let Err(error) = investigate() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn investigate() -> Fallible<()> {
    let has_tools = match &Vec::from_iter(env::args_os().skip(1))[..] {
        [] => true,
        [flag] if flag == "--no-tools" => false,
        _ => return Err("usage: investigate [--no-tools]".into()),
    };
    let database = database::sample()?;
    let catalog = Catalog(sqlite::query(&database, "SELECT * FROM services", [])?);
    let id = IncidentId::new("INC-002")?;

    let mut agent = match client::from_env() {
        Some(client) => Agent::<Report>::new(client),
        None => Agent::new(scripted(has_tools)),
    };
    let mut question = format!("Investigate {id}.");
    if has_tools {
        agent = agent.tools(tools()?);
    } else {
        let incident = database::incident(&database, &id)?;
        let records = (service(&database, &incident.service)?, incident);
        question += &format!(" These are its records: {}", records.to_json()?);
    }
    let agent = agent
        .instruction("You are on call. Read the incident and its service, then report. Be brief.")
        .max_steps(8);

    let run = agent
        .ask(&question)
        .state(Arc::new(Mutex::new(database)))
        .context(&catalog)
        .allow("incident_id", [&id])
        .allow("affected.owner", catalog.0.iter().map(|it| &it.owner))
        .on_partial(show_partial)
        .stream_sync(show_event)?;
    let steps = run.attempts();
    let report = run.into_outcome().into_result()?;
    println!("\nAfter {steps} steps: {report:#?}");
    Ok(())
}

fn show_partial(report: ReportPartial) {
    if let Ok(json) = report.to_json() {
        println!("So far: {}", printable(&json));
    }
}

fn show_event(event: Event<'_>) {
    match event {
        Event::ToolResult(call, result) => {
            let line = format!("{}({}) gave {result}", call.name(), call.arguments());
            println!("{}\n", printable(&line));
        }
        Event::Retry(errors) => println!("\n{errors}\nAsking again.\n"),
        _ => {}
    }
}
