//! Keeps the passwords in URLs from a model.
//!
//! An error masks whatever might be a credential. A model has to work with what it is sent, so
//! here only the credentials before a host and a parameter named as a password are masked. The
//! text around a URL stays, and so does a token for the next page.

use std::mem;

use serde_json::Value;

use crate::echo;

const PASSWORD_NAMES: [&str; 3] = ["password", "passwd", "pwd"];

pub(crate) fn mask_in_value(value: &mut Value) {
    match value {
        Value::String(text) if text.contains("://") => *text = mask_in_text(text),
        Value::Array(items) => items.iter_mut().for_each(mask_in_value),
        Value::Object(members) => {
            members.values_mut().for_each(mask_in_value);
            if members.keys().any(|key| key.contains("://")) {
                let unmasked = mem::take(members).into_iter();
                members.extend(unmasked.map(|(key, member)| (mask_in_text(&key), member)));
            }
        }
        _ => {}
    }
}

pub(crate) fn mask_in_text(text: &str) -> String {
    let ends_url = |c: char| c.is_whitespace() || matches!(c, '"' | '<' | '>' | '`');
    let mut masked = String::with_capacity(text.len());
    for word in text.split_inclusive(ends_url) {
        let url = word.strip_suffix(ends_url).unwrap_or(word);
        mask_in_word(url, &mut masked);
        masked += &word[url.len()..];
    }
    masked
}

/// A word may hold several URLs, as a list between commas does.
fn mask_in_word(word: &str, masked: &mut String) {
    let mut parts = word.split("://");
    let mut scheme = parts.next().unwrap_or_default();
    *masked += scheme;
    for part in parts {
        let (credentials, rest) = part.split_at(credentials_end(part));
        let start = format!("{scheme}://{credentials}");
        let start = echo::mask_url_passwords(&start);
        *masked += &start[start.find("://").unwrap_or_default()..];
        mask_parameters(rest, masked);
        scheme = part;
    }
}

/// Where the host starts, in what follows a URL's scheme.
fn credentials_end(url: &str) -> usize {
    let authority = url.split(['/', '?', '#']).next().unwrap_or(url);
    let host = authority.rsplit(['@', ']']).next().unwrap_or(authority);
    // What follows a colon and is no port is a password, which someone has not escaped.
    let is_port = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic)
    };
    let goes_on = host
        .split_once(':')
        .is_some_and(|(_, after)| !is_port(after));
    let searched = if goes_on { url } else { authority };
    searched.rfind('@').map_or(0, |at| at + 1)
}

/// JDBC separates parameters by `;`.
fn mask_parameters(text: &str, masked: &mut String) {
    const SEPARATORS: [char; 3] = ['?', '&', ';'];

    let is_password = |name: &str| {
        let name = name.to_ascii_lowercase();
        PASSWORD_NAMES.iter().any(|ending| name.ends_with(ending))
    };
    for piece in text.split_inclusive(SEPARATORS) {
        let parameter = piece.strip_suffix(SEPARATORS).unwrap_or(piece);
        match parameter.split_once('=') {
            Some((name, _)) if is_password(name) => {
                masked.extend([name, "=", echo::MASK, &piece[parameter.len()..]]);
            }
            _ => *masked += piece,
        }
    }
}
