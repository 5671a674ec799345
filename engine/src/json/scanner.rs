//! The place in the text, white space, and the punctuation of arrays and objects.

use std::borrow::Cow;

use super::search::{is_special, plain_end};

/// The keys by which serde_json and toml pass serde a number and a date.
pub(crate) const NUMBER_KEY: &str = "$serde_json::private::Number";
pub(crate) const TOML_DATETIME_KEY: &str = "$__toml_private_datetime";

/// The text is not JSON, nests too deep, or has an object that starts with a reserved key.
#[derive(Debug)]
pub struct Malformed;

pub struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) depth_left: usize,
    /// How many more bytes may be read twice.
    pub(super) lookahead_left: usize,
    /// The last string that had escapes.
    pub(super) unescaped: String,
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    pub fn new(text: &'a str, max_depth: usize) -> Self {
        Self {
            text,
            at: 0,
            depth_left: max_depth,
            // Nested unions look through the same text once a level, and time must stay linear.
            lookahead_left: text.len().saturating_mul(4),
            unescaped: String::new(),
        }
    }

    /// The end of the text reads as a zero, which starts no token, so no caller need test for it.
    #[inline(always)]
    pub(super) fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// The `N` bytes from `at` on, if there are so many.
    #[inline(always)]
    pub(super) fn chunk<const N: usize>(&self, at: usize) -> Option<&'a [u8; N]> {
        self.text.as_bytes().get(at..)?.first_chunk()
    }

    #[inline(always)]
    pub(crate) fn offset(&self) -> usize {
        self.at
    }

    /// What has been read since this offset.
    pub(crate) fn text_since(&self, start: usize) -> &'a str {
        self.text.get(start..self.at).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// Moves to the next token, and gives its first byte.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> u8 {
        match self.text.as_bytes().get(self.at) {
            Some(&byte) if byte > b' ' => byte,
            _ => self.pass_space(),
        }
    }

    #[inline(never)]
    fn pass_space(&mut self) -> u8 {
        self.pass_space_in_line()
    }

    #[inline(always)]
    fn pass_space_in_line(&mut self) -> u8 {
        let mut at = self.at;
        // Indentation is most of a pretty document, so it is passed 16 bytes at a time.
        if let Some([b'\n' | b' ', line @ ..]) = self.chunk::<17>(at) {
            at += 1 + leading_spaces(line);
        }
        loop {
            let byte = self.byte(at);
            if byte > b' ' || !matches!(byte, b' ' | b'\n' | b'\t' | b'\r') {
                self.at = at;
                return byte;
            }
            at += 1 + self.chunk(at + 1).map_or(0, leading_spaces);
        }
    }

    /// Whether only white space is left.
    #[inline(always)]
    pub fn is_done(&mut self) -> bool {
        if self.at < self.text.len() {
            self.pass_space();
        }
        self.at == self.text.len()
    }

    #[inline(always)]
    pub(crate) fn is_at(&self, word: &str) -> bool {
        self.rest().starts_with(word.as_bytes())
    }

    /// Takes `word` if it comes next.
    #[inline(always)]
    pub(crate) fn take(&mut self, word: &str) -> bool {
        let is_next = self.is_at(word);
        if is_next {
            self.at += word.len();
        }
        is_next
    }

    #[inline(always)]
    pub(crate) fn expect(&mut self, word: &str) -> Result<(), Malformed> {
        self.take(word).then_some(()).ok_or(Malformed)
    }

    /// Enters the array or the object at hand, and says whether it has a member.
    #[inline(always)]
    pub(crate) fn open(&mut self, close: u8) -> Result<bool, Malformed> {
        self.depth_left = self.depth_left.checked_sub(1).ok_or(Malformed)?;
        self.at += 1;
        let is_empty = self.peek() == close;
        if is_empty {
            self.at += 1;
            self.depth_left += 1;
        }
        Ok(!is_empty)
    }

    /// Says whether another member follows the one just read, and else leaves their container.
    #[inline(always)]
    pub(crate) fn has_more(&mut self, close: u8) -> Result<bool, Malformed> {
        let byte = self.peek();
        self.at += 1;
        if byte == b',' {
            return Ok(true);
        }
        self.depth_left += 1;
        (byte == close).then_some(false).ok_or(Malformed)
    }

    /// Enters the object at hand, and reads its first key if it has one.
    #[inline(never)]
    pub(crate) fn first_key(&mut self) -> Result<Option<Cow<'a, str>>, Malformed> {
        if self.open_object()? {
            self.key().map(Some)
        } else {
            Ok(None)
        }
    }

    /// The same, where the key is likely to be `expected`. That is a constant, so it is compared in
    /// a few instructions.
    #[inline(always)]
    pub(crate) fn likely_first_key(
        &mut self,
        expected: &'static str,
    ) -> Result<Option<Cow<'a, str>>, Malformed> {
        let length = expected.len();
        if let Some([b'{', b'"', key @ .., b'"', b':']) = self.rest().get(..length + 4)
            && key == expected.as_bytes()
            && self.depth_left > 0
        {
            self.depth_left -= 1;
            self.at += length + 4;
            return Ok(Some(expected.into()));
        }
        self.spaced_first_key(expected)
    }

    /// One copy serves every type, and still spares a pretty document the search for the key's end.
    #[inline(never)]
    fn spaced_first_key(
        &mut self,
        expected: &'static str,
    ) -> Result<Option<Cow<'a, str>>, Malformed> {
        if !self.open_object()? {
            return Ok(None);
        }
        let length = expected.len();
        if let Some([b'"', key @ .., b'"', b':']) = self.rest().get(..length + 3)
            && starts_with(key, expected.as_bytes())
        {
            self.move_to_value(self.at + length + 3);
            return Ok(Some(expected.into()));
        }
        self.key().map(Some)
    }

    /// Whether JSON spells the key as itself, and it cannot be a reserved one.
    pub(crate) const fn can_expect(key: &str) -> bool {
        let mut bytes = key.as_bytes();
        while let [byte, rest @ ..] = bytes {
            if is_special(*byte) || *byte == b'$' {
                return false;
            }
            bytes = rest;
        }
        !key.is_empty()
    }

    /// Enters the object at hand, and says whether it has an entry.
    #[inline(always)]
    pub(crate) fn open_object(&mut self) -> Result<bool, Malformed> {
        let has_entry = self.open(b'}')?;
        if has_entry && matches!(self.byte(self.at + 1), b'$' | b'\\') && self.is_at_reserved_key()
        {
            Err(Malformed)
        } else {
            Ok(has_entry)
        }
    }

    #[cold]
    fn is_at_reserved_key(&mut self) -> bool {
        let start = self.at;
        let is_reserved = matches!(self.string(), Ok(NUMBER_KEY | TOML_DATETIME_KEY));
        self.at = start;
        is_reserved
    }

    /// Reads the key that follows a value, or leaves the object.
    #[inline(always)]
    pub(crate) fn next_key(&mut self) -> Result<Option<Cow<'a, str>>, Malformed> {
        if self.has_more(b'}')? {
            self.key().map(Some)
        } else {
            Ok(None)
        }
    }

    #[inline(always)]
    fn key(&mut self) -> Result<Cow<'a, str>, Malformed> {
        match self.plain_key() {
            Some(key) => Ok(key.into()),
            None => self.unusual_key(),
        }
    }

    /// Takes a key that has no escape, and that its colon follows at once.
    #[inline(never)]
    fn plain_key(&mut self) -> Option<&'a str> {
        if self.peek() != b'"' {
            return None;
        }
        let start = self.at + 1;
        let end = plain_end(self.text.as_bytes(), start);
        if self.chunk(end)? != b"\":" {
            return None;
        }
        self.move_to_value(end + 2);
        self.text.get(start..end)
    }

    /// Moves to just after a colon. A pretty document has one space there, and passing it now
    /// spares the value a call.
    #[inline(always)]
    fn move_to_value(&mut self, at: usize) {
        self.at = at + usize::from(self.byte(at) == b' ');
    }

    #[cold]
    fn unusual_key(&mut self) -> Result<Cow<'a, str>, Malformed> {
        if self.peek() != b'"' {
            return Err(Malformed);
        }
        let key = self.lasting_string()?;
        self.colon().map(|()| key)
    }

    #[inline(always)]
    pub(super) fn colon(&mut self) -> Result<(), Malformed> {
        if self.peek() != b':' {
            return Err(Malformed);
        }
        self.at += 1;
        Ok(())
    }

    /// Takes a key that follows a value, if it is the one that `expected` spells as `,"key":`.
    ///
    /// Keys mostly come in their declared order, and comparing bytes is much cheaper than finding
    /// the end of a string and looking it up.
    #[inline(always)]
    pub(crate) fn take_key(&mut self, expected: &str) -> bool {
        if starts_with(self.rest(), expected.as_bytes()) {
            self.at += expected.len();
            return true;
        }
        self.byte(self.at + 1) <= b' ' && self.take_spaced_key(expected)
    }

    #[inline(never)]
    fn take_spaced_key(&mut self, expected: &str) -> bool {
        let start = self.at;
        let key = expected.as_bytes().get(1..).unwrap_or_default();
        if self.take(",") {
            self.pass_space_in_line();
            if starts_with(self.rest(), key) {
                self.move_to_value(self.at + key.len());
                return true;
            }
        }
        self.at = start;
        false
    }
}

#[inline(always)]
fn leading_spaces(bytes: &[u8; 16]) -> usize {
    let others = u128::from_le_bytes(*bytes) ^ u128::from_le_bytes([b' '; 16]);
    others.trailing_zeros() as usize / 8
}

/// Compares a short prefix as its first and last few bytes, which spares a call of `memcmp`. A
/// prefix of under four bytes is never found.
#[inline(always)]
fn starts_with(text: &[u8], prefix: &[u8]) -> bool {
    #[inline(always)]
    fn ends_match<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
    }
    text.get(..prefix.len())
        .is_some_and(|start| match prefix.len() {
            8..=16 => ends_match::<8>(start, prefix),
            17..=32 => ends_match::<16>(start, prefix),
            4..8 => ends_match::<4>(start, prefix),
            33.. => start == prefix,
            _ => false,
        })
}
