use serde_json::Value;

use super::refusal::{contains, same};
use super::{Case, Literal, Number};

/// The values of a closed enum, or the tags of a union.
pub struct Choices {
    pub all: &'static [ChoiceName],
    /// The index of a name. It is a `match`, which compares faster than a search of `all`.
    pub find_name: fn(&str) -> Option<usize>,
    pub ignore_case: bool,
    /// Whether the wire holds discriminants instead of names.
    pub integer: bool,
}

pub struct ChoiceName {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub description: &'static str,
    pub discriminant: i128,
}

impl ChoiceName {
    fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}

impl Choices {
    /// Finds an alias, or with `any_case` the one choice that is spelled so in another case.
    pub fn find_spelling(&self, text: &str, any_case: bool) -> Option<usize> {
        let exact = (self.all.iter()).position(|choice| choice.spellings().any(|s| s == text));
        if exact.is_some() || !(any_case || self.ignore_case) {
            return exact;
        }
        let text = Case::Lower.apply(text);
        let is_spelled = |spelling| Case::Lower.apply(spelling) == text;
        let mut matches =
            (0..self.all.len()).filter(|&at| self.all[at].spellings().any(is_spelled));
        matches.next().filter(|_| matches.next().is_none())
    }

    pub(crate) fn find_discriminant(&self, int: i128) -> Option<usize> {
        self.all
            .iter()
            .position(|choice| choice.discriminant == int)
    }

    /// Whether the literal is a choice, if that can be told at compile time.
    pub(super) const fn allows(&self, literal: Literal) -> Option<bool> {
        let (mut all, mut is_certain) = (self.all, true);
        while let [choice, rest @ ..] = all {
            let is_match = match literal {
                Literal::Text(&[[text, ..], _]) if !self.integer => {
                    is_certain = !self.ignore_case;
                    same(choice.name, text) || contains(choice.aliases, text)
                }
                Literal::Number(Number::Int(int)) => self.integer && int == choice.discriminant,
                _ => false,
            };
            if is_match {
                return Some(true);
            }
            all = rest;
        }
        if is_certain { Some(false) } else { None }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.all.iter().map(|choice| choice.name)
    }

    /// Each choice as the wire holds it.
    pub fn values(&self) -> Vec<Value> {
        let value = |choice: &ChoiceName| match self.integer {
            true => Number::Int(choice.discriminant).to_json(),
            false => choice.name.into(),
        };
        self.all.iter().map(value).collect()
    }
}
