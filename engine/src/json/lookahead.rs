//! Looking ahead and going back. Each byte that is read twice is counted, and when the allowance is
//! spent the decoder uses a buffer instead, so time stays linear.

use super::Scanner;
use super::search::plain_end;

/// A place that the scanner can return to.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    at: usize,
    depth_left: usize,
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    pub(crate) fn position(&self) -> Position {
        Position {
            at: self.at,
            depth_left: self.depth_left,
        }
    }

    #[inline(always)]
    pub(crate) fn go_to(&mut self, position: Position) {
        self.at = position.at;
        self.depth_left = position.depth_left;
    }

    #[inline(always)]
    pub(crate) fn may_read_twice(&self) -> bool {
        self.lookahead_left > 0
    }

    /// Counts all that has been read since `start` as text that will be read again.
    #[inline]
    pub(crate) fn will_read_again(&mut self, start: Position) {
        self.lookahead_left = self.lookahead_left.saturating_sub(self.at - start.at);
    }

    /// The string at hand, or the first key of the object at hand, if it has no escape. It does not
    /// move.
    #[inline(never)]
    pub(crate) fn peek_text(&mut self, in_object: bool) -> Option<&'a str> {
        let start = self.at;
        self.at += usize::from(in_object);
        let is_text = self.may_read_twice() && self.peek() == b'"';
        let text = is_text.then(|| self.plain_string()).flatten();
        self.at = start;
        text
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
