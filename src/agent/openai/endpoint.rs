use std::fmt;
use std::net::IpAddr;

use ureq::http::Uri;

use crate::__private::echo;

/// The URL of a server's chat completions. It prints without its password and its query, either
/// of which may be a key.
#[derive(Clone)]
pub(super) struct Endpoint {
    address: String,
    query: String,
}

impl Endpoint {
    pub fn new(base_url: &str) -> Self {
        let url = base_url.trim();
        let (base, query) = url.split_at(url.find('?').unwrap_or(url.len()));
        Self {
            address: format!("{}/chat/completions", base.trim_end_matches('/')),
            query: query.into(),
        }
    }

    /// The URL, if it is one of HTTP.
    pub fn uri(&self) -> Option<Uri> {
        let uri = Uri::try_from(format!("{}{}", self.address, self.query)).ok()?;
        matches!(uri.scheme_str(), Some("http" | "https")).then_some(uri)
    }

    pub fn is_loopback(&self) -> bool {
        let is_loopback = |host: &str| {
            let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
            host == "localhost" || address.is_ok_and(|address| address.is_loopback())
        };
        (self.uri()).is_some_and(|uri| uri.host().is_some_and(is_loopback))
    }
}

/// Shows nothing of an invalid URL, which may be a key in the wrong place.
impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.uri() {
            Some(_) => f.write_str(&echo::message(&self.address)),
            None => f.write_str("the base URL"),
        }
    }
}
