//! What adapting a schema gives.

use std::fmt;

use serde_json::Value;

use super::Dialect;
use super::limits::SchemaSize;
use crate::{Error, Path};

/// A schema in one dialect, and the constraints that it states only in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adapted {
    pub(super) schema: Value,
    pub(super) relaxed: Vec<Relaxed>,
    pub(super) size: SchemaSize,
}

impl Adapted {
    /// The schema to send.
    #[must_use]
    pub fn as_value(&self) -> &Value {
        &self.schema
    }

    /// The schema to send, by value.
    #[must_use]
    pub fn into_value(self) -> Value {
        self.schema
    }

    /// The constraints that the provider does not enforce. The parser still does.
    #[must_use]
    pub fn relaxed(&self) -> &[Relaxed] {
        &self.relaxed
    }
}

/// A constraint that moved from a keyword into a description.
///
/// ```
/// use typefence::dialect::Dialect;
/// use typefence::prelude::*;
///
/// #[boundary]
/// pub struct Notes {
///     #[field(each(min_length = 3))]
///     pub lines: Vec<String>,
/// }
///
/// let adapted = Dialect::Gemini.schema::<Notes>()?;
/// let relaxed = &adapted.relaxed()[0];
/// assert_eq!(relaxed.keyword(), "minLength");
/// assert_eq!(relaxed.to_string(), "lines[0]: must have at least 3 characters");
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relaxed {
    pub(super) keyword: String,
    /// The error that a value gets if it breaks the constraint.
    pub(super) demand: Error,
    /// Whether it is only the limit of a number type, such as `u64::MAX`, and was left out only for
    /// its size.
    pub(super) is_negligible: bool,
}

impl Relaxed {
    /// The field. `[0]` stands for every item of a list, and `["*"]` for every value of a map.
    #[must_use]
    pub fn path(&self) -> &Path {
        self.demand.path()
    }

    /// The JSON Schema keyword that was left out, such as `maxLength`. A rule's is `allOf`,
    /// and that of a map which is written as a list is `uniqueKeys`.
    #[must_use]
    pub fn keyword(&self) -> &str {
        &self.keyword
    }

    /// The constraint in words, without the path.
    #[must_use]
    pub fn message(&self) -> &str {
        self.demand.message()
    }

    pub(super) fn refusal(&self, dialect: Dialect) -> Error {
        let note = format!(", which {dialect} cannot enforce");
        self.demand.clone().with_note(&note)
    }
}

impl fmt::Display for Relaxed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.demand.fmt(f)
    }
}
