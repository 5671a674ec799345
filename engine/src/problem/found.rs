//! What was sent, as far as a message may say.

use compact_str::CompactString;
use serde_json::Value;

use crate::echo;

#[derive(Clone)]
pub enum Found {
    /// It does not matter, or must not be shown.
    Nothing,
    Null,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    /// Any other number. An `i128` would make every error a third larger.
    Digits(Box<str>),
    /// Clipped, and with passwords masked.
    Text(CompactString),
    Bytes,
    Array,
    Object,
    EmptyObject,
    /// A number of characters, items, entries or bytes.
    Count(usize),
    /// The index of a repeated item that cannot be shown.
    Index(usize),
    /// Which of the fields that a rule lists are set.
    Set(Box<[bool]>),
}

impl Found {
    #[cold]
    pub fn text(text: &str) -> Self {
        Self::Text(echo::shown(text))
    }

    #[cold]
    pub fn integer(int: i128) -> Self {
        i64::try_from(int).map_or_else(|_| Self::digits(&int.to_string()), Self::Integer)
    }

    #[cold]
    pub fn digits(digits: &str) -> Self {
        Self::Digits(echo::clip(digits).as_str().into())
    }

    /// A scalar as itself, and anything else as nothing.
    #[cold]
    pub fn scalar(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(boolean) => Self::Boolean(*boolean),
            Value::Number(number) => Self::digits(&number.to_string()),
            Value::String(text) => Self::text(text),
            Value::Array(_) | Value::Object(_) => Self::Nothing,
        }
    }

    /// Whether it tells more of a value than its JSON type.
    pub(super) fn is_revealing(&self) -> bool {
        matches!(
            self,
            Self::Boolean(_)
                | Self::Integer(_)
                | Self::Float(_)
                | Self::Digits(_)
                | Self::Text(_)
                | Self::Count(_)
        )
    }
}
