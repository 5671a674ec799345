//! Parses incidents: the built-in samples, or the JSON array in a file.
//!
//! `cargo run --example incidents [-- FILE | --schema]`

mod domain;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use domain::{Incident, SAMPLE_INCIDENTS};
use typefence::prelude::*;
use typefence::safe::PathSegment;

const BAD_RECORD: &str = r#"{
    "id": "../../etc/passwd",
    "service": 42,
    "titel": "Disk full",
    "severity": "extremely bad",
    "status": "resolved",
    "runbook": "disk-full",
    "opened_at": "2026-03-06T12:00:00Z",
    "resolved_at": null,
    "summary": ""
}"#;

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Result<(), Box<dyn Error>> {
    match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => {
            list(&Vec::from_json(SAMPLE_INCIDENTS)?);
            if let Err(errors) = Incident::from_json(BAD_RECORD) {
                println!("\nA bad record is refused with all of its problems:\n\n{errors}");
            }
        }
        [flag] if flag == "--schema" => println!("{:#}", Incident::schema().as_value()),
        [file] => {
            let bytes = fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?;
            list(&Vec::from_json_bytes(&bytes)?);
        }
        _ => return Err("usage: incidents [FILE | --schema]".into()),
    }
    Ok(())
}

/// The name comes from outside, but the compiler has proved that it cannot leave the folder.
fn runbook(name: &impl PathSegment) -> PathBuf {
    Path::new("runbooks").join(name.as_str())
}

fn list(incidents: &[Incident]) {
    for incident in incidents {
        println!("{}", incident.line());
        println!("         see {}", runbook(&incident.runbook).display());
    }
    println!("Valid incidents: {}", incidents.len());
}
