//! A client for servers with OpenAI's chat completions API.

mod background;
mod backoff;
mod body;
mod calls;
mod completion;
mod endpoint;
mod error;
mod events;
mod exchange;
mod json;
mod reasoning;
mod response;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use futures_channel::{mpsc, oneshot};
use serde_json::{Map, Value, json};

use self::background::BackgroundTask;
use self::endpoint::Endpoint;
pub use self::error::OpenAiError;
use self::exchange::Connection;
use super::model::OnText;
use super::{Feature, Model, ModelError, Reply, Request};
use crate::Errors;
use crate::dialect::Dialect;
use crate::tool::ToolOffer;
use crate::types::Secret;

/// A [`Model`] on any server with OpenAI's chat completions API, such as llama.cpp or Ollama.
/// Needs the feature `openai`.
///
/// All calls share one background thread, so the client works under any async runtime, or none.
/// Dropping a call's future hangs up. A clone shares the connections.
///
/// ```
/// use std::time::Duration;
/// use typefence::agent::OpenAi;
/// use typefence::dialect::Dialect;
/// use typefence::types::Secret;
///
/// let model = OpenAi::new("http://127.0.0.1:11434/v1", "llama3.2")
///     .api_key(Secret::from("sk-123"))
///     .schema_dialect(Dialect::LlamaCpp)
///     .timeout(Duration::from_secs(30));
/// assert!(!format!("{model:?}").contains("sk-123"));
/// ```
#[derive(Clone)]
#[must_use]
pub struct OpenAi {
    connection: Connection,
    model: String,
    dialect: Dialect,
    sends_schema: bool,
    sends_schema_with_tools: bool,
    max_tokens: Option<u32>,
    parameters: Map<String, Value>,
}

impl OpenAi {
    /// A client for one model. `/chat/completions` is added to the path of `base_url`.
    pub fn new(base_url: impl AsRef<str>, model: impl Into<String>) -> Self {
        let endpoint = Endpoint::new(base_url.as_ref());
        Self {
            sends_schema_with_tools: endpoint.is_openai(),
            connection: Connection::to(endpoint),
            model: model.into(),
            dialect: Dialect::OpenAi,
            sends_schema: true,
            max_tokens: None,
            parameters: Map::new(),
        }
    }

    /// Sets the key, which is sent as a bearer token and shows in no error.
    pub fn api_key(mut self, key: impl Into<Secret>) -> Self {
        self.connection.key = key.into();
        self
    }

