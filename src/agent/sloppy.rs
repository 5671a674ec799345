//! Rewrites the near-JSON that small models write, for the forgiving modes.
//!
//! Only the spelling of tokens changes. None is added, so nothing that is cut short is completed.

use std::collections::HashSet;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use schemars::Schema;
use serde_json::Value;

const OPTIONS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: true,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Words that are values in another language, and so are not taken for text inside JSON.
const LITERALS: [&str; 7] = [
    "true",
    "false",
    "null",
    "True",
    "False",
    "None",
    "undefined",
];

/// The names of a type's enums. They are the only values that may lack their quotes.
#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    pub fn of(schema: &Schema) -> Self {
        let (mut names, mut pending) = (HashSet::new(), vec![schema.as_value()]);
        while let Some(value) = pending.pop() {
            let listed = value["enum"].as_array().into_iter().flatten();
            let texts = listed.chain([&value["const"]]).filter_map(Value::as_str);
            names.extend(texts.map(str::to_lowercase));
            pending.extend(value.as_array().into_iter().flatten());
            pending.extend(value.as_object().into_iter().flat_map(|it| it.values()));
        }
        Self(names)
    }

    pub fn has(&self, word: &str) -> bool {
        word.starts_with(char::is_alphabetic) && self.0.contains(&word.to_lowercase())
    }
}

/// The text without comments and trailing commas, and with every key and string in double quotes.
pub(super) fn tidy(text: &str, names: &Names) -> Option<String> {
    if names.has(text) {
        return Some(Value::from(text).to_string());
    }
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (token, length) = first_token(rest, names)?;
        if !matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)) {
            tokens.push(token);
        }
        rest = rest[length..].trim_start();
    }
    let mut json = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let spelled = match (token, tokens.get(index + 1)) {
            (Token::Comma, Some(Token::CloseBrace | Token::CloseBracket))
                if !json.trim_end().ends_with(['{', '[']) =>
            {
                continue;
            }
            (Token::String(text), _) => &Value::from(text.as_ref()).to_string(),
            (Token::Word(key), Some(Token::Colon)) => &Value::from(*key).to_string(),
            (other, _) => other.as_str(),
        };
        // Without the space, `1 2` would become 12.
        json.extend([spelled, " "]);
    }
    Some(json)
}

fn first_token<'t>(text: &'t str, names: &Names) -> Option<(Token<'t>, usize)> {
    // The scanner takes a bare word only as a key.
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    let word = &text[..text.find(|c| !in_word(c)).unwrap_or(text.len())];
    if names.has(word) && !LITERALS.contains(&word) {
        return Some((Token::String(word.into()), word.len()));
    }
    let mut scanner = Scanner::new(text, &OPTIONS);
    let token = scanner.scan().ok()??;
    Some((token, scanner.token_end()))
}
