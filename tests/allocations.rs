//! A valid parse allocates only for the value itself.

#[path = "../examples/domain/mod.rs"]
mod domain;

use allocation_counter::measure;
use domain::{Incident, IncidentId};
use typefence::prelude::*;

#[boundary(tag = "kind")]
enum Action {
    Resolve { id: IncidentId, hours: f64 },
}

#[test]
fn a_value_that_owns_no_heap_needs_none_even_the_first_time() {
    let json = r#"{"kind":"Resolve","id":"INC-002","hours":1.5}"#;
    assert_eq!(
        measure(|| assert!(Action::from_json(json).is_ok())).count_total,
        0
    );
    assert_eq!(
        measure(|| assert!(serde_json::from_str::<Action>(json).is_ok())).count_total,
        0
    );
}

#[test]
fn an_incident_needs_one_for_each_string() {
    let incidents = Vec::<Incident>::from_json(domain::SAMPLE_INCIDENTS).unwrap();
    let json = incidents[0].to_json().unwrap();
    assert_eq!(
        measure(|| assert!(Incident::from_json(&json).is_ok())).count_total,
        4
    );
}
