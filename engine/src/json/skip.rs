//! Passing over values.

use super::search::plain_end;
use super::{KeyFilter, Malformed, Scanner};

impl<'a> Scanner<'a> {
    /// Passes over a value. It refuses all that is not JSON, and builds nothing.
    #[inline(never)]
    pub(crate) fn skip(&mut self) -> Result<(), Malformed> {
        self.skip_in_line()
    }

    #[inline(always)]
    fn skip_in_line(&mut self) -> Result<(), Malformed> {
        match self.peek() {
            b'"' => self.skip_string(),
            first @ (b'-' | b'0'..=b'9') => self.skip_number(first),
            b'{' => self.skip_object(),
            b'[' => self.skip_array(),
            b't' => self.expect("true"),
            b'f' => self.expect("false"),
            _ => self.expect("null"),
        }
    }

    /// From just after a value, passes over entries up to one whose key may be `wanted`, and counts
    /// them. It may stop sooner. One loop with no calls is much faster than a key at a time.
    #[inline(never)]
    pub(crate) fn skip_entries(&mut self, wanted: &KeyFilter) -> Result<usize, Malformed> {
        let bytes = self.text.as_bytes();
        let mut count = 0;
        while self.byte(self.at) == b',' {
            let comma = self.at;
            self.at += 1;
            let is_key = self.peek() == b'"';
            let start = self.at + 1;
            let end = plain_end(bytes, start);
            let is_plain = is_key && self.chunk(end) == Some(b"\":");
            if !is_plain || wanted.may_have(&bytes[start..end]) {
                self.at = comma;
                break;
            }
            self.at = end + 2;
            self.skip_in_line()?;
            count += 1;
        }
        Ok(count)
    }

    #[inline(never)]
    fn skip_number(&mut self, first: u8) -> Result<(), Malformed> {
        self.number(first).map(|_| ())
    }

    #[inline(never)]
    fn skip_object(&mut self) -> Result<(), Malformed> {
        let mut has_more = self.open_object()?;
        while has_more {
            if self.peek() != b'"' {
                return Err(Malformed);
            }
            self.skip_string()?;
            self.colon()?;
            self.skip()?;
            self.skip_entries(&KeyFilter::EMPTY)?;
            has_more = self.has_more(b'}')?;
        }
        Ok(())
    }

    #[inline(never)]
    fn skip_array(&mut self) -> Result<(), Malformed> {
        let mut has_more = self.open(b']')?;
        while has_more {
            self.skip()?;
            has_more = self.has_more(b']')?;
        }
        Ok(())
    }
}
