//! The sample incidents and services, in a database in memory.

use std::error::Error;

use rusqlite::{Connection, params};
use typefence::prelude::*;
use typefence::sqlite;

use crate::domain::{Incident, IncidentId, SAMPLE_INCIDENTS, SAMPLE_SERVICES, Service};

pub type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub fn sample() -> Fallible<Connection> {
    let database = Connection::open_in_memory()?;
    database.execute_batch(
        "CREATE TABLE incidents (
            id PRIMARY KEY, service, title, severity, status, runbook, opened_at, resolved_at, summary
        );
        CREATE TABLE services (name PRIMARY KEY, description, status, owner)",
    )?;
    for row in Vec::<Incident>::from_json(SAMPLE_INCIDENTS)? {
        database.execute(
            "INSERT INTO incidents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                row.id,
                row.service,
                row.title,
                row.severity,
                row.status,
                row.runbook,
                row.opened_at,
                row.resolved_at,
                row.summary,
            ],
        )?;
    }
    for row in Vec::<Service>::from_json(SAMPLE_SERVICES)? {
        database.execute(
            "INSERT INTO services VALUES (?, ?, ?, ?)",
            params![row.name, row.description, row.status, row.owner],
        )?;
    }
    Ok(database)
}

pub fn incident(database: &Connection, id: &IncidentId) -> Fallible<Incident> {
    let mut found = sqlite::query(database, "SELECT * FROM incidents WHERE id = ?", [id])?;
    Ok(found
        .pop()
        .ok_or_else(|| format!("there is no incident {id}"))?)
}
