//! Where the walker is, and what it has found on the way.

use std::collections::HashSet;

use serde_json::Value;

use crate::dialect::limits::{Limit, Measure, Usage};
use crate::dialect::{Adapted, Dialect, Relaxed, words};
use crate::{Code, Error, Errors, echo};

pub(super) enum Step {
    Key(String),
    Index(usize),
}

pub(super) struct Report {
    dialect: Dialect,
    limits: &'static [Limit],
    pub path: Vec<Step>,
    problems: Vec<Error>,
    relaxed: Vec<Relaxed>,
    /// The variants of a union share their paths, and often their findings.
    seen: HashSet<String>,
    usage: Usage,
}

impl Report {
    pub(super) fn new(dialect: Dialect, limits: &'static [Limit]) -> Self {
        Self {
            dialect,
            limits,
            path: Vec::new(),
            problems: Vec::new(),
            relaxed: Vec::new(),
            seen: HashSet::new(),
            usage: Usage::default(),
        }
    }

    pub(super) fn fail(&mut self, code: Code, message: String) {
        let problem = self.place(Error::new(code, message));
        self.problems.extend(problem);
    }

    pub(super) fn relax(&mut self, keyword: &str, value: &Value, is_negligible: bool) {
        let (code, demand) = words::demand(keyword, value);
        if let Some(demand) = self.place(Error::new(code, echo::escape(&demand))) {
            self.relaxed.push(Relaxed {
                keyword: keyword.to_owned(),
                demand,
                is_negligible,
            });
        }
    }

    /// Counts towards a total.
    pub(super) fn add(&mut self, measure: Measure, amount: usize) {
        self.reach(measure, self.usage.of(measure) + amount);
    }

    /// Counts towards a peak.
    pub(super) fn reach(&mut self, measure: Measure, amount: usize) {
        for limit in self.limits {
            let passed = limit.check_step(&self.usage, (measure, amount), self.dialect);
            let problem = passed.and_then(|error| self.place(error));
            self.problems.extend(problem);
        }
        self.usage.set(measure, amount.max(self.usage.of(measure)));
    }

    pub(super) fn finish(self, schema: Value) -> Result<Adapted, Errors> {
        Errors::collect(self.problems).map_err(|errors| errors.capped(0))?;
        Ok(Adapted {
            schema,
            relaxed: self.relaxed,
            // What is held to no limit counts towards none.
            usage: if self.limits.is_empty() {
                Usage::default()
            } else {
                self.usage
            },
        })
    }

    /// Gives a finding the present path. `None` if it was found there before.
    fn place(&mut self, error: Error) -> Option<Error> {
        let error = self.path.iter().rfold(error, |error, step| match step {
            Step::Key(key) => error.at(key),
            Step::Index(index) => error.at_index(*index),
        });
        self.seen.insert(error.to_string()).then_some(error)
    }
}
