use std::{fmt, slice, vec};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Error;
use crate::model::Type;

/// Every problem that one pass found: those in the input in their order, then missing fields,
/// then broken rules.
///
/// It displays as a heading and one line a problem, and serializes as
/// `{"error": "<that text>", "problems": [{"path", "pointer", "code", "message"}]}`.
///
/// ```
/// use typefence::{Error, Errors};
///
/// let mut errors = Errors::custom("is in the past").at("start");
/// errors.push(Error::custom("is before the start").at("end"));
/// assert_eq!(
///     errors.to_string(),
///     "Input is invalid:\n- start: is in the past\n- end: is before the start",
/// );
/// ```
#[derive(Clone)]
pub struct Errors(Box<List>);

#[derive(Clone)]
struct List {
    heading: Heading,
    problems: Vec<Error>,
    omitted: usize,
}

#[derive(Clone)]
enum Heading {
    Input,
    Type(&'static Type),
    Text(String),
}

impl Errors {
    /// How many problems are kept, unless a parser is told otherwise.
    #[doc(hidden)]
    pub const KEPT: usize = 100;

    /// One problem with [`Code::Custom`](crate::Code::Custom).
    pub fn custom(message: impl fmt::Display) -> Self {
        Error::custom(message).into()
    }

    /// Gathers problems into the result of a check.
    ///
    /// # Errors
    ///
    /// The problems, if there are any.
    pub fn collect(problems: impl IntoIterator<Item = Error>) -> Result<(), Self> {
        let problems: Vec<_> = problems.into_iter().collect();
        if problems.is_empty() {
            return Ok(());
        }
        Err(Self::from_parts(problems, 0))
    }

    /// Adds a problem.
    pub fn push(&mut self, error: Error) {
        self.0.problems.push(error);
    }

    /// Moves every problem inside a field: `key` goes in front of each path.
    #[must_use]
    pub fn at(self, key: &str) -> Self {
        self.map(|error| error.at(key))
    }

    /// Moves every problem inside an item of a list: `index` goes in front of each path.
    #[must_use]
    pub fn at_index(self, index: usize) -> Self {
        self.map(|error| error.at_index(index))
    }

    /// The problems that were kept.
    pub fn iter(&self) -> slice::Iter<'_, Error> {
        self.0.problems.iter()
    }

    /// How many problems were kept: at least one.
    #[must_use]
    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.0.problems.len()
    }

    /// How many more problems were found past [`Parser::max_problems`](crate::Parser::max_problems).
    #[must_use]
    pub fn omitted(&self) -> usize {
        self.0.omitted
    }

    #[doc(hidden)]
    #[must_use]
    pub fn from_parts(problems: Vec<Error>, omitted: usize) -> Self {
        Self(Box::new(List {
            heading: Heading::Input,
            problems,
            omitted,
        }))
    }

    /// Keeps the first [`KEPT`](Self::KEPT) problems, and counts the rest as omitted.
    #[doc(hidden)]
    #[must_use]
    pub fn capped(mut problems: Vec<Error>, omitted: usize) -> Self {
        let excess = problems.len().saturating_sub(Self::KEPT);
        problems.truncate(Self::KEPT);
        Self::from_parts(problems, omitted + excess)
    }

    /// Names the type that is invalid.
    #[doc(hidden)]
    #[must_use]
    pub fn of(mut self, ty: &'static Type) -> Self {
        self.0.heading = Heading::Type(ty);
        self
    }

    /// Replaces all that comes before the colon of the first line.
    #[doc(hidden)]
    #[must_use]
    pub fn headed(mut self, heading: String) -> Self {
        self.0.heading = Heading::Text(heading);
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn map(mut self, change: impl FnMut(Error) -> Error) -> Self {
        self.0.problems = self.0.problems.drain(..).map(change).collect();
        self
    }
}

impl From<Error> for Errors {
    fn from(error: Error) -> Self {
        Self::from_parts(vec![error], 0)
    }
}

impl Extend<Error> for Errors {
    fn extend<I: IntoIterator<Item = Error>>(&mut self, problems: I) {
        self.0.problems.extend(problems);
    }
}

impl IntoIterator for Errors {
    type Item = Error;
    type IntoIter = vec::IntoIter<Error>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.problems.into_iter()
    }
}

impl<'a> IntoIterator for &'a Errors {
    type Item = &'a Error;
    type IntoIter = slice::Iter<'a, Error>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.heading {
            Heading::Input => f.write_str("Input is invalid:")?,
            Heading::Type(ty) => write!(f, "{} is invalid:", ty.subject())?,
            Heading::Text(heading) => write!(f, "{heading}:")?,
        }
        for error in self {
            write!(f, "\n- {error}")?;
        }
        match self.omitted() {
            0 => Ok(()),
            1 => f.write_str("\n- and 1 more problem"),
            more => write!(f, "\n- and {more} more problems"),
        }
    }
}

/// The same as `Display`, so that `fn main() -> Result<(), Errors>` and `unwrap` read well.
impl fmt::Debug for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Compares the problems, not the heading.
impl PartialEq for Errors {
    fn eq(&self, other: &Self) -> bool {
        self.0.problems == other.0.problems && self.omitted() == other.omitted()
    }
}

impl Eq for Errors {}

impl std::error::Error for Errors {}

impl Serialize for Errors {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("error", &self.to_string())?;
        map.serialize_entry("problems", &self.0.problems)?;
        if self.omitted() > 0 {
            map.serialize_entry("omitted", &self.omitted())?;
        }
        map.end()
    }
}
