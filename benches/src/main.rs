//! Prints the run-time tables of `docs/performance.md`. `benches/run` calls it.

#![allow(dead_code, reason = "the models are parsed and dropped, never read")]

mod api;
mod contenders;
mod inputs;
mod measure;
mod newtypes;
mod ours;
mod patterns;
mod plain;
mod scaling;
mod values;

use std::hint::black_box;

use contenders::{NAMES, contender};
use inputs::{Workload, workloads};
use measure::Pydantic;

const ROUNDS: usize = 100;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let workloads = workloads();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["count", name, workload] => {
            let workload = workloads
                .iter()
                .find(|each| each.name.starts_with(workload))
                .unwrap();
            let parse = contender(name, workload.shape).unwrap();
            // Once beforehand, so that no peer is charged for compiling its regexes.
            parse(&workload.json);
            let call = || _ = black_box(parse(black_box(&workload.json)));
            measure::counted(measure::repeats(&workload.json), &call);
        }
        ["count-api", workload, task] => api::count(workload, task),
        ["api"] => api::time(),
        ["api", "instructions"] => api::instructions(),
        ["instructions", names @ ..] => {
            instructions(&workloads, if names.is_empty() { &NAMES } else { names })
        }
        ["time", python] => time(&workloads, Pydantic::start(python)),
        ["values"] => values::table(&workloads),
        ["patterns"] => patterns::table(),
        ["scaling"] => scaling::table(),
        _ => eprintln!(
            "usage: instructions [CONTENDER..] | time PYTHON | api [instructions] | values | patterns | scaling"
        ),
    }
}

fn heading(names: &[&str]) {
    println!(
        "| Workload | {} |\n|---|{}",
        names.join(" | "),
        "---|".repeat(names.len())
    );
}

/// The baseline stops at the first fault, so faulty input is set against a valid one of its shape.
fn reference<'a>(workload: &'a Workload, all: &'a [Workload]) -> &'a Workload {
    let valid = || {
        all.iter()
            .find(|other| other.shape == workload.shape && other.faults == 0)
    };
    if workload.faults == 0 {
        workload
    } else {
        valid().unwrap()
    }
}

/// A ratio, with the faults found if there are any to find.
fn cell(ratio: f64, found: usize, workload: &Workload) -> String {
    assert!(
        workload.faults > 0 || found == 0,
        "{} was refused",
        workload.name
    );
    match workload.faults {
        0 => format!("{ratio:.2}"),
        _ => format!("{ratio:.2} ({found} found)"),
    }
}

fn instructions(workloads: &[Workload], names: &[&str]) {
    let per_parse = |name, workload: &Workload| {
        let all = measure::instructions(&["count", name, workload.name]);
        all / f64::from(measure::repeats(&workload.json))
    };
    heading(names);
    for workload in workloads {
        let valid = reference(workload, workloads);
        let baseline = per_parse(NAMES[0], valid);
        let cells = names
            .iter()
            .map(|&name| match contender(name, workload.shape) {
                None => "-".into(),
                Some(_) if name == NAMES[0] => format!("{baseline:.0}"),
                Some(parse) => {
                    let count = per_parse(name, workload);
                    let found = if name == "via serde" {
                        found_via_serde(workload)
                    } else {
                        parse(&workload.json)
                    };
                    cell(count / baseline, found, workload)
                }
            });
        println!(
            "| {} | {} |",
            workload.name,
            cells.collect::<Vec<_>>().join(" | ")
        );
    }
}

/// serde has one error, whose text holds a line for each problem.
fn found_via_serde(workload: &Workload) -> usize {
    if workload.faults == 0 {
        return contender("via serde", workload.shape).unwrap()(&workload.json);
    }
    let error = serde_json::from_str::<ours::Incident>(&workload.json).unwrap_err();
    error.to_string().matches("\n- ").count()
}

fn time(workloads: &[Workload], mut pydantic: Pydantic) {
    heading(&[&["serde_json (ns)"], &NAMES[1..], &["Pydantic"]].concat());
    for workload in workloads {
        let mut best = [f64::MAX; NAMES.len()];
        let mut python_best = f64::MAX;
        let mut python_found = 0;
        for _ in 0..ROUNDS {
            for (name, best) in NAMES.iter().zip(&mut best) {
                let Some(parse) = contender(name, workload.shape) else {
                    continue;
                };
                let json = if *name == NAMES[0] {
                    &reference(workload, workloads).json
                } else {
                    &workload.json
                };
                let call = || _ = black_box(parse(black_box(json)));
                *best = best.min(measure::nanoseconds(measure::repeats(json), call));
            }
            let (found, nanoseconds) = pydantic.batch(workload.shape as usize, &workload.json);
            python_found = found;
            python_best = python_best.min(nanoseconds);
        }
        let ratio = |time: &f64| {
            if *time == f64::MAX {
                "-".into()
            } else {
                format!("{:.2}", time / best[0])
            }
        };
        let ratios: Vec<String> = best[1..].iter().map(ratio).collect();
        let python = cell(python_best / best[0], python_found, workload);
        println!(
            "| {} | {:.0} | {} | {python} |",
            workload.name,
            best[0],
            ratios.join(" | ")
        );
    }
}
