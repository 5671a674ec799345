//! What an agent keeps from run to run.

use std::sync::Arc;

use super::Definition;
use super::format::Format;
use super::model::AnyModel;
use crate::dialect::Dialect;
use crate::tool::{Hook, ToolOffer, Toolbox};
use crate::{Errors, Mode, Parser};

/// How many steps a run may take beside its retries, unless it is told otherwise.
const DEFAULT_STEPS: usize = 16;

#[derive(Clone)]
pub(super) struct Settings {
    pub model: Arc<dyn AnyModel>,
    pub dialect: Option<Dialect>,
    pub name: String,
    pub definition: Definition,
    /// The builder cannot fail, so this and `offers` keep their errors for the run.
    pub format: Result<Arc<Format>, Errors>,
    pub tools: Toolbox,
    pub offers: Result<Vec<ToolOffer>, Errors>,
    pub hooks: Vec<Arc<Hook<'static>>>,
    pub retries: usize,
    pub max_steps: Option<usize>,
    pub token_budget: Option<u64>,
    pub wants_whole_reply: bool,
    /// Left to the toolbox, in a tool, unless it is set here.
    pub mode: Option<Mode>,
}

impl Settings {
    pub fn parser(&self) -> Parser {
        Parser::new().mode(self.mode.unwrap_or_default())
    }

    pub fn max_steps(&self) -> usize {
        (self.max_steps).unwrap_or(self.retries.saturating_add(DEFAULT_STEPS))
    }
}
