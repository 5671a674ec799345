//! `Url` follows browsers, which mend what they are given. Here text must be an RFC 3986 URI first.

use std::borrow::Cow;

use fluent_uri::Uri;
use schemars::json_schema;
use url::{Host, ParseError, Url};

use super::{Reason, TextFormat, wire_format};
use crate::error::MASK;
use crate::model::Format;

const NO_HOST: Reason = "its scheme must be followed by :// and a host";

impl TextFormat for Url {
    const FORMAT: &'static Format = &Format {
        noun: "an absolute URL",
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
            url.render()
                .map_err(|_| "it changes when it is normalized")?;
        }
        Ok(url)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        let is_stable = read(self.as_str())? == *self;
        (is_stable.then(|| self.as_str().into())).ok_or("it would be read as another URL")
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
        Some(c) if text[..error.index()].contains(':') && is_never_bare(c) => {
            "it has a character that must be percent-encoded"
        }
        _ => "",
    })?;
    let url = Url::parse(text).map_err(|error| match error {
        ParseError::EmptyHost => NO_HOST,
        ParseError::InvalidPort => "its port must be at most 65535",
        _ => "its host is not valid",
    })?;
    let host = uri.authority().map_or("", |authority| authority.host());
    match (url.scheme(), url.host()) {
        ("file", _) if host.is_empty() && !uri.path().is_absolute() => {
            Err("its path must start with /")
        }
        ("http" | "https" | "ws" | "wss" | "ftp", _) if host.is_empty() => Err(NO_HOST),
        (_, Some(Host::Ipv4(address))) if host.parse() != Ok(address) => {
            Err("an IPv4 host must be four decimal numbers with no leading zeros")
        }
        _ => Ok(url),
    }
}

fn is_never_bare(c: char) -> bool {
    !c.is_ascii_graphic() || "\"<>\\^`{|}".contains(c)
}
