//! Passwords inside URLs.
//!
//! The text may be no valid URL, and a password may hold any character, so these functions take a
//! wider reading than a URL parser would.

use std::borrow::Cow;
use std::ops::Range;

/// What stands for a secret wherever one is printed.
pub const MASK: &str = "**********";

/// How the name of a parameter that holds a credential ends, in any case.
const SECRET_ENDINGS: [&str; 13] = [
    "password",
    "passwd",
    "pwd",
    "secret",
    "token",
    "apikey",
    "api_key",
    "api-key",
    "access_key",
    "accesskey",
    "secret_key",
    "signature",
    "credential",
];
/// Whole names, which as endings would also match `sort_key` or `bypass`.
const SECRET_NAMES: [&str; 4] = ["key", "pass", "auth", "sig"];
/// How a scheme ends in which a user with no password is a token. For `ssh` it is just a user.
const TOKEN_SCHEMES: [&str; 7] = ["http", "https", "ws", "wss", "redis", "rediss", "nats"];

/// Masks the password after a user's name, a token in its place, and parameters such as `password=`.
pub fn mask_url_passwords(text: &str) -> Cow<'_, str> {
    // The search for one character is much the faster, and settles most text.
    if !(text.contains(':') && text.contains("://")) {
        return text.into();
    }
    let masked = match user_password(text) {
        Some(Range { start, end }) => mask_tokens(&text[..start]) + MASK + &text[end..],
        None => mask_tokens(text),
    };
    mask_parameters(&masked).into_owned().into()
}

pub fn holds_password(text: &str) -> bool {
    mask_url_passwords(text) != text
}

/// What stands between `scheme://user:` and the last `@`.
fn user_password(text: &str) -> Option<Range<usize>> {
    let end = text.rfind('@')?;
    let mut schemes = text[..end].match_indices("://").map(|(at, _)| at);
    let user = schemes.find(|&at| !is_plain_web_address(text, at, end))? + "://".len();
    let colon = user + text[user..end].find(':')?;
    Some(colon + 1..end)
}

/// Whether the URL whose scheme ends at `at` has no password, so that the `@` at `sign` is part
/// of a path, a query or a later URL.
fn is_plain_web_address(text: &str, at: usize, sign: usize) -> bool {
    let before = &text[..at];
    let after = &text[at + "://".len()..];
    let authority = authority(after);
    let host = authority.rsplit('@').next().unwrap_or(authority);
    let past_ipv6 = authority.rsplit(']').next().unwrap_or(authority);
    if !ends_with_any(before, &["http", "https"]) {
        return false;
    }
    let Some((name, port)) = past_ipv6.split_once(':') else {
        return true;
    };
    if host != authority || port.parse::<u16>().is_err() {
        return false;
    }
    // `u:12/ab@h` may be a host and a port, or a password that starts with digits. It is taken
    // for the first only if the name is like a host, or the sign is where a path would have one.
    let start = text.len() - after.len() + authority.len();
    let mut path = text[start.min(sign)..sign].bytes().skip(1).take(256);
    name.is_empty()
        || name == "localhost"
        || name.contains('.')
        || text[..sign].ends_with('/')
        || path.any(|byte| matches!(byte, b'/' | b'=' | b' '))
}

fn ends_with_any(text: &str, schemes: &[&str]) -> bool {
    let end = |length| {
        text.len()
            .checked_sub(length)
            .and_then(|start| text.get(start..))
    };
    schemes
        .iter()
        .any(|scheme| end(scheme.len()).is_some_and(|end| end.eq_ignore_ascii_case(scheme)))
}

fn authority(after_scheme: &str) -> &str {
    after_scheme
        .split(['/', '?', '#'])
        .next()
        .unwrap_or(after_scheme)
}

/// Masks each user that has no password, in the schemes where that is how a token is sent.
fn mask_tokens(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    for part in text.split_inclusive("://") {
        let takes_token = ends_with_any(
            masked.strip_suffix("://").unwrap_or_default(),
            &TOKEN_SCHEMES,
        );
        let user = authority(part).rsplit_once('@').map(|(user, _)| user);
        match user.filter(|user| !user.is_empty() && !user.contains(':') && takes_token) {
            Some(token) => masked.extend([MASK, &part[token.len()..]]),
            None => masked.push_str(part),
        }
    }
    masked
}

/// Masks the value of each parameter that is named like a credential, in a query or a fragment.
/// JDBC separates them by `;`.
pub fn mask_parameters(text: &str) -> Cow<'_, str> {
    let first = || {
        let url = text.find("://")?;
        Some(url + text[url..].find(['?', '#', ';'])?)
    };
    let Some(first) = first() else {
        return text.into();
    };
    let mut masked = text[..first].to_owned();
    let mut rest = &text[first..];
    let mut separator = ';';
    while let Some(at) = rest.find(['?', '#', '=']) {
        let (head, tail) = rest.split_at(at + 1);
        masked.push_str(head);
        rest = tail;
        match head.strip_suffix('=').map(str::to_ascii_lowercase) {
            None => separator = '&',
            Some(name) if is_secret_name(&name) => {
                masked.push_str(MASK);
                rest = rest.find(separator).map_or("", |end| &rest[end..]);
            }
            Some(_) => {}
        }
    }
    (masked + rest).into()
}

/// `before` is all that stands between the last `=` and this one.
fn is_secret_name(before: &str) -> bool {
    let name = before.rsplit(['&', ';']).next().unwrap_or(before);
    SECRET_NAMES.contains(&name) || SECRET_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a URL in the text seems to have a comma in its password. Split there, its halves would
/// no longer look like a password.
pub fn has_comma_in_password(text: &str) -> bool {
    let urls = text.split("://").skip(1);
    urls.filter_map(|url| url.split_once('@')?.0.split_once(':'))
        .any(|(user, password)| !user.contains(['/', '[']) && password.contains(','))
}
