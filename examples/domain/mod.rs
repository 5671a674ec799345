//! The incident domain that the examples share.

#![allow(dead_code, reason = "each example uses a part")]

use typefence::prelude::*;

/// An incident's identifier.
#[pattern(r"^INC-\d+$", trim, uppercase, example = "INC-002")]
pub struct IncidentId(String);

/// A name that is safe in a path, a URL or a query.
#[pattern(
    r"^[a-z0-9]+(?:-[a-z0-9]+)*$",
    trim,
    lowercase,
    example = "api-gateway",
    safe_as(path_segment, url_segment)
)]
pub struct Slug(String);

/// How much an incident hurts.
#[closed_enum(rename_all = "UPPERCASE")]
pub enum Severity {
    /// Most users are affected.
    Sev1,
    /// Some users are affected.
    Sev2,
    /// Users barely notice.
    Sev3,
}

/// How far the response to an incident has come.
#[closed_enum(rename_all = "lowercase")]
pub enum IncidentStatus {
    Open,
    Investigating,
    Resolved,
}

/// How well a service runs.
#[closed_enum(rename_all = "lowercase")]
pub enum ServiceStatus {
    Operational,
    Degraded,
    Down,
}

/// A fault in a service.
#[boundary]
#[rule(when = status == IncidentStatus::Resolved, requires(resolved_at))]
pub struct Incident {
    pub id: IncidentId,
    pub service: Slug,
    #[field(min_length = 1)]
    pub title: String,
    pub severity: Severity,
    pub status: IncidentStatus,
    pub runbook: Slug,
    #[field(min_length = 1)]
    pub opened_at: String,
    #[field(required, min_length = 1)]
    pub resolved_at: Option<String>,
    #[field(min_length = 1)]
    pub summary: String,
}

/// Something that can have incidents.
#[boundary]
pub struct Service {
    pub name: Slug,
    #[field(min_length = 1)]
    pub description: String,
    pub status: ServiceStatus,
    #[field(min_length = 1)]
    pub owner: String,
}

/// The examples' own sample incidents, as JSON.
pub const SAMPLE_INCIDENTS: &str = include_str!("../data/incidents.json");

/// The examples' own sample services, as JSON.
pub const SAMPLE_SERVICES: &str = include_str!("../data/services.json");

impl Incident {
    /// The incident as one line of a listing.
    pub fn line(&self) -> String {
        let id = &self.id;
        let service = &self.service;
        let title = printable(&self.title);
        format!(
            "{id}  {}  {:<13}  {service}: {title}",
            self.severity, self.status
        )
    }
}

/// Free text that cannot steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
