//! What an agent keeps from run to run.

use std::sync::Arc;

use super::budget::BudgetLimits;
use super::definition::Contracts;
use super::format::AnswerFormat;
use super::model::AnyModel;
use super::{Definition, Extractor};
use crate::dialect::Dialect;
use crate::tool::contexts::{Contexts, Need};
use crate::tool::hook::Hook;
use crate::tool::{Tool, ToolOffer, Toolbox};
use crate::{Code, Error, Errors, Mode};

/// How many steps a run may take beside its retries, unless it is told otherwise.
const DEFAULT_STEPS: usize = 16;
pub(super) const DEFAULT_TOOL_CALLS: usize = 128;

#[derive(Clone)]
pub(super) struct AgentSettings {
    pub model: Arc<dyn AnyModel>,
    pub dialect: Option<Dialect>,
    pub name: String,
    pub definition: Definition,
    pub contracts: Contracts,
    /// The contexts that the rules of an answer need.
    pub needs: Vec<Need>,
    /// The builder cannot fail, so this and `offers` keep their errors for the run.
    pub format: Result<Arc<AnswerFormat>, Errors>,
    /// Each keeps its own mode and states.
    pub toolboxes: Vec<Toolbox>,
    pub offers: Result<Vec<ToolOffer>, Errors>,
    pub hooks: Vec<Arc<Hook<'static>>>,
    pub retries: usize,
    pub max_steps: Option<usize>,
    pub max_tool_calls: usize,
    pub token_budget: u64,
    pub concurrent_calls: usize,
    pub extractor: Extractor,
    /// The mode, if one was set. Without one, an agent that runs as a tool uses its toolbox's mode.
    pub mode: Option<Mode>,
}

impl AgentSettings {
    pub fn limits(&self) -> BudgetLimits {
        BudgetLimits {
            steps: self
                .max_steps
                .unwrap_or(self.retries.saturating_add(DEFAULT_STEPS)),
            tool_calls: self.max_tool_calls,
            tokens: self.token_budget,
        }
    }

    pub fn tools(&self) -> impl Iterator<Item = &Tool> {
        self.toolboxes.iter().flatten()
    }

    /// The states of all toolboxes.
    pub fn states(&self) -> Contexts<'static> {
        let states = self.toolboxes.iter().map(|toolbox| &toolbox.states);
        states.fold(Contexts::default(), Contexts::and)
    }

    pub fn add_tools(&mut self, toolbox: Toolbox) {
        if let Ok(earlier) = &self.offers {
            self.offers = self
                .offers_of(&toolbox)
                .map(|more| [&earlier[..], &more].concat());
        }
        self.toolboxes.push(toolbox);
    }

    fn offers_of(&self, toolbox: &Toolbox) -> Result<Vec<ToolOffer>, Errors> {
        let taken = self.tools().filter(|it| toolbox.get(it.name()).is_some());
        let error = Error::new(Code::DuplicateKey, "is the name of two tools");
        Errors::collect(taken.map(|tool| error.clone().at(tool.name())))
            .map_err(|errors| errors.with_heading("The toolboxes cannot be offered together"))?;
        // MCP's dialect is the type's own schema.
        toolbox.offers(self.dialect.unwrap_or(Dialect::Mcp))
    }
}