    /// Adds a header to every call, or replaces one. Its value is treated as a secret.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<Secret>) -> Self {
        self.connection.headers.push((name.into(), value.into()));
        self
    }

    /// Sets how many times a call is repeated after a fault that may pass. The default is twice.
    ///
    /// Such faults are a broken connection, a timeout, and the statuses 408, 409, 429 and 500 and
    /// up. The client waits as long as `Retry-After` says, and gives up if that is over two
    /// minutes. Without it, the wait doubles from half a second to eight, less up to a quarter.
    /// A stream that has delivered text is not repeated.
    pub fn max_retries(mut self, retries: u32) -> Self {
        self.connection.max_retries = retries;
        self
    }

    /// Replaces the function that waits before a call is repeated, so that a test need not wait.
    pub fn sleep_with(mut self, sleep: impl Fn(Duration) + Send + Sync + 'static) -> Self {
        self.connection.sleep = Some(Arc::new(sleep));
        self
    }

    /// Sets how long the server may be silent: before its response begins, and between two pieces
    /// of it. The default is two minutes.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.connection.set_timeout(timeout);
        self
    }

    /// Sets the size of the longest response, with the framing of a stream. The default is 32 MiB.
    pub fn max_reply_bytes(mut self, bytes: usize) -> Self {
        self.connection.max_bytes = bytes;
        self
    }

    /// Sets the subset of JSON Schema that the server takes. The default is [`Dialect::OpenAi`].
    pub fn schema_dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self
    }

    /// Sets whether the schema goes in `response_format`, as it does by default. It is in the
    /// prompt either way.
    pub fn send_schema(mut self, send: bool) -> Self {
        self.sends_schema = send;
        self
    }

    /// Sets whether the schema goes in `response_format` even when the request has tools.
    ///
    /// By default it does only for OpenAI's own hosts and Azure's. Most other servers would hold
    /// every reply to the schema, which leaves the model no way to call a tool.
    pub fn send_schema_with_tools(mut self, send: bool) -> Self {
        self.sends_schema_with_tools = send;
        self
    }

    /// Sets how many tokens the model may write. It is sent as `max_completion_tokens` to OpenAI's
    /// own hosts and Azure's, and as `max_tokens` to any other.
    pub fn max_tokens(mut self, tokens: u32) -> Self {
        self.max_tokens = Some(tokens);
        self
    }

    /// Adds a member, such as `temperature`, to the body of every call. It never replaces one that
    /// the client writes.
    pub fn parameter(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.parameters.insert(name.into(), value.into());
        self
    }

    fn body(&self, request: &Request, streams: bool) -> Result<String, Errors> {
        let adapt = |schema: &Value| body::schema(request, schema, self.dialect);
        let mut body = Value::Object(self.parameters.clone());
        body["model"] = json!(self.model);
        body["messages"] = body::messages(request);
        body["stream"] = json!(streams);
        if streams {
            body["stream_options"] = json!({ "include_usage": true });
        }
        let tools = request.tools();
        if !tools.is_empty() {
            let describe = |tool: &ToolOffer| {
                let schema = tool.schema().as_value();
                let parameters = if self.sends_schema {
                    adapt(schema)?
                } else {
                    schema.clone()
                };
                Ok(body::tool(tool, parameters))
            };
            body["tools"] = tools.iter().map(describe).collect::<Result<_, Errors>>()?;
        }
        let takes_schema = tools.is_empty() || self.sends_schema_with_tools;
        if self.sends_schema && takes_schema && !request.wants_text() {
            let schema = adapt(request.schema())?;
            let format = json!({ "name": "answer", "schema": schema, "strict": true });
            body["response_format"] = json!({ "type": "json_schema", "json_schema": format });
        }
        if let Some(tokens) = self.max_tokens {
            body[self.connection.endpoint.max_tokens_key()] = json!(tokens);
        }
        Ok(body.to_string())
    }

    async fn call(&self, body: String, on_text: OnText<'_>) -> Result<Reply, ModelError> {
        let (send_text, mut texts) = mpsc::unbounded();
        let (send_reply, reply) = oneshot::channel();
        let connection = self.connection.clone();
        let _hangs_up_when_dropped = BackgroundTask::spawn(async move {
            // Sending fails only once the caller has gone, and then this task is about to stop.
            let mut on_text = move |text| drop(send_text.unbounded_send(text));
            drop(send_reply.send(connection.post(&body, &mut on_text).await));
        })?;
        while let Ok(text) = texts.recv().await {
            on_text(&text);
        }
        Ok(reply.await??)
    }
}

/// Shows only the names of parameters, as a gateway may take a key in one.
impl fmt::Debug for OpenAi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpenAi")
            .field("connection", &self.connection)
            .field("model", &self.model)
            .field("dialect", &self.dialect)
            .field("sends_schema", &self.sends_schema)
            .field("sends_schema_with_tools", &self.sends_schema_with_tools)
            .field("max_tokens", &self.max_tokens)
            .field("parameters", &Vec::from_iter(self.parameters.keys()))
            .finish()
    }
}

impl Model for OpenAi {
    async fn complete(&self, request: Request) -> Result<Reply, ModelError> {
        self.call(self.body(&request, false)?, &mut |_| {}).await
    }

    async fn stream(&self, request: Request, on_text: OnText<'_>) -> Result<Reply, ModelError> {
        self.call(self.body(&request, true)?, on_text).await
    }

    fn dialect(&self) -> Option<Dialect> {
        self.sends_schema.then_some(self.dialect)
    }

    fn supports(&self, feature: Feature) -> bool {
        matches!(feature, Feature::Tools | Feature::Images)
    }
}
