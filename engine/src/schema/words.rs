//! The English in a schema: rules as sentences, and titles.
//!
//! An agent's revision is a hash of its schemas, so a change to these words changes it too.

use crate::echo;
use crate::model::{Condition, Demand, Excerpt, Kind, Piece, Record, Rule, Type};

/// The title of a type's schema.
pub fn title(ty: &Type) -> String {
    let name = |ty: &Type| ty.named.map(|named| named.title.unwrap_or(named.name));
    let container = match ty.kind {
        Kind::List { item, .. } => name(item()).map(|item| format!("List of {item}")),
        Kind::Map { value, .. } => name(value()).map(|value| format!("Map of {value}")),
        _ => None,
    };
    (name(ty).map(String::from).or(container)).unwrap_or_else(|| "Input".into())
}

/// Puts the rules of one record in words.
pub struct RuleWords<'a> {
    pub record: &'a Record,
    /// Turns a field's key into the name that its sender uses.
    pub name_of: &'a dyn Fn(&str) -> String,
}

impl RuleWords<'_> {
    /// The rule as a sentence of a description.
    pub fn statement(&self, rule: &Rule) -> String {
        let demand = match rule.demand {
            Demand::Holds(_) if !rule.message.is_empty() => self.fill(rule.message),
            demand => self.demand(demand),
        };
        demand + &self.when(rule)
    }

    pub fn demand(&self, demand: Demand) -> String {
        let names: Vec<_> = demand
            .listed()
            .iter()
            .map(|&field| self.name(field))
            .collect();
        let list = echo::series(&names, "and");
        match demand {
            Demand::Requires(_) => format!("{list} must be set"),
            Demand::Forbids(_) => format!("{list} must not be set"),
            Demand::AtMostOne(_) => format!("at most one of {list} may be set"),
            Demand::ExactlyOne(_) => format!("exactly one of {list} must be set"),
            Demand::AtLeastOne(_) => format!("at least one of {list} must be set"),
            Demand::Holds(code) => format!("{} must hold", self.fill(code)),
            Demand::With(function) | Demand::Context(function, ..) => {
                format!("the check `{}` must pass", self.function(function))
            }
        }
    }

    /// The end of a sentence: ` when a is true`, or nothing.
    pub fn when(&self, rule: &Rule) -> String {
        let words = |when| format!(" when {}", self.condition(when, true));
        rule.when.as_ref().map(words).unwrap_or_default()
    }

    pub fn name(&self, field: usize) -> String {
        (self.name_of)(self.record.fields[field].leading_key())
    }

    pub fn fill(&self, pieces: &[Piece]) -> String {
        let is_about_secret = self.is_about_secret(pieces);
        let text = |piece: &Piece| match *piece {
            Piece::Text(text) => text.shown(is_about_secret).to_owned(),
            Piece::Field(field) => self.name(field),
        };
        pieces.iter().map(text).collect()
    }

    pub(crate) fn is_about_secret(&self, pieces: &[Piece]) -> bool {
        pieces.iter().any(|piece| match *piece {
            Piece::Field(field) => self.record.fields[field].constraints.holds_secret(),
            Piece::Text(_) => false,
        })
    }

    /// The function of a `with` rule, which is given every field.
    pub(crate) fn function(&self, function: Excerpt) -> &'static str {
        let mut fields = self.record.fields.iter();
        function.shown(fields.any(|field| field.constraints.holds_secret()))
    }

    /// Says that the condition holds, or with `truth` false that it does not.
    fn condition(&self, condition: &Condition, truth: bool) -> String {
        let is = if truth { "is" } else { "is not" };
        match *condition {
            Condition::IsTrue(field) => format!("{} is {truth}", self.name(field)),
            Condition::IsSome(field) => format!("{} {is} given", self.name(field)),
            Condition::Equals(field, ..)
                if self.record.fields[field].constraints.holds_secret() =>
            {
                format!("{} {is} a certain value", self.name(field))
            }
            Condition::Equals(field, value, written) => {
                let value = value().map_or_else(|| written.to_owned(), |value| value.to_string());
                format!("{} {is} {value}", self.name(field))
            }
            Condition::Not(inner) => self.condition(inner, !truth),
            Condition::And(left, right) | Condition::Or(left, right) => {
                let joint = conjunction(condition, truth);
                let side = |side: &Condition| {
                    let words = self.condition(side, truth);
                    match conjunction(side, truth) {
                        Some(inner) if Some(inner) != joint => format!("({words})"),
                        _ => words,
                    }
                };
                format!(
                    "{} {} {}",
                    side(left),
                    joint.unwrap_or_default(),
                    side(right)
                )
            }
            Condition::Code(code) if truth => self.fill(code),
            Condition::Code(code) => format!("not ({})", self.fill(code)),
        }
    }
}

fn conjunction(condition: &Condition, truth: bool) -> Option<&'static str> {
    match (condition, truth) {
        (Condition::And(..), true) | (Condition::Or(..), false) => Some("and"),
        (Condition::And(..), false) | (Condition::Or(..), true) => Some("or"),
        (Condition::Not(inner), _) => conjunction(inner, !truth),
        _ => None,
    }
}
