//! Rules across fields. Fields are named by index in their record.

use std::any::TypeId;

use serde_json::Value;

pub struct Rule {
    pub when: Option<Condition>,
    pub demand: Demand,
    /// The user's wording, if not empty.
    pub message: &'static [Piece],
    pub help: &'static str,
    /// The user's code for the problem.
    pub code: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Demand {
    Requires(&'static [usize]),
    Forbids(&'static [usize]),
    AtMostOne(&'static [usize]),
    ExactlyOne(&'static [usize]),
    AtLeastOne(&'static [usize]),
    Holds(&'static [Piece]),
    /// A function, as it is written.
    With(Excerpt),
    /// A function, and the name and identity of the context which it needs.
    Context(Excerpt, &'static str, fn() -> TypeId),
}

pub enum Condition {
    IsTrue(usize),
    IsSome(usize),
    /// A field, the constant's value on the wire if that is known, and the constant as written.
    Equals(usize, fn() -> Option<Value>, &'static str),
    Not(&'static Condition),
    And(&'static Condition, &'static Condition),
    Or(&'static Condition, &'static Condition),
    /// Any other expression.
    Code(&'static [Piece]),
}

/// A part of a sentence that names fields.
pub enum Piece {
    Text(Excerpt),
    Field(usize),
}

/// Text from a declaration.
#[derive(Clone, Copy)]
pub struct Excerpt {
    pub written: &'static str,
    /// The text with its literals masked, for a rule that may compare them with a secret.
    pub masked: &'static str,
}

impl Excerpt {
    pub(crate) const fn shown(self, is_about_secret: bool) -> &'static str {
        if is_about_secret {
            self.masked
        } else {
            self.written
        }
    }
}

impl Rule {
    /// Whether each offending field gets an error of its own, at its own path.
    pub fn blames_each_field(&self) -> bool {
        matches!(self.demand, Demand::Requires(_) | Demand::Forbids(_))
    }
}

impl Demand {
    /// The option that declares it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Requires(_) => "requires",
            Self::Forbids(_) => "forbids",
            Self::AtMostOne(_) => "at_most_one",
            Self::ExactlyOne(_) => "exactly_one",
            Self::AtLeastOne(_) => "at_least_one",
            Self::Holds(_) => "holds",
            Self::With(_) | Self::Context(..) => "with",
        }
    }

    /// The type of the context that it needs.
    pub const fn context(self) -> Option<&'static str> {
        match self {
            Self::Context(_, context, _) => Some(context),
            _ => None,
        }
    }

    /// The fields that it counts.
    pub const fn listed(self) -> &'static [usize] {
        match self {
            Self::Requires(fields)
            | Self::Forbids(fields)
            | Self::AtMostOne(fields)
            | Self::ExactlyOne(fields)
            | Self::AtLeastOne(fields) => fields,
            Self::Holds(_) | Self::With(_) | Self::Context(..) => &[],
        }
    }
}
