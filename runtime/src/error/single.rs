use std::fmt;
use std::sync::OnceLock;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use super::{Code, Path, Problem, Segment, echo};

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
    pub(crate) path: Path,
    pub(crate) problem: Problem,
    /// Worded when first asked for, since many errors are only counted or matched by code.
    wording: OnceLock<Box<Wording>>,
}

/// Boxed, so that clippy's `result_large_err` spares a function that returns an [`Error`].
#[derive(Clone)]
struct Wording {
    message: String,
    origin: Option<String>,
}

impl Error {
    /// A problem of any kind, with the whole input as its path.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self::of(Problem::Stated(code, message.into()))
    }

    /// A problem with [`Code::Custom`].
    pub fn custom(message: impl fmt::Display) -> Self {
        Self::new(Code::Custom, message.to_string())
    }

    pub(crate) fn of(problem: Problem) -> Self {
        Self {
            path: Path::default(),
            problem,
            wording: OnceLock::new(),
        }
    }

    /// Moves the problem inside a field: `key` goes in front of its path.
    #[must_use]
    pub fn at(mut self, key: &str) -> Self {
        self.path.prefix(Segment::Key(key));
        self
    }

    /// Moves the problem inside an item of a list: `index` goes in front of its path.
    #[must_use]
    pub fn at_index(mut self, index: usize) -> Self {
        self.path.prefix(Segment::Index(index));
        self
    }

    /// Where the problem is.
    #[must_use]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The kind of problem.
    #[must_use]
    pub fn code(&self) -> Code {
        self.problem.code()
    }

    /// What is wrong, without the path. It is one line, and shows no secret.
    #[must_use]
    pub fn message(&self) -> &str {
        let word = || {
            Box::new(Wording {
                message: self.problem.message(&str::to_owned),
                origin: None,
            })
        };
        &self.wording.get_or_init(word).message
    }

    /// The bound, step, length or pattern that the value broke.
    #[must_use]
    pub fn bound(&self) -> Option<Value> {
        self.problem.bound()
    }

    /// The values that an enum or a tag allows.
    #[must_use]
    pub fn allowed(&self) -> Option<Vec<Value>> {
        self.problem.allowed()
    }

    /// The file, line or row that the value came from, where the input has several.
    #[must_use]
    pub fn origin(&self) -> Option<&str> {
        self.wording.get()?.origin.as_deref()
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_origin(mut self, origin: &str) -> Self {
        let (message, origin) = (self.message().into(), Some(echo::escape(origin)));
        self.wording = Box::new(Wording { message, origin }).into();
        self
    }

    /// Restates the path, and the fields that a rule's message names, as their sender knows them.
    /// What `name_of` has no name for stays as it is.
    #[doc(hidden)]
    #[must_use]
    pub fn renamed(mut self, name_of: &dyn Fn(&[Segment<'_>]) -> Option<String>) -> Self {
        let path: Vec<_> = self.path.segments().collect();
        let record = &path[..path.len().saturating_sub(self.problem.depth_in_record())];
        let sibling = |key: &str| {
            name_of(&[record, &[Segment::Key(key)]].concat()).unwrap_or_else(|| key.to_owned())
        };
        let message =
            matches!(self.problem, Problem::Rule(..)).then(|| self.problem.message(&sibling));
        // The longest start of the path that has a name gives way to that name.
        let named = (1..=path.len())
            .rev()
            .find_map(|length| Some((length, name_of(&path[..length])?)));
        if let Some((length, name)) = named {
            self.path = Path::under(&name, &path[length..]);
        }
        if let Some(message) = message {
            self.reword(message);
        }
        self
    }

    /// Adds to the end of the message.
    #[doc(hidden)]
    #[must_use]
    pub fn with_note(mut self, note: &str) -> Self {
        self.reword(format!("{}{}", self.message(), echo::escape(note)));
        self
    }

    pub(crate) fn reword(&mut self, message: String) {
        let origin = self.wording.take().and_then(|wording| wording.origin);
        self.wording = Box::new(Wording { message, origin }).into();
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.path.is_root(), self.origin()) {
            (true, None) => {}
            (true, Some(origin)) => write!(f, "{origin}: ")?,
            (false, None) => write!(f, "{}: ", self.path)?,
            (false, Some(origin)) => write!(f, "{} ({origin}): ", self.path)?,
        }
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
        (self.code(), &self.path, self.origin()) == (other.code(), &other.path, other.origin())
            && self.message() == other.message()
    }
}

impl Eq for Error {}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("path", &self.path.to_string())?;
        map.serialize_entry("pointer", &self.path.pointer())?;
        map.serialize_entry("code", &self.code())?;
        map.serialize_entry("message", self.message())?;
        if let Some(bound) = self.bound() {
            map.serialize_entry("bound", &bound)?;
        }
        if let Some(allowed) = self.allowed() {
            map.serialize_entry("allowed", &allowed)?;
        }
        if let Some(origin) = self.origin() {
            map.serialize_entry("origin", origin)?;
        }
        map.end()
    }
}
