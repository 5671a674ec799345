use std::fmt;
use std::net::IpAddr;

use reqwest::Url;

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
    pub fn url(&self) -> Option<Url> {
        let url = Url::parse(&self.0).ok()?;
        matches!(url.scheme(), "http" | "https").then_some(url)
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.host();
        let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
        host == "localhost" || address.is_ok_and(|address| address.is_loopback())
    }

    /// Whether it is OpenAI's own API, and not one of the many that differ from it in small ways.
    pub fn is_openai(&self) -> bool {
        const DOMAINS: [&str; 3] = [
            ".openai.com",
            ".openai.azure.com",
            ".cognitiveservices.azure.com",
        ];
        let host = self.host();
        DOMAINS.iter().any(|domain| host.ends_with(domain))
    }

    /// OpenAI's reasoning models refuse the older key, and Ollama passes over the newer one.
    pub fn max_tokens_key(&self) -> &'static str {
        if self.is_openai() {
            "max_completion_tokens"
        } else {
            "max_tokens"
        }
    }

    fn host(&self) -> String {
        let host = |url: Url| url.host_str().map(String::from);
        self.url().and_then(host).unwrap_or_default()
    }
}

/// Shows nothing of an invalid URL, which may be a key in the wrong place.
impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.url() {
            // The password goes first, as it may hold a question mark.
            Some(_) => f.write_str(split_query(&echo::message(&self.0)).0),
            None => f.write_str("the base URL"),
        }
    }
}

fn split_query(url: &str) -> (&str, &str) {
    url.split_at(url.find('?').unwrap_or(url.len()))
}

#[cfg(test)]
mod tests {
    use super::Endpoint;

    #[test]
    fn only_openais_own_hosts_count_as_openai() {
        for (url, is_openai) in [
            ("https://api.openai.com/v1", true),
            ("https://EU.API.OPENAI.COM:443/v1/", true),
            (
                "https://team.openai.azure.com/openai/v1?api-version=1",
                true,
            ),
            ("https://api.openai.com@example.com/v1", false),
            ("https://notopenai.com/v1", false),
            ("http://localhost:11434/api.openai.com", false),
            ("api.openai.com", false),
        ] {
            let endpoint = Endpoint::new(url);
            assert_eq!(endpoint.is_openai(), is_openai, "{url}");
            assert_eq!(
                endpoint.max_tokens_key() == "max_completion_tokens",
                is_openai
            );
        }
    }
}
