//! One blocking HTTP call, within its limits of time and size.

use std::fmt;
use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use ureq::Body;
use ureq::http::{HeaderValue, Response};

use super::completion::{self, Completion};
use super::endpoint::Endpoint;
use super::error::{Fault, OpenAiError};
use super::events;
use crate::agent::Reply;
use crate::echo::{self, MASK};
use crate::types::Secret;

/// Takes a piece of the reply, and says whether more is wanted.
type Listener<'a> = &'a mut dyn FnMut(String) -> bool;

#[derive(Clone)]
pub(super) struct Connection {
    http: ureq::Agent,
    endpoint: Endpoint,
    /// Empty if there is none.
    pub key: Secret,
    pub timeout: Duration,
    pub max_bytes: usize,
}

impl Connection {
    pub fn to(endpoint: Endpoint) -> Self {
        let mut config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0);
        if endpoint.is_loopback() {
            config = config.proxy(None);
        }
        Self {
            http: config.build().new_agent(),
            endpoint,
            key: Secret::default(),
            timeout: Duration::from_secs(120),
            max_bytes: 32 << 20,
        }
    }

    pub fn post(&self, body: &str, listener: Listener<'_>) -> Result<Reply, OpenAiError> {
        (self.send(body))
            .and_then(|response| self.receive(response, listener))
            .map_err(|fault| self.explain(&fault))
    }

    /// The key without the line break that a file may have left on it.
    fn key(&self) -> Option<&str> {
        Some(self.key.expose().trim()).filter(|key| !key.is_empty())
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
            let complaint = completion::complaint(&read_all(&mut body).unwrap_or_default());
            return Err(Fault::Status(head.status.as_u16(), complaint));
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
            Fault::Status(code, text) => (Some(*code), format!("HTTP {code}: {text}")),
            Fault::Timeout => (None, format!("timed out after {:?}", self.timeout)),
            Fault::TooLong => (None, format!("the reply is over {} bytes", self.max_bytes)),
            Fault::Other(text) => (None, text.clone()),
        };
        // Masked before it is clipped, which could leave half of a key.
        let cause = (self.key()).map_or_else(|| cause.clone(), |key| cause.replace(key, MASK));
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
        return Err("the stream ended before the reply did".into());
    }
    completion.into_reply()
}

impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connection")
            .field("endpoint", &self.endpoint)
            .field("key", &self.key().map(|_| &self.key))
            .field("timeout", &self.timeout)
            .field("max_bytes", &self.max_bytes)
            .finish_non_exhaustive()
    }
}
