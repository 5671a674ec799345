//! The shapes that the models of real APIs have, read and written beside the same types in plain
//! serde.

mod inputs;
mod ours;
mod plain;

use std::hint::black_box;

use serde::Serialize;
use serde::de::DeserializeOwned;
use typefence::Boundary;

use crate::{ROUNDS, measure};

/// In the order of [`Workload::tasks`].
const TASKS: [&str; 4] = ["serde-read", "read", "serde-write", "write"];

struct Workload {
    name: &'static str,
    tasks: [Box<dyn Fn()>; 4],
}

fn workloads() -> [Workload; 8] {
    use inputs::*;
    [
        workload::<Vec<plain::Event>, Vec<ours::Event>>("Most keys in `rest`", events()),
        workload::<Vec<plain::Link>, Vec<ours::Link>>("Small structs, empty `rest`", links()),
        workload::<Vec<plain::RefOr<plain::Part>>, Vec<ours::RefOr<ours::Part>>>(
            "Nested untagged enums",
            parts(),
        ),
        workload::<Vec<plain::Job>, Vec<ours::Job>>("A flattened tagged enum", jobs()),
        workload::<Vec<plain::Polygon>, Vec<ours::Polygon>>("Pairs of long floats", polygons()),
        workload::<Vec<plain::Post>, Vec<ours::Post>>("Long records, mostly ignored", posts()),
        workload::<plain::Catalogue, ours::Catalogue>("A pretty catalogue", catalogue()),
        workload::<plain::Document, ours::Document>("An OpenAPI document", openapi()),
    ]
}

fn workload<P, T>(name: &'static str, json: String) -> Workload
where
    P: Serialize + DeserializeOwned + 'static,
    T: Boundary,
{
    let json = &*json.leak();
    let theirs: P = serde_json::from_str(json).unwrap();
    let ours = T::from_json(json).unwrap();
    // Both sides must have read the same value, or they did not do the same work.
    assert!(
        serde_json::to_string(&theirs).unwrap() == ours.to_json().unwrap(),
        "{name}"
    );
    Workload {
        name,
        tasks: [
            Box::new(move || _ = black_box(&serde_json::from_str::<P>(black_box(json)))),
            Box::new(move || _ = black_box(&T::from_json(black_box(json)))),
            Box::new(move || _ = black_box(serde_json::to_string(black_box(&theirs)))),
            Box::new(move || _ = black_box(black_box(&ours).to_json())),
        ],
    }
}

/// Runs one task once, for callgrind.
pub fn count(workload: &str, task: &str) {
    let all = workloads();
    let workload = all.iter().find(|each| each.name == workload).unwrap();
    let task = TASKS.iter().position(|each| *each == task).unwrap();
    measure::counted(1, &workload.tasks[task]);
}

pub fn time() {
    table("µs", |workload| {
        let mut best = [f64::MAX; 4];
        for _ in 0..ROUNDS {
            for (task, best) in workload.tasks.iter().zip(&mut best) {
                *best = best.min(measure::nanoseconds(1, task) / 1000.0);
            }
        }
        best
    });
}

pub fn instructions() {
    table("instructions", |workload| {
        TASKS.map(|task| measure::instructions(&["count-api", workload.name, task]))
    });
}

fn table(unit: &str, measure: impl Fn(&Workload) -> [f64; 4]) {
    println!(
        "| Workload | serde_json reads ({unit}) | typefence | serde_json writes | typefence |"
    );
    println!("|---|---|---|---|---|");
    for workload in workloads() {
        let [their_read, read, their_write, write] = measure(&workload);
        println!(
            "| {} | {their_read:.0} | {:.2} | {their_write:.0} | {:.2} |",
            workload.name,
            read / their_read,
            write / their_write
        );
    }
}
