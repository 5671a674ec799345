//! The models as plain serde derives. Parsed alone they are the baseline; garde and validator
//! check them afterwards. Neither peer normalizes, and validator has no per-item rules or enums.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

pub static ID: LazyLock<Regex> = LazyLock::new(|| Regex::new("^INC-[0-9]+$").unwrap());
pub static SLUG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("^[a-z0-9]+(?:-[a-z0-9]+)*$").unwrap());

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Severity {
    Sev1,
    Sev2,
    Sev3,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Open,
    Investigating,
    Resolved,
}

#[derive(Deserialize, Serialize, garde::Validate, validator::Validate)]
pub struct Lookup {
    #[garde(pattern(ID))]
    #[validate(regex(path = *ID))]
    incident_id: String,
}

#[derive(Deserialize, Serialize, garde::Validate, validator::Validate)]
#[garde(allow_unvalidated)]
pub struct Incident {
    #[garde(pattern(ID))]
    #[validate(regex(path = *ID))]
    id: String,
    #[garde(pattern(SLUG))]
    #[validate(regex(path = *SLUG))]
    service: String,
    #[garde(length(min = 1))]
    #[validate(length(min = 1))]
    title: String,
    severity: Severity,
    status: Status,
    #[garde(pattern(SLUG))]
    #[validate(regex(path = *SLUG))]
    runbook: String,
    #[garde(length(min = 1))]
    #[validate(length(min = 1))]
    opened_at: String,
    #[garde(length(min = 1))]
    #[validate(length(min = 1))]
    resolved_at: Option<String>,
    #[garde(length(min = 1))]
    #[validate(length(min = 1))]
    summary: String,
}

#[derive(Deserialize, Serialize, garde::Validate, validator::Validate)]
#[garde(allow_unvalidated)]
pub struct Report {
    #[garde(pattern(ID))]
    #[validate(regex(path = *ID))]
    incident_id: String,
    severity: Severity,
    #[garde(length(min = 1), inner(pattern(SLUG)))]
    #[validate(length(min = 1), custom(function = all_slugs))]
    affected_services: Vec<String>,
    #[garde(length(min = 1, max = 500))]
    #[validate(length(min = 1, max = 500))]
    hypothesis: String,
    #[garde(length(min = 1), inner(length(min = 1)))]
    #[validate(length(min = 1))]
    evidence: Vec<String>,
    #[garde(pattern(SLUG))]
    #[validate(regex(path = *SLUG))]
    runbook: String,
    #[serde(default)]
    #[garde(inner(length(min = 1)))]
    proposed_actions: Vec<String>,
}

fn all_slugs(slugs: &[String]) -> Result<(), validator::ValidationError> {
    let is_valid = slugs.iter().all(|slug| SLUG.is_match(slug));
    is_valid
        .then_some(())
        .ok_or_else(|| validator::ValidationError::new("regex"))
}

#[derive(Deserialize, Serialize, garde::Validate, validator::Validate)]
#[garde(allow_unvalidated)]
pub struct Reading {
    #[garde(range(min = 1))]
    #[validate(range(min = 1))]
    sensor: u32,
    sequence: u64,
    #[garde(range(min = -90.0, max = 90.0))]
    #[validate(range(min = -90.0, max = 90.0))]
    latitude: f64,
    #[garde(range(min = -180.0, max = 180.0))]
    #[validate(range(min = -180.0, max = 180.0))]
    longitude: f64,
    #[garde(range(min = -273.15))]
    #[validate(range(min = -273.15))]
    celsius: f64,
    #[garde(range(max = 100))]
    #[validate(range(max = 100))]
    humidity: u8,
    #[garde(range(min = 0.0, max = 1.0))]
    #[validate(range(min = 0.0, max = 1.0))]
    battery: f64,
    #[garde(inner(range(max = 4095)))]
    samples: Vec<u16>,
    #[garde(inner(range(min = 0.0, max = 1.0)))]
    weights: Vec<f64>,
}

#[derive(Deserialize, Serialize, garde::Validate)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[garde(allow_unvalidated)]
pub enum Action {
    Restart {
        #[garde(pattern(SLUG))]
        service: String,
        graceful: bool,
    },
    Scale {
        #[garde(pattern(SLUG))]
        service: String,
        #[garde(range(min = 1, max = 100))]
        replicas: u8,
    },
    Resolve {
        #[garde(pattern(ID))]
        incident_id: String,
    },
}

#[derive(Deserialize, Serialize, garde::Validate)]
#[garde(allow_unvalidated)]
pub struct User {
    #[garde(pattern(SLUG))]
    login: String,
    id: u64,
    site_admin: bool,
}

#[derive(Deserialize, Serialize, garde::Validate)]
#[garde(allow_unvalidated)]
pub struct Comment {
    id: u64,
    #[garde(dive)]
    user: User,
    #[garde(length(min = 1))]
    body: String,
}

#[derive(Deserialize, Serialize, garde::Validate)]
#[garde(allow_unvalidated)]
pub struct Thread {
    #[garde(range(min = 1))]
    number: u32,
    #[garde(length(min = 1, max = 256))]
    title: String,
    #[garde(dive)]
    user: User,
    closed_at: Option<String>,
    #[garde(dive)]
    comments: Vec<Comment>,
}

#[derive(garde::Validate)]
pub struct Contact {
    #[garde(length(min = 1, max = 64))]
    pub name: String,
    #[garde(pattern(SLUG))]
    pub team: String,
    #[garde(length(min = 1, max = 500))]
    pub note: String,
    #[garde(range(max = 150))]
    pub age: u8,
}
