//! Problems as data, and their wording.

use std::fmt;

use compact_str::CompactString;
use serde_json::Value;

use super::{Code, echo, suggest};
use crate::model::{
    Bound, Choices, Constraints, Format, Number, Pattern, Record, Rule, Type, UnionModel,
};

#[derive(Clone)]
pub(crate) enum Problem {
    Mistyped(&'static Type, Found),
    Missing,
    MissingTag(&'static Choices),
    /// A key, and the record that has no such field.
    Unknown(CompactString, Option<&'static Record>),
    DuplicateKey,
    Pattern(&'static Pattern, &'static Constraints, Found),
    Choice(&'static Choices, Found),
    Length {
        min: usize,
        max: usize,
        found: Option<usize>,
        too_short: bool,
        unit: Unit,
    },
    Range(Box<(Bound, Option<Bound>)>, Found),
    MultipleOf(Box<Number>, Found),
    /// A repeated item, and its index if that is known.
    Unique(Found, Option<usize>),
    /// Text that is not in its format, and why not.
    Format(&'static Format, &'static str, Found),
    Union(&'static UnionModel, Found),
    /// A broken rule, and which of the fields that it lists are set.
    Rule(&'static Rule, &'static Record, Vec<bool>),
    Stated(Code, String),
}

/// What was sent, as far as a message may say.
#[derive(Clone)]
pub(crate) enum Found {
    Concealed,
    /// JSON that needs no escaping, or a noun such as `an array`.
    Plain(CompactString),
    Text(CompactString),
}

#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Character,
    Item,
    Entry,
}

impl Problem {
    pub(super) fn code(&self) -> Code {
        match self {
            Self::Mistyped(..) => Code::Type,
            Self::Missing | Self::MissingTag(_) => Code::Missing,
            Self::Unknown(..) => Code::UnknownField,
            Self::DuplicateKey => Code::DuplicateKey,
            Self::Pattern(..) => Code::Pattern,
            Self::Choice(..) => Code::Enum,
            Self::Length { .. } => Code::Length,
            Self::Range(..) => Code::Range,
            Self::MultipleOf(..) => Code::MultipleOf,
            Self::Unique(..) => Code::Unique,
            Self::Format(..) => Code::Format,
            Self::Union(..) => Code::Union,
            Self::Rule(..) => Code::Rule,
            Self::Stated(code, _) => *code,
        }
    }

    pub(super) fn bound(&self) -> Option<Value> {
        match self {
            Self::Pattern(pattern, ..) => Some(pattern.source.into()),
            Self::Length {
                min,
                max,
                too_short,
                ..
            } => Some(if *too_short { *min } else { *max }.into()),
            Self::Range(bounds, _) => Some(bounds.0.limit.to_json()),
            Self::MultipleOf(step, _) => Some(step.to_json()),
            _ => None,
        }
    }

    pub(super) fn allowed(&self) -> Option<Vec<Value>> {
        match self {
            Self::Choice(choices, _) | Self::MissingTag(choices) => Some(choices.values()),
            _ => None,
        }
    }

    /// How many steps of the path lie inside the record whose fields the message names.
    pub(super) fn depth_in_record(&self) -> usize {
        usize::from(matches!(self, Self::Rule(rule, ..) if rule.blames_each_field()))
    }

    /// `name_of` turns a field's key into the name that its sender uses.
    pub(super) fn message(&self, name_of: &dyn Fn(&str) -> String) -> String {
        match self {
            Self::Mistyped(ty, _) if ty.holds_secret() => format!("must be {}", ty.expectation()),
            Self::Mistyped(ty, found) => format!("must be {}{found}", ty.expectation()),
            Self::Missing => "is required".into(),
            Self::MissingTag(tags) => format!("is required, and must be {}", tags.expectation()),
            Self::Unknown(key, record) => {
                let keys = record.map(Record::keys).unwrap_or_default();
                format!("unknown field{}", did_you_mean(key, keys))
            }
            Self::DuplicateKey => "is given more than once".into(),
            Self::Pattern(pattern, constraints, found) => {
                let example = constraints.text_example().map(echo::quote);
                let example = example.map(|text| format!(" (such as {text})"));
                let (source, example) = (pattern.source, example.unwrap_or_default());
                format!("must match {source}{example}{found}")
            }
            Self::Choice(choices, found) => {
                let hint = match found {
                    Found::Text(text) => did_you_mean(text, choices.names()),
                    _ => String::new(),
                };
                format!("must be {}{found}{hint}", choices.expectation())
            }
            Self::Length {
                min,
                max,
                found,
                too_short,
                unit,
            } => length(*min, *max, *found, *too_short, *unit),
            Self::Range(bounds, found) => match **bounds {
                (broken, None) => format!("must be {broken}{found}"),
                (lower, Some(upper)) if lower.is_lower => {
                    format!("must be {lower} and {upper}{found}")
                }
                (upper, Some(lower)) => format!("must be {lower} and {upper}{found}"),
            },
            Self::MultipleOf(step, found) => format!("must be a multiple of {step}{found}"),
            Self::Unique(Found::Concealed, Some(index)) => {
                format!("must not repeat an item, as [{index}] does")
            }
            Self::Unique(Found::Concealed, None) => "must not repeat an item".into(),
            Self::Unique(found, _) => format!("must not repeat an item{found} again"),
            Self::Format(format, "", found) => format!("must be {}{found}", format.expectation()),
            Self::Format(format, reason, found) => {
                format!("must be {}{found}: {reason}", format.expectation())
            }
            Self::Union(union, found) => format!("must be {}{found}", union.expectation()),
            Self::Rule(rule, record, set) => rule.complaint(record, set, name_of),
            Self::Stated(_, message) => echo::escape(message),
        }
    }
}

fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let nearest = suggest::nearest(name, candidates).map(echo::quote);
    nearest.map_or_else(String::new, |name| format!("; did you mean {name}?"))
}

fn length(min: usize, max: usize, found: Option<usize>, too_short: bool, unit: Unit) -> String {
    let (relation, bound) = match too_short {
        _ if min == max => ("exactly", min),
        true if min == 1 => return "must not be empty".into(),
        true => ("at least", min),
        false => ("at most", max),
    };
    let unit = match (unit, bound) {
        (Unit::Character, 1) => "character",
        (Unit::Character, _) => "characters",
        (Unit::Item, 1) => "item",
        (Unit::Item, _) => "items",
        (Unit::Entry, 1) => "entry",
        (Unit::Entry, _) => "entries",
    };
    let found = found.map_or_else(String::new, |found| format!(", found {found}"));
    format!("must have {relation} {bound} {unit}{found}")
}

/// The end of a message: `, found 42`, or nothing.
impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Concealed => Ok(()),
            Self::Plain(json) => write!(f, ", found {json}"),
            Self::Text(text) => write!(f, ", found {}", echo::quote(text)),
        }
    }
}
