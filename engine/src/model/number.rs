use std::cmp::Ordering;
use std::fmt;

use serde_json::Value;

/// A bound, a step or a literal, of whichever numeric type the user wrote.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Int(i128),
    Float(f64),
}

/// Turns a constant of any numeric type into a [`Number`].
#[doc(hidden)]
#[macro_export]
macro_rules! __number {
    ($value:expr) => {
        $crate::model::Number::of(
            $value as ::core::primitive::i128,
            $value as ::core::primitive::f64,
            ::core::mem::size_of_val(&$value),
        )
    };
}

impl Number {
    /// One constant cast both ways, since a `const fn` cannot be generic over numbers.
    pub const fn of(int: i128, float: f64, size: usize) -> Self {
        if int as f64 == float {
            return Self::Int(int);
        }
        // `0.1_f32` means a tenth, not the 0.10000000149 that it widens to.
        let mut scale = 10.0;
        while size == size_of::<f32>() && scale < 1e22 {
            let short = (float * scale + 0.5_f64.copysign(float)) as i128 as f64 / scale;
            if short as f32 == float as f32 {
                return Self::Float(short);
            }
            scale *= 10.0;
        }
        Self::Float(float)
    }

    pub const fn as_f64(self) -> f64 {
        match self {
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        }
    }

    pub(crate) const fn truncated(self) -> i128 {
        match self {
            Self::Int(int) => int,
            Self::Float(float) => float as i128,
        }
    }

    pub const fn as_integer(self) -> Option<i128> {
        match self {
            Self::Int(int) => Some(int),
            Self::Float(float) if float as i128 as f64 == float => Some(float as i128),
            Self::Float(_) => None,
        }
    }

    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a.cmp(&b),
            // The greatest 64-bit integers round up to the first float past them.
            (Self::Float(a), Self::Int(b)) if a.fract() == 0.0 && a.abs() < 1e38 => {
                (a as i128).cmp(&b)
            }
            // Adding zero makes -0.0 the same as 0.0.
            _ => (self.as_f64() + 0.0).total_cmp(&(other.as_f64() + 0.0)),
        }
    }

    pub fn to_json(self) -> Value {
        let exact = match self {
            Self::Int(int) => serde_json::Number::from_i128(int),
            Self::Float(_) => None,
        };
        exact.map_or_else(|| self.as_f64().into(), Value::Number)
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

/// One end of a range.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub limit: Number,
    pub is_lower: bool,
    pub is_exclusive: bool,
}

impl Bound {
    /// Whether the number is on the wrong side of the bound.
    pub fn excludes(self, number: Number) -> bool {
        match number.compare(self.limit) {
            Ordering::Less => self.is_lower,
            Ordering::Equal => self.is_exclusive,
            Ordering::Greater => !self.is_lower,
        }
    }
}
