//! A type's schema in the subset of JSON Schema that a model provider takes.
//!
//! A constraint that the provider cannot take moves into the description, and the parser still
//! enforces it. A shape that the provider cannot express is an error that names the field. The
//! wire shape never changes, so the ordinary parser reads every reply.
//!
//! ```
//! use typefence::dialect::Dialect;
//! use typefence::prelude::*;
//!
//! #[boundary]
//! pub struct Review {
//!     #[field(max_length = 200)]
//!     pub verdict: String,
//! }
//!
//! let adapted = Dialect::Anthropic.schema::<Review>()?;
//! let verdict = &adapted.as_value()["properties"]["verdict"];
//! assert_eq!(verdict["description"], "Must have at most 200 characters.");
//! assert_eq!(adapted.relaxed()[0].keyword(), "maxLength");
//! # Ok::<(), typefence::Errors>(())
//! ```

mod adapted;
mod limits;
mod node;
mod pattern;
mod providers;
mod references;
mod subset;
mod walk;
mod words;

use std::fmt;

use schemars::Schema;
use serde_json::Value;

pub use self::adapted::{Adapted, Relaxed};
use self::subset::Subset;
use crate::{Boundary, Errors, echo};

/// A provider's subset of JSON Schema.
///
/// The hosted dialects follow their providers' published rules, and have not met the live services.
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
    /// The schema of `T` for this provider, with what it cannot enforce stated in words.
    ///
    /// # Errors
    ///
    /// Every field whose shape the provider cannot express, as [`Code::Type`](crate::Code::Type),
    /// and every limit of the provider's that is passed, as [`Code::Limit`](crate::Code::Limit).
    pub fn schema<T: Boundary>(self) -> Result<Adapted, Errors> {
        self.adapt(&T::schema())
    }

    /// The schema of `T` for this provider, if no constraint has to be relaxed.
    ///
    /// ```
    /// use typefence::dialect::Dialect;
    /// use typefence::prelude::*;
    ///
    /// #[boundary]
    /// pub struct Labels {
    ///     #[field(unique)]
    ///     pub names: Vec<String>,
    /// }
    ///
    /// assert_eq!(
    ///     Dialect::OpenAi.exact_schema::<Labels>().unwrap_err().to_string(),
    ///     "Labels has no exact schema for OpenAI:\n\
    ///      - names: must not repeat an item, which OpenAI cannot enforce",
    /// );
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`schema`](Self::schema), or else every constraint that it would relax.
    pub fn exact_schema<T: Boundary>(self) -> Result<Adapted, Errors> {
        let schema = T::schema();
        let adapted = self.adapt(&schema)?;
        let unenforced = adapted.relaxed.iter().map(|relaxed| relaxed.refusal(self));
        Errors::collect(unenforced).map_err(|errors| {
            errors.with_heading(format!("{} has no exact schema for {self}", title(&schema)))
        })?;
        Ok(adapted)
    }

    pub(crate) fn adapt(self, schema: &Schema) -> Result<Adapted, Errors> {
        let Some(subset) = self.subset() else {
            return Ok(Adapted::unchanged(schema));
        };
        walk::adapt(schema, self, subset).map_err(|errors| {
            errors.with_heading(format!("{} has no schema for {self}", title(schema)))
        })
    }

    /// Checks the limits that are summed over the schemas of one request.
    #[cfg_attr(not(feature = "tool"), expect(dead_code, reason = "for toolboxes"))]
    pub(crate) fn check_together(self, schemas: &[&Adapted]) -> Result<(), Errors> {
        let limits = self.subset().map_or(&[][..], |subset| subset.limits);
        let passed = limits.iter().filter_map(|limit| {
            limit.check_sum(schemas.iter().map(|adapted| &adapted.usage), self)
        });
        Errors::collect(passed)
            .map_err(|errors| errors.with_heading(format!("The request is too large for {self}")))
    }

    /// `None` if the dialect takes everything.
    fn subset(self) -> Option<&'static Subset> {
        match self {
            Self::OpenAi => Some(&providers::OPENAI),
            Self::Anthropic => Some(&providers::ANTHROPIC),
            Self::Gemini => Some(&providers::GEMINI),
            Self::LlamaCpp => Some(&providers::LLAMA_CPP),
            Self::Mcp => None,
        }
    }
}

/// The provider's name, such as `OpenAI`.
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

fn title(schema: &Schema) -> String {
    let title = schema.get("title").and_then(Value::as_str);
    echo::escape(title.unwrap_or("The type"))
}
