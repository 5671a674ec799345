//! Rules across fields.

use std::any::TypeId;
use std::fmt;

use serde_json::Value;

use super::{Field, Type};
use crate::model::{self, Demand, Piece, Record};
use crate::schema::RuleWords;

/// One thing that a `#[rule]` checks, such as its `requires(..)`.
///
/// ```
/// use typefence::model::{self, Condition};
/// use typefence::prelude::*;
///
/// #[boundary]
/// #[rule(when = tls, requires(certificate))]
/// struct Listener {
///     tls: bool,
///     certificate: Option<String>,
/// }
///
/// let rule = model::of::<Listener>().rules().next().unwrap();
/// assert_eq!(rule.name(), "requires");
/// assert!(matches!(rule.when(), Some(Condition::IsTrue(field)) if field.name() == "tls"));
/// assert_eq!(rule.statement(str::to_uppercase), "CERTIFICATE must be set when TLS is true");
/// ```
#[derive(Clone, Copy)]
pub struct Rule {
    pub(super) rule: &'static model::Rule,
    pub(super) record: &'static Record,
}

/// When a [`Rule`] applies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Condition {
    /// A boolean field is true.
    IsTrue(Field),
    /// An optional field is `Some`.
    IsSome(Field),
    /// A field has this value on the wire. The value is `None` if it is secret or is not known.
    Equals(Field, Option<Value>),
    /// The condition does not hold.
    Not(Box<Condition>),
    /// Both conditions hold.
    And(Box<Condition>, Box<Condition>),
    /// Either condition holds.
    Or(Box<Condition>, Box<Condition>),
    /// Any other expression, with fields named by their keys.
    Code(String),
}

impl Rule {
    /// The option: `requires`, `forbids`, `at_most_one`, `exactly_one`, `at_least_one`, `holds` or
    /// `with`.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.rule.demand.name()
    }

    /// The fields that it lists. `holds` and `with` list none.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field> + Clone {
        self.rule
            .demand
            .listed()
            .iter()
            .map(move |&index| self.field(index))
    }

    /// The expression of `holds`, with fields named by their keys, or the function of `with`.
    /// Where it looks into a secret, its literals are masked.
    #[must_use]
    pub fn code(self) -> Option<String> {
        match self.rule.demand {
            Demand::Holds(code) => Some(self.words().fill(code)),
            Demand::With(function) | Demand::Context(function, ..) => {
                Some(self.words().function(function).into())
            }
            _ => None,
        }
    }

    /// The type of its `context`, as the declaration spells it.
    #[must_use]
    pub fn context(self) -> Option<&'static str> {
        self.rule.demand.context()
    }

    /// The identity of its `context`'s type.
    #[must_use]
    pub fn context_id(self) -> Option<TypeId> {
        match self.rule.demand {
            Demand::Context(_, _, id) => Some(id()),
            _ => None,
        }
    }

    /// Its condition, unless it always applies.
    #[must_use]
    pub fn when(self) -> Option<Condition> {
        self.rule.when.as_ref().map(|when| self.condition(when))
    }

    /// Each place where its `holds` or a [`Condition::Code`] names a field, between the code on
    /// either side as far as the next field.
    ///
    /// ```
    /// use typefence::{model, prelude::*};
    ///
    /// #[boundary]
    /// #[rule(holds = low < high + 1)]
    /// struct Range {
    ///     low: u8,
    ///     high: u8,
    /// }
    ///
    /// let (before, field, after) = model::of::<Range>().rules().next().unwrap().mentions()[1];
    /// assert_eq!((before, field.name(), after), (" < ", "high", " + 1"));
    /// ```
    #[must_use]
    pub fn mentions(self) -> Vec<(&'static str, Field, &'static str)> {
        let mut expressions = Vec::new();
        for test in self.tests() {
            if let model::Condition::Code(code) = *test {
                expressions.push(code);
            }
        }
        if let Demand::Holds(code) = self.rule.demand {
            expressions.push(code);
        }
        let mut mentions = Vec::new();
        for code in expressions {
            let is_about_secret = self.words().is_about_secret(code);
            let text = |at: Option<usize>| match at.and_then(|at| code.get(at)) {
                Some(Piece::Text(text)) => text.shown(is_about_secret),
                _ => "",
            };
            for (at, piece) in code.iter().enumerate() {
                if let Piece::Field(field) = *piece {
                    let before = text(at.checked_sub(1));
                    let after = text(Some(at + 1));
                    mentions.push((before, self.field(field), after));
                }
            }
        }
        mentions
    }

    /// Its `message`, with fields named by their keys.
    #[must_use]
    pub fn message(self) -> Option<String> {
        (!self.rule.message.is_empty()).then(|| self.words().fill(self.rule.message))
    }

    /// Its `help`.
    #[must_use]
    pub fn help(self) -> Option<&'static str> {
        Some(self.rule.help).filter(|help| !help.is_empty())
    }

    /// Its `code` option.
    #[must_use]
    pub fn custom_code(self) -> Option<&'static str> {
        self.rule.code
    }

    /// The rule as a sentence. `name_of` turns a field's key into the name to show.
    pub fn statement(self, name_of: impl Fn(&str) -> String) -> String {
        let record = self.record;
        let name_of = &name_of;
        RuleWords { record, name_of }.statement(self.rule)
    }

    fn words(self) -> RuleWords<'static> {
        RuleWords {
            record: self.record,
            name_of: &str::to_owned,
        }
    }

    /// What its condition joins with `!`, `&&` and `||`, from left to right.
    fn tests(self) -> Vec<&'static model::Condition> {
        let mut tests = Vec::new();
        let mut pending = Vec::from_iter(&self.rule.when);
        while let Some(condition) = pending.pop() {
            match *condition {
                model::Condition::Not(negated) => pending.push(negated),
                model::Condition::And(left, right) | model::Condition::Or(left, right) => {
                    pending.extend([right, left]);
                }
                _ => tests.push(condition),
            }
        }
        tests
    }

    fn field(self, index: usize) -> Field {
        Field(&self.record.fields[index])
    }

    fn condition(self, condition: &model::Condition) -> Condition {
        let inner = |inner| Box::new(self.condition(inner));
        match *condition {
            model::Condition::IsTrue(field) => Condition::IsTrue(self.field(field)),
            model::Condition::IsSome(field) => Condition::IsSome(self.field(field)),
            model::Condition::Equals(field, value, _) => {
                let field = self.field(field);
                Condition::Equals(field, value().filter(|_| !field.ty().holds_secret()))
            }
            model::Condition::Not(negated) => Condition::Not(inner(negated)),
            model::Condition::And(left, right) => Condition::And(inner(left), inner(right)),
            model::Condition::Or(left, right) => Condition::Or(inner(left), inner(right)),
            model::Condition::Code(code) => Condition::Code(self.words().fill(code)),
        }
    }
}

impl Type {
    /// A struct's own rules. Those of a flattened struct are on that field's type.
    pub fn rules(self) -> impl Iterator<Item = Rule> + Clone {
        let of =
            |record: &'static Record| record.rules.iter().map(move |rule| Rule { rule, record });
        self.record().into_iter().flat_map(of)
    }

    /// A struct's rules that need context, which only `verify` runs.
    pub fn context_rules(self) -> impl Iterator<Item = Rule> + Clone {
        let of = |record: &'static Record| {
            (record.context_rules.iter()).map(move |rule| Rule { rule, record })
        };
        self.record().into_iter().flat_map(of)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule")
            .field(&self.statement(str::to_owned))
            .finish()
    }
}
