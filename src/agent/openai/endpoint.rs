use std::fmt;
use std::net::IpAddr;

use ureq::http::Uri;

use crate::echo;

/// The URL of a server's chat completions. It prints without its password and its query, either
/// of which may be a key.
#[derive(Clone)]
pub(super) struct Endpoint(String);

impl Endpoint {
    pub fn new(base_url: &str) -> Self {
        let (base, query) = split_query(base_url.trim());
        let base = base.trim_end_matches('/');
        Self(format!("{base}/chat/completions{query}"))
    }

    /// The URL, if it is one of HTTP.
    pub fn uri(&self) -> Option<Uri> {
        let uri = Uri::try_from(&self.0).ok()?;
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
            // The password goes first, as it may hold a question mark.
            Some(_) => f.write_str(split_query(&echo::message(&self.0)).0),
            None => f.write_str("the base URL"),
        }
    }
}

fn split_query(url: &str) -> (&str, &str) {
    url.split_at(url.find('?').unwrap_or(url.len()))
}
