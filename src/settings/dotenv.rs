//! The syntax of a `.env` file. No error quotes the file, which may hold secrets.

/// A line that names a variable, or why it cannot be read.
#[derive(Debug, PartialEq)]
pub struct Line {
    pub number: usize,
    /// A name alone has no value, and leaves it to the environment.
    pub assignment: Result<(String, Option<Value>), Fault>,
}

#[derive(Debug, PartialEq)]
pub struct Value {
    pub text: String,
    /// The offset of each `$` that is neither escaped nor in single quotes.
    pub dollars: Vec<usize>,
    /// Whether it is like `"data\logs\new"`: a path or a regex, but with what others read as an escape.
    pub is_ambiguous: bool,
}

#[derive(Debug, PartialEq)]
pub struct Fault {
    pub kind: &'static str,
    pub message: &'static str,
}

const NO_ASSIGNMENT: Fault = Fault {
    kind: "no_assignment",
    message: "must be NAME=value, or a comment that starts with #",
};
const UNCLOSED: Fault = Fault {
    kind: "unclosed_quote",
    message: "has a quote that is never closed",
};
const TRAILING: Fault = Fault {
    kind: "text_after_quote",
    message: "has text after the closing quote; quote the whole value",
};

/// The character after a backslash, and what the two stand for.
const ESCAPES: [(char, char); 7] = [
    ('\\', '\\'),
    ('"', '"'),
    ('\'', '\''),
    ('$', '$'),
    ('n', '\n'),
    ('r', '\r'),
    ('t', '\t'),
];

pub fn parse(text: &str) -> Vec<Line> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut rest = text.as_str();
    let mut number = 1;
    let mut lines = Vec::new();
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
        Some((letter, _)) if c != '\'' => format!("\\{letter}"),
        _ => c.to_string(),
    };
    let escaped: String = value.chars().map(escape).collect();
    let reads_back = |form: &String| {
        let read = self::value(&mut form.as_str());
        !form.contains(char::is_control)
            && read.is_ok_and(|read| read.text == value && read.dollars.is_empty())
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

fn assignment(rest: &mut &str) -> Result<(String, Option<Value>), Fault> {
    let is_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    let start = rest
        .strip_prefix("export")
        .filter(|after| after.starts_with(is_blank))
        .map(skip_blanks)
        .filter(|after| after.starts_with(is_name))
        .unwrap_or(rest);
    let (name, after) = start.split_at(start.find(|c| !is_name(c)).unwrap_or(start.len()));
    let sign = skip_blanks(after);
    // `NAME: value` is Compose's, but a stray URL or `user:password` is no assignment.
    let is_spaced = |value: &&str| {
        value.chars().next().is_none_or(char::is_whitespace) || !name.contains(char::is_lowercase)
    };
    match sign
        .strip_prefix('=')
        .or_else(|| sign.strip_prefix(':').filter(is_spaced))
    {
        _ if name.is_empty() => Err(NO_ASSIGNMENT),
        Some(start) => {
            *rest = start;
            Ok((name.to_owned(), Some(value(rest)?)))
        }
        None if ends_line(sign) && !after.starts_with('#') => Ok((name.to_owned(), None)),
        None => Err(NO_ASSIGNMENT),
    }
}

/// Reads a value, and leaves `rest` on its last line.
fn value(rest: &mut &str) -> Result<Value, Fault> {
    let start = skip_blanks(rest);
    let Some(quote) = start.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        return Ok(Value::expandable(unquoted(rest).to_owned()));
    };
    let inside = &start[1..];
    let has_escapes = match quote {
        '"' => !is_windows_path(inside),
        _ => escapes_single_quote(inside),
    };
    let end = if has_escapes {
        closing_quote(inside, quote)
    } else {
        inside.find(quote)
    };
    // With no end, all that follows may be a part of the value, so none of it is read.
    *rest = end.map_or("", |end| skip_blanks(&inside[end + 1..]));
    let inside = &inside[..end.ok_or(UNCLOSED)?];
    match quote {
        _ if !ends_line(rest) => Err(TRAILING),
        '\'' => Ok(Value::literal(inside.replace(r"\'", "'"))),
        _ if has_escapes => Ok(unescape(inside)),
        _ => Ok(Value::expandable(inside.to_owned())),
    }
}

impl Value {
    pub fn literal(text: String) -> Self {
        Self {
            text,
            dollars: Vec::new(),
            is_ambiguous: false,
        }
    }

    fn expandable(text: String) -> Self {
        let dollars = text.match_indices('$').map(|(at, _)| at).collect();
        Self {
            dollars,
            ..Self::literal(text)
        }
    }
}

/// Whether the first quote is that of `'it\'s'`, and not the end of `'C:\logs\'`.
fn escapes_single_quote(inside: &str) -> bool {
    let halves = inside.split_once('\'');
    halves.is_some_and(|(before, after)| before.ends_with('\\') && !ends_line(skip_blanks(after)))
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

fn closing_quote(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|c| {
        let closes = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    })
}

/// Decodes each escape, and keeps a backslash that starts none.
fn unescape(text: &str) -> Value {
    let mut value = Value::literal(String::new());
    let mut has_escape = false;
    let mut has_stray_backslash = false;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied().filter(|_| c == '\\');
        if let Some((letter, meaning)) = ESCAPES
            .into_iter()
            .find(|(letter, _)| Some(*letter) == next)
        {
            chars.next();
            value.text.push(meaning);
            has_escape |= !matches!(letter, '"' | '\'');
        } else {
            value.dollars.extend((c == '$').then_some(value.text.len()));
            value.text.push(c);
            has_stray_backslash |= next.is_some_and(char::is_alphanumeric);
        }
    }
    value.is_ambiguous = has_escape && has_stray_backslash;
    value
}
