//! One blocking HTTP call, within its limits of time and size, and repeated if that is wanted.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, thread};

use ureq::Body;
use ureq::http::{HeaderName, HeaderValue, Response};

use super::backoff::Advice;
use super::completion::{self, Completion};
use super::endpoint::Endpoint;
use super::error::{Fault, OpenAiError};
use super::{events, network};
use crate::agent::Reply;
use crate::echo::{self, MASK};
use crate::types::Secret;

/// Takes a piece of the reply, which may be empty, and says whether more is wanted.
type Listener<'a> = &'a mut dyn FnMut(String) -> bool;

#[derive(Clone)]
pub(super) struct Connection {
    http: ureq::Agent,
    endpoint: Endpoint,
    /// Empty if there is none.
    pub key: Secret,
    pub headers: Vec<(String, Secret)>,
    pub timeout: Duration,
    pub max_bytes: usize,
    pub max_retries: u32,
    pub sleep: Arc<dyn Fn(Duration) + Send + Sync>,
}

impl Connection {
    pub fn to(endpoint: Endpoint) -> Self {
        Self {
            http: network::client(&endpoint),
            endpoint,
            key: Secret::default(),
            headers: Vec::new(),
            timeout: Duration::from_secs(120),
            max_bytes: 32 << 20,
            max_retries: 0,
            sleep: Arc::new(thread::sleep),
        }
    }

    pub fn post(&self, body: &str, listener: Listener<'_>) -> Result<Reply, OpenAiError> {
        let mut failures = 0;
        loop {
            let (mut advice, mut has_spoken) = (Advice::default(), false);
            let reply = self.send(body).and_then(|response| {
                advice = Advice::of(response.headers());
                self.receive(response, &mut |text| {
                    has_spoken = true;
                    listener(text)
                })
            });
            let fault = match reply {
                Ok(reply) => return Ok(reply),
                Err(fault) => fault,
            };
            // Text that has been shown cannot be taken back.
            let may_repeat = failures < self.max_retries && !has_spoken;
            let Some(wait) = advice.wait(&fault, failures).filter(|_| may_repeat) else {
                return Err(self.explain(&fault));
            };
            (self.sleep)(wait);
            if !listener(String::new()) {
                return Err(self.explain(&fault));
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

        let words = (self.headers.iter()).flat_map(|(_, value)| value.expose().split_whitespace());
        (self.key().into_iter()).chain(words.filter(|word| word.len() >= SHORTEST_TOKEN))
    }

    fn send(&self, body: &str) -> Result<Response<Body>, Fault> {
        let uri = (self.endpoint.uri()).ok_or("must be a URL such as https://api.openai.com/v1")?;
        let mut request = self.http.post(uri).content_type("application/json");
        if let Some(key) = self.key() {
            if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err("the API key must be ASCII, with no space or control character".into());
            }
            let mut bearer = HeaderValue::try_from(format!("Bearer {key}"))
                .expect("visible ASCII is valid in a header");
            bearer.set_sensitive(true);
            request = request.header("authorization", bearer);
        }
        for (name, value) in &self.headers {
            // Neither is shown, since a key may have been given in the place of the name.
            let name = HeaderName::try_from(name).map_err(|_| "the name of a header is invalid")?;
            let mut value = HeaderValue::try_from(value.expose().trim()).map_err(|_| {
                Fault::Other(format!("the value of the header `{name}` is invalid"))
            })?;
            value.set_sensitive(true);
            if let Some(headers) = request.headers_mut() {
                headers.insert(name, value);
            }
        }
        let config = request.config().timeout_global(Some(self.timeout));
        Ok(config.build().send(body)?)
    }

    fn receive(&self, response: Response<Body>, listener: Listener<'_>) -> Result<Reply, Fault> {
        let (head, body) = response.into_parts();
        let streams = body.mime_type() == Some("text/event-stream");
        // Counted here rather than by ureq, which counts bytes before they are decompressed.
        let allowance = (self.max_bytes as u64).saturating_add(1);
        let mut body = BufReader::new(body.into_reader().take(allowance));
        if !head.status.is_success() {
            let body = read_all(&mut body).unwrap_or_default();
            let failure = || completion::failure(Some(head.status.as_u16()), &body);
            return completion::refusal(&body).ok_or_else(failure);
        }
        let reply = if streams {
            read_stream(&mut body, listener)
        } else {
            read_whole(&mut body, listener)
        };
        match body.get_ref().limit() {
            0 => Err(Fault::TooLong),
            _ => reply,
        }
    }

    fn explain(&self, fault: &Fault) -> OpenAiError {
        let (status, cause) = match fault {
            Fault::Status(code, text) if text.is_empty() => (Some(*code), format!("HTTP {code}")),
            Fault::Status(code, text) | Fault::NoQuota(code, text) => {
                (Some(*code), format!("HTTP {code}: {text}"))
            }
            Fault::Timeout => (None, format!("timed out after {:?}", self.timeout)),
            Fault::TooLong => (None, format!("the reply is over {} bytes", self.max_bytes)),
            Fault::Connection(text) | Fault::Other(text) => (None, text.clone()),
        };
        // Masked before it is clipped, which could leave half of a key.
        let cause = self
            .secrets()
            .fold(cause, |cause, secret| cause.replace(secret, MASK));
        OpenAiError {
            message: format!("{:?}: {}", self.endpoint, echo::message(&cause)),
            status,
            is_timeout: matches!(fault, Fault::Timeout),
        }
    }
}

fn read_all(body: &mut impl Read) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    body.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_whole(body: &mut impl Read, listener: Listener<'_>) -> Result<Reply, Fault> {
    let mut completion = Completion::default();
    let text = completion.add(&read_all(body)?)?;
    let reply = completion.into_reply()?;
    listener(text);
    Ok(reply)
}

fn read_stream(body: &mut impl BufRead, listener: Listener<'_>) -> Result<Reply, Fault> {
    let mut completion = Completion::default();
    while let Some(data) = events::next_data(body)? {
        if data == "[DONE]" {
            return completion.into_reply();
        }
        let text = completion.add(data.as_bytes())?;
        if !text.is_empty() && !listener(text) {
            break;
        }
    }
    if !completion.has_finished() {
        return Err(Fault::Connection(
            "the stream ended before the reply did".into(),
        ));
    }
    completion.into_reply()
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
