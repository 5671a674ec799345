//! Numbers, which come out as serde_json's do, bit for bit.

use super::search::EVERY;
use super::{Malformed, Scanner};

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Unsigned(u64),
    Negative(i64),
    /// Any other number, rounded.
    Float(f64),
}

/// Whether some crate has turned on that feature of serde_json, by which a number holds its text.
pub(crate) const fn has_arbitrary_precision() -> bool {
    std::mem::needs_drop::<serde_json::Number>()
}

/// So many digits cannot overflow an `i64`.
const SAFE_DIGITS: usize = 18;

/// From 1 to the greatest that a `u64` holds.
const POWERS_OF_TEN: [u64; 20] = {
    let mut powers = [1; 20];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

impl<'a> Scanner<'a> {
    /// Reads the number at hand, whose first byte is `first`.
    #[inline(always)]
    pub(crate) fn number(&mut self, first: u8) -> Result<Number, Malformed> {
        let start = self.at + usize::from(first == b'-');
        let (end, whole) = self.digits(start, 0);
        let count = end - start;
        if count == 0 || (count > 1 && self.byte(start) == b'0') {
            return Err(Malformed);
        }
        if first == b'-' || count > SAFE_DIGITS || matches!(self.byte(end), b'.' | b'e' | b'E') {
            return self.other_number(end, whole);
        }
        self.at = end;
        Ok(Number::Unsigned(whole))
    }

    /// Adds the digits from `at` on to `sum`, and gives where they end. The sum is not used if there
    /// are enough of them to wrap it.
    #[inline(always)]
    fn digits(&self, mut at: usize, mut sum: u64) -> (usize, u64) {
        while let Some(&digit @ b'0'..=b'9') = self.text.as_bytes().get(at) {
            sum = sum.wrapping_mul(10).wrapping_add((digit - b'0').into());
            at += 1;
        }
        (at, sum)
    }

    /// Does the same a word at a time, for a fraction, which is often long.
    #[inline(always)]
    fn many_digits(&self, mut at: usize, mut sum: u64) -> (usize, u64) {
        while let Some(word) = self.chunk(at) {
            let values = u64::from_le_bytes(*word) ^ (EVERY * u64::from(b'0'));
            // Adding 118 sets the top bit of a byte that is more than 9.
            let others = (values.wrapping_add(EVERY * 118) | values) & (EVERY << 7);
            let count = others.trailing_zeros() as usize / 8;
            if count > 0 {
                // The shift drops what follows the digits, and puts zeros in front of them.
                let value = eight_digits(values << (64 - 8 * count));
                sum = sum.wrapping_mul(POWERS_OF_TEN[count]).wrapping_add(value);
            }
            at += count;
            if count < 8 {
                return (at, sum);
            }
        }
        self.digits(at, sum)
    }

    /// Reads on from the `end` of the whole part, whose digits make `sum`.
    #[inline(never)]
    fn other_number(&mut self, mut end: usize, mut sum: u64) -> Result<Number, Malformed> {
        let start = self.at;
        let point = end;
        let is_negative = self.byte(start) == b'-';
        if self.byte(point) == b'.' {
            (end, sum) = self.many_digits(point + 1, sum);
            if end == point + 1 {
                return Err(Malformed);
            }
        }
        if matches!(self.byte(end), b'e' | b'E') {
            let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            end = self.digits(exponent, 0).0;
            if end == exponent {
                return Err(Malformed);
            }
        } else if end > point && end - start - usize::from(is_negative) <= POWERS_OF_TEN.len() {
            // Beside the point there are at most 19 digits, so the sum has not wrapped.
            self.at = end;
            let float = quotient(sum, POWERS_OF_TEN[end - point - 1]);
            return Ok(Number::Float(if is_negative { -float } else { float }));
        } else if end == point && end - start <= SAFE_DIGITS {
            self.at = end;
            // `-0` is no integer, which would lose its sign.
            return Ok(if sum == 0 {
                Number::Float(-0.0)
            } else {
                Number::Negative(-(sum as i64))
            });
        }
        self.at = end;
        hard_number(self.text.get(start..end).ok_or(Malformed)?, end == point)
    }
}

/// The number whose digits are the bytes of `word`, the first in the lowest. Each step joins
/// neighbours: digits into pairs, pairs into fours, and the two fours.
#[inline(always)]
fn eight_digits(word: u64) -> u64 {
    let pairs = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The float that is nearest to `digits / power`, where `power` is a power of ten below 10^19.
#[inline(always)]
fn quotient(digits: u64, power: u64) -> f64 {
    // A float holds both numbers exactly, so their quotient is rounded once, and rightly.
    if digits < 1 << f64::MANTISSA_DIGITS {
        return digits as i64 as f64 / power as i64 as f64;
    }
    // Otherwise integers are divided, after a shift that gives the quotient 62 or 63 bits.
    let shift = 62 + digits.leading_zeros() - power.leading_zeros();
    let shifted = u128::from(digits) << shift;
    let whole = (shifted / u128::from(power)) as u64;
    // A float keeps 53 of them. The last can so stand for the remainder, which only breaks a tie.
    let has_remainder = u128::from(whole) * u128::from(power) != shifted;
    let rounded = (whole | u64::from(has_remainder)) as i64 as f64;
    // Taking the shift off the exponent is exact.
    f64::from_bits(rounded.to_bits() - (u64::from(shift) << (f64::MANTISSA_DIGITS - 1)))
}

/// Leaves to the standard library what takes care to round.
#[inline(never)]
fn hard_number(text: &str, is_whole: bool) -> Result<Number, Malformed> {
    let integer = || {
        (text.parse().map(Number::Unsigned))
            .or_else(|_| text.parse().map(Number::Negative))
            .ok()
    };
    let is_taken = |float: &f64| float.is_finite() || has_arbitrary_precision();
    let float = || text.parse().ok().filter(is_taken).map(Number::Float);
    is_whole
        .then(integer)
        .flatten()
        .or_else(float)
        .ok_or(Malformed)
}
