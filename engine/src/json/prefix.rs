//! Finds how much of a text is the start of a JSON value.

use super::search::plain_end;
use super::{Malformed, Scanner};

/// The longest start of a text that becomes JSON once its open values are closed.
#[derive(Default)]
pub struct Prefix {
    /// The offset at which it ends.
    pub end: usize,
    /// The closing bracket or quote of each value that is open there, from the outermost.
    pub closers: Vec<u8>,
}

impl Prefix {
    /// Scans to the end of the value, the end of the text or the first syntax error.
    pub fn of(text: &str, max_depth: usize) -> Self {
        let mut prefix = Self::default();
        // An error only ends the scan, and what came before it is the answer.
        let _ = prefix.value(&mut Scanner::new(text, max_depth));
        prefix
    }

    fn value(&mut self, scanner: &mut Scanner<'_>) -> Result<(), Malformed> {
        match scanner.peek() {
            b'"' => self.string(scanner)?,
            b'[' => self.array(scanner)?,
            b'{' => self.object(scanner)?,
            b'-' | b'0'..=b'9' => {
                scanner.skip()?;
                // More digits may come, until something follows the number.
                if !b" \t\r\n,]}".contains(&scanner.byte(scanner.at)) {
                    return Err(Malformed);
                }
            }
            _ => scanner.skip()?,
        }
        self.end = scanner.at;
        Ok(())
    }

    fn array(&mut self, scanner: &mut Scanner<'_>) -> Result<(), Malformed> {
        self.closers.push(b']');
        self.end = scanner.at + 1;
        let mut has_more = scanner.open(b']')?;
        while has_more {
            self.value(scanner)?;
            has_more = scanner.has_more(b']')?;
        }
        self.closers.pop();
        Ok(())
    }

    fn object(&mut self, scanner: &mut Scanner<'_>) -> Result<(), Malformed> {
        self.closers.push(b'}');
        self.end = scanner.at + 1;
        let mut key = scanner.first_key()?;
        while key.is_some() {
            self.value(scanner)?;
            key = scanner.next_key()?;
        }
        self.closers.pop();
        Ok(())
    }

    fn string(&mut self, scanner: &mut Scanner<'_>) -> Result<(), Malformed> {
        self.closers.push(b'"');
        scanner.at += 1;
        loop {
            scanner.at = plain_end(scanner.text.as_bytes(), scanner.at);
            self.end = scanner.at;
            if scanner.take("\"") {
                break;
            }
            scanner.escape()?;
        }
        self.closers.pop();
        Ok(())
    }
}
