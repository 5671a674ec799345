use std::error::Error;
use std::pin::Pin;
use std::sync::Arc;

use super::{Reply, Request};
use crate::dialect::Dialect;

/// Any failure to get a reply. `?` and `into` convert errors and strings to it.
pub type ModelError = Box<dyn Error + Send + Sync>;

/// Something that answers a [`Request`]: a client, a local model, or a closure.
///
/// ```
/// use typefence::agent::{Agent, Model, ModelError, Outcome, Reply, Request};
///
/// struct Constant(&'static str);
///
/// impl Model for Constant {
///     async fn complete(&self, _request: Request) -> Result<Reply, ModelError> {
///         Ok(Reply::new(self.0))
///     }
/// }
///
/// let run = Agent::<u8>::new(Constant("7")).run_sync("Pick a number.")?;
/// assert_eq!(run.into_outcome(), Outcome::Parsed(7));
/// # Ok::<(), typefence::agent::AgentError>(())
/// ```
pub trait Model: Send + Sync {
    /// Gets one whole reply.
    ///
    /// # Errors
    ///
    /// No reply came. One that is cut short or declined is a [`Reply`] that says so.
    fn complete(&self, request: Request) -> impl Future<Output = Result<Reply, ModelError>> + Send;

    /// Gets one whole reply, and gives each piece of its text to `on_text` as it comes. By
    /// default, the text comes in one piece at the end.
    ///
    /// # Errors
    ///
    /// Those of [`complete`](Self::complete).
    fn stream(
        &self,
        request: Request,
        on_text: &mut (dyn FnMut(&str) + Send),
    ) -> impl Future<Output = Result<Reply, ModelError>> + Send {
        async move {
            let reply = self.complete(request).await?;
            on_text(reply.text());
            Ok(reply)
        }
    }

    /// The dialect that [`Request::schema`] is to be in. By default it is in none.
    fn dialect(&self) -> Option<Dialect> {
        None
    }

    /// Whether the model passes this on to its provider. By default it carries only text, and a
    /// run that needs more fails before the call. A model that wraps another should ask that one.
    fn supports(&self, feature: Feature) -> bool {
        let _ = feature;
        false
    }
}

/// What a [`Request`] may hold beside text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// Tools, their calls and their results.
    Tools,
    /// Images in the user's messages.
    Images,
}

impl Feature {
    pub(super) fn needed_by(request: &Request) -> impl Iterator<Item = Self> + use<> {
        let messages = || request.messages().iter();
        let has_calls = messages().any(|message| !message.tool_calls().is_empty());
        let tools = (has_calls || !request.tools().is_empty()).then_some(Self::Tools);
        let has_images = messages().any(|message| !message.images().is_empty());
        tools.into_iter().chain(has_images.then_some(Self::Images))
    }
}

impl<F, Work> Model for F
where
    F: Fn(Request) -> Work + Send + Sync,
    Work: Future<Output = Result<Reply, ModelError>> + Send,
{
    fn complete(&self, request: Request) -> impl Future<Output = Result<Reply, ModelError>> + Send {
        self(request)
    }
}

impl<M: Model> Model for Arc<M> {
    fn complete(&self, request: Request) -> impl Future<Output = Result<Reply, ModelError>> + Send {
        M::complete(self, request)
    }

    fn stream(
        &self,
        request: Request,
        on_text: &mut (dyn FnMut(&str) + Send),
    ) -> impl Future<Output = Result<Reply, ModelError>> + Send {
        M::stream(self, request, on_text)
    }

    fn dialect(&self) -> Option<Dialect> {
        M::dialect(self)
    }

    fn supports(&self, feature: Feature) -> bool {
        M::supports(self, feature)
    }
}

pub(super) type OnText<'a> = &'a mut (dyn FnMut(&str) + Send);
type ReplyFuture<'a> = Pin<Box<dyn Future<Output = Result<Reply, ModelError>> + Send + 'a>>;

/// [`Model`] as a trait object, which keeps the model out of an agent's type.
pub(super) trait AnyModel: Send + Sync {
    fn ask<'a>(&'a self, request: Request, on_text: Option<OnText<'a>>) -> ReplyFuture<'a>;

    fn has_feature(&self, feature: Feature) -> bool;
}

impl<M: Model> AnyModel for M {
    fn ask<'a>(&'a self, request: Request, on_text: Option<OnText<'a>>) -> ReplyFuture<'a> {
        match on_text {
            Some(on_text) => Box::pin(self.stream(request, on_text)),
            None => Box::pin(self.complete(request)),
        }
    }

    fn has_feature(&self, feature: Feature) -> bool {
        self.supports(feature)
    }
}
