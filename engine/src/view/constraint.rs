//! The options on a value.

use std::fmt;

use serde_json::Value;

use crate::model::{self, Constraints};

/// One constraint or normalizer, under the name of its option.
///
/// ```
/// use typefence::{model, prelude::*};
///
/// #[pattern("[a-z]+", trim, message = "must be a word")]
/// struct Word(String);
///
/// let all = model::of::<Word>().constraints();
/// assert_eq!((all[0].name(), all[0].value()), ("pattern", "^[a-z]+$".into()));
/// assert_eq!((all[1].name(), all[1].value()), ("trim", true.into()));
/// assert_eq!(all[0].message(), Some("must be a word"));
/// ```
#[derive(Clone, Copy)]
pub struct Constraint {
    constraint: model::Constraint,
    among: &'static Constraints,
}

impl Constraint {
    pub(super) fn all(among: &'static Constraints) -> impl Iterator<Item = Self> {
        let all = model::Constraint::ALL.iter();
        (all.filter(|constraint| constraint.argument(among).is_some()))
            .map(move |&constraint| Self { constraint, among })
    }

    /// The option, such as `ge` or `min_length`.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.constraint.name()
    }

    /// Its argument: a number, a pattern as the schema states it, or `true` for a flag or a function.
    /// A bound on a date, a duration or a field with a codec is text.
    #[must_use]
    pub fn value(self) -> Value {
        self.constraint.argument(self.among).unwrap_or_default()
    }

    /// Whether it is a normalizer that changes no match of the pattern beside it, and so only
    /// forgives text that would be refused.
    ///
    /// ```
    /// use typefence::{model, prelude::*};
    ///
    /// #[pattern("[a-z]+", trim)]
    /// struct Word(String);
    ///
    /// assert!(model::of::<Word>().constraints()[1].only_forgives());
    /// ```
    #[must_use]
    pub fn only_forgives(self) -> bool {
        use model::Constraint::{Lowercase, Trim, Uppercase};
        matches!(self.constraint, Trim | Lowercase | Uppercase)
            && self.among.pattern.is_some()
            && self.among.pattern_is_normalized
    }

    /// The `message` that is declared beside it.
    #[must_use]
    pub fn message(self) -> Option<&'static str> {
        self.among.wording.message
    }

    /// The `code` that is declared beside it.
    #[must_use]
    pub fn custom_code(self) -> Option<&'static str> {
        self.among.wording.code
    }
}

impl fmt::Debug for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.name(), self.value())
    }
}

/// A default or an example.
///
/// ```
/// use typefence::{model, prelude::*};
///
/// #[boundary]
/// struct Login {
///     #[field(default = "hunter2")]
///     password: Secret,
/// }
///
/// let default = model::of::<Login>().field("password").unwrap().default().unwrap();
/// assert_eq!(default.value(), None);
/// assert_eq!(default.expose(), Some("hunter2".into()));
/// ```
#[derive(Clone, Copy)]
pub struct Sample {
    pub(super) sample: &'static model::Sample,
    pub(super) constraints: &'static Constraints,
}

impl Sample {
    /// The value as a schema shows it. There is none if it holds a secret, is invalid, or is
    /// [computed](Self::is_computed).
    #[must_use]
    pub fn value(self) -> Option<Value> {
        self.sample.shown(self.constraints)
    }

    /// The value as it would be made now, with its secrets in clear. There is none if it is invalid.
    #[must_use]
    pub fn expose(self) -> Option<Value> {
        (self.sample.make)(self.sample.source, self.constraints)
    }

    /// Whether a function makes it, so that it may differ from one time to the next.
    #[must_use]
    pub fn is_computed(self) -> bool {
        self.sample.is_computed(self.constraints.ty)
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sample").field(&self.value()).finish()
    }
}
