//! No input panics in any mode, and any JSON value keeps the schema law.

#![no_main]

#[path = "../../tests/core/zoo.rs"]
mod zoo;

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use typefence::serde_json::{self, Value};
use typefence::{Boundary, Mode, Parser};

/// A valid document to splice into, and the checks of its type.
type Subject = (&'static str, Box<dyn Fn(&[u8]) + Send + Sync>);

static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(|| {
    let mut subjects = Vec::new();
    zoo::for_each_type!(add, &mut subjects);
    subjects
});

fn add<T: Boundary>(subjects: &mut Vec<Subject>, samples: &[&'static str]) {
    for sample in samples {
        let options = jsonschema::options().should_validate_formats(true);
        let oracle = options.build(T::schema().as_value()).unwrap();
        subjects.push((sample, Box::new(move |json| check::<T>(json, &oracle))));
    }
}

fn check<T: Boundary>(json: &[u8], oracle: &jsonschema::Validator) {
    for mode in [Mode::Exact, Mode::Strict, Mode::Lenient, Mode::Text] {
        if let Err(errors) = Parser::new().mode(mode).json_bytes::<T>(json) {
            assert_eq!(
                errors.to_string().lines().count(),
                1 + errors.len() + errors.omitted().min(1)
            );
        }
    }
    if let Ok(value) = serde_json::from_slice::<Value>(json)
        && !value.to_string().contains("private")
    {
        zoo::keeps_the_law::<T>(&value, |value| oracle.is_valid(value));
    }
}

fuzz_target!(|data: &[u8]| {
    let [subject, start, length, inserted @ ..] = data else {
        return;
    };
    let (sample, check) = &SUBJECTS[usize::from(*subject) % SUBJECTS.len()];
    let (before, rest) = sample
        .as_bytes()
        .split_at(usize::from(*start) % sample.len());
    let after = rest.get(usize::from(*length)..).unwrap_or_default();
    check(&[before, inserted, after].concat());
});
