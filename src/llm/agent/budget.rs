//! What a run may spend. An agent that runs as a tool spends its parent's budget as well.

use std::iter;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{AgentError, Usage};

#[derive(Clone, Copy)]
pub(super) struct BudgetLimits {
    pub steps: usize,
    pub tool_calls: usize,
    pub tokens: u64,
}

pub(super) struct Budget {
    limits: BudgetLimits,
    spent: Mutex<Spent>,
    parent: Option<Arc<Self>>,
}

struct Spent {
    steps: usize,
    tool_calls: usize,
    /// With an estimate wherever the model gave no count.
    tokens: u64,
    usage: Option<Usage>,
}

impl Budget {
    pub fn new(limits: BudgetLimits, parent: Option<Arc<Self>>) -> Self {
        let spent = Mutex::new(Spent {
            steps: 0,
            tool_calls: 0,
            tokens: 0,
            usage: Some(Usage::default()),
        });
        Self {
            limits,
            spent,
            parent,
        }
    }

    pub fn usage(&self) -> Option<Usage> {
        self.spent().usage
    }

    pub fn spend_step(&self) {
        for budget in self.with_ancestors() {
            budget.spent().steps += 1;
        }
    }

    pub fn spend_tool_calls(&self, calls: usize) {
        for budget in self.with_ancestors() {
            budget.spent().tool_calls += calls;
        }
    }

    pub fn spend_tokens(&self, usage: Option<Usage>, estimate: u64) {
        let tokens = usage.map_or(estimate, |usage| usage.total_tokens());
        for budget in self.with_ancestors() {
            let mut spent = budget.spent();
            spent.tokens = spent.tokens.saturating_add(tokens);
            spent.usage = spent.usage.zip(usage).map(|(sum, more)| sum + more);
        }
    }

    /// Fails if more has been spent than a limit allows.
    pub fn check(&self) -> Result<(), AgentError> {
        for budget in self.with_ancestors() {
            let spent = budget.spent();
            if spent.tokens > budget.limits.tokens {
                let limit = budget.limits.tokens;
                let used = spent.tokens;
                return Err(AgentError::TooManyTokens { limit, used });
            }
            if spent.tool_calls > budget.limits.tool_calls {
                let limit = budget.limits.tool_calls;
                return Err(AgentError::TooManyToolCalls { limit });
            }
        }
        Ok(())
    }

    /// Fails unless the model may be called once more.
    pub fn check_next_step(&self) -> Result<(), AgentError> {
        self.check()?;
        for budget in self.with_ancestors() {
            let limit = budget.limits.steps;
            if budget.spent().steps >= limit {
                return Err(AgentError::TooManySteps { limit });
            }
        }
        Ok(())
    }

    fn with_ancestors(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |budget| budget.parent.as_deref())
    }

    fn spent(&self) -> MutexGuard<'_, Spent> {
        self.spent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
