//! Server-sent events, of which only the data matters here.

use std::mem;

/// Puts events together from bytes that may be cut anywhere, even inside a character.
#[derive(Default)]
pub(super) struct Events {
    line: Vec<u8>,
    data: Vec<u8>,
}

impl Events {
    /// Takes in more of the stream, and returns the data of each event that is now whole.
    pub fn add(&mut self, bytes: &[u8]) -> Vec<Vec<u8>> {
        let mut events = Vec::new();
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                events.extend(self.end_line());
            }
        }
        events
    }

    fn end_line(&mut self) -> Option<Vec<u8>> {
        let line = mem::take(&mut self.line);
        let line = line.trim_ascii_end();
        if line.is_empty() && !self.data.is_empty() {
            return Some(mem::take(&mut self.data));
        }
        let more = line.strip_prefix(b"data:")?.trim_ascii_start();
        if !self.data.is_empty() && !more.is_empty() {
            self.data.push(b'\n');
        }
        self.data.extend_from_slice(more);
        None
    }
}
