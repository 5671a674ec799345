use std::fmt;
use std::sync::OnceLock;

use serde_json::{Map, Value};
use typefence_engine::problem::{Cause, Details, Problem, UserFunction, relay};
use typefence_engine::{Code, Path, Segment, echo};

use crate::{facts, wording};

/// One problem: where it is, its kind, and what to do.
///
/// ```
/// use typefence::{Code, Error};
///
/// let error = Error::custom("is already taken").at("name").at_index(2).at("users");
/// assert_eq!(error.to_string(), "users[2].name: is already taken");
/// assert_eq!(error.code(), Code::Custom);
/// ```
#[derive(Clone)]
pub struct Error {
    problem: Problem,
    /// Worded when first asked for, since many errors are only counted or matched by code.
    message: OnceLock<Box<Message>>,
}

/// Behind a thin pointer, so that clippy's `result_large_err` spares a function that returns an
/// [`Error`].
#[derive(Clone)]
struct Message(String);

impl Error {
    /// A problem of any kind, with the whole input as its path.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self::of(Cause::OwnMessage(code, message.into().into()).into())
    }

    /// A problem with [`Code::Custom`].
    pub fn custom(message: impl fmt::Display) -> Self {
        Self::new(Code::Custom, message.to_string())
    }

    pub(crate) fn of(problem: Problem) -> Self {
        let message = OnceLock::new();
        Self { problem, message }
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(crate) fn into_problem(self) -> Problem {
        self.problem
    }

    /// Moves the problem inside a field: `key` goes in front of its path.
    #[must_use]
    pub fn at(mut self, key: &str) -> Self {
        self.problem.move_into(Segment::Key(key));
        self
    }

    /// Moves the problem inside an item of a list: `index` goes in front of its path.
    #[must_use]
    pub fn at_index(mut self, index: usize) -> Self {
        self.problem.move_into(Segment::Index(index));
        self
    }

    /// Where the problem is.
    #[must_use]
    pub fn path(&self) -> &Path {
        &self.problem.path
    }

    /// The kind of problem.
    #[must_use]
    pub fn code(&self) -> Code {
        self.problem.cause.code()
    }

    /// What is wrong, without the path. It is one line, and shows no secret.
    #[must_use]
    pub fn message(&self) -> &str {
        let word = || Box::new(Message(wording::message(&self.problem)));
        &self.message.get_or_init(word).0
    }

    /// The option that failed, such as `ge`, `min_length`, `check` or `requires`. A problem that
    /// no option stands for, such as a wrong type, has none.
    #[must_use]
    pub fn constraint(&self) -> Option<&str> {
        match self.problem.cause {
            Cause::Broken(constraint, _) | Cause::BeyondLimit(constraint, _) => {
                Some(constraint.name())
            }
            Cause::Rule(rule, _) => Some(rule.demand.name()),
            Cause::Removed(_) => Some("removed"),
            _ => Some(match self.problem.details()?.function? {
                UserFunction::Check => "check",
                UserFunction::With(rule) => rule.demand.name(),
            }),
        }
    }

    /// All that the message is made from, and never a secret. `"kind"` says which keys there are.
    ///
    /// ```
    /// use typefence::{Boundary, serde_json::json};
    ///
    /// let errors = u8::from_json(r#""ten""#).unwrap_err();
    /// assert_eq!(
    ///     json!(errors.iter().next().unwrap().params()),
    ///     json!({"kind": "type", "expected": "integer", "found": "ten", "found_type": "string"}),
    /// );
    /// ```
    #[must_use]
    pub fn params(&self) -> Map<String, Value> {
        facts::params(&self.problem)
    }

    /// The `code` that the field or the rule declares for its problems.
    #[must_use]
    pub fn custom_code(&self) -> Option<&str> {
        self.problem.details()?.wording.code
    }

    /// The bound, step, length or pattern that the value broke.
    #[must_use]
    pub fn bound(&self) -> Option<Value> {
        facts::bound(&self.problem.cause)
    }

    /// The values that an enum or a tag allows.
    #[must_use]
    pub fn allowed(&self) -> Option<Vec<Value>> {
        facts::allowed(&self.problem.cause).map(|choices| choices.values())
    }

    /// The file, line or row that the value came from, where the input has several.
    #[must_use]
    pub fn origin(&self) -> Option<&str> {
        self.problem.details()?.origin.as_deref()
    }

    /// The line of a settings file that the value is on, or that of a syntax error. It counts from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.params().get("line")?.as_u64()?.try_into().ok()
    }

    /// Says where the value came from. The error shows it after the path.
    ///
    /// ```
    /// use typefence::Error;
    ///
    /// let error = Error::custom("is in use").at("port").with_origin("app.toml").with_line(3);
    /// assert_eq!(error.to_string(), "port (app.toml, line 3): is in use");
    /// ```
    #[must_use]
    pub fn with_origin(mut self, origin: &str) -> Self {
        self.details().origin = Some(echo::escape(origin));
        self
    }

    /// Says which line the value is on. The error shows it after the origin.
    #[must_use]
    pub fn with_line(mut self, line: usize) -> Self {
        self.details().line = Some(line);
        self
    }

    /// Adds to the end of the message. The note brings its own punctuation, as in `"; try again"`.
    #[must_use]
    pub fn with_note(mut self, note: &str) -> Self {
        let details = self.details();
        *details.reworded.as_mut().unwrap_or(&mut details.note) += &echo::escape(note);
        self
    }

    /// Adds to [`params`](Self::params), or replaces one. With a `"kind"` of its own, an error
    /// that you word can be worded again by others.
    #[must_use]
    pub fn with_param(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.details().params.insert(key.into(), value.into());
        self
    }

    /// Restates the path, and the fields that a rule names, as their sender knows them.
    ///
    /// The longest start of a path for which `name_of` has a name gives way to that name.
    ///
    /// ```
    /// use typefence::{Error, Segment::Key};
    ///
    /// let error = Error::custom("is in use").at("port").at("db");
    /// let error = error.renamed(|path| (path == [Key("db"), Key("port")]).then(|| "DB_PORT".into()));
    /// assert_eq!(error.to_string(), "DB_PORT: is in use");
    /// ```
    #[must_use]
    pub fn renamed(mut self, name_of: impl Fn(&[Segment<'_>]) -> Option<String>) -> Self {
        let path = self.path().clone();
        let path: Vec<_> = path.segments().collect();
        if let Cause::Rule(rule, record) = self.problem.cause {
            let owner = &path[..path.len().saturating_sub(rule.blames_each_field().into())];
            let keys = record.fields.iter().map(|field| field.leading_key());
            let named = |key| Some((key, name_of(&[owner, &[Segment::Key(key)]].concat())?));
            self.details().names = keys.filter_map(named).collect();
        }
        let named = |length| Some((length, name_of(&path[..length])?));
        if let Some((length, name)) = (1..=path.len()).rev().find_map(named) {
            self.problem.rename(length, &name);
        }
        self
    }

    pub(super) fn reworded(mut self, message: &str) -> Self {
        self.details().reworded = Some(echo::escape(message));
        self
    }

    /// Any change may change the message, so that is forgotten.
    fn details(&mut self) -> &mut Details {
        self.message.take();
        self.problem.details_mut()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (
            self.origin(),
            self.problem.details().and_then(|details| details.line),
        ) {
            (Some(origin), Some(line)) => Some(format!("{origin}, line {line}")),
            (origin, line) => origin
                .map(str::to_owned)
                .or(line.map(|line| format!("line {line}"))),
        };
        match (self.path().is_root(), place) {
            (true, None) => {}
            (true, Some(place)) => write!(f, "{place}: ")?,
            (false, None) => write!(f, "{}: ", self.path())?,
            (false, Some(place)) => write!(f, "{} ({place}): ", self.path())?,
        }
        relay::offer(self, || self.problem.clone().into());
        f.write_str(self.message())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} [{}]", self.code())
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.code(), self.path(), self.origin()) == (other.code(), other.path(), other.origin())
            && self.message() == other.message()
    }
}

impl Eq for Error {}

impl std::error::Error for Error {}
