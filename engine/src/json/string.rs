//! Strings and their escapes.

use std::borrow::Cow;

use super::search::plain_end;
use super::{Malformed, Scanner};

static HEX_DIGITS: [i8; 256] = {
    let mut values = [-1; 256];
    let mut byte = 0_u8;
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

    /// The same, but `None` for a string with half of a surrogate pair, which is JSON but no text.
    #[inline(always)]
    pub(crate) fn text_if_any(&mut self) -> Result<Option<Cow<'a, str>>, Malformed> {
        let start = self.at;
        self.lasting_string().map(Some).or_else(|Malformed| {
            self.at = start;
            self.skip_string().map(|()| None)
        })
    }

    #[cold]
    fn owned_string(&mut self) -> Result<Cow<'a, str>, Malformed> {
        Ok(self.unescape()?.to_owned().into())
    }

    /// Takes the string at hand if it has no escape. One copy serves every field, and its result
    /// fits in registers.
    #[inline(never)]
    pub(super) fn plain_string(&mut self) -> Option<&'a str> {
        let start = self.at + 1;
        let end = plain_end(self.text.as_bytes(), start);
        if self.text.as_bytes().get(end) != Some(&b'"') {
            return None;
        }
        self.at = end + 1;
        self.text.get(start..end)
    }

    /// Passes over the string at hand, whose escapes need not pair up.
    #[inline(always)]
    pub(super) fn skip_string(&mut self) -> Result<(), Malformed> {
        self.at = plain_end(self.text.as_bytes(), self.at + 1);
        if self.byte(self.at) == b'"' {
            self.at += 1;
            return Ok(());
        }
        self.skip_from_escape()
    }

    #[inline(never)]
    fn skip_from_escape(&mut self) -> Result<(), Malformed> {
        while self.byte(self.at) != b'"' {
            if self.rest().starts_with(b"\\u") {
                self.at += 2;
                self.four_hex_digits()?;
            } else {
                self.escape()?;
            }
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
        // What is no digit is -1, whose sign survives the sum, so one test serves all four.
        let add = |sum: i32, &digit: &u8| sum << 4 | i32::from(HEX_DIGITS[usize::from(digit)]);
        u16::try_from(digits.iter().fold(0, add)).map_err(|_| Malformed)
    }
}
