//! What is done with a value once it exists: writing it, and checking one that was built in Rust.

use std::hint::black_box;

use garde::Validate;
use serde::Serialize;
use serde::de::DeserializeOwned;
use typefence::Boundary;

use crate::contenders::by_shape;
use crate::inputs::{Shape, Workload};
use crate::{ROUNDS, measure, ours, plain};

/// Parses once, and gives a function that writes the value.
type Writer = fn(&str) -> Box<dyn Fn() -> String>;

fn to_json<T: Boundary>(json: &str) -> Box<dyn Fn() -> String> {
    let value = T::from_json(json).unwrap();
    Box::new(move || black_box(&value).to_json().unwrap())
}

fn to_string<T: Serialize + DeserializeOwned + 'static>(json: &str) -> Box<dyn Fn() -> String> {
    let value: T = serde_json::from_str(json).unwrap();
    Box::new(move || serde_json::to_string(black_box(&value)).unwrap())
}

fn row(name: &str, repeats: u32, mut theirs: impl FnMut(), mut ours: impl FnMut()) {
    let mut their_best = f64::MAX;
    let mut our_best = f64::MAX;
    for _ in 0..ROUNDS {
        their_best = their_best.min(measure::nanoseconds(repeats, &mut theirs));
        our_best = our_best.min(measure::nanoseconds(repeats, &mut ours));
    }
    println!(
        "| {name} | {their_best:.0} | {:.2} |",
        our_best / their_best
    );
}

pub fn table(workloads: &[Workload]) {
    println!("| Workload | Peer (ns) | typefence |\n|---|---|---|");
    for (index, workload) in workloads.iter().enumerate() {
        let shape = workload.shape;
        let json = &workload.json;
        if workloads[..index]
            .iter()
            .any(|earlier| earlier.shape == shape)
        {
            continue;
        }
        let writers: [Option<Writer>; 2] = [
            by_shape!(shape, to_string, plain),
            by_shape!(shape, to_json, ours),
        ];
        let [theirs, ours] = writers.map(|writer| writer.unwrap()(json));
        assert_eq!(theirs(), ours());
        let name = format!("`to_json`, {}", workload.name);
        row(
            &name,
            measure::repeats(json),
            || _ = black_box(theirs()),
            || _ = black_box(ours()),
        );
    }
    constructor();
}

/// The fields go in and come back out, so that neither side is charged for an allocation.
fn constructor() {
    let name = "Night shift, first line";
    let team = "billing-export";
    let note =
        "Call before noon, and use the pager for anything that cannot wait until the morning.";
    let theirs = plain::Contact {
        name: name.into(),
        team: team.into(),
        note: note.into(),
        age: 40,
    };
    let mut fields = Some(ours::ContactFields::new(
        name.into(),
        team.into(),
        note.into(),
        40,
    ));
    row(
        "`new`, against garde's `validate`",
        2000,
        || black_box(&theirs).validate().unwrap(),
        || {
            fields = Some(
                ours::Contact::new(black_box(&mut fields).take().unwrap())
                    .unwrap()
                    .into_fields(),
            )
        },
    );
}
