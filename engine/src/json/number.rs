//! Numbers, which come out as serde_json's do, bit for bit.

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

const POWERS_OF_TEN: [f64; SAFE_DIGITS] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17,
];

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

    /// The same, with the text of the number.
    pub(crate) fn spelled_number(&mut self, first: u8) -> Result<(Number, &'a str), Malformed> {
        let start = self.at;
        let number = self.number(first)?;
        Ok((number, self.text.get(start..self.at).ok_or(Malformed)?))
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

    /// Reads on from the `end` of the whole part, whose digits make `sum`.
    #[inline(never)]
    fn other_number(&mut self, mut end: usize, mut sum: u64) -> Result<Number, Malformed> {
        let start = self.at;
        let point = end;
        let is_negative = self.byte(start) == b'-';
        if self.byte(point) == b'.' {
            (end, sum) = self.digits(point + 1, sum);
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
        } else if end - start <= SAFE_DIGITS {
            self.at = end;
            // `-0` is no integer, which would lose its sign.
            if end == point && sum != 0 {
                return Ok(Number::Negative(-(sum as i64)));
            }
            // A float holds both numbers exactly, so their quotient is rounded once, and rightly.
            if sum < 1 << f64::MANTISSA_DIGITS {
                let float = sum as i64 as f64 / POWERS_OF_TEN[end.saturating_sub(point + 1)];
                return Ok(Number::Float(if is_negative { -float } else { float }));
            }
        }
        self.at = end;
        hard_number(self.text.get(start..end).ok_or(Malformed)?, end == point)
    }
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
