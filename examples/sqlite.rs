//! Lists the services and incidents in a SQLite database: the built-in samples, or a file.
//!
//! `cargo run --example sqlite --features sqlite [-- FILE.db]`

mod domain;

use std::env;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use domain::{Incident, SAMPLE_INCIDENTS, SAMPLE_SERVICES, Service};
use typefence::prelude::*;
use typefence::sqlite;
use typefence::sqlite::rusqlite::{Connection, OpenFlags, params};

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<(), Box<dyn Error>> {
    match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => Ok(list(&samples()?)?),
        [file] => {
            list_file(file.as_ref()).map_err(|error| format!("{}: {error}", file.display()).into())
        }
        _ => Err("usage: sqlite [FILE.db]".into()),
    }
}

fn list_file(file: &Path) -> Result<(), sqlite::QueryError> {
    list(&Connection::open_with_flags(
        file,
        OpenFlags::SQLITE_OPEN_READ_ONLY,
    )?)
}

fn list(db: &Connection) -> Result<(), sqlite::QueryError> {
    // `SELECT *`, so that a column which the types do not know of is noticed.
    let services = sqlite::query::<Service>(db, "SELECT * FROM services ORDER BY name", [])?;
    let incidents = sqlite::query::<Incident>(db, "SELECT * FROM incidents ORDER BY id", [])?;

    println!("Services: {}", services.len());
    for service in &services {
        println!(
            "{:<16}  {:<11}  {}",
            service.name,
            service.status,
            domain::printable(&service.owner)
        );
    }
    println!("\nIncidents: {}", incidents.len());
    for incident in &incidents {
        println!("{}", incident.line());
    }
    Ok(())
}

fn samples() -> Result<Connection, Box<dyn Error>> {
    let db = Connection::open_in_memory()?;
    db.execute_batch(
        "CREATE TABLE services (name, description, status, owner);
         CREATE TABLE incidents (
             id, service, title, severity, status, runbook, opened_at, resolved_at, summary
         );",
    )?;
    for service in Vec::<Service>::from_json(SAMPLE_SERVICES)? {
        db.execute(
            "INSERT INTO services VALUES (?, ?, ?, ?)",
            params![
                service.name,
                service.description,
                service.status,
                service.owner
            ],
        )?;
    }
    for incident in Vec::<Incident>::from_json(SAMPLE_INCIDENTS)? {
        db.execute(
            "INSERT INTO incidents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                incident.id,
                incident.service,
                incident.title,
                incident.severity,
                incident.status,
                incident.runbook,
                incident.opened_at,
                incident.resolved_at,
                incident.summary,
            ],
        )?;
    }
    Ok(db)
}
