//! Our JSON reader and writer agree with serde_json on any text, in every mode.

#![no_main]

#[path = "../../tests/core/twin.rs"]
mod twin;
#[path = "../../tests/core/zoo.rs"]
#[allow(dead_code, reason = "it serves two targets")]
mod zoo;

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use typefence::Boundary;
use typefence::serde_json::Value;

/// A valid document to splice into, and the check of its type.
type Subject = (&'static str, fn(&str) -> bool);

static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(|| {
    let mut subjects = Vec::new();
    zoo::for_each_type!(add, &mut subjects);
    add::<Value>(&mut subjects, &[r#"{"a":["\u00e9\n",-1.5e3]}"#]);
    add::<Vec<f64>>(&mut subjects, &["[0.1234567890123456,1e22]"]);
    subjects
});

fn add<T: Boundary>(subjects: &mut Vec<Subject>, samples: &[&'static str]) {
    subjects.extend(
        samples
            .iter()
            .map(|&sample| (sample, twin::reads_alike::<T> as _)),
    );
}

fuzz_target!(|data: &[u8]| {
    let [subject, start, length, inserted @ ..] = data else {
        return;
    };
    let (sample, check) = SUBJECTS[usize::from(*subject) % SUBJECTS.len()];
    let (before, rest) = sample
        .as_bytes()
        .split_at(usize::from(*start) % sample.len());
    let after = rest.get(usize::from(*length)..).unwrap_or_default();
    // serde_json takes no byte order mark.
    if let Ok(text) = str::from_utf8(&[before, inserted, after].concat())
        && !text.starts_with('\u{feff}')
    {
        check(text);
    }
});
