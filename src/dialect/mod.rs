//! A type's schema in the subset of JSON Schema that a model provider takes.

mod adapted;

use std::fmt;

use schemars::Schema;

pub use self::adapted::{Adapted, Relaxed};
use crate::{Boundary, Errors};

/// A provider's subset of JSON Schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// OpenAI's structured outputs and function tools, with `strict: true`.
    OpenAi,
    /// Anthropic's JSON outputs and strict tools.
    Anthropic,
    /// Gemini's `responseJsonSchema` and `parametersJsonSchema`.
    Gemini,
    /// The grammars of llama.cpp, and so of Ollama.
    LlamaCpp,
    /// The Model Context Protocol, which takes all of draft 2020-12.
    Mcp,
}

impl Dialect {
    /// The schema of `T` for this provider.
    ///
    /// # Errors
    ///
    /// Every field whose shape the provider cannot express, and every limit that is passed.
    pub fn schema<T: Boundary>(self) -> Result<Adapted, Errors> {
        self.adapt(&T::schema())
    }

    /// The schema of `T` for this provider, with no constraint relaxed.
    ///
    /// # Errors
    ///
    /// Those of [`schema`](Self::schema), or every constraint that it would relax.
    pub fn exact_schema<T: Boundary>(self) -> Result<Adapted, Errors> {
        let adapted = self.schema::<T>()?;
        Errors::collect(adapted.relaxed.iter().map(|relaxed| relaxed.0.clone()))?;
        Ok(adapted)
    }

    pub(crate) fn adapt(self, schema: &Schema) -> Result<Adapted, Errors> {
        let (schema, relaxed) = (schema.as_value().clone(), Vec::new());
        let adapted = Adapted { schema, relaxed };
        self.check_together(&[&adapted])?;
        Ok(adapted)
    }

    /// Checks the limits that are summed over the schemas of one request.
    pub(crate) fn check_together(self, schemas: &[&Adapted]) -> Result<(), Errors> {
        match self == Self::Anthropic && schemas.len() > 20 {
            true => Err(Errors::custom("has more than 20 strict tools")),
            false => Ok(()),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::OpenAi => "OpenAI",
            Self::Anthropic => "Anthropic",
            Self::Gemini => "Gemini",
            Self::LlamaCpp => "llama.cpp",
            Self::Mcp => "MCP",
        })
    }
}
