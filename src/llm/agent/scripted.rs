use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::model::OnText;
use super::{Feature, Model, ModelError, Reply, Request};
use crate::dialect::Dialect;

/// A model for tests, which gives its replies in order and records its requests.
///
/// A clone shares both. It carries tools and images, and streams a few characters at a time.
///
/// ```
/// use typefence::agent::{Agent, ScriptedModel};
///
/// let model = ScriptedModel::new(["300", "30"]);
/// let run = Agent::<u8>::new(model.clone()).run_sync("Pick a number.")?;
/// assert_eq!(run.into_outcome().into_result()?, 30);
///
/// let retry = &model.requests()[1];
/// assert!(retry.messages()[3].text().contains("at most 255"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ScriptedModel {
    script: Arc<Mutex<Script>>,
    dialect: Option<Dialect>,
}

#[derive(Debug, Default)]
struct Script {
    replies: VecDeque<Result<Reply, ModelError>>,
    requests: Vec<Request>,
}

impl ScriptedModel {
    /// A model with these replies, which may be plain text. A call after the last one fails.
    pub fn new(replies: impl IntoIterator<Item: Into<Reply>>) -> Self {
        replies.into_iter().fold(Self::default(), Self::then)
    }

    /// Adds a reply.
    pub fn then(self, reply: impl Into<Reply>) -> Self {
        self.script().replies.push_back(Ok(reply.into()));
        self
    }

    /// Adds a call that fails.
    pub fn then_fail(self, error: impl Into<ModelError>) -> Self {
        self.script().replies.push_back(Err(error.into()));
        self
    }

    /// Sets the dialect of the schemas that it is sent. By default it has none.
    pub fn schema_dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = Some(dialect);
        self
    }

    /// Every request so far.
    #[must_use]
    pub fn requests(&self) -> Vec<Request> {
        self.script().requests.clone()
    }

    fn script(&self) -> MutexGuard<'_, Script> {
        self.script.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Model for ScriptedModel {
    async fn complete(&self, request: Request) -> Result<Reply, ModelError> {
        let mut script = self.script();
        script.requests.push(request);
        script
            .replies
            .pop_front()
            .ok_or("the script has no more replies")?
    }

    async fn stream(&self, request: Request, on_text: OnText<'_>) -> Result<Reply, ModelError> {
        /// About the length of a token.
        const CHARACTERS: usize = 4;

        let reply = self.complete(request).await?;
        for piece in Vec::from_iter(reply.text().chars()).chunks(CHARACTERS) {
            on_text(&String::from_iter(piece));
        }
        Ok(reply)
    }

    fn dialect(&self) -> Option<Dialect> {
        self.dialect
    }

    fn supports(&self, _: Feature) -> bool {
        true
    }
}
