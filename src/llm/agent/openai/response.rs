//! The body of a response: an error, a whole completion, or a stream of them.

use reqwest::Response;
use reqwest::header::CONTENT_TYPE;

use super::completion::{self, Completion};
use super::error::CallFailure;
use super::events::Events;
use crate::agent::Reply;

/// Takes each piece of the reply's text.
pub(super) type OnPiece<'a> = &'a mut (dyn FnMut(String) + Send);

pub(super) async fn read(
    response: Response,
    max_bytes: usize,
    listener: OnPiece<'_>,
) -> Result<Reply, CallFailure> {
    let status = response.status();
    let content_type = response.headers().get(CONTENT_TYPE);
    let streams = content_type.is_some_and(|it| it.as_bytes().starts_with(b"text/event-stream"));
    let body = LimitedBody {
        response,
        bytes_left: max_bytes,
    };
    if !status.is_success() {
        let body = body.whole().await.unwrap_or_default();
        let failure = || completion::failure(Some(status.as_u16()), &body);
        return completion::refusal(&body).ok_or_else(failure);
    }
    if streams {
        return read_stream(body, listener).await;
    }
    let mut completion = Completion::default();
    let text = completion.add(&body.whole().await?)?;
    let reply = completion.into_reply()?;
    if !text.is_empty() {
        listener(text);
    }
    Ok(reply)
}

async fn read_stream(mut body: LimitedBody, listener: OnPiece<'_>) -> Result<Reply, CallFailure> {
    let mut completion = Completion::default();
    let mut events = Events::default();
    let mut has_ended = false;
    while !has_ended {
        let chunk = body.chunk().await?;
        has_ended = chunk.is_none();
        // Some servers leave out the blank line after the last event.
        for data in events.add(chunk.as_deref().unwrap_or(b"\n\n")) {
            if data == b"[DONE]" {
                return completion.into_reply();
            }
            let text = completion.add(&data)?;
            if !text.is_empty() {
                listener(text);
            }
        }
    }
    if !completion.has_finished() {
        let message = "the stream ended before the reply did";
        return Err(CallFailure::Connection(message.into()));
    }
    completion.into_reply()
}

/// A body that may be only so long.
struct LimitedBody {
    response: Response,
    bytes_left: usize,
}

impl LimitedBody {
    async fn chunk(&mut self) -> Result<Option<Vec<u8>>, CallFailure> {
        let Some(chunk) = self.response.chunk().await? else {
            return Ok(None);
        };
        let bytes_left = self.bytes_left.checked_sub(chunk.len());
        self.bytes_left = bytes_left.ok_or(CallFailure::TooLong)?;
        Ok(Some(chunk.into()))
    }

    async fn whole(mut self) -> Result<Vec<u8>, CallFailure> {
        let mut bytes = Vec::new();
        while let Some(chunk) = self.chunk().await? {
            bytes.extend(chunk);
        }
        Ok(bytes)
    }
}
