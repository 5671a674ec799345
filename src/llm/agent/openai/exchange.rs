//! One HTTP call, with limits on time and size. It is retried after a transient failure.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Certificate, Client, Response, redirect};

use super::backoff::RetryAdvice;
use super::endpoint::Endpoint;
use super::error::{CallFailure, OpenAiError};
use super::response::{self, OnPiece};
use crate::agent::Reply;
use crate::echo::{self, MASK};
use crate::types::Secret;

#[derive(Clone)]
pub(super) struct Connection {
    /// It is built for the first call, when its timeout is known. Clones share it.
    http: Arc<OnceLock<Client>>,
    timeout: Duration,
    pub endpoint: Endpoint,
    /// Empty if there is none.
    pub key: Secret,
    pub headers: Vec<(String, Secret)>,
    pub max_bytes: usize,
    pub max_retries: u32,
    /// The user's own way to wait before a call is repeated.
    pub sleep: Option<Arc<dyn Fn(Duration) + Send + Sync>>,
}

impl Connection {
    pub fn to(endpoint: Endpoint) -> Self {
        Self {
            http: Arc::default(),
            timeout: Duration::from_secs(120),
            endpoint,
            key: Secret::default(),
            headers: Vec::new(),
            max_bytes: 32 << 20,
            max_retries: 2,
            sleep: None,
        }
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        // reqwest panics on a deadline that the clock cannot hold, as with `Duration::MAX`.
        self.timeout = timeout.min(Duration::from_secs(u32::MAX.into()));
        self.http = Arc::default();
    }

    pub async fn post(&self, body: &str, listener: OnPiece<'_>) -> Result<Reply, OpenAiError> {
        let mut failures = 0;
        loop {
            let mut advice = RetryAdvice::default();
            let mut has_streamed_text = false;
            let attempt = async {
                let response = self.send(body).await?;
                advice = RetryAdvice::of(response.headers());
                let mut listener = |text| {
                    has_streamed_text = true;
                    listener(text);
                };
                response::read(response, self.max_bytes, &mut listener).await
            };
            let fault = match attempt.await {
                Ok(reply) => return Ok(reply),
                Err(fault) => fault,
            };
            // Text that has been shown cannot be taken back.
            let may_repeat = failures < self.max_retries && !has_streamed_text;
            let Some(wait) = advice.wait(&fault, failures).filter(|_| may_repeat) else {
                return Err(self.explain(&fault));
            };
            match self.sleep.clone() {
                // It may block, which on this thread would hold up every other call.
                Some(sleep) => drop(tokio::task::spawn_blocking(move || sleep(wait)).await),
                None => tokio::time::sleep(wait).await,
            }
            failures += 1;
        }
    }

    /// The key without the line break that a file may have left on it.
    fn key(&self) -> Option<&str> {
        Some(self.key.expose().trim()).filter(|key| !key.is_empty())
    }

    /// What a server might repeat and must not be shown: the key, and the long words of headers.
    fn secrets(&self) -> impl Iterator<Item = &str> {
        const SHORTEST_TOKEN: usize = 8;

        let words = self
            .headers
            .iter()
            .flat_map(|(_, value)| value.expose().split_whitespace());
        self.key()
            .into_iter()
            .chain(words.filter(|word| word.len() >= SHORTEST_TOKEN))
    }

    async fn send(&self, body: &str) -> Result<Response, CallFailure> {
        let url = self
            .endpoint
            .url()
            .ok_or("must be a URL such as https://api.openai.com/v1")?;
        let request = self.client()?.post(url).headers(self.header_map()?);
        Ok(request.body(body.to_owned()).send().await?)
    }

    fn client(&self) -> Result<&Client, reqwest::Error> {
        if let Some(client) = self.http.get() {
            return Ok(client);
        }
        // These join the system's roots, of which a container may have none.
        let mozilla_roots = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter();
        let mozilla_roots = mozilla_roots.filter_map(|root| Certificate::from_der(root).ok());
        let mut builder = Client::builder()
            .user_agent(concat!("typefence/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .read_timeout(self.timeout)
            .tls_certs_merge(mozilla_roots);
        if self.endpoint.is_loopback() {
            builder = builder.no_proxy();
        }
        let client = builder.build()?;
        Ok(self.http.get_or_init(|| client))
    }

    fn header_map(&self) -> Result<HeaderMap, CallFailure> {
        let mut headers = HeaderMap::new();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        if let Some(key) = self.key() {
            if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err("the API key must be ASCII, with no space or control character".into());
            }
            let mut bearer = HeaderValue::try_from(format!("Bearer {key}"))
                .expect("visible ASCII is valid in a header");
            bearer.set_sensitive(true);
            headers.insert(AUTHORIZATION, bearer);
        }
        for (name, value) in &self.headers {
            // Neither is shown, since a key may have been given in the place of the name.
            let name = HeaderName::try_from(name).map_err(|_| "the name of a header is invalid")?;
            let mut value = HeaderValue::try_from(value.expose().trim()).map_err(|_| {
                CallFailure::Other(format!("the value of the header `{name}` is invalid"))
            })?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        Ok(headers)
    }

    fn explain(&self, fault: &CallFailure) -> OpenAiError {
        let (status, cause) = match fault {
            CallFailure::Status(code, text) if text.is_empty() => {
                (Some(*code), format!("HTTP {code}"))
            }
            CallFailure::Status(code, text) | CallFailure::NoQuota(code, text) => {
                (Some(*code), format!("HTTP {code}: {text}"))
            }
            CallFailure::Timeout => (
                None,
                format!("timed out after {:?} of silence", self.timeout),
            ),
            CallFailure::TooLong => (None, format!("the reply is over {} bytes", self.max_bytes)),
            CallFailure::Connection(text) | CallFailure::Other(text) => (None, text.clone()),
        };
        // Masked before it is clipped, which could leave half of a key.
        let cause = self
            .secrets()
            .fold(cause, |cause, secret| cause.replace(secret, MASK));
        OpenAiError {
            message: format!("{:?}: {}", self.endpoint, echo::message(&cause)),
            status,
            is_timeout: matches!(fault, CallFailure::Timeout),
        }
    }
}

impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connection")
            .field("endpoint", &self.endpoint)
            .field("key", &self.key().map(|_| &self.key))
            .field("max_retries", &self.max_retries)
            .field("timeout", &self.timeout)
            .field("max_bytes", &self.max_bytes)
            .finish_non_exhaustive()
    }
}
