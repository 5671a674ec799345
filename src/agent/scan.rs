//! One pass over a reply, which finds what looks like JSON outside its reasoning.
//!
//! A value is always taken whole, however broken, so that a part of it is never mistaken for an
//! answer. The scan never goes back, which keeps it linear.

use serde::de::IgnoredAny;

const FENCES: [&str; 2] = ["```", "~~~"];
const REASONING_TAGS: [(&str, &str); 4] = [
    ("[THINK]", "[/THINK]"),
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<reasoning>", "</reasoning>"),
];

pub(super) enum Piece<'a> {
    Json(Candidate<'a>),
    /// A closing tag alone. The chat template opened the block, so all before it is reasoning.
    EndOfReasoning,
    /// A reasoning block that never ends, by its opening tag.
    Unclosed(&'static str),
}

#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub json: &'a str,
    pub placement: Placement,
    /// Whether it comes right after the word "not", as what the answer is not.
    pub is_denied: bool,
}

/// The later a placement comes here, the more it looks like the answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Placement {
    /// Brackets of prose or code, such as `- [ ]`, `main() {}` and `items[0]`.
    Punctuation,
    InSentence,
    /// Fenced, on lines of its own, or left open at the end.
    Apart,
}

pub(super) struct Scan<'a> {
    reply: &'a str,
    rest: &'a str,
    /// Whether a word counts as a value when it has a line to itself.
    is_name: &'a dyn Fn(&str) -> bool,
    starts_line: bool,
    follows_word: bool,
    /// Whether anything has come that is neither a candidate, a fence nor reasoning.
    pub has_prose: bool,
}

impl<'a> Scan<'a> {
    pub fn new(reply: &'a str, is_name: &'a dyn Fn(&str) -> bool) -> Self {
        Self {
            reply,
            rest: reply.strip_prefix('\u{feff}').unwrap_or(reply),
            is_name,
            starts_line: true,
            follows_word: false,
            has_prose: false,
        }
    }

    fn passed(&self) -> &'a str {
        &self.reply[..self.reply.len() - self.rest.len()]
    }

    /// What follows a reasoning tag in quotes, which is spoken of and not used.
    fn after_quoted_tag(&self) -> Option<&'a str> {
        let quote =
            (self.passed().chars().next_back()).filter(|c| matches!(c, '`' | '"' | '\''))?;
        let mut tags = REASONING_TAGS
            .iter()
            .flat_map(|&(open, close)| [open, close]);
        let rest = tags.find_map(|tag| self.rest.strip_prefix(tag))?;
        rest.strip_prefix(quote).filter(|_| !starts_fence(rest))
    }

    fn resume_line(&mut self, rest: &'a str) {
        (self.rest, self.starts_line, self.follows_word) = (rest, true, false);
    }

    fn candidate(&mut self) -> Option<Candidate<'a>> {
        let (length, closed) = if opens_container(self.rest) {
            container(self.rest)
        } else if self.starts_line {
            (lone_scalar(self.rest, self.is_name)?, true)
        } else {
            return None;
        };
        let (json, rest) = self.rest.split_at(length);
        let placement = if !closed || (self.starts_line && ends_line(rest)) {
            Placement::Apart
        } else if is_empty(json) || (self.follows_word && json.starts_with('[')) {
            Placement::Punctuation
        } else {
            Placement::InSentence
        };
        let is_denied = self.passed().trim_end_matches([' ', '`']).ends_with(" not");
        (self.rest, self.starts_line) = (rest, false);
        Some(Candidate {
            json,
            placement,
            is_denied,
        })
    }
}

