//! Contracts: what `diff` says of a change, and when `check` fails.

#![cfg(feature = "compat")]

mod annotation;
mod contracts;
mod families;
mod keywords;
mod scale;
mod snapshots;
mod soundness;
mod types;

use serde_json::Value;
use typefence::compat::{self, Change};

fn diff(old: &Value, new: &Value) -> Vec<Change> {
    compat::diff(old.try_into().unwrap(), new.try_into().unwrap())
}

fn lines(changes: &[Change]) -> Vec<String> {
    changes.iter().map(Change::to_string).collect()
}

/// Whether senders break, and whether readers do.
fn verdict(changes: &[Change]) -> (bool, bool) {
    (
        changes.iter().any(Change::breaks_senders),
        changes.iter().any(Change::breaks_readers),
    )
}
