//! Finds the one JSON value of the answer's shape in prose.
//!
//! A value is always taken whole, however broken, so that a part of it is never mistaken for an
//! answer. The scan never goes back, which keeps it linear.

use super::wrapping::{after_block, after_closing_tag, after_fence, starts_fence};
use crate::tool::sloppy::{first_word, is_json};
use crate::{Code, Error};

/// The kinds of JSON value that a first character tells apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum JsonKind {
    Object,
    List,
    Text,
    NumberOrBoolean,
    Null,
}

impl JsonKind {
    const ALL: [Self; 5] = [
        Self::Object,
        Self::List,
        Self::Text,
        Self::NumberOrBoolean,
        Self::Null,
    ];

    /// Whether the JSON may be of this shape, or may hold a value that is.
    fn may_be_in(self, json: &str) -> bool {
        match self {
            Self::Object => json.contains('{'),
            Self::List => json.contains('['),
            Self::Text => json.contains('"'),
            Self::NumberOrBoolean => {
                json.contains(char::is_numeric) || json.contains("true") || json.contains("false")
            }
            Self::Null => json.contains("null"),
        }
    }
}

/// The only value in the text whose shape `fits`. It may be invalid, or not even whole.
pub(super) fn only_value(text: &str, fits: impl Fn(JsonKind) -> bool) -> Result<&str, Error> {
    let mut search = ProseSearch::new(text);
    let mut only = None;
    while let Some(found) = search.next_value()? {
        // The real answer may be wrapped in another value, and the other one be an example.
        let counts = JsonKind::ALL
            .into_iter()
            .any(|it| fits(it) && it.may_be_in(found.json));
        if counts && only.replace(found).is_some() {
            let message = "the reply holds more than one JSON value; give only the answer";
            return Err(Error::new(Code::Syntax, message));
        }
    }
    match only {
        Some(found) if !found.may_be_prose => Ok(found.json),
        _ => {
            let message = "the reply holds no JSON value of the shape that was asked for";
            Err(Error::new(Code::Syntax, message))
        }
    }
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    json: &'a str,
    /// Whether it may be a part of a sentence or of code, as the `4` of "4 or so" and the `[0]` of
    /// `items[0]` are. It is then never the answer, but it still counts as a second value.
    may_be_prose: bool,
}

struct ProseSearch<'a> {
    text: &'a str,
    rest: &'a str,
    starts_line: bool,
    /// Whether the prose of this line has opened a quotation.
    is_quoting: bool,
}

impl<'a> ProseSearch<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            rest: text,
            starts_line: true,
            is_quoting: false,
        }
    }

    fn next_value(&mut self) -> Result<Option<Candidate<'a>>, Error> {
        while let Some(first) = self.rest.chars().next() {
            if after_closing_tag(self.rest).is_some() {
                let message = "the reply closes a reasoning block that it did not open";
                return Err(Error::new(Code::Syntax, message));
            }
            if let Some(rest) = after_block(self.rest)?.or_else(|| after_fence(self.rest)) {
                self.start_line(rest);
            } else if first == '\n' {
                self.start_line(&self.rest[1..]);
            } else if first.is_whitespace() {
                self.rest = &self.rest[first.len_utf8()..];
            } else if let Some(found) = self.take_token(first) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn start_line(&mut self, rest: &'a str) {
        self.rest = rest;
        self.starts_line = true;
        self.is_quoting = false;
    }

    /// Moves past a value, a word or one other character.
    fn take_token(&mut self, first: char) -> Option<Candidate<'a>> {
        let text = self.rest;
        let before = &self.text[..self.text.len() - text.len()];
        let starts_line = std::mem::replace(&mut self.starts_line, false);
        if opens_container(text) && !(self.is_quoting && ends_quotation(&text[1..])) {
            let json = self.take(container_length(text));
            let may_be_prose = is_punctuation(before, json);
            return Some(Candidate { json, may_be_prose });
        }
        if first == '"' && starts_line && ends_line(&text[string_length(text)..]) {
            let json = self.take(string_length(text));
            let may_be_prose = false;
            return Some(Candidate { json, may_be_prose });
        }
        if first == '"' {
            self.is_quoting = !self.is_quoting;
            let json = self.take(1);
            let may_be_prose = true;
            return self.is_quoting.then_some(Candidate { json, may_be_prose });
        }
        let word = self.take(first_word(text).len().max(first.len_utf8()));
        let json = word.trim_end_matches('.');
        let may_be_prose = !(starts_line && json == word && ends_line(self.rest));
        is_json(json).then_some(Candidate { json, may_be_prose })
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}

