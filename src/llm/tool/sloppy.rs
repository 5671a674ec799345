//! Rewrites the near-JSON that small models write, for the forgiving modes.
//!
//! Only the spelling of tokens changes. None is added, so nothing that is cut short is completed.

use std::borrow::Cow;
use std::collections::HashSet;

use schemars::Schema;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::{Boundary, Parser};

/// The text as JSON, if the parser forgives and it is near enough. Otherwise it is left as it is,
/// so that an error points into what the model wrote.
pub(crate) fn to_json_if_near<'t, T: Boundary>(parser: &Parser, text: &'t str) -> Cow<'t, str> {
    if !forgives(parser) || parser.check_size(text.len()).is_err() || is_json(text) {
        return text.into();
    }
    let json = tidy(text.trim(), &EnumNames::of(&T::schema()));
    json.filter(|json| is_json(json))
        .map_or(text.into(), Cow::Owned)
}

pub(crate) fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Whether the parser is in a mode that reads text as the value that it spells.
fn forgives(parser: &Parser) -> bool {
    let unlimited = parser.clone().max_bytes(usize::MAX);
    unlimited.json::<bool>(r#""true""#).is_ok()
}

/// The names of a type's enums. They are the only text values that may lack their quotes.
struct EnumNames(HashSet<String>);

impl EnumNames {
    fn of(schema: &Schema) -> Self {
        let mut names = HashSet::new();
        let mut pending = vec![schema.as_value()];
        while let Some(value) = pending.pop() {
            let listed = value["enum"].as_array().into_iter().flatten();
            let texts = listed.chain([&value["const"]]).filter_map(Value::as_str);
            names.extend(texts.map(str::to_lowercase));
            pending.extend(value.as_array().into_iter().flatten());
            pending.extend(value.as_object().into_iter().flat_map(|it| it.values()));
        }
        Self(names)
    }

    fn has(&self, word: &str) -> bool {
        word.starts_with(char::is_alphabetic) && self.0.contains(&word.to_lowercase())
    }
}

fn tidy(text: &str, names: &EnumNames) -> Option<String> {
    if names.has(text) {
        return Some(quoted(text));
    }
    let mut json = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let word = first_word(rest);
        if matches!(first, '"' | '\'') {
            rest = skip_blanks(respell_string(&rest[1..], first, &mut json)?)?;
        } else if word.is_empty() {
            rest = skip_blanks(&rest[first.len_utf8()..])?;
            let follows_member = !json.ends_with(['{', '[']);
            let is_trailing_comma = first == ',' && follows_member && rest.starts_with(['}', ']']);
            if !is_trailing_comma {
                json.push(first);
            }
        } else {
            rest = skip_blanks(&rest[word.len()..])?;
            json += &respell_word(word, rest.starts_with(':'), names)?;
        }
    }
    Some(json)
}

/// Skips white space and comments. Gives `None` for a comment that ends the text: like one that
/// starts it, that is prose beside the value.
fn skip_blanks(text: &str) -> Option<&str> {
    let mut rest = text.trim_start();
    loop {
        let (_, after) = if let Some(comment) = rest.strip_prefix("//") {
            comment.split_once('\n')?
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.split_once("*/")?
        } else {
            return Some(rest);
        };
        rest = Some(after.trim_start()).filter(|rest| !rest.is_empty())?;
    }
}

/// The name or the number that starts the text, which may be empty.
pub(crate) fn first_word(text: &str) -> &str {
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '+' | '.');
    &text[..text.find(|c| !in_word(c)).unwrap_or(text.len())]
}

fn respell_word(word: &str, is_key: bool, names: &EnumNames) -> Option<String> {
    let literal = match word {
        _ if is_key => return Some(quoted(word)),
        "true" | "false" | "null" => word,
        // Nothing tells Python's literal from an enum's name.
        "True" | "False" | "None" | "undefined" if names.has(word) => return None,
        "True" => "true",
        "False" => "false",
        "None" => "null",
        _ if names.has(word) => return Some(quoted(word)),
        _ => word,
    };
    // Without the space, `1 2` would become 12.
    Some(format!("{literal} "))
}

/// Writes the string whose opening `quote` came before `text`, and gives what follows it.
///
/// A backslash that starts no escape is kept, as in `\(a\)`. Whoever wrote it may have meant the
/// same by the `\n` of `C:\data\new`, so a string that has both is not read.
fn respell_string<'t>(text: &'t str, quote: char, json: &mut String) -> Option<&'t str> {
    let mut has_escape = false;
    let mut has_stray_backslash = false;
    let mut chars = text.chars();
    json.push('"');
    loop {
        match chars.next()? {
            c if c == quote => break,
            '"' => *json += "\\\"",
            '\\' => match chars.clone().next()? {
                '\'' => json.extend(chars.next()),
                c @ ('"' | '/' | '\\' | 'b' | 'f' | 'n' | 'r' | 't' | 'u') => {
                    has_escape |= c != '"';
                    json.extend(['\\', chars.next()?]);
                }
                _ if is_foreign_escape(chars.as_str()) => return None,
                _ => {
                    has_stray_backslash = true;
                    *json += r"\\";
                }
            },
            c if c < ' ' => *json += &format!("\\u{:04x}", u32::from(c)),
            c => json.push(c),
        }
    }
    json.push('"');
    (!(has_escape && has_stray_backslash)).then_some(chars.as_str())
}

/// Whether Python would read a backslash and this text as one character, or as none.
fn is_foreign_escape(text: &str) -> bool {
    match text.as_bytes() {
        [b'x' | b'U', high, low, ..] => high.is_ascii_hexdigit() && low.is_ascii_hexdigit(),
        [b'0'..=b'7' | b'\r' | b'\n', ..] => true,
        _ => false,
    }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}
