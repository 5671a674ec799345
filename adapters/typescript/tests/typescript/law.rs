//! The browser never refuses what the server accepts, and refuses the rest at the server's path.

use std::collections::BTreeMap;
use std::fmt::{Debug, Write};

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use typefence::serde_json::{self, Value};
use typefence::{Boundary, Code, Error, Errors, Exposed, Segment};
use typefence_proptest::{any, invalid};
use typefence_typescript::Module;

use crate::edits::edit;
use crate::node::{Compiled, Parsed};
use crate::zoo::*;

/// How many values of each kind are drawn for each type.
const DRAWS: usize = 375;
/// How many of those that the server writes are given to `tsc`.
const TYPE_CHECKED: usize = 40;

/// What the browser is held to for a type.
#[derive(Clone, Copy, PartialEq)]
enum Duty {
    Whole,
    /// JavaScript rounds some of its integers, so only a valid value's verdict is known.
    Rounded,
    /// Only the server can refuse some of its values.
    Accepts,
}

struct Trial {
    name: &'static str,
    duty: Duty,
    json: Value,
    /// Reads JSON as the server does, and writes it back with nothing masked.
    server: fn(&Value) -> Result<Value, Errors>,
}

#[derive(Default)]
struct Suite {
    module: Module,
    valid: Vec<Trial>,
    invalid: Vec<Trial>,
    edited: Vec<Trial>,
    /// TypeScript that states each type of what is written, and of each schema.
    uses: String,
}

impl Suite {
    fn add<T: Boundary + Debug + Clone + serde::Serialize>(
        mut self,
        name: &'static str,
        duty: Duty,
    ) -> Self {
        let trial = |json| Trial {
            name,
            duty,
            json,
            server: |json| Ok(exposed(&T::from_value(json)?)),
        };
        let values = draws(any::<T>());
        let mut runner = TestRunner::deterministic();
        for value in &values {
            let mut json = exposed(value);
            self.valid.push(trial(json.clone()));
            for _ in 0..2 {
                edit(&mut json, runner.rng());
                self.edited.push(trial(json.clone()));
            }
        }
        if duty == Duty::Whole {
            let faulty = draws(invalid::<T>()).into_iter();
            self.invalid.extend(faulty.map(|(json, _)| trial(json)));
        }

        let written = values
            .iter()
            .take(TYPE_CHECKED)
            .map(|value| value.to_json().unwrap());
        // TypeScript would take this key of a literal for its prototype.
        let written = Vec::from_iter(written)
            .join(",\n")
            .replace("\"__proto__\":", "[\"__proto__\"]:");
        let schema = format!("typeof api.{name}Schema");
        let input = format!("api.{name}Input");
        _ = writeln!(
            self.uses,
            "export const written{name}: api.{name}[] = [{written}];
             export const parses{name} = (value: {input}): z.input<{schema}> => value;
             export const sends{name} = (value: z.output<{schema}>): {input} => value;"
        );
        self.module = self.module.add::<T>();
        self
    }
}

fn draws<S: Strategy>(strategy: S) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    let draw = |_| strategy.new_tree(&mut runner).unwrap().current();
    (0..DRAWS).map(draw).collect()
}

fn exposed<T: Boundary>(value: &T) -> Value {
    serde_json::from_str(&serde_json::to_string(&Exposed(value)).unwrap()).unwrap()
}

fn suite() -> Suite {
    Suite::default()
        .add::<Line>("Line", Duty::Whole)
        .add::<Texts>("Texts", Duty::Whole)
        .add::<Numbers>("Numbers", Duty::Whole)
        .add::<Wide>("Wide", Duty::Rounded)
        .add::<Times>("Times", Duty::Whole)
        .add::<Formats>("Formats", Duty::Whole)
        .add::<Containers>("Containers", Duty::Whole)
        .add::<External>("External", Duty::Whole)
        .add::<OpenExternal>("OpenExternal", Duty::Whole)
        .add::<Internal>("Internal", Duty::Whole)
        .add::<OpenInternal>("OpenInternal", Duty::Whole)
        .add::<Versioned>("Versioned", Duty::Whole)
        .add::<Adjacent>("Adjacent", Duty::Whole)
        .add::<Untagged>("Untagged", Duty::Whole)
        .add::<Flat>("Flat", Duty::Whole)
        .add::<Open>("Open", Duty::Whole)
        .add::<Server>("Server", Duty::Whole)
        .add::<Client>("Client", Duty::Whole)
        .add::<Tree>("Tree", Duty::Whole)
        .add::<Rules>("Rules", Duty::Whole)
        .add::<Profile>("Profile", Duty::Whole)
        .add::<ProfilePartial>("ProfilePartial", Duty::Whole)
        .add::<PlacedPartial>("PlacedPartial", Duty::Whole)
        .add::<UnplacedPartial>("UnplacedPartial", Duty::Whole)
        .add::<Edits>("Edits", Duty::Whole)
        .add::<Position>("Position", Duty::Whole)
        .add::<Hostile>("Class", Duty::Accepts)
        .add::<ServerOnly>("ServerOnly", Duty::Accepts)
        .add::<Drawing>("Drawing", Duty::Accepts)
}

