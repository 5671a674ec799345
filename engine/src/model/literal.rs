use serde_json::Value;

use super::Number;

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

/// How a default or an example is made.
#[derive(Clone, Copy)]
pub enum Source {
    Literal(Literal),
    /// `Default::default()`.
    Empty,
    Expression,
    /// An expression that calls a function, and so may give another value each time.
    Computed,
}