impl<'a> Iterator for Scan<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        loop {
            let first = self.rest.chars().next()?;
            if let Some(rest) = self.after_quoted_tag() {
                (self.rest, self.starts_line, self.has_prose) = (rest, false, true);
            } else if let Some(rest) = after_closing_tag(self.rest) {
                // In the middle of a line it may be text that the model quotes.
                self.has_prose = !self.starts_line;
                self.resume_line(rest);
                return Some(Piece::EndOfReasoning);
            } else if let Some((open, close)) = opening_tag(self.rest) {
                let rest = self.rest.split_once(close).map(|(_, rest)| rest);
                self.resume_line(rest.unwrap_or_default());
                if rest.is_none() {
                    return Some(Piece::Unclosed(open));
                }
            } else if let Some(rest) = after_fence(self.rest) {
                self.resume_line(rest);
            } else if let Some(candidate) = self.candidate() {
                if candidate.placement != Placement::Punctuation {
                    return Some(Piece::Json(candidate));
                }
                self.has_prose = true;
            } else {
                self.has_prose |= !first.is_whitespace();
                self.rest = &self.rest[first.len_utf8()..];
                self.starts_line = first == '\n' || (self.starts_line && first.is_whitespace());
                self.follows_word = first.is_alphanumeric() || matches!(first, '_' | ')');
            }
        }
    }
}

fn opening_tag(text: &str) -> Option<(&'static str, &'static str)> {
    (REASONING_TAGS.into_iter()).find(|(open, _)| text.starts_with(open))
}

fn after_closing_tag(text: &str) -> Option<&str> {
    (REASONING_TAGS.iter()).find_map(|(_, close)| text.strip_prefix(close))
}

/// What follows a fence and the name of its language.
fn after_fence(text: &str) -> Option<&str> {
    let rest = FENCES.iter().find_map(|fence| text.strip_prefix(fence))?;
    let language = rest.trim_start_matches(['`', '~']);
    if !language.starts_with(char::is_alphabetic) {
        return Some(language);
    }
    Some(language.trim_start_matches(char::is_alphanumeric))
}

fn starts_fence(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t']);
    FENCES.iter().any(|fence| text.starts_with(fence))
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
    let (word, after) = split_word(inside);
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

fn is_empty(container: &str) -> bool {
    let inside = container.strip_prefix(['{', '[']).map(str::trim_start);
    matches!(inside, Some("}" | "]"))
}

fn split_word(text: &str) -> (&str, &str) {
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '+' | '.');
    text.split_at(text.find(|c| !in_word(c)).unwrap_or(text.len()))
}

/// The length of the object or array that starts the text, and whether it closes.
fn container(text: &str) -> (usize, bool) {
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(offset) = text[at..].find(['"', '{', '[', '}', ']', '<', '`', '~']) {
        at += offset;
        let rest = &text[at..];
        match rest.as_bytes()[0] {
            b'"' => {
                at += string(rest);
                continue;
            }
            _ if after_closing_tag(rest).is_some() => return (at, false),
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth > 1 => depth -= 1,
            // With more members to come, the bracket is a mistake and the object goes on.
            b'}' | b']' if !starts_member(&rest[1..]) => return (at + 1, true),
            _ if starts_fence(rest) => return (at, false),
            _ => {}
        }
        at += 1;
    }
    (text.len(), false)
}

/// Whether the text starts as `, "key":` does.
fn starts_member(text: &str) -> bool {
    let key = text.trim_start().strip_prefix(',').map(str::trim_start);
    key.is_some_and(|key| key.starts_with('"') && key[string(key)..].trim_start().starts_with(':'))
}

/// The length of the string that starts the text. One left open ends at a line that is a fence.
fn string(text: &str) -> usize {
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

/// The length of a string, number, boolean, null or name that has the rest of the line to itself.
fn lone_scalar(text: &str, is_name: &dyn Fn(&str) -> bool) -> Option<usize> {
    let quoted = text.starts_with('"');
    let length = if quoted {
        string(text)
    } else {
        split_word(text).0.len()
    };
    let is_json = || match serde_json::from_str::<IgnoredAny>(text[..length].trim_ascii_end()) {
        Ok(_) => true,
        Err(error) if quoted => error.is_eof(),
        Err(_) => is_name(&text[..length]),
    };
    (length > 0 && ends_line(&text[length..]) && is_json()).then_some(length)
}
