//! Floats as the decimals that were written, so that 0.3 is a multiple of 0.1.

/// The shortest digits that give a float back, without its sign.
#[derive(Clone, Copy)]
pub(crate) struct DecimalDigits {
    digits: u128,
    exponent: i32,
}

/// The greatest power of ten that an `f64` holds exactly.
const EXACT_POWER: i32 = 22;

impl DecimalDigits {
    pub(crate) fn of(float: f64) -> Self {
        let text = compact_str::format_compact!("{:e}", float.abs());
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let digits = mantissa.bytes().filter(u8::is_ascii_digit);
        let (digits, count) = digits.fold((0, 0), |(value, count), digit| {
            (value * 10 + u128::from(digit - b'0'), count + 1)
        });
        let exponent = exponent.parse::<i32>().unwrap_or(0) + 1 - count;
        Self { digits, exponent }
    }

    /// Does what `of` does at compile time, where a float cannot be formatted. It tries more and
    /// more digits,
    /// and gives up where its own arithmetic would round.
    pub(super) const fn of_constant(float: f64) -> Option<Self> {
        let mut exponent = EXACT_POWER;
        while exponent >= -EXACT_POWER {
            let near = Self::rounded(float.abs(), exponent);
            if near.digits < 1_000_000_000_000_000 && near.to_f64() == float.abs() {
                return Some(near);
            }
            exponent -= 1;
        }
        None
    }

    /// The `f64` that an `f32` is written as, at compile time. Far from 1 it may be off by a bit
    /// or two.
    pub(super) const fn widen(float: f32) -> f64 {
        let mut exponent = f32::MAX_10_EXP;
        while float.is_finite() && exponent > 2 * f32::MIN_10_EXP {
            let near = Self::rounded(float.abs() as f64, exponent).to_f64();
            if near as f32 == float.abs() {
                return near.copysign(float as f64);
            }
            exponent -= 1;
        }
        float as f64
    }

    pub(crate) const fn is_multiple_of(self, step: Self) -> bool {
        let mut rest = self.digits;
        let mut shift = self.exponent - step.exponent;
        while shift < 0 && rest.is_multiple_of(10) {
            (rest, shift) = (rest / 10, shift + 1);
        }
        while shift > 0 {
            (rest, shift) = (rest * 10 % step.digits, shift - 1);
        }
        shift == 0 && rest.is_multiple_of(step.digits)
    }

    const fn rounded(float: f64, exponent: i32) -> Self {
        let digits = (scale(float, -exponent) + 0.5) as u128;
        Self { digits, exponent }
    }

    const fn to_f64(self) -> f64 {
        scale(self.digits as f64, self.exponent)
    }
}

/// Multiplies by a power of ten in one step, which then rounds only once.
const fn scale(float: f64, exponent: i32) -> f64 {
    let mut power = 1.0;
    let mut left = exponent.abs();
    while left > 0 {
        (power, left) = (power * 10.0, left - 1);
    }
    if exponent < 0 {
        float / power
    } else {
        float * power
    }
}
