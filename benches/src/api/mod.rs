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

/// In the order of [`Tasks`]. A clone allocates and frees what any reader must, and reads nothing.
const TASK_NAMES: [&str; 5] = ["serde-read", "read", "clone", "serde-write", "write"];

type Tasks = [Box<dyn Fn()>; 5];

/// A name, and a way to set up the tasks, so that callgrind need not wait for all the others.
type Workload = (&'static str, fn() -> Tasks);

const WORKLOADS: [Workload; 8] = [
    ("Most keys in `rest`", || {
        tasks::<Vec<plain::Event>, Vec<ours::Event>>(inputs::events)
    }),
    ("Small structs, empty `rest`", || {
        tasks::<Vec<plain::Link>, Vec<ours::Link>>(inputs::links)
    }),
    ("Nested untagged enums", || {
        tasks::<Vec<plain::RefOr<plain::Part>>, Vec<ours::RefOr<ours::Part>>>(inputs::parts)
    }),
    ("A flattened tagged enum", || {
        tasks::<Vec<plain::Job>, Vec<ours::Job>>(inputs::jobs)
    }),
    ("Pairs of long floats", || {
        tasks::<Vec<plain::Polygon>, Vec<ours::Polygon>>(inputs::polygons)
    }),
    ("Long records, mostly ignored", || {
        tasks::<Vec<plain::Post>, Vec<ours::Post>>(inputs::posts)
    }),
    ("A pretty catalogue", || {
        tasks::<plain::Catalogue, ours::Catalogue>(inputs::catalogue)
    }),
    ("An OpenAPI document", || {
        tasks::<plain::Document, ours::Document>(inputs::openapi)
    }),
];

fn tasks<P, T>(document: fn() -> String) -> Tasks
where
    P: Serialize + DeserializeOwned + 'static,
    T: Boundary,
{
    let json = &*inputs::generate(document).leak();
    let theirs: P = serde_json::from_str(json).unwrap();
    let ours = &*Box::leak(Box::new(T::from_json(json).unwrap()));
    // Both sides must have read the same value, or they did not do the same work.
    assert!(serde_json::to_string(&theirs).unwrap() == ours.to_json().unwrap());
    [
        Box::new(move || _ = black_box(&serde_json::from_str::<P>(black_box(json)))),
        Box::new(move || _ = black_box(&T::from_json(black_box(json)))),
        Box::new(move || _ = black_box(&T::clone(black_box(ours)))),
        Box::new(move || _ = black_box(serde_json::to_string(black_box(&theirs)))),
        Box::new(move || _ = black_box(black_box(ours).to_json())),
    ]
}

/// Runs one task once, for callgrind.
pub fn count(workload: &str, task: &str) {
    let (_, tasks) = WORKLOADS
        .iter()
        .find(|(name, _)| *name == workload)
        .unwrap();
    let task = TASK_NAMES.iter().position(|name| *name == task).unwrap();
    measure::counted(1, &tasks()[task]);
}

pub fn time() {
    table("µs", |(_, tasks)| {
        let tasks = tasks();
        let mut best = [f64::MAX; 5];
        for _ in 0..ROUNDS {
            for (task, best) in tasks.iter().zip(&mut best) {
                // Once beforehand, so that no task pays for the heap that the one before it left.
                task();
                *best = best.min(measure::nanoseconds(1, task) / 1000.0);
            }
        }
        best
    });
}

pub fn instructions() {
    table("instructions", |(name, _)| {
        TASK_NAMES.map(|task| measure::instructions(&["count-api", name, task]))
    });
}

fn table(unit: &str, measure: impl Fn(Workload) -> [f64; 5]) {
    println!("| Workload | serde_json reads ({unit}) | Read | Clone | serde_json writes | Write |");
    println!("|---|---|---|---|---|---|");
    for workload @ (name, _) in WORKLOADS {
        let [their_read, read, clone, their_write, write] = measure(workload);
        println!(
            "| {name} | {their_read:.0} | {:.2} | {:.2} | {their_write:.0} | {:.2} |",
            read / their_read,
            clone / their_read,
            write / their_write
        );
    }
}