/// Whether the text starts with a quote that a sentence goes on after, rather than a key.
fn ends_quotation(text: &str) -> bool {
    let goes_on = |c: char| c.is_whitespace() || matches!(c, '.' | ',' | ';' | ':' | ')');
    text.strip_prefix('"')
        .is_some_and(|it| it.starts_with(goes_on))
}

/// Whether these are the brackets of `items[0]`, of `- [ ]` or of `main() {}`.
fn is_punctuation(before: &str, container: &str) -> bool {
    let is_indexed = |c: char| c.is_alphanumeric() || matches!(c, '_' | ')' | ']');
    match container[1..].trim_start() {
        "}" => before.trim_end().ends_with(')'),
        "]" if before.ends_with("- ") || before.ends_with("* ") => true,
        _ => container.starts_with('[') && before.ends_with(is_indexed) && !ends_fence(before),
    }
}

/// Whether the text ends with a fence and the name of its language.
fn ends_fence(text: &str) -> bool {
    text.trim_end_matches(char::is_alphanumeric)
        .ends_with("```")
}

fn ends_line(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t', '\r']);
    text.is_empty() || text.starts_with('\n') || starts_fence(text)
}

/// Tells `{"a"`, `{a:` and `[1` from the brackets of prose, such as `{name}` and `[a link]`.
fn opens_container(text: &str) -> bool {
    let Some(inside) = text.strip_prefix(['{', '[']) else {
        return false;
    };
    let inside = inside.trim_start();
    let (word, after) = inside.split_at(first_word(inside).len());
    if after.is_empty() || inside.starts_with(['"', '\'', '“', '/', '#', '.', '…', '}', ']']) {
        return true;
    }
    if text.starts_with('{') {
        return after.trim_start().starts_with(':');
    }
    let starts_with_value = inside.starts_with(|c| matches!(c, '{' | '[' | '-' | '0'..='9'))
        || matches!(word, "true" | "false" | "null")
        || after.starts_with(',');
    starts_with_value && !is_left_open_by_prose(inside)
}

/// Whether a square bracket is one that will never close, as in `[0, 1)` or `[1 for more`.
fn is_left_open_by_prose(inside: &str) -> bool {
    let end = inside.find(['"', '\'', '{', '[', ']', '(', '/', '#', '\n']);
    let (head, rest) = inside.split_at(end.unwrap_or(inside.len()));
    let last_item = head.rsplit(',').next().unwrap_or(head);
    let is_word = |word: &str| word.starts_with(char::is_alphabetic);
    let runs_on = last_item.split_whitespace().skip(1).any(is_word);
    head.contains(')') || (runs_on && rest.starts_with('\n'))
}

/// The length of the object or array that starts the text, as far as it goes.
fn container_length(text: &str) -> usize {
    let mut depth = 0_usize;
    let mut at = 0;
    while let Some(offset) = text[at..].find(['"', '{', '[', '}', ']', '<', '`', '~']) {
        at += offset;
        let rest = &text[at..];
        match rest.as_bytes()[0] {
            b'"' => {
                at += string_length(rest);
                continue;
            }
            _ if after_closing_tag(rest).is_some() => return at,
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth > 1 => depth -= 1,
            // With more members to come, the bracket is a mistake and the object goes on.
            b'}' | b']' if !starts_member(&rest[1..]) => return at + 1,
            _ if starts_fence(rest) => return at,
            _ => {}
        }
        at += 1;
    }
    text.len()
}

/// Whether the text starts as `, "key":` does.
fn starts_member(text: &str) -> bool {
    let key = text.trim_start().strip_prefix(',').map(str::trim_start);
    key.is_some_and(|key| {
        key.starts_with('"') && key[string_length(key)..].trim_start().starts_with(':')
    })
}

/// The length of the string that starts the text. One left open ends at a line that is a fence.
fn string_length(text: &str) -> usize {
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'"' if !escaped => return at + 1,
            b'\n' if starts_fence(&text[at + 1..]) => return at,
            _ => escaped = byte == b'\\' && !escaped,
        }
    }
    text.len()
}
