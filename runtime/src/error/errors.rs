use std::collections::BTreeMap;
use std::{fmt, slice, vec};

use typefence_engine::check::Limits;
use typefence_engine::model::Type;
use typefence_engine::problem::{Problems, relay};
use typefence_engine::{echo, schema, view};

use super::Error;

/// Every problem that one pass found: those in the input in their order, then missing fields,
/// then broken rules.
///
/// It displays as a heading and a line for each problem, and serializes as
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
    pub const KEPT: usize = Limits::DEFAULT.max_problems;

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
        Err(Self::new(problems))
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

    /// The messages for each path, as a form shows them beside its inputs. Those about the whole
    /// value are under the empty path.
    ///
    /// ```
    /// use typefence::prelude::*;
    ///
    /// #[boundary]
    /// struct SignUp {
    ///     #[field(ge = 18)]
    ///     age: u8,
    ///     #[field(each(min_length = 1))]
    ///     tags: Vec<String>,
    /// }
    ///
    /// let errors = SignUp::from_json(r#"{"age": 17, "tags": ["a", ""]}"#).unwrap_err();
    /// let messages = errors.by_field();
    /// assert_eq!(messages["age"], ["must be at least 18, found 17"]);
    /// assert!(messages.contains_key("tags[1]"));
    /// ```
    #[must_use]
    pub fn by_field(&self) -> BTreeMap<String, Vec<String>> {
        let mut fields = BTreeMap::<_, Vec<_>>::new();
        for error in self {
            let messages = fields.entry(error.path().to_string()).or_default();
            messages.push(error.message().to_owned());
        }
        // One `message` words all the constraints of its field, and is said once.
        fields.values_mut().for_each(Vec::dedup);
        fields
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

    /// The same problems in other words. Where `word` gives `None`, the message stays.
    ///
    /// ```
    /// use typefence::prelude::*;
    ///
    /// #[boundary(ge = 18)]
    /// struct Age(u8);
    ///
    /// let errors = Age::new(17).unwrap_err().reworded(|error| match error.constraint()? {
    ///     "ge" => Some(format!("doit être au moins {}", error.params()["bound"])),
    ///     _ => None,
    /// });
    /// assert_eq!(errors.with_heading("Âge invalide").to_string(), "Âge invalide:\n- doit être au moins 18");
    /// ```
    #[must_use]
    pub fn reworded(&self, word: impl Fn(&Error) -> Option<String>) -> Self {
        self.clone().map(|error| match word(&error) {
            Some(message) => error.reworded(&message),
            None => error,
        })
    }

    /// Changes each problem.
    #[must_use]
    pub fn map(mut self, change: impl FnMut(Error) -> Error) -> Self {
        self.0.problems = self.0.problems.drain(..).map(change).collect();
        self
    }

    /// Makes the heading say that a value of this type is invalid.
    #[must_use]
    pub fn about(mut self, ty: view::Type) -> Self {
        self.0.heading = Heading::Type(view::model_of(ty));
        self
    }

    /// Replaces all that comes before the colon of the first line.
    #[must_use]
    pub fn with_heading(mut self, heading: impl fmt::Display) -> Self {
        self.0.heading = Heading::Text(echo::escape(&heading.to_string()));
        self
    }

    /// Counts `more` problems as [`omitted`](Self::omitted), and so too all that come after the
    /// first [`KEPT`](Self::KEPT). It serves code that gathers the problems of many values.
    #[must_use]
    pub fn capped(mut self, more: usize) -> Self {
        self.0.omitted += more + self.len().saturating_sub(Self::KEPT);
        self.0.problems.truncate(Self::KEPT);
        self
    }

    fn new(problems: Vec<Error>) -> Self {
        let heading = Heading::Input;
        Self(Box::new(List {
            heading,
            problems,
            omitted: 0,
        }))
    }

    #[cold]
    pub(crate) fn of(Problems { kept, omitted }: Problems, ty: &'static Type) -> Self {
        let heading = Heading::Type(ty);
        let problems = kept.into_iter().map(Error::of).collect();
        Self(Box::new(List {
            heading,
            problems,
            omitted,
        }))
    }

    pub(crate) fn into_problems(self) -> Problems {
        let omitted = self.omitted();
        let kept = self.into_iter().map(Error::into_problem).collect();
        Problems { kept, omitted }
    }
}

impl From<Error> for Errors {
    fn from(error: Error) -> Self {
        Self::new(vec![error])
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
            Heading::Type(ty) => write!(f, "{} is invalid:", schema::title(ty))?,
            Heading::Text(heading) => write!(f, "{heading}:")?,
        }
        let mut last = None;
        for error in self {
            // One `message` words all the constraints of its field, and is said once.
            let is_own = (error.problem().details())
                .is_some_and(|details| details.wording.message.is_some());
            let line = is_own.then(|| (error.path(), error.message()));
            if line.is_none() || line != last {
                write!(f, "\n- {error}")?;
            }
            last = line;
        }
        match self.omitted() {
            0 => {}
            1 => f.write_str("\n- and 1 more problem")?,
            more => write!(f, "\n- and {more} more problems")?,
        }
        // This text may be all that serde or a codec passes on to a parse that is under way.
        relay::offer(self, || self.clone().into_problems());
        Ok(())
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
