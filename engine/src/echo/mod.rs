//! Showing input in a message without letting it take the message over.

pub mod passwords;
mod secrets;
mod suggest;

use compact_str::CompactString;

pub use passwords::{MASK, holds_password, mask_url_passwords};
pub use secrets::SecretTexts;
pub use suggest::{edit_distance, nearest};

const ECHO_LIMIT: usize = 64;
const MESSAGE_LIMIT: usize = 500;

/// The first 64 characters, with `…` if there were more.
pub fn clip(text: &str) -> CompactString {
    clip_to(text, ECHO_LIMIT)
}

/// Input as a problem keeps it: masked, and then clipped.
pub(crate) fn shown(text: &str) -> CompactString {
    clip(&mask_url_passwords(text))
}

fn clip_to(text: &str, limit: usize) -> CompactString {
    if text.len() <= limit {
        return text.into();
    }
    match text.char_indices().nth(limit) {
        Some((end, _)) => CompactString::new(&text[..end]) + "…",
        None => text.into(),
    }
}

/// The text on one line, with control and bidirectional characters spelled out.
pub fn escape(text: &str) -> String {
    if is_plain(text) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\r' | '\t' => escaped.extend(c.escape_default()),
            _ if is_disruptive(c) => escaped.extend(c.escape_unicode()),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// The text escaped and in double quotes.
pub fn quote(text: &str) -> String {
    if is_plain(text) {
        return ["\"", text, "\""].concat();
    }
    let unambiguous = text.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escape(&unambiguous))
}

/// A message from other code, which may quote input of any length.
pub fn message(text: &str) -> String {
    escape(&clip_to(&mask_url_passwords(text), MESSAGE_LIMIT))
}

/// Whether the text is sure to need no escape, as most does.
fn is_plain(text: &str) -> bool {
    text.bytes()
        .all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\')
}

fn is_disruptive(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'
        )
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `a`, `a and b`, or `a, b and c`.
pub fn series(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// Another library's message, less whatever it quotes.
pub fn without_quotations(text: &str) -> String {
    const QUOTES: [char; 3] = ['"', '`', '\''];
    match (text.find(QUOTES), text.rfind(QUOTES)) {
        (Some(open), Some(close)) if open < close => {
            format!("{}…{}", &text[..open], &text[close + 1..])
        }
        (Some(open), _) => format!("{}…", &text[..open]),
        _ => text.to_owned(),
    }
}

/// What serde_json says, less the position that it appends.
pub fn without_position(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map(|(cause, _)| cause);
    cause.unwrap_or(&text).to_owned()
}
