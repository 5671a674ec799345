//! The turns of a conversation.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use crate::tool::ToolResult;
use crate::types::Bytes;

/// One turn of a conversation.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Message {
    pub(super) role: Role,
    pub(super) text: String,
    pub(super) images: Vec<Image>,
    pub(super) tool_calls: Vec<ToolCall>,
    pub(super) answers: Option<AnsweredCall>,
    pub(super) provider_data: Option<ProviderData>,
}

/// The call that a tool's result belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct AnsweredCall {
    pub call_id: String,
    pub tool: String,
    pub is_error: bool,
}

/// JSON that only the client of this name reads. It is kept as text, which a store cannot alter.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ProviderData {
    pub client: String,
    pub json: String,
}

impl Message {
    pub(super) fn new(role: Role, text: String) -> Self {
        Self {
            role,
            text,
            images: Vec::new(),
            tool_calls: Vec::new(),
            answers: None,
            provider_data: None,
        }
    }

    pub(super) fn result(call: &ToolCall, result: &ToolResult) -> Self {
        let answered = AnsweredCall {
            call_id: call.id.clone(),
            tool: call.name.clone(),
            is_error: result.is_error(),
        };
        Self {
            answers: Some(answered),
            ..Self::new(Role::Tool, result.to_string())
        }
    }

    /// A turn of the user's, for [`Ask::history`](super::Ask::history).
    pub fn user(text: impl Into<String>) -> Self {
        Self::new(Role::User, text.into())
    }

    /// A turn of the model's, such as an example of a good answer.
    pub fn assistant(text: impl Into<String>) -> Self {
        Self::new(Role::Assistant, text.into())
    }

    /// Adds an image. Only a turn of the user's may have one.
    #[must_use]
    pub fn with_image(mut self, image: Image) -> Self {
        self.images.push(image);
        self
    }

    /// Who speaks.
    #[must_use]
    pub fn role(&self) -> Role {
        self.role
    }

    /// What is said. A tool's result is JSON.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The images that the user shows.
    #[must_use]
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// The tools that the model calls.
    #[must_use]
    pub fn tool_calls(&self) -> &[ToolCall] {
        &self.tool_calls
    }

    /// The id of the call that a tool's result answers.
    #[must_use]
    pub fn call_id(&self) -> Option<&str> {
        Some(&self.answers.as_ref()?.call_id)
    }

    /// The name of the tool that a result is from.
    #[must_use]
    pub fn tool_name(&self) -> Option<&str> {
        Some(&self.answers.as_ref()?.tool)
    }

    /// Whether it is the result of a call that failed or was refused.
    #[must_use]
    pub fn is_error(&self) -> bool {
        self.answers.as_ref().is_some_and(|call| call.is_error)
    }

    /// What the client of this name [kept](super::Reply::with_provider_data) with the turn.
    #[must_use]
    pub fn provider_data(&self, client: &str) -> Option<Value> {
        let data = self.provider_data.as_ref()?;
        serde_json::from_str(&data.json)
            .ok()
            .filter(|_| data.client == client)
    }
}

/// Shows nothing of the text, since no type has said which of it is secret.
impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Message")
            .field("role", &self.role)
            .field("bytes", &self.text.len())
            .field("tool_calls", &self.tool_calls)
            .field("answers", &self.answers)
            .finish_non_exhaustive()
    }
}

/// Who a [`Message`] is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The developer, with the instruction and the schemas.
    System,
    /// The caller, with a request or the errors in a reply.
    User,
    /// The model.
    Assistant,
    /// A tool, with the result of one call.
    Tool,
}

impl Role {
    /// The name that chat APIs use, such as `assistant`.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::User => "user",
            Self::Assistant => "assistant",
            Self::Tool => "tool",
        }
    }
}

/// A model's call of a tool, not yet checked.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ToolCall {
    pub(super) id: String,
    pub(super) unique_id: Option<String>,
    name: String,
    arguments: String,
}

impl ToolCall {
    /// A call whose arguments are JSON text, exactly as the model wrote it.
    pub fn new(
        id: impl Into<String>,
        name: impl Into<String>,
        arguments: impl Into<String>,
    ) -> Self {
        Self {
            id: id.into(),
            unique_id: None,
            name: name.into(),
            arguments: arguments.into(),
        }
    }

    /// What the provider pairs the result with.
    #[must_use]
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The id that an agent gave the call, and that its [handler reads](crate::tool::Call::unique_id).
    /// The model's own [`id`](Self::id) may come again in another turn or run.
    #[must_use]
    pub fn unique_id(&self) -> Option<&str> {
        self.unique_id.as_deref()
    }

    /// The name of the tool, which may not exist.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The arguments, which may not be valid or even be JSON.
    #[must_use]
    pub fn arguments(&self) -> &str {
        &self.arguments
    }
}

/// Shows nothing of the arguments, since no type has yet said which of them are secret.
impl fmt::Debug for ToolCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolCall")
            .field("id", &self.id)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// An image for a model to look at. A clone shares its data.
///
/// ```
/// use typefence::agent::Image;
///
/// let image = Image::from_bytes("image/png", b"\x89PNG");
/// assert_eq!(image.url(), "data:image/png;base64,iVBORw==");
/// assert_eq!(image.base64(), Some(("image/png", "iVBORw==")));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image(Arc<str>);

impl Image {
    /// An image that is sent with the request.
    pub fn from_bytes(media_type: &str, data: impl Into<Vec<u8>>) -> Self {
        let base64 = Bytes::new(data).to_base64();
        Self::from_url(format!("data:{media_type};base64,{base64}"))
    }

    /// An image that the provider fetches.
    pub fn from_url(url: impl AsRef<str>) -> Self {
        Self(url.as_ref().into())
    }

    /// Where the image is. For one that is sent, this is a `data:` URL.
    #[must_use]
    pub fn url(&self) -> &str {
        &self.0
    }

    /// The media type and the data in base64, if the image is sent with the request.
    #[must_use]
    pub fn base64(&self) -> Option<(&str, &str)> {
        self.0.strip_prefix("data:")?.split_once(";base64,")
    }
}

/// Shows nothing, since the data is long and a URL may be signed.
impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").finish_non_exhaustive()
    }
}
