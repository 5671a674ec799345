//! The annotation itself: its stored form, and what later or earlier formats make of it.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use typefence::compat::{self, contract};
use typefence::prelude::*;

use crate::{diff, lines, verdict};

#[closed_enum(ignore_case)]
enum Level {
    #[variant(alias = "min")]
    Low,
    High,
}

#[boundary]
#[rule(when = level > Level::Low, holds = token.expose() != "hunter2", message = "is weak")]
struct Job {
    #[field(alias = "priority")]
    level: Level,
    #[field(default = "hunter2")]
    token: Secret,
    #[field(trim)]
    name: String,
    ratio: f32,
    tags: BTreeSet<u8>,
}

/// Snapshots hold these facts, so none may change its form.
#[test]
fn the_stored_form_of_format_3() {
    let job = contract::<Job>().to_value();
    assert_eq!(job["x-typefence-format"], 3);
    assert_eq!(
        job["x-typefence"],
        json!({
            "aliases": {"level": ["priority"]},
            "rules": [{"holds": "token.expose() != **********", "when": {"code": "level > Level::Low"}}],
            "reads": ["level", "token"],
            "order": {"level": {"": ["Low", "High"]}, "token": {}},
        }),
    );
    let properties = job["properties"].as_object().unwrap().values();
    assert_eq!(
        Value::from_iter(properties.map(|property| property["x-typefence"].clone())),
        json!([
            {"ignore_case": true, "aliases": {"Low": ["min"]}, "names": {"Low": "Low", "High": "High"}},
            {"default": "**********"},
            {"normalizers": ["trim"]},
            {"f32": true},
            {"set": true},
        ]),
    );
    assert!(!job.to_string().contains("hunter2"));
    assert!(!Job::schema().to_value().to_string().contains("x-typefence"));
}

#[test]
fn a_fact_that_is_unknown_or_damaged_counts_when_it_differs() {
    let with = |name: &str, fact: Value| {
        let mut job = contract::<Job>().to_value();
        job["properties"]["name"]["x-typefence"][name] = fact;
        job
    };
    let plain = contract::<Job>().to_value();
    let coded = with("cipher", json!("hex"));
    assert_eq!(
        lines(&diff(&plain, &coded)),
        [r#"name: annotation "cipher" "hex" was added (breaks senders and readers)"#],
    );
    for other in [
        with("cipher", json!("base64")),
        with("aliases", json!(7)),
        with("checks", json!(u64::MAX)),
        Job::schema().to_value(),
    ] {
        assert_eq!(verdict(&diff(&other, &coded)), (true, true));
        assert_eq!(verdict(&diff(&coded, &other)), (true, true));
    }
    let mut documented = coded.clone();
    documented["properties"]["name"]["description"] = "Its name.".into();
    assert_eq!(verdict(&diff(&coded, &documented)), (false, false));
}

#[test]
fn a_later_format_cannot_be_compared() {
    let mut later = contract::<Job>().to_value();
    later["x-typefence-format"] = 4.into();
    assert_eq!(
        lines(&diff(&later, contract::<Job>().as_value())),
        [
            "the schemas cannot be compared: one is a contract of a format that this release cannot \
          read (breaks senders and readers)"
        ],
    );
}

#[test]
fn what_format_1_could_not_state_is_no_change() {
    let mut old = Job::schema().to_value();
    assert_eq!(diff(&old, contract::<Job>().as_value()), []);
    old["title"] = "Task".into();
    assert_eq!(
        lines(&diff(&old, contract::<Job>().as_value())),
        [r#"title changed from "Task" to "Job" (safe)"#],
    );
}

#[test]
fn against_format_1_a_new_doc_comment_is_no_demand() {
    #[boundary(title = "T")]
    struct Before {
        /// Rule: be kind.
        #[field(default = 1)]
        a: u8,
    }
    /// Rule: keep it short.
    #[boundary(title = "T")]
    struct After {
        /// Rule: be kind.
        /// A further check applies.
        #[field(default = 1, sensitive)]
        a: u8,
    }
    let changes = compat::diff(&Before::schema(), &contract::<After>());
    assert_eq!(verdict(&changes), (false, false));
}
