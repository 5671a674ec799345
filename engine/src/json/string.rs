//! Strings and their escapes.

use std::borrow::Cow;

use super::{Malformed, Scanner};

/// Times a byte, it gives a word that has that byte in each place.
pub(super) const EVERY_BYTE: u64 = u64::MAX / 255;

#[inline(always)]
pub(super) const fn is_special(byte: u8) -> bool {
    byte == b'"' || byte == b'\\' || byte < b' '
}

/// The place of the first quote, backslash or control character in a word, or else 8.
#[inline(always)]
fn first_special(word: [u8; 8]) -> usize {
    let word = u64::from_le_bytes(word);
    // A byte that is less than what is subtracted from it gets its top bit set. Flipping bit 1
    // makes the quote 0x20 and keeps the control characters below it, so one test finds both.
    let quotes = (word ^ (EVERY_BYTE * 0b10)).wrapping_sub(EVERY_BYTE * 0x21);
    let backslashes = (word ^ (EVERY_BYTE * b'\\' as u64)).wrapping_sub(EVERY_BYTE);
    // A byte that had its top bit already is not ASCII. A borrow spoils only the bytes after a hit.
    ((quotes | backslashes) & !word & (EVERY_BYTE << 7)).trailing_zeros() as usize / 8
}

/// How many bytes come before the first quote, backslash or control character.
#[inline(always)]
pub(super) fn plain_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let Some((word, after)) = rest.split_first_chunk() {
        let place = first_special(*word);
        if place < 8 {
            return bytes.len() - rest.len() + place;
        }
        rest = after;
    }
    let tail = rest.iter().take_while(|&&byte| !is_special(byte)).count();
    bytes.len() - rest.len() + tail
}

impl<'a> Scanner<'a> {
    /// Reads the string at hand, which lasts until the next one is read.
    #[inline(never)]
    pub(crate) fn string(&mut self) -> Result<&str, Malformed> {
        let plain = self.plain_run(self.at + 1)?;
        match self.take("\"") {
            true => Ok(plain),
            false => self.unescape(plain),
        }
    }

    /// The same, for a string that must outlast the next.
    #[inline(always)]
    pub(crate) fn lasting_string(&mut self) -> Result<Cow<'a, str>, Malformed> {
        let plain = self.plain_run(self.at + 1)?;
        match self.take("\"") {
            true => Ok(plain.into()),
            false => self.owned_string(plain),
        }
    }

    #[cold]
    fn owned_string(&mut self, plain: &str) -> Result<Cow<'a, str>, Malformed> {
        Ok(self.unescape(plain)?.to_owned().into())
    }

    /// Moves from `start` to the next special byte, and gives what lies between.
    #[inline(always)]
    pub(super) fn plain_run(&mut self, start: usize) -> Result<&'a str, Malformed> {
        let rest = self.text.get(start..).ok_or(Malformed)?;
        let length = plain_length(rest.as_bytes());
        self.at = start + length;
        rest.get(..length).ok_or(Malformed)
    }

    /// Reads on from the first escape of a string that began with `plain`.
    #[inline(never)]
    fn unescape(&mut self, plain: &str) -> Result<&str, Malformed> {
        self.unescaped.clear();
        self.unescaped.push_str(plain);
        while !self.take("\"") {
            let character = self.escape()?;
            self.unescaped.push(character);
            // Text in other scripts is often all escapes.
            if self.byte(self.at) != b'\\' {
                let plain = self.plain_run(self.at)?;
                self.unescaped.push_str(plain);
            }
        }
        Ok(&self.unescaped)
    }

    #[inline(always)]
    pub(super) fn escape(&mut self) -> Result<char, Malformed> {
        let [b'\\', letter, ..] = *self.rest() else {
            return Err(Malformed);
        };
        self.at += 2;
        Ok(match letter {
            b'"' | b'\\' | b'/' => letter.into(),
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'u' => return self.unicode_escape(),
            _ => return Err(Malformed),
        })
    }

    /// A character beyond 16 bits takes two escapes, and half of such a pair is no character.
    fn unicode_escape(&mut self) -> Result<char, Malformed> {
        let first = self.four_hex_digits()?;
        if let Some(character) = char::from_u32(first.into()) {
            return Ok(character);
        }
        self.expect("\\u")?;
        let pair = [first, self.four_hex_digits()?];
        char::decode_utf16(pair)
            .next()
            .and_then(Result::ok)
            .ok_or(Malformed)
    }

    #[inline(always)]
    fn four_hex_digits(&mut self) -> Result<u16, Malformed> {
        let digits = self.rest().first_chunk::<4>().ok_or(Malformed)?;
        self.at += 4;
        let add = |sum: u16, &digit| Some(sum << 4 | char::from(digit).to_digit(16)? as u16);
        digits.iter().try_fold(0, add).ok_or(Malformed)
    }
}
