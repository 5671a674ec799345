//! Passing over values: for good, or to find the tag of a union.

use super::search::plain_end;
use super::{Malformed, Scanner};

impl<'a> Scanner<'a> {
    /// Passes over a value. It refuses all that is not JSON, and builds nothing.
    #[inline(never)]
    pub(crate) fn skip(&mut self) -> Result<(), Malformed> {
        match self.peek() {
            b'"' => self.skip_string(),
            first @ (b'-' | b'0'..=b'9') => self.number(first).map(|_| ()),
            b'{' => self.skip_object(),
            b'[' => self.skip_array(),
            b't' => self.expect("true"),
            b'f' => self.expect("false"),
            _ => self.expect("null"),
        }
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

    /// From just after a key, finds the text under a later `key` of the same object, and does not
    /// move. It gives up at an escape in either, and where the text is not JSON it may be wrong,
    /// which does no harm: the read that follows refuses that text.
    #[inline(never)]
    pub(crate) fn look_ahead(&mut self, key: &str) -> Option<&'a str> {
        let rest = self.text.get(self.at..)?;
        let bytes = &rest.as_bytes()[..rest.len().min(self.lookahead_left)];
        let mut at = 0;
        let found = find(bytes, key.as_bytes(), &mut at);
        self.lookahead_left = self.lookahead_left.saturating_sub(at);
        rest.get(found?..at)
    }
}

/// Gives where the text under `key` starts, and leaves `at` where it ends.
#[inline(always)]
fn find(bytes: &[u8], key: &[u8], at: &mut usize) -> Option<usize> {
    let mut depth = 0_usize;
    let mut is_key = false;
    let mut is_wanted = false;
    loop {
        match *bytes.get(*at)? {
            b'"' => {
                let start = *at + 1;
                let mut is_plain = true;
                *at = plain_end(bytes, start);
                while *bytes.get(*at)? != b'"' {
                    is_plain = false;
                    *at = plain_end(bytes, *at + 2);
                }
                if is_wanted || (is_key && !is_plain) {
                    return is_plain.then_some(start);
                }
                (is_wanted, is_key) = (is_key && bytes[start..*at] == *key, false);
            }
            b',' | b'{' | b'[' if is_wanted => return None,
            b',' => is_key = depth == 0,
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        *at += 1;
    }
}
