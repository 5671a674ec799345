//! Snapshots that commit f83ecf8 wrote. Their types must stay as that commit saw them.
//!
//! Each `contract*.json` is of format 2. Each `schema*.json` is a plain schema, as a snapshot of
//! format 1 and a stored definition hold one.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use rust_decimal::Decimal;
use typefence::codec::{HumanDuration, Seconds, UnixMillis};
use typefence::compat;
use typefence::prelude::*;
use typefence::types::{Bytes, Email, HttpUrl};

#[closed_enum(integer)]
enum Access {
    Allow = 0,
    Deny = 1,
}

#[closed_enum(rename_all = "lowercase")]
enum Plan {
    Free,
    Paid,
}

#[boundary(tag = "kind", rename_all = "snake_case")]
enum Backup {
    #[variant(default)]
    Never,
    Every {
        period: Duration,
        #[field(default = max_bytes())]
        max_bytes: u64,
    },
}

#[boundary]
#[rule(when = region == "north", requires(zone))]
struct Location {
    #[field(sensitive)]
    region: String,
    zone: Option<u8>,
}

fn max_bytes() -> u64 {
    4096
}

fn audits() -> bool {
    true
}

/// A customer's account.
#[boundary(rename_all = "camelCase")]
#[rule(when = code == "SEKRET", requires(hint))]
#[rule(holds = key.expose() != "SEKRET")]
#[rule(holds = key.expose().len() >= 4)]
#[rule(when = audits, requires(auditor))]
#[rule(when = plan == Plan::Paid, requires(balance))]
#[rule(when = invitation == "staff", forbids(balance))]
#[rule(holds = invitation != "expired")]
#[rule(at_least_one(pin, hint))]
struct Account {
    #[field(default = "4821")]
    pin: Secret,
    key: Secret,
    #[field(sensitive)]
    code: String,
    hint: Option<String>,
    #[field(write_only, default = "none", example = "friend")]
    invitation: String,
    #[field(default = 7, sensitive, omit_default)]
    lucky_number: u8,
    #[field(default = max_bytes())]
    max_bytes: u64,
    #[field(default = max_bytes(), omit_default)]
    max_upload: u64,
    #[field(default = audits())]
    audits: bool,
    auditor: Option<String>,
    #[field(default = SystemTime::UNIX_EPOCH, with = UnixMillis)]
    opened: SystemTime,
    #[field(default = jiff::Timestamp::now())]
    seen: jiff::Timestamp,
    #[field(default = Duration::from_secs(30), le = "PT1H")]
    timeout: Duration,
    drift: Option<jiff::SignedDuration>,
    #[field(with = Seconds)]
    lifetime: Duration,
    #[field(with = HumanDuration, default = "500ms")]
    pause: Duration,
    home: url::Url,
    webhook: Option<HttpUrl>,
    #[field(ge = "0")]
    balance: Option<Decimal>,
    access: Access,
    plan: Plan,
    backup: Backup,
    #[field(default, lenient)]
    quotas: BTreeMap<u8, u32>,
    #[field(flatten)]
    location: Option<Location>,
}

#[boundary(partial)]
struct Profile {
    name: String,
    bio: Option<String>,
    #[field(default = 20, le = 100)]
    page_size: u8,
    #[field(default = Plan::Free)]
    plan: Plan,
    #[field(default)]
    tags: Vec<String>,
    #[field(default = max_bytes())]
    max_bytes: u64,
    #[field(default)]
    theme: Theme,
    #[field(write_only)]
    password: Option<Secret>,
}

#[boundary(partial)]
#[derive(Default)]
struct Theme {
    #[field(default)]
    dark: bool,
}

/// Each type whose grammar is typefence's own.
#[boundary]
struct Formats {
    duration: Duration,
    signed: jiff::SignedDuration,
    delta: chrono::TimeDelta,
    span: time::Duration,
    timestamp: jiff::Timestamp,
    utc: chrono::DateTime<chrono::Utc>,
    offset: time::OffsetDateTime,
    date: jiff::civil::Date,
    clock: jiff::civil::Time,
    local: jiff::civil::DateTime,
    decimal: Decimal,
    url: url::Url,
    http: HttpUrl,
    email: Email,
    id: uuid::Uuid,
    bytes: Bytes,
}

/// The changes that break a stored snapshot of `T`.
fn breaks<T: Boundary>(stored: &str) -> Vec<String> {
    let stored = serde_json::from_str(stored).unwrap();
    let changes = compat::diff(&stored, &compat::contract::<T>());
    let breaking = changes.iter().filter(|change| change.is_breaking());
    breaking.map(ToString::to_string).collect()
}

#[track_caller]
fn assert_fits<T: Boundary>(snapshots: [&str; 2]) {
    for stored in snapshots {
        assert_eq!(breaks::<T>(stored), [""; 0]);
        // The check may renew its file, so it gets a copy.
        let copy = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&copy, stored).unwrap();
        compat::check::<T>(&copy).unwrap();
    }
}

const ACCOUNT: [&str; 2] = [
    include_str!("f83ecf8/contract.json"),
    include_str!("f83ecf8/schema.json"),
];
const PARTIAL: [&str; 2] = [
    include_str!("f83ecf8/contract-partial.json"),
    include_str!("f83ecf8/schema-partial.json"),
];
const FORMATS: [&str; 2] = [
    include_str!("f83ecf8/contract-formats.json"),
    include_str!("f83ecf8/schema-formats.json"),
];

#[test]
fn a_type_with_secrets_and_computed_defaults_still_fits() {
    assert_fits::<Account>(ACCOUNT);
}

#[test]
fn a_partial_type_still_fits() {
    assert_fits::<ProfilePartial>(PARTIAL);
}

#[test]
fn every_format_still_fits() {
    assert_fits::<Formats>(FORMATS);
}

/// The leniency for an older snapshot hides no real change.
#[test]
fn a_change_since_then_is_still_found() {
    for (now, before, expected) in [
        (
            r#""maximum": 4294967295"#,
            r#""maximum": 9"#,
            "quotas[*]: maximum",
        ),
        (r#""const": "paid""#, r#""const": "free""#, "rule"),
        (
            r#""default": "500ms""#,
            r#""default": "1s""#,
            "pause: default",
        ),
        ("len() >= 4", "len() >= 5", "rule"),
    ] {
        let found = breaks::<Account>(&ACCOUNT[1].replace(now, before));
        assert!(found.iter().any(|it| it.starts_with(expected)), "{found:?}");
    }
    for (now, before, expected) in [
        (r#""0": "Allow""#, r#""0": "Deny""#, "access: variant"),
        (r#""is_true": "audits""#, r#""is_some": "audits""#, "rule"),
    ] {
        let found = breaks::<Account>(&ACCOUNT[0].replace(now, before));
        assert!(found.iter().any(|it| it.starts_with(expected)), "{found:?}");
    }
}
