//! Server-sent events, of which only the data matters here.

use std::io::{self, BufRead};

/// The data of the next event that has any, or `None` at the end of the stream.
pub(super) fn next_data(body: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut data = Vec::new();
    for line in body.lines() {
        let line = line?;
        match line.strip_prefix("data:").map(str::trim) {
            Some("") => {}
            Some(part) => data.push(part.to_owned()),
            None if line.is_empty() && !data.is_empty() => break,
            None => {}
        }
    }
    Ok((!data.is_empty()).then(|| data.join("\n")))
}
