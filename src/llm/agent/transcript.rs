//! A conversation as it is stored.
//!
//! The stored form has its own types, so that [`Message`] can change while it stays.

use std::vec;

use super::message::{AnsweredCall, ProviderData};
use super::{Image, Message, Role, ToolCall};
use crate::boundary;

/// The turns of a run, without its system message.
///
/// It is a [`Boundary`](crate::Boundary), so it can be stored, and later be given to
/// [`Ask::history`](super::Ask::history) or [`Agent::resume`](super::Agent::resume). It holds the
/// model's words as they came, and the calls that an approval lets run, so keep it where only your
/// program can read or change it.
#[boundary(crate = crate, without(new, update, into_fields))]
#[derive(Eq)]
pub struct Transcript {
    /// The version of this format. The first has no unique ids, and no call without a result.
    #[field(
        ge = 1,
        le = 2,
        message = "must be 1 or 2, the versions that this release reads"
    )]
    version: u32,
    #[field(sensitive)]
    turns: Vec<Turn>,
}

#[boundary(crate = crate, tag = "role", rename_all = "lowercase")]
#[derive(Eq)]
pub enum Turn {
    User {
        text: String,
        #[field(default)]
        images: Vec<String>,
    },
    Assistant {
        text: String,
        #[field(default)]
        calls: Vec<Call>,
        provider_data: Option<Kept>,
    },
    Tool {
        call_id: String,
        tool: String,
        result: String,
        is_error: bool,
    },
}

#[boundary(crate = crate, unsealed)]
#[derive(Eq)]
pub struct Call {
    id: String,
    #[field(omit_none)]
    unique_id: Option<String>,
    tool: String,
    arguments: String,
}

/// What a client needs back with a turn.
#[boundary(crate = crate, unsealed)]
#[derive(Eq)]
pub struct Kept {
    client: String,
    json: String,
}

impl Transcript {
    pub(super) fn of(messages: Vec<Message>) -> Self {
        let turns = messages.into_iter().filter_map(Turn::of).collect();
        Self::try_from(TranscriptFields { version: 2, turns })
            .expect("only the version is constrained")
    }

    /// The turns, from the first.
    #[must_use]
    pub fn messages(&self) -> Vec<Message> {
        self.turns.iter().cloned().map(Turn::into_message).collect()
    }
}

impl IntoIterator for &Transcript {
    type Item = Message;
    type IntoIter = vec::IntoIter<Message>;

    fn into_iter(self) -> Self::IntoIter {
        self.messages().into_iter()
    }
}

impl Call {
    fn into_tool_call(self) -> ToolCall {
        let mut call = ToolCall::new(self.id, self.tool, self.arguments);
        call.unique_id = self.unique_id;
        call
    }
}

impl Turn {
    fn of(message: Message) -> Option<Self> {
        let text = message.text;
        let call = |call: &ToolCall| Call {
            id: call.id().into(),
            unique_id: call.unique_id.clone(),
            tool: call.name().into(),
            arguments: call.arguments().into(),
        };
        let kept = |ProviderData { client, json }| Kept { client, json };
        Some(match (message.role, message.answers) {
            (Role::System, _) => return None,
            (_, Some(answered)) => Self::Tool {
                call_id: answered.call_id,
                tool: answered.tool,
                result: text,
                is_error: answered.is_error,
            },
            (Role::Assistant, _) => Self::Assistant {
                text,
                calls: message.tool_calls.iter().map(call).collect(),
                provider_data: message.provider_data.map(kept),
            },
            (Role::User | Role::Tool, _) => Self::User {
                text,
                images: message.images.iter().map(|it| it.url().into()).collect(),
            },
        })
    }

    fn into_message(self) -> Message {
        match self {
            Self::User { text, images } => Message {
                images: images.into_iter().map(Image::from_url).collect(),
                ..Message::user(text)
            },
            Self::Assistant {
                text,
                calls,
                provider_data,
            } => Message {
                tool_calls: calls.into_iter().map(Call::into_tool_call).collect(),
                provider_data: provider_data
                    .map(|Kept { client, json }| ProviderData { client, json }),
                ..Message::assistant(text)
            },
            Self::Tool {
                call_id,
                tool,
                result,
                is_error,
            } => Message {
                answers: Some(AnsweredCall {
                    call_id,
                    tool,
                    is_error,
                }),
                ..Message::new(Role::Tool, result)
            },
        }
    }
}