pub fn path_of(error: &Error) -> Vec<Value> {
    let step = |segment| match segment {
        Segment::Key(key) => Value::from(key),
        Segment::Index(index) => index.into(),
        _ => unreachable!(),
    };
    error.path().segments().map(step).collect()
}

/// The JSON as JavaScript holds it, with a float for each number.
fn rounded(json: &Value) -> Value {
    match json {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.iter().map(rounded).collect(),
        Value::Object(entries) => entries
            .iter()
            .map(|(key, item)| (key.clone(), rounded(item)))
            .collect(),
        _ => json.clone(),
    }
}

/// The faults that the README leaves to the server, in types that the browser otherwise checks whole.
fn is_left_to_the_server(error: &Error) -> bool {
    let is_read_only_in_a_change =
        path_of(error) == ["seat", "number"] && error.code() == Code::UnknownField;
    is_read_only_in_a_change
        || error
            .to_string()
            .contains("more digits than a decimal holds")
}

/// How the browser's result breaks the law, if it does.
fn breach(trial: &Trial, parsed: &Parsed) -> Option<String> {
    let issues = &parsed.issues;
    match (trial.server)(&trial.json) {
        Ok(_) if !issues.is_empty() => Some(format!("refuses a valid value: {issues:?}")),
        Ok(value) => {
            let sent_on = (trial.server)(&parsed.data);
            let is_same = trial.duty == Duty::Rounded
                || sent_on.as_ref().ok().map(rounded) == Some(rounded(&value));
            (!is_same).then(|| format!("changes a value: {} is {sent_on:?}", parsed.data))
        }
        Err(_) if trial.duty != Duty::Whole => None,
        Err(errors) if errors.iter().all(is_left_to_the_server) => None,
        // Which of two variants' keys is the unknown one depends on their order.
        Err(errors) if errors.to_string().contains("takes one key") && !issues.is_empty() => None,
        Err(errors) => {
            let is_found = |error: &Error| issues.iter().any(|issue| issue.path == path_of(error));
            (!errors.iter().any(is_found)).then(|| format!("misses a fault: {errors}\n{issues:?}"))
        }
    }
}

#[test]
#[ignore = "needs Node"]
fn the_browser_agrees_with_the_server() {
    let suite = suite();
    let is_valid = |trial: &Trial| (trial.server)(&trial.json).is_ok();
    assert!(suite.valid.len() >= 10_000 && suite.valid.iter().all(is_valid));
    assert!(suite.invalid.len() >= 9_000 && !suite.invalid.iter().any(is_valid));

    let imports = "import type * as z from 'zod'; import type * as api from './api.js';\n";
    let compiled = Compiled::new(
        "law",
        &suite.module.zod().unwrap(),
        &[imports, &suite.uses].concat(),
    );
    let trials = Vec::from_iter(
        suite
            .valid
            .iter()
            .chain(&suite.invalid)
            .chain(&suite.edited),
    );
    let results = compiled.parse(trials.iter().map(|trial| (trial.name, &trial.json)));

    let mut breaches = BTreeMap::<_, Vec<_>>::new();
    for (trial, parsed) in trials.iter().zip(&results) {
        if let Some(breach) = breach(trial, parsed) {
            let report = format!("{} {breach}\n{}", trial.name, trial.json);
            breaches.entry(trial.name).or_default().push(report);
        }
    }
    for reports in breaches.values_mut() {
        reports.sort_by_key(String::len);
        println!("{} breaches, such as", reports.len());
        reports
            .iter()
            .take(4)
            .for_each(|report| println!("{report:.900}\n"));
    }
    assert!(breaches.is_empty());
}
