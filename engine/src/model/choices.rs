//! The names of the variants of an enum.

use serde_json::Value;

use super::refusal::{contains, same};
use super::{Case, Literal, Number};

/// The values of a closed enum, or the tags of a union.
#[derive(Clone, Copy)]
pub struct Choices {
    pub all: &'static [ChoiceName],
    /// The index of a name. It is a `match`, which compares faster than a search of `all`.
    pub find_name: fn(&str) -> Option<usize>,
    /// For a large enum, each name and alias in lower case, sorted, with its index. Else empty.
    pub spellings: &'static [(&'static str, usize)],
    /// For a large `integer` enum, whether a discriminant can be found by halving.
    pub is_ascending: bool,
    pub ignore_case: bool,
    pub form: ChoiceType,
    /// The variant that takes every value which no other has.
    pub other: Option<usize>,
}

/// What stands for a choice on the wire.
#[derive(Clone, Copy, PartialEq)]
pub enum ChoiceType {
    Name,
    /// Its discriminant.
    Integer,
    /// Whether its discriminant is 1.
    Boolean,
}

pub struct ChoiceName {
    pub name: &'static str,
    pub rust_name: &'static str,
    pub aliases: &'static [&'static str],
    pub description: &'static str,
    /// The note of its `#[deprecated]`, which may be empty.
    pub deprecation: Option<&'static str>,
    pub discriminant: i128,
}

impl ChoiceName {
    /// What a choice is when its declaration says nothing more.
    pub const PLAIN: Self = Self {
        name: "",
        rust_name: "",
        aliases: &[],
        description: "",
        deprecation: None,
        discriminant: 0,
    };

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}

impl Choices {
    /// What choices are when their declaration says nothing more.
    pub const PLAIN: Self = Self {
        all: &[],
        find_name: |_| None,
        spellings: &[],
        is_ascending: false,
        ignore_case: false,
        form: ChoiceType::Name,
        other: None,
    };

    pub const fn is_integer(&self) -> bool {
        matches!(self.form, ChoiceType::Integer)
    }

    pub const fn is_text(&self) -> bool {
        matches!(self.form, ChoiceType::Name)
    }

    /// All but the `other` variant.
    pub fn known(&self) -> impl Iterator<Item = &'static ChoiceName> {
        let other = self.other;
        (self.all.iter().enumerate())
            .filter_map(move |(index, choice)| (Some(index) != other).then_some(choice))
    }

    /// Whether the value stands for a variant that is not `other`, in any spelling.
    pub(crate) fn knows(&self, value: &Value) -> bool {
        let index = match value {
            Value::String(text) if self.is_text() => self.find_spelling(text, false),
            _ => self
                .all
                .iter()
                .position(|choice| self.value(choice) == *value),
        };
        index.is_some() && index != self.other
    }
    /// The `find_name` of a large enum, for which a `match` would try each name in turn.
    pub fn find_sorted(names: &[(&str, usize)], text: &str) -> Option<usize> {
        let at = names.binary_search_by_key(&text, |(name, _)| name).ok()?;
        Some(names[at].1)
    }

    /// Notes whether the discriminants ascend, which only the compiler can tell.
    pub const fn ordered(mut self) -> Self {
        let mut all = self.all;
        while let [first, second, ..] = all
            && first.discriminant < second.discriminant
        {
            all = all.split_at(1).1;
        }
        self.is_ascending = all.len() <= 1;
        self
    }

    /// Finds an alias, or with `any_case` the one choice that is spelled so in another case.
    pub fn find_spelling(&self, text: &str, any_case: bool) -> Option<usize> {
        let any_case = any_case || self.ignore_case;
        let needs_lower = any_case || !self.spellings.is_empty();
        let lower = if needs_lower {
            Case::Lower.apply(text)
        } else {
            text.into()
        };
        let start = self
            .spellings
            .partition_point(|(spelling, _)| *spelling < &*lower);
        let near = self.spellings[start..]
            .iter()
            .take_while(|(spelling, _)| *spelling == lower);
        let unsorted = if self.spellings.is_empty() {
            self.all.len()
        } else {
            0
        };
        let candidates = near.map(|&(_, at)| at).chain(0..unsorted);

        let exact = (candidates.clone()).find(|&at| self.all[at].spellings().any(|s| s == text));
        if exact.is_some() || !any_case {
            return exact;
        }
        let is_spelled = |spelling| Case::Lower.apply(spelling) == lower;
        let mut matches = candidates.filter(|&at| self.all[at].spellings().any(is_spelled));
        matches
            .next()
            .filter(|first| matches.all(|other| other == *first))
    }

    pub(crate) fn find_discriminant(&self, int: i128) -> Option<usize> {
        if self.is_ascending {
            self.all
                .binary_search_by_key(&int, |choice| choice.discriminant)
                .ok()
        } else {
            self.all
                .iter()
                .position(|choice| choice.discriminant == int)
        }
    }

    /// Whether the literal is a choice, if that can be told at compile time.
    pub(super) const fn allows(&self, literal: Literal) -> Option<bool> {
        let mut all = self.all;
        let mut is_certain = true;
        while let [choice, rest @ ..] = all {
            let is_match = match literal {
                Literal::Text(&[[text, ..], _]) if self.is_text() => {
                    is_certain = !self.ignore_case && self.other.is_none();
                    same(choice.name, text) || contains(choice.aliases, text)
                }
                Literal::Number(Number::Int(int)) => {
                    self.is_integer() && int == choice.discriminant
                }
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
        self.all.iter().map(|choice| self.value(choice)).collect()
    }

    pub fn value(&self, choice: &ChoiceName) -> Value {
        match self.form {
            ChoiceType::Name => choice.name.into(),
            ChoiceType::Integer => Number::Int(choice.discriminant).to_json(),
            ChoiceType::Boolean => (choice.discriminant == 1).into(),
        }
    }
}

/// The greatest unknown integer tag, which is the greatest integer that every JSON reader keeps.
pub const MAX_TAG: i64 = (1 << f64::MANTISSA_DIGITS) - 1;
