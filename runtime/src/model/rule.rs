//! Rules across fields, and how they are put in words. Fields are named by index in their record.

use serde_json::Value;

use super::Record;
use crate::error::echo;

pub struct Rule {
    pub when: Option<Condition>,
    pub demand: Demand,
    /// The user's wording, if not empty.
    pub message: &'static [Piece],
    pub help: &'static str,
}

#[derive(Clone, Copy)]
pub enum Demand {
    Requires(&'static [usize]),
    Forbids(&'static [usize]),
    AtMostOne(&'static [usize]),
    ExactlyOne(&'static [usize]),
    AtLeastOne(&'static [usize]),
    Holds(&'static [Piece]),
    /// The name of a function.
    With(&'static str),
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
    Text(&'static str),
    Field(usize),
}

type Namer<'a> = &'a dyn Fn(usize) -> String;

fn fill(pieces: &[Piece], name: Namer<'_>) -> String {
    let text = |piece: &Piece| match *piece {
        Piece::Text(text) => text.to_owned(),
        Piece::Field(index) => name(index),
    };
    pieces.iter().map(text).collect()
}

impl Rule {
    /// Whether each offending field gets an error of its own, at its own path.
    pub(crate) fn blames_each_field(&self) -> bool {
        matches!(self.demand, Demand::Requires(_) | Demand::Forbids(_))
    }

    /// The message of an error. `set` tells which of the listed fields are set.
    pub(crate) fn complaint(
        &self,
        record: &Record,
        set: &[bool],
        name_of: &dyn Fn(&str) -> String,
    ) -> String {
        let name = |index: usize| name_of(record.fields[index].leading_key());
        let when = self.condition(record, &name);
        let complaint = match self.demand {
            _ if !self.message.is_empty() => fill(self.message, &name),
            Demand::Requires(_) => format!("is required{when}"),
            Demand::Forbids(_) => format!("must not be set{when}"),
            Demand::AtMostOne(fields) | Demand::ExactlyOne(fields) if set.contains(&true) => {
                let given = fields.iter().zip(set).filter(|(_, set)| **set);
                let names: Vec<_> = given.map(|(&index, _)| name(index)).collect();
                format!("set only one of {}{when}", echo::series(&names, "and"))
            }
            _ => format!("{}{when}", self.demand.words(&name)),
        };
        self.with_help(complaint)
    }

    /// The rule as a sentence of a description.
    pub fn statement(&self, record: &Record, name_of: &dyn Fn(&str) -> String) -> String {
        let name = |index: usize| name_of(record.fields[index].leading_key());
        let when = self.condition(record, &name);
        match self.demand {
            Demand::Holds(_) if !self.message.is_empty() => {
                format!("{}{when}", fill(self.message, &name))
            }
            _ => format!("{}{when}", self.demand.words(&name)),
        }
    }

    fn with_help(&self, message: String) -> String {
        match self.help {
            "" => message,
            help => format!("{}. {help}", message.trim_end_matches('.')),
        }
    }

    fn condition(&self, record: &Record, name: Namer<'_>) -> String {
        let words = self
            .when
            .as_ref()
            .map(|when| when.words(true, record, name));
        words.map_or_else(String::new, |words| format!(" when {words}"))
    }
}

impl Demand {
    fn words(self, name: Namer<'_>) -> String {
        let list = |fields: &[usize], conjunction| {
            let names: Vec<_> = fields.iter().map(|&index| name(index)).collect();
            echo::series(&names, conjunction)
        };
        match self {
            Self::Requires(fields) => format!("{} must be set", list(fields, "and")),
            Self::Forbids(fields) => format!("{} must not be set", list(fields, "and")),
            Self::AtMostOne(fields) => format!("at most one of {} may be set", list(fields, "and")),
            Self::ExactlyOne(fields) => {
                format!("exactly one of {} must be set", list(fields, "and"))
            }
            Self::AtLeastOne(fields) => {
                format!("at least one of {} must be set", list(fields, "and"))
            }
            Self::Holds(code) => format!("{} must hold", fill(code, name)),
            Self::With(function) => format!("the check `{function}` must pass"),
        }
    }
}

impl Condition {
    /// Says that the condition holds, or with `truth` false that it does not.
    fn words(&self, truth: bool, record: &Record, name: Namer<'_>) -> String {
        let is = if truth { "is" } else { "is not" };
        match *self {
            Self::IsTrue(field) => format!("{} is {truth}", name(field)),
            Self::IsSome(field) => format!("{} {is} given", name(field)),
            Self::Equals(field, ..) if record.fields[field].constraints.ty.holds_secret() => {
                format!("{} {is} a certain value", name(field))
            }
            Self::Equals(field, value, written) => {
                let value = value().map_or_else(|| written.to_owned(), |value| value.to_string());
                format!("{} {is} {value}", name(field))
            }
            Self::Not(inner) => inner.words(!truth, record, name),
            Self::And(left, right) | Self::Or(left, right) => {
                let conjunction = self.conjunction(truth);
                let side = |side: &Self| {
                    let words = side.words(truth, record, name);
                    match side.conjunction(truth) {
                        Some(inner) if Some(inner) != conjunction => format!("({words})"),
                        _ => words,
                    }
                };
                let conjunction = conjunction.unwrap_or_default();
                format!("{} {conjunction} {}", side(left), side(right))
            }
            Self::Code(code) if truth => fill(code, name),
            Self::Code(code) => format!("not ({})", fill(code, name)),
        }
    }

    fn conjunction(&self, truth: bool) -> Option<&'static str> {
        match (self, truth) {
            (Self::And(..), true) | (Self::Or(..), false) => Some("and"),
            (Self::And(..), false) | (Self::Or(..), true) => Some("or"),
            (Self::Not(inner), _) => inner.conjunction(!truth),
            _ => None,
        }
    }
}
