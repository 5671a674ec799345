//! The models in nutype, which checks each value as serde reads it.

use nutype::nutype;
use serde::Deserialize;

use crate::plain::{ID, SLUG, Severity, Status};

#[nutype(sanitize(trim, uppercase), validate(regex = ID), derive(Deserialize))]
pub struct IncidentId(String);

#[nutype(sanitize(trim, lowercase), validate(regex = SLUG), derive(Deserialize))]
pub struct Slug(String);

#[nutype(validate(not_empty), derive(Deserialize))]
pub struct Text(String);

#[nutype(
    sanitize(trim),
    validate(not_empty, len_char_max = 500),
    derive(Deserialize)
)]
pub struct Hypothesis(String);

#[nutype(validate(greater_or_equal = 1), derive(Deserialize))]
pub struct Sensor(u32);

#[nutype(validate(greater_or_equal = -180.0, less_or_equal = 180.0), derive(Deserialize))]
pub struct Degrees(f64);

#[nutype(validate(greater_or_equal = -273.15), derive(Deserialize))]
pub struct Celsius(f64);

#[nutype(
    validate(greater_or_equal = 1, less_or_equal = 100),
    derive(Deserialize)
)]
pub struct Percent(u8);

#[nutype(
    validate(greater_or_equal = 0.0, less_or_equal = 1.0),
    derive(Deserialize)
)]
pub struct Share(f64);

#[nutype(validate(less_or_equal = 4095), derive(Deserialize))]
pub struct Sample(u16);

#[derive(Deserialize)]
pub struct Lookup {
    incident_id: IncidentId,
}

#[derive(Deserialize)]
pub struct Incident {
    id: IncidentId,
    service: Slug,
    title: Text,
    severity: Severity,
    status: Status,
    runbook: Slug,
    opened_at: Text,
    resolved_at: Option<Text>,
    summary: Text,
}

#[derive(Deserialize)]
pub struct Report {
    incident_id: IncidentId,
    severity: Severity,
    affected_services: Vec<Slug>,
    hypothesis: Hypothesis,
    evidence: Vec<Text>,
    runbook: Slug,
    #[serde(default)]
    proposed_actions: Vec<Text>,
}

#[derive(Deserialize)]
pub struct Reading {
    sensor: Sensor,
    sequence: u64,
    latitude: Degrees,
    longitude: Degrees,
    celsius: Celsius,
    humidity: Percent,
    battery: Share,
    samples: Vec<Sample>,
    weights: Vec<Share>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Restart { service: Slug, graceful: bool },
    Scale { service: Slug, replicas: Percent },
    Resolve { incident_id: IncidentId },
}
