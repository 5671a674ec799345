//! The part of a pattern that is still to be read.

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { rest: source }
    }

    pub fn peek(self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn is_at(self, prefix: &str) -> bool {
        self.rest.starts_with(prefix)
    }

    pub fn take(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.is_at(prefix);
        if found {
            self.rest = &self.rest[prefix.len()..];
        }
        found
    }

    /// The text read since the cursor was at `earlier`.
    pub fn since(self, earlier: Self) -> &'a str {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }
}
