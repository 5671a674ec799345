//! A type's schema in the subset of JSON Schema that a model provider takes.
//! Needs the feature `dialect`.
//!
//! See [the manual](crate::manual::providers#dialects).
//!
//! A constraint that the provider cannot take moves into the description, and the parser still
//! enforces it. A shape that the provider cannot express is an error that names the field. The
//! wire shape never changes, so the ordinary parser reads every reply. Where it has to change,
//! [`Dialect::encoding`] gives a schema and a parser that belong together.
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
mod bounds;
mod encoding;
mod layout;
mod limits;
#[cfg(feature = "tool")]
mod mcp;
mod node;
mod offered;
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
#[cfg(feature = "tool")]
pub(crate) use self::bounds::without_large_bounds;
pub use self::encoding::Encoding;
pub(crate) use self::layout::EncodedLayout;
#[cfg(feature = "tool")]
pub(crate) use self::mcp::mcp_input;
#[cfg(feature = "agent")]
pub(crate) use self::offered::offered;
use self::subset::Subset;
pub(crate) use self::walk::WalkOptions;
use crate::{Boundary, Errors, echo};

/// A provider's subset of JSON Schema.
///
/// The hosted dialects follow published rules, and have not been run against the live services.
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
    /// Those of [`schema`](Self::schema), or else every constraint that it would relax. The end of
    /// a number type, such as `u64::MAX`, passes if it is left out only for being beyond 2^53.
    pub fn exact_schema<T: Boundary>(self) -> Result<Adapted, Errors> {
        let schema = T::schema();
        let adapted = self.adapt(&schema)?;
        let unenforced = adapted.relaxed.iter().filter(|it| !it.is_negligible);
        Errors::collect(unenforced.map(|relaxed| relaxed.refusal(self))).map_err(|errors| {
            errors.with_heading(format!("{} has no exact schema for {self}", title(&schema)))
        })?;
        Ok(adapted)
    }

    /// Does what [`schema`](Self::schema) does, for any schema in draft 2020-12.
    ///
    /// ```
    /// use typefence::{dialect::Dialect, schemars::json_schema};
    ///
    /// let adapted = Dialect::Gemini.adapt(&json_schema!({ "const": "yes" }))?;
    /// assert_eq!(adapted.as_value()["enum"][0], "yes");
    /// # Ok::<(), typefence::Errors>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`schema`](Self::schema).
    pub fn adapt(self, schema: &Schema) -> Result<Adapted, Errors> {
        let options = WalkOptions {
            encodes: false,
            needs_object: false,
            is_strict: true,
        };
        self.walk(schema, options)
    }

    /// A schema and a parser for `T` in this dialect, even where [`schema`](Self::schema)
    /// refuses its shape. See [`Encoding`] for an example.
    ///
    /// # Errors
    ///
    /// Those of [`schema`](Self::schema) that another shape does not cure, such as recursion.
    pub fn encoding<T: Boundary>(self) -> Result<Encoding<T>, Errors> {
        let options = WalkOptions {
            encodes: true,
            needs_object: false,
            is_strict: true,
        };
        let (schema, layout) = self.encode(&T::schema(), options)?;
        Ok(Encoding::new(schema, layout))
    }

    /// The schema to send, and the way back from what it allows.
    pub(crate) fn encode(
        self,
        schema: &Schema,
        options: WalkOptions,
    ) -> Result<(Adapted, EncodedLayout), Errors> {
        let mut adapted = self.walk(schema, options)?;
        let layout = EncodedLayout::take_from(&mut adapted.schema);
        Ok((adapted, layout))
    }

    fn walk(self, schema: &Schema, options: WalkOptions) -> Result<Adapted, Errors> {
        walk::adapt(schema, self, options).map_err(|errors| {
            errors.with_heading(format!("{} has no schema for {self}", title(schema)))
        })
    }

    /// Checks the limits that are summed over the tools of one request, and its answer.
    #[cfg_attr(not(feature = "tool"), expect(dead_code, reason = "for toolboxes"))]
    pub(crate) fn check_together(
        self,
        tools: &[&Adapted],
        answer: Option<&Adapted>,
    ) -> Result<(), Errors> {
        let Some(subset) = self.subset() else {
            return Ok(());
        };
        let count = tools.len();
        let most = subset.max_tools;
        let too_many = (count > most).then(|| {
            let message = format!("has {count} tools, past {self}'s limit of {most}");
            crate::Error::new(crate::Code::Limit, message)
        });
        // The answer is no tool, so it does not count among them.
        let mut answer = answer.map(|answer| answer.size.clone()).unwrap_or_default();
        answer.set(limits::Measure::Schemas, 0);
        let sizes = || tools.iter().map(|tool| &tool.size).chain([&answer]);
        let passed = subset
            .limits
            .iter()
            .filter_map(|limit| limit.check_sum(sizes(), self));
        Errors::collect(too_many.into_iter().chain(passed))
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
