//! Where the walker is, and what it has found on the way.

use std::collections::HashSet;

use serde_json::Value;

use crate::dialect::limits::{Measure, SchemaSize, SizeLimit};
use crate::dialect::{Adapted, Dialect, Relaxed, words};
use crate::{Code, Error, Errors, echo};

pub(super) enum SchemaStep {
    Key(String),
    Index(usize),
}

pub(super) struct WalkReport {
    dialect: Dialect,
    limits: &'static [SizeLimit],
    pub path: Vec<SchemaStep>,
    problems: Vec<Error>,
    relaxed: Vec<Relaxed>,
    /// The variants of a union share their paths, and often their findings.
    seen: HashSet<String>,
    size: SchemaSize,
}

impl WalkReport {
    pub(super) fn new(dialect: Dialect, limits: &'static [SizeLimit]) -> Self {
        Self {
            dialect,
            limits,
            path: Vec::new(),
            problems: Vec::new(),
            relaxed: Vec::new(),
            seen: HashSet::new(),
            size: SchemaSize::default(),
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
        self.reach(measure, self.size.of(measure) + amount);
    }

    /// Counts towards a peak.
    pub(super) fn reach(&mut self, measure: Measure, amount: usize) {
        for limit in self.limits {
            let passed = limit.check_step(&self.size, measure, amount, self.dialect);
            let problem = passed.and_then(|error| self.place(error));
            self.problems.extend(problem);
        }
        self.size.set(measure, amount.max(self.size.of(measure)));
    }

    pub(super) fn finish(self, schema: Value) -> Result<Adapted, Errors> {
        Errors::collect(self.problems).map_err(|errors| errors.capped(0))?;
        Ok(Adapted {
            schema,
            relaxed: self.relaxed,
            // A schema that is not strict has no limits, so it adds nothing to the request's
            // totals.
            size: if self.limits.is_empty() {
                SchemaSize::default()
            } else {
                self.size
            },
        })
    }

    /// Gives a finding the present path. `None` if it was found there before.
    fn place(&mut self, error: Error) -> Option<Error> {
        let error = self.path.iter().rfold(error, |error, step| match step {
            SchemaStep::Key(key) => error.at(key),
            SchemaStep::Index(index) => error.at_index(*index),
        });
        self.seen.insert(error.to_string()).then_some(error)
    }
}
