//! `Url` follows browsers, which mend what they are given. Here text must be an RFC 3986 URI first,
//! once the characters that can mean only themselves are percent-encoded.

use std::borrow::Cow;

use fluent_uri::Uri;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use schemars::json_schema;
use url::{Host, ParseError, Url};

use super::{TextFormat, wire_format};
use crate::echo::MASK;
use crate::model::{Format, Grammar};
use crate::problem::Reason;

impl TextFormat for Url {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::Url,
        example: "https://example.com/docs",
        keeps_offset: false,
        keywords: || {
            json_schema!({
                "format": "uri",
                "description": "Its host and port must be ones that a browser takes as written.",
            })
        },
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        let url = read(text)?;
        if url.as_str() != text {
            url.render().map_err(|_| Reason::ChangesWhenNormalized)?;
        }
        Ok(url)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        let is_stable = read(self.as_str())? == *self;
        (is_stable.then(|| self.as_str().into())).ok_or(Reason::ReadsAsAnother)
    }

    fn normalize(&mut self) {
        if self.render().is_err()
            && let Ok(url) = read(&percent_encoded(self.as_str()))
        {
            *self = url;
        }
    }

    /// Every echo masks a password after `://`. This masks one where that is mistyped or absent.
    fn shown(text: &str) -> Cow<'_, str> {
        let password = text.rsplit_once('@').and_then(|(before, host)| {
            let (start, _) = before.split_once(':').filter(|_| !before.contains("://"))?;
            Some(format!("{start}:{MASK}@{host}"))
        });
        password.map_or(text.into(), Cow::Owned)
    }
}

wire_format!(Url);

fn read(text: &str) -> Result<Url, Reason> {
    let uri = Uri::parse(text).map_err(|error| fault_at(text, error.index()))?;
    let url = Url::parse(text).map_err(|error| match error {
        ParseError::EmptyHost => Reason::NoHost,
        ParseError::InvalidPort => Reason::InvalidPort,
        _ => Reason::InvalidHost,
    })?;
    let host = uri.authority().map_or("", |authority| authority.host());
    match (url.scheme(), url.host()) {
        ("file", _) if host.is_empty() && !uri.path().is_absolute() => Err(Reason::RelativePath),
        ("http" | "https" | "ws" | "wss" | "ftp", _) if host.is_empty() => Err(Reason::NoHost),
        (_, Some(Host::Ipv4(address))) if host.parse() != Ok(address) => {
            Err(Reason::InvalidIpv4Host)
        }
        _ => Ok(url),
    }
}

/// Why text stops being a URI at this byte.
fn fault_at(text: &str, index: usize) -> Reason {
    let Some(parts) = UrlParts::of(text).filter(|parts| index >= parts.start.len()) else {
        return Reason::NoScheme;
    };
    let is_mistyped = |c: char| c.is_whitespace() || c.is_control() || c == '\\';
    let start_of_host = parts.start.len() + parts.user.len();
    let tail = text.len() - parts.tail.len()..text.len();
    if text.contains(is_mistyped) || index < start_of_host || tail.contains(&index) {
        Reason::Unencoded
    } else if !parts.host.is_ascii() {
        Reason::UnicodeHost
    } else if Host::parse(parts.host).is_ok() && index >= start_of_host + parts.host.len() {
        Reason::InvalidPort
    } else {
        Reason::InvalidHost
    }
}

/// Text that may be no URI yet, cut where a URI's parts would end. Together they are all of it.
struct UrlParts<'a> {
    /// The scheme, with its `:` or `://`.
    start: &'a str,
    /// The user and the password, with their `@`.
    user: &'a str,
    host: &'a str,
    /// The port, with its `:`.
    port: &'a str,
    /// The path, the query and the fragment.
    tail: &'a str,
}

impl<'a> UrlParts<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let colon = text.find(':')?;
        let has_authority = text[colon..].starts_with("://");
        let (start, rest) = text.split_at(colon + if has_authority { 3 } else { 1 });
        let end = rest.find(['/', '?', '#']).unwrap_or(rest.len());
        let (authority, tail) = rest.split_at(if has_authority { end } else { 0 });
        let (user, address) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
        // The colons of an IPv6 address are inside its brackets.
        let bracket = address.find(']').unwrap_or(0);
        let port_colon = address[bracket..].find(':');
        let (host, port) = address.split_at(port_colon.map_or(address.len(), |at| bracket + at));
        Some(Self {
            start,
            user,
            host,
            port,
            tail,
        })
    }
}

/// Encodes what browsers and the `url` crate leave bare, and RFC 3986 does not. White space is more
/// likely a mistake, and stays one. So does a backslash in a path, which some take for a slash.
pub(super) fn percent_encoded(text: &str) -> String {
    let Some(UrlParts {
        start,
        user,
        host,
        port,
        tail,
    }) = UrlParts::of(text)
    else {
        return text.into();
    };
    let (before, fragment) = tail.split_at(tail.find('#').map_or(tail.len(), |at| at + 1));
    let (path, query) = before.split_at(before.find('?').unwrap_or(before.len()));
    let user = encode(user, "");
    let tail = [
        encode(path, ""),
        encode(query, "\\"),
        encode(fragment, "\\#"),
    ]
    .concat();
    format!("{start}{user}{host}{port}{tail}")
}

fn encode(part: &str, also: &str) -> String {
    let mut encoded = String::with_capacity(part.len());
    for (at, c) in part.char_indices() {
        let is_bare = match c {
            '%' => {
                let digits = part.as_bytes().get(at + 1..at + 3);
                !digits.is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
            }
            _ if c.is_ascii() => "[]{}|^`\"<>".contains(c) || also.contains(c),
            _ => !c.is_whitespace() && !c.is_control(),
        };
        if is_bare {
            encoded.extend(utf8_percent_encode(
                &part[at..at + c.len_utf8()],
                NON_ALPHANUMERIC,
            ));
        } else {
            encoded.push(c);
        }
    }
    encoded
}

/// The text with its host in Punycode.
pub(super) fn with_ascii_host(text: &str) -> Cow<'_, str> {
    if let Some(UrlParts {
        start,
        user,
        host,
        port,
        tail,
    }) = UrlParts::of(text)
        && !host.is_ascii()
        && let Ok(Host::Domain(punycode)) = Host::parse(host)
    {
        return format!("{start}{user}{punycode}{port}{tail}").into();
    }
    text.into()
}
