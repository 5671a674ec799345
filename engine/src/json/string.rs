//! Strings and their escapes.

use std::borrow::Cow;

use super::{Malformed, Scanner};

#[inline(always)]
pub(super) const fn is_special(byte: u8) -> bool {
    // With `||` there would be branches, and the compiler could not test many bytes at once.
    (byte == b'"') | (byte == b'\\') | (byte < b' ')
}

/// The compiler makes a few vector instructions of this, with no `unsafe` from us.
#[inline(always)]
fn has_special<const N: usize>(block: &[u8; N]) -> bool {
    block
        .iter()
        .fold(false, |found, &byte| found | is_special(byte))
}

/// The place of the first quote, backslash or control character in a word.
#[inline(always)]
fn first_special(word: &[u8; 8]) -> Option<usize> {
    /// Times a byte, it gives a word that has that byte in each place.
    const EVERY: u64 = u64::MAX / 255;
    let word = u64::from_le_bytes(*word);
    // A byte that is less than what is taken from it gets its top bit set. Flipping bit 1 makes
    // the quote 0x20 and keeps the control characters below it, so one subtraction finds both.
    let quotes = (word ^ (EVERY * 0b10)).wrapping_sub(EVERY * 0x21);
    let backslashes = (word ^ (EVERY * b'\\' as u64)).wrapping_sub(EVERY);
    // A byte that had its top bit already is not ASCII. A borrow spoils only the bytes after a hit.
    let hits = (quotes | backslashes) & !word & (EVERY << 7);
    (hits != 0).then(|| hits.trailing_zeros() as usize / 8)
}

/// The place of the first quote, backslash or control character from `at` on, or else the length.
#[inline(always)]
pub(super) fn plain_end(bytes: &[u8], mut at: usize) -> usize {
    // Most strings end within two words, and a word tells where sooner than a vector does.
    for _ in 0..2 {
        let Some(word) = bytes
            .get(at..at.wrapping_add(8))
            .and_then(<[u8]>::first_chunk)
        else {
            break;
        };
        if let Some(place) = first_special(word) {
            return at + place;
        }
        at += 8;
    }
    long_plain_end(bytes, at)
}

#[inline(never)]
fn long_plain_end(bytes: &[u8], at: usize) -> usize {
    let mut rest = bytes.get(at..).unwrap_or_default();
    while let Some((block, after)) = rest.split_first_chunk::<16>()
        && !has_special(block)
    {
        rest = after;
    }
    while let Some((word, after)) = rest.split_first_chunk() {
        if let Some(place) = first_special(word) {
            return bytes.len() - rest.len() + place;
        }
        rest = after;
    }
    bytes.len() - rest.len() + rest.iter().take_while(|&&byte| !is_special(byte)).count()
}

/// Whether a text can be written as it is. The last block overlaps the one before it, so no byte
/// is looked at alone unless the text is short.
#[inline(always)]
pub(super) fn is_plain(bytes: &[u8]) -> bool {
    match (
        bytes.last_chunk::<16>(),
        bytes.first_chunk::<8>().zip(bytes.last_chunk::<8>()),
    ) {
        (Some(last), _) => {
            !(has_special(last) || bytes.as_chunks::<16>().0.iter().any(has_special))
        }
        (_, Some((first, last))) => !(has_special(first) | has_special(last)),
        _ => !bytes.iter().any(|&byte| is_special(byte)),
    }
}

static HEX_DIGITS: [i8; 256] = {
    let (mut values, mut byte) = ([-1; 256], 0_u8);
    while byte < 128 {
        if let Some(value) = (byte as char).to_digit(16) {
            values[byte as usize] = value as i8;
        }
        byte += 1;
    }
    values
};

impl<'a> Scanner<'a> {
    /// Reads the string at hand, which lasts until the next one is read.
    #[inline(always)]
    pub(crate) fn string(&mut self) -> Result<&str, Malformed> {
        match self.plain_string() {
            Some(plain) => Ok(plain),
            None => self.unescape(),
        }
    }

    /// The same, for a string that must outlast the next.
    #[inline(always)]
    pub(crate) fn lasting_string(&mut self) -> Result<Cow<'a, str>, Malformed> {
        match self.plain_string() {
            Some(plain) => Ok(plain.into()),
            None => self.owned_string(),
        }
    }

    #[cold]
    fn owned_string(&mut self) -> Result<Cow<'a, str>, Malformed> {
        Ok(self.unescape()?.to_owned().into())
    }

    /// Takes the string at hand if it has no escape. One copy serves every field, and its result
    /// fits in registers.
    #[inline(never)]
    fn plain_string(&mut self) -> Option<&'a str> {
        let start = self.at + 1;
        let end = plain_end(self.text.as_bytes(), start);
        if self.text.as_bytes().get(end) != Some(&b'"') {
            return None;
        }
        self.at = end + 1;
        self.text.get(start..end)
    }

    /// Passes over the string at hand.
    #[inline(always)]
    pub(super) fn skip_string(&mut self) -> Result<(), Malformed> {
        self.at = plain_end(self.text.as_bytes(), self.at + 1);
        while self.byte(self.at) != b'"' {
            self.escape()?;
            self.at = plain_end(self.text.as_bytes(), self.at);
        }
        self.at += 1;
        Ok(())
    }

    #[inline(never)]
    fn unescape(&mut self) -> Result<&str, Malformed> {
        self.unescaped.clear();
        self.at += 1;
        loop {
            match self.byte(self.at) {
                b'"' => break,
                b'\\' => {
                    let character = self.escape()?;
                    self.unescaped.push(character);
                }
                ..b' ' => return Err(Malformed),
                _ => {
                    let end = plain_end(self.text.as_bytes(), self.at);
                    self.unescaped
                        .push_str(self.text.get(self.at..end).ok_or(Malformed)?);
                    self.at = end;
                }
            }
        }
        self.at += 1;
        Ok(&self.unescaped)
    }

    #[inline(always)]
    fn escape(&mut self) -> Result<char, Malformed> {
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
        // What is no digit is -1, whose sign survives the sum, so one test serves all four.
        let add = |sum: i32, &digit: &u8| sum << 4 | i32::from(HEX_DIGITS[usize::from(digit)]);
        u16::try_from(digits.iter().fold(0, add)).map_err(|_| Malformed)
    }
}
