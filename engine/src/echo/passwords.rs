//! Passwords inside URLs.
//!
//! The text may be no valid URL, and a password may hold any character, so these functions take a
//! wider reading than a URL parser would.

use std::borrow::Cow;
use std::ops::Range;

/// What stands for a secret wherever one is printed.
pub const MASK: &str = "**********";

/// How the name of a parameter that holds a credential ends, in any case.
const SECRET_NAMES: [&str; 8] = [
    "password", "passwd", "pwd", "secret", "token", "apikey", "api_key", "api-key",
];

/// Masks the password after a user's name, and parameters such as `password=`.
pub fn mask_url_passwords(text: &str) -> Cow<'_, str> {
    if !text.contains(':') {
        return text.into();
    }
    match user_password(text) {
        Some(Range { start, end }) => {
            let masked = [&text[..start], MASK, &text[end..]].concat();
            mask_parameters(&masked).into_owned().into()
        }
        None => mask_parameters(text),
    }
}

/// What stands between `scheme://user:` and the last `@`.
fn user_password(text: &str) -> Option<Range<usize>> {
    let end = text.rfind('@')?;
    let (scheme_end, _) = (text[..end].match_indices("://"))
        .find(|&(at, _)| !is_plain_web_address(&text[..at], &text[at + "://".len()..]))?;
    let user = scheme_end + "://".len();
    let colon = user + text[user..end].find(':')?;
    Some(colon + 1..end)
}

/// Whether a host and perhaps a port come next, so that a later `@` is part of a path or a query.
fn is_plain_web_address(before: &str, after: &str) -> bool {
    let authority = after.split(['/', '?', '#']).next().unwrap_or(after);
    let past_ipv6 = authority.rsplit(']').next().unwrap_or(authority);
    (before.ends_with("http") || before.ends_with("https"))
        && !authority.contains('@')
        && (past_ipv6.split_once(':')).is_none_or(|(_, port)| port.parse::<u16>().is_ok())
}

/// Masks the value of each parameter that is named like a credential. JDBC separates them by `;`.
pub fn mask_parameters(text: &str) -> Cow<'_, str> {
    let first = || {
        let url = text.find("://")?;
        Some(url + text[url..].find(['?', ';'])?)
    };
    let Some(first) = first() else {
        return text.into();
    };
    let (mut masked, mut rest) = (text[..first].to_owned(), &text[first..]);
    let mut separator = ';';
    while let Some(at) = rest.find(['?', '=']) {
        let (head, tail) = rest.split_at(at + 1);
        masked.push_str(head);
        rest = tail;
        match head.strip_suffix('=').map(str::to_ascii_lowercase) {
            None => separator = '&',
            Some(name) if SECRET_NAMES.iter().any(|secret| name.ends_with(secret)) => {
                masked.push_str(MASK);
                rest = rest.find(separator).map_or("", |end| &rest[end..]);
            }
            Some(_) => {}
        }
    }
    (masked + rest).into()
}

/// Whether the text stops inside a URL's password: after a colon, with neither a port nor an `@`.
pub(crate) fn stops_in_password(text: &str) -> bool {
    let authority = text.split_once("://").map(|(_, authority)| authority);
    let after_colon = authority
        .filter(|authority| !authority.contains(['@', '/', '[']))
        .and_then(|authority| authority.split_once(':'));
    after_colon.is_some_and(|(_, port)| port.trim().parse::<u16>().is_err())
}
