use std::collections::BTreeSet;

use typefence::prelude::*;
use typefence::serde_json::Value;
use typefence_proptest::invalid;

use crate::types::*;
use crate::{abort, samples};

/// The constraint or else the code of each fault that was made.
fn faults<T: Boundary>() -> BTreeSet<String> {
    let fault = |(json, path): (Value, _)| {
        let errors = T::from_json(&json.to_string()).err().unwrap();
        let [problem] = errors.iter().as_slice() else {
            panic!("{errors}");
        };
        assert_eq!(problem.path(), &path);
        (problem.constraint()).map_or_else(|| problem.code().to_string(), String::from)
    };
    let many =
        (samples(invalid::<T>()).into_iter()).chain(samples([invalid::<T>(), invalid()]).concat());
    many.map(fault).collect()
}

fn assert_has(found: &BTreeSet<String>, expected: &str) {
    for fault in expected.split(' ') {
        assert!(found.contains(fault), "{fault} is not in {found:?}");
    }
}

#[test]
fn each_kind_of_fault_is_made_alone() {
    assert_has(
        &faults::<Order>(),
        "type missing unknown_field enum pattern ge le min_length max_length unique requires",
    );
    assert_has(&faults::<Numbers>(), "gt lt multiple_of");
    assert_has(&faults::<Formats>(), "format ge lt");
    assert_has(&faults::<Open>(), "enum min_length le");
    assert_has(&faults::<Expression>(), "type");
}

#[test]
fn a_type_that_takes_anything_is_reported() {
    assert!(abort(invalid::<Value>()).ends_with("the type may take any value"));
}
