//! `Url` follows browsers, which mend what they are given. Here text must be an RFC 3986 URI first.

use std::borrow::Cow;

use fluent_uri::Uri;
use percent_encoding::{AsciiSet, utf8_percent_encode};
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
    let uri = Uri::parse(text).map_err(|error| match text[error.index()..].chars().next() {
        Some(c) if text[..error.index()].contains(':') && is_never_bare(c) => Reason::Unencoded,
        _ => Reason::Unlike,
    })?;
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

/// Encodes what a browser's address bar shows bare. A space or a backslash is more likely a mistake,
/// and stays one.
pub(super) fn encode(text: &str) -> Option<String> {
    const SHOWN_BARE: &AsciiSet = &AsciiSet::EMPTY
        .add(b'[')
        .add(b']')
        .add(b'{')
        .add(b'}')
        .add(b'|')
        .add(b'^')
        .add(b'`')
        .add(b'"')
        .add(b'<')
        .add(b'>');
    let (scheme, rest) = text.split_once("://")?;
    let (authority, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let (user, host) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
    let (name, port) = host.split_at(host.find(':').unwrap_or(host.len()));
    let name = match Host::parse(name) {
        Ok(Host::Domain(punycode)) if !name.is_ascii() => punycode,
        _ => name.into(),
    };
    let [user, tail] = [user, tail].map(|part| utf8_percent_encode(part, SHOWN_BARE));
    (!text.contains(char::is_whitespace)).then(|| format!("{scheme}://{user}{name}{port}{tail}"))
}

fn is_never_bare(c: char) -> bool {
    !c.is_ascii_graphic() || "\"<>\\^`{|}".contains(c)
}
