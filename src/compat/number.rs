//! A number in a schema.

use std::cmp::Ordering;
use std::fmt;

use serde_json::Value;

/// An `Int` whenever the number is whole and no wider than the integers that JSON values hold.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Int(i128),
    Float(f64),
}

pub(super) fn number(value: &Value) -> Option<Number> {
    let number = value.as_number()?;
    if let Some(int) = number.as_i128() {
        return Some(Number::Int(int));
    }
    let float = number.as_f64()?;
    Some(if float.fract() == 0.0 && float.abs() < 1e20 {
        Number::Int(float as i128)
    } else {
        Number::Float(float)
    })
}

impl Number {
    pub(super) fn compare(self, other: Self) -> Ordering {
        let float = |number| match number {
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        };
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a.cmp(&b),
            _ => float(self).total_cmp(&float(other)),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(int) => write!(f, "{int}"),
            // `Debug` uses an exponent where `Display` would print 300 digits.
            Self::Float(float) => write!(f, "{float:?}"),
        }
    }
}
