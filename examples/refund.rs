//! A refund that waits for a person: one process pauses and stores its transcript, and another
//! resumes it. The model is scripted, so this runs offline.
//!
//! `cargo run --example refund --all-features [-- FOLDER (ask | approve ID | deny ID)]`
//!
//! With no arguments it asks, and then starts itself twice to approve. The refund is paid once.

use std::error::Error;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitCode};
use std::sync::Arc;
use std::{env, fs};

use typefence::agent::{Agent, Ask, Event, ScriptedModel, Text, ToolCall, Transcript};
use typefence::prelude::*;
use typefence::tool::{Call, Decision, Tool, ToolError, Toolbox};

type Fallible<T> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: refund [FOLDER (ask | approve ID | deny ID)]";
const TRANSCRIPT: &str = "transcript.json";

struct Customer {
    orders: Vec<u32>,
}

#[boundary]
#[rule(context = Customer, with = is_own_order)]
struct Refund {
    order: u32,
    /// In euros.
    #[field(ge = 1)]
    amount: u32,
}

fn is_own_order(refund: &RefundFields, customer: &Customer) -> Result<(), &'static str> {
    let is_own = customer.orders.contains(&refund.order);
    is_own.then_some(()).ok_or("is for another's order")
}

/// Keeps one file for each payment, named by its idempotency key.
struct Bank {
    folder: PathBuf,
}

async fn refund(call: Call<Bank>, refund: Refund) -> Result<String, ToolError> {
    let payment = call
        .state()
        .folder
        .join(format!("{}.paid", call.unique_id()));
    match fs::File::create_new(payment) {
        Ok(_) => Ok(format!("paid {} euros", refund.amount)),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok("already paid".into()),
        Err(error) => Err(ToolError::fatal(error)),
    }
}

async fn ask_if_large(refund: Arc<Refund>) -> Decision {
    if refund.amount > 100 {
        Decision::Ask
    } else {
        Decision::Allow
    }
}

fn agent(model: ScriptedModel, folder: &Path) -> Fallible<Agent<Text>> {
    let refund = Tool::with_call("refund", "Refund an order.", refund).guard(ask_if_large);
    let bank = Arc::new(Bank {
        folder: folder.into(),
    });
    let tools = Toolbox::new().with(refund)?.state(bank);
    Ok(Agent::new(model)
        .instruction("Help the customer.")
        .tools(tools))
}

/// Runs until there is an answer, or stores the transcript and gives the ids that wait.
fn run(ask: Ask<'_, Text>, folder: &Path) -> Fallible<Vec<String>> {
    let ask = ask.state(Arc::new(Customer { orders: vec![7] }));
    let ending = ask.stream_sync(|event| {
        if let Event::ToolResult(call, result) = event {
            println!("{} gave {result}", call.name());
        }
    });
    match ending {
        Ok(run) => {
            println!("Answer: {}", run.into_outcome().into_result()?);
            Ok(Vec::new())
        }
        Err(paused) if !paused.pending().is_empty() => {
            fs::write(folder.join(TRANSCRIPT), paused.transcript().to_json()?)?;
            for call in paused.pending() {
                println!(
                    "Waiting: {} {} {}",
                    call.unique_id(),
                    call.name(),
                    call.arguments()
                );
            }
            Ok(paused
                .pending()
                .iter()
                .map(|it| it.unique_id().into())
                .collect())
        }
        Err(failed) => Err(failed.into()),
    }
}

fn ask(folder: &Path) -> Fallible<Vec<String>> {
    fs::create_dir_all(folder)?;
    let call = ToolCall::new("call_0", "refund", r#"{"order": 7, "amount": 250}"#);
    let agent = agent(ScriptedModel::new([call]), folder)?;
    run(agent.ask("Please refund order 7."), folder)
}

fn decide(folder: &Path, id: &str, is_approved: bool) -> Fallible<()> {
    let path = folder.join(TRANSCRIPT);
    let stored = fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let transcript = Transcript::from_json_bytes(&stored)?;
    let reply = if is_approved {
        "Your refund is on its way."
    } else {
        "I am sorry, we cannot refund this order."
    };
    let agent = agent(ScriptedModel::new([reply]), folder)?;
    let resumed = if is_approved {
        agent.resume(&transcript).approve(id)
    } else {
        agent.resume(&transcript).deny(id, "the goods were used")
    };
    run(resumed, folder).map(drop)
}

fn demonstrate() -> Fallible<()> {
    let folder = env::temp_dir().join(format!("typefence-refund-{}", process::id()));
    fs::create_dir(&folder)?;
    let id = ask(&folder)?.pop().ok_or("the run did not pause")?;
    for occasion in ["approves", "approves again, as after a crash"] {
        println!("\nAnother process {occasion}:");
        let mut approve = Command::new(env::current_exe()?);
        let status = approve.arg(&folder).args(["approve", &id]).status()?;
        status.success().then_some(()).ok_or("it failed")?;
    }
    Ok(fs::remove_dir_all(folder)?)
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(env::args_os().skip(1));
    let result = match &arguments[..] {
        [] => demonstrate(),
        [folder, verb] if verb == "ask" => ask(folder.as_ref()).map(drop),
        [folder, verb, id] if verb == "approve" || verb == "deny" => {
            decide(folder.as_ref(), &id.to_string_lossy(), verb == "approve")
        }
        _ => Err(USAGE.into()),
    };
    if let Err(error) = result {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
