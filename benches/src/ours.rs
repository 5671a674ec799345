//! The models in typefence.

use typefence::prelude::*;

#[pattern(r"^INC-\d+$", trim, uppercase)]
pub struct IncidentId(String);

#[pattern(r"^[a-z0-9]+(?:-[a-z0-9]+)*$", trim, lowercase)]
pub struct Slug(String);

#[closed_enum(rename_all = "UPPERCASE")]
pub enum Severity {
    Sev1,
    Sev2,
    Sev3,
}

#[closed_enum(rename_all = "lowercase")]
pub enum Status {
    Open,
    Investigating,
    Resolved,
}

#[boundary]
pub struct Lookup {
    incident_id: IncidentId,
}

#[boundary]
#[rule(when = status == Status::Resolved, requires(resolved_at))]
pub struct Incident {
    id: IncidentId,
    service: Slug,
    #[field(min_length = 1)]
    title: String,
    severity: Severity,
    status: Status,
    runbook: Slug,
    #[field(min_length = 1)]
    opened_at: String,
    #[field(required, min_length = 1)]
    resolved_at: Option<String>,
    #[field(min_length = 1)]
    summary: String,
}

#[boundary]
pub struct Report {
    incident_id: IncidentId,
    severity: Severity,
    #[field(min_length = 1, unique)]
    affected_services: Vec<Slug>,
    #[field(trim, min_length = 1, max_length = 500)]
    hypothesis: String,
    #[field(min_length = 1, each(min_length = 1))]
    evidence: Vec<String>,
    runbook: Slug,
    #[field(default, each(min_length = 1))]
    proposed_actions: Vec<String>,
}

#[boundary]
pub struct Reading {
    #[field(ge = 1)]
    sensor: u32,
    sequence: u64,
    #[field(ge = -90, le = 90)]
    latitude: f64,
    #[field(ge = -180, le = 180)]
    longitude: f64,
    #[field(ge = -273.15)]
    celsius: f64,
    #[field(le = 100)]
    humidity: u8,
    #[field(ge = 0, le = 1)]
    battery: f64,
    #[field(each(le = 4095))]
    samples: Vec<u16>,
    #[field(each(ge = 0, le = 1))]
    weights: Vec<f64>,
}

#[boundary(ge = 1, le = 100)]
pub struct Replicas(u8);

#[boundary(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Restart { service: Slug, graceful: bool },
    Scale { service: Slug, replicas: Replicas },
    Resolve { incident_id: IncidentId },
}

#[boundary(extra = "ignore")]
pub struct User {
    login: Slug,
    id: u64,
    site_admin: bool,
}

#[boundary(extra = "ignore")]
pub struct Comment {
    id: u64,
    user: User,
    #[field(min_length = 1)]
    body: String,
}

#[boundary(extra = "ignore")]
pub struct Thread {
    #[field(ge = 1)]
    number: u32,
    #[field(min_length = 1, max_length = 256)]
    title: String,
    user: User,
    closed_at: Option<String>,
    comments: Vec<Comment>,
}

#[boundary]
pub struct Contact {
    #[field(min_length = 1, max_length = 64)]
    pub name: String,
    #[field(pattern = r"^[a-z0-9]+(?:-[a-z0-9]+)*$")]
    pub team: String,
    #[field(min_length = 1, max_length = 500)]
    pub note: String,
    #[field(le = 150)]
    pub age: u8,
}
