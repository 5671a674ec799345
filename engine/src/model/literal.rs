use serde_json::Value;

use super::{Constraints, Number};

/// A literal in a declaration, which is read like input.
#[derive(Clone, Copy)]
pub enum Literal {
    Boolean(bool),
    Number(Number),
    /// The text as written, in lower case and in upper case; then those three trimmed. The macro
    /// supplies them because a `const fn` can neither trim nor change case.
    Text(&'static [[&'static str; 3]; 2]),
    List(&'static [Literal]),
}

impl Literal {
    pub fn to_json(self) -> Value {
        match self {
            Self::Boolean(boolean) => boolean.into(),
            Self::Number(number) => number.to_json(),
            Self::Text(forms) => forms[0][0].into(),
            Self::List(items) => items.iter().map(|item| item.to_json()).collect(),
        }
    }
}

/// A default or an example.
#[derive(Clone, Copy)]
pub struct Sample {
    pub source: Source,
    /// Makes the value, checks it and writes it out with secrets exposed.
    pub make: fn(Source, &'static Constraints) -> Option<Value>,
}

#[derive(Clone, Copy)]
pub enum Source {
    Literal(Literal),
    /// `Default::default()`.
    Empty,
    Expression,
}

impl Sample {
    /// The value, unless it is invalid or differs from one call to the next.
    pub fn exposed(&self, constraints: &'static Constraints) -> Option<Value> {
        let value = (self.make)(self.source, constraints)?;
        ((self.make)(self.source, constraints)? == value).then_some(value)
    }

    /// The value, if a schema or a generated file may show it.
    pub fn shown(&self, constraints: &'static Constraints) -> Option<Value> {
        let value = self.exposed(constraints)?;
        let is_empty = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        (is_empty || !constraints.holds_secret()).then_some(value)
    }
}
