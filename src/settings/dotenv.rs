//! The syntax of a `.env` file. Nothing in it is expanded, and no fault quotes it.

/// A line that sets a variable, or why it cannot be read.
pub struct Line {
    pub number: usize,
    pub assignment: Result<(String, String), &'static str>,
}

const NO_ASSIGNMENT: &str = "must be NAME=value, or a comment that starts with #";
const UNCLOSED: &str = "has a quote that is never closed";
const TRAILING: &str = "has text after the closing quote; quote the whole value";

/// The character after a backslash, and what the two stand for.
const ESCAPES: [(char, char); 6] = [
    ('\\', '\\'),
    ('"', '"'),
    ('$', '$'),
    ('n', '\n'),
    ('r', '\r'),
    ('t', '\t'),
];

pub fn parse(text: &str) -> Vec<Line> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut rest, mut number, mut lines) = (text.as_str(), 1, Vec::new());
    while !rest.is_empty() {
        let start = rest;
        rest = skip_blanks(rest);
        if !ends_line(rest) {
            let assignment = assignment(&mut rest);
            lines.push(Line { number, assignment });
        }
        rest = rest.split_once('\n').map_or("", |(_, next)| next);
        number += start[..start.len() - rest.len()].matches('\n').count();
    }
    lines
}

/// The plainest way to write `value` on one line, if there is any.
pub fn spell(value: &str) -> Option<String> {
    let is_plain = |c: char| c.is_alphanumeric() || "_-+.,:/@%=".contains(c);
    if value.chars().all(is_plain) {
        return Some(value.to_owned());
    }
    let escape = |c: char| match ESCAPES.iter().find(|(_, meaning)| *meaning == c) {
        Some((letter, _)) => format!("\\{letter}"),
        None => c.to_string(),
    };
    let escaped: String = value.chars().map(escape).collect();
    let reads_back = |form: &String| {
        !form.contains(char::is_control) && self::value(&mut form.as_str()).as_deref() == Ok(value)
    };
    [format!("'{value}'"), format!("\"{escaped}\"")]
        .into_iter()
        .find(reads_back)
}

fn is_blank(c: char) -> bool {
    c != '\n' && c.is_whitespace()
}

fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

fn ends_line(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(['\n', '#'])
}

fn assignment(rest: &mut &str) -> Result<(String, String), &'static str> {
    let line = rest.split('\n').next().unwrap_or_default();
    let (left, _) = line.split_once('=').ok_or(NO_ASSIGNMENT)?;
    let is_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    let words: Vec<_> = left.split_whitespace().take(3).collect();
    match words[..] {
        [name] | ["export", name] if name.chars().all(is_name) => {
            *rest = &rest[left.len() + 1..];
            Ok((name.to_owned(), value(rest)?))
        }
        _ => Err(NO_ASSIGNMENT),
    }
}

/// Reads a value, and leaves `rest` on its last line.
fn value(rest: &mut &str) -> Result<String, &'static str> {
    let start = skip_blanks(rest);
    let Some(quote) = start.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        return Ok(unquoted(rest).to_owned());
    };
    let inside = &start[1..];
    let is_literal = quote == '\'' || is_windows_path(inside);
    let end = match is_literal {
        true => inside.find(quote),
        false => closing_quote(inside),
    };
    // With no end, all that follows may be a part of the value, so none of it is read.
    *rest = end.map_or("", |end| skip_blanks(&inside[end + 1..]));
    let inside = &inside[..end.ok_or(UNCLOSED)?];
    match ends_line(rest) {
        true if is_literal => Ok(inside.to_owned()),
        true => Ok(unescape(inside).unwrap_or_else(|| inside.replace("\\\"", "\""))),
        false => Err(TRAILING),
    }
}

fn unquoted(rest: &str) -> &str {
    let line = rest.split('\n').next().unwrap_or_default();
    let mut hashes = line.match_indices('#').map(|(at, _)| &line[..at]);
    let before_comment = hashes.find(|before| before.ends_with(is_blank));
    before_comment.unwrap_or(line).trim()
}

/// Whether the text starts like `C:\new`, `.\new` or `\\host\new`, where `\n` is no line break.
fn is_windows_path(text: &str) -> bool {
    let is_host = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
    let after_root = match text.as_bytes() {
        [drive, b':', ..] if drive.is_ascii_alphabetic() => &text[2..],
        [b'.', ..] => text.trim_start_matches('.'),
        [b'\\', b'\\', host, ..] if host.is_ascii_alphanumeric() => {
            text[2..].trim_start_matches(is_host)
        }
        _ => return false,
    };
    after_root.starts_with('\\') && !after_root.starts_with(r"\\")
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|c| {
        let closes = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    })
}

/// `None` if some backslash starts no escape: the text is then a path or a regex, meant as typed.
fn unescape(text: &str) -> Option<String> {
    let (mut chars, mut plain) = (text.chars(), String::new());
    while let Some(mut c) = chars.next() {
        if c == '\\' {
            let next = chars.next()?;
            (_, c) = ESCAPES.into_iter().find(|(letter, _)| *letter == next)?;
        }
        plain.push(c);
    }
    Some(plain)
}
