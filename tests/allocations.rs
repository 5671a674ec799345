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

#[test]
fn a_buffer_takes_less_than_a_value_and_at_most_fifty_times_its_input() {
    #[typefence::boundary(tag = "t", extra = "ignore")]
    enum Late {
        A,
    }
    let nested = |open: &str, close: &str| open.repeat(100) + "0" + &close.repeat(100);
    let shapes = [
        "{}".into(),
        "[]".into(),
        "0".into(),
        r#"{"a":0}"#.into(),
        nested("[", "]"),
        nested("[0,", "]"),
        nested(r#"{"":"#, "}"),
    ];
    for shape in shapes {
        let json = format!(
            // A tag with an escape in its key is found only in a buffer.
            r#"{{"x":[{}],"\u0074":"A"}}"#,
            vec![shape.as_str(); 1025].join(",")
        );
        let ours = allocation_counter::measure(|| _ = Late::from_json(&json).unwrap()).bytes_max;
        let value = allocation_counter::measure(|| {
            _ = serde_json::from_str::<serde_json::Value>(&json).unwrap()
        });
        assert!(
            ours <= value.bytes_max,
            "{shape}: {ours} against {}",
            value.bytes_max
        );
        // While a list grows, the counter sees both its old block and its new one.
        assert!(
            ours <= 50 * json.len() as u64,
            "{shape}: {ours} for {}",
            json.len()
        );
    }
}

#[test]
fn a_late_tag_and_lenient_mode_need_no_buffer() {
    let json = r#"{"id":"INC-002","hours":1.5,"kind":"Resolve"}"#;
    let lenient = typefence::Parser::new().mode(typefence::Mode::Lenient);
    assert_eq!(
        measure(|| assert!(lenient.json::<Action>(json).is_ok())).count_total,
        0
    );
}
