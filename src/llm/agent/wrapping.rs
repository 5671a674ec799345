//! What may stand around an answer: a reasoning block before it, and a code fence.

use crate::{Code, Error};

const FENCES: [&str; 2] = ["```", "~~~"];
const REASONING_TAGS: [(&str, &str); 4] = [
    ("[THINK]", "[/THINK]"),
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<reasoning>", "</reasoning>"),
];

/// The reply from the end of its reasoning. `is_open` says that the chat template opened a block.
pub(super) fn after_reasoning(reply: &str, is_open: bool) -> Result<&str, Error> {
    let mut rest = reply.trim_start_matches('\u{feff}');
    if is_open {
        let mut places = rest.match_indices(['<', '[']);
        let closed = places.find_map(|(at, _)| after_closing_tag(&rest[at..]));
        rest = closed.ok_or_else(|| stops_inside("reasoning"))?;
    }
    while let Some(after) = after_block(rest.trim_start())? {
        rest = after;
    }
    Ok(rest.trim_start())
}

/// What follows the reasoning block that starts the text, if one does.
pub(super) fn after_block(text: &str) -> Result<Option<&str>, Error> {
    let Some((open, close)) = REASONING_TAGS.iter().find(|tag| text.starts_with(tag.0)) else {
        return Ok(None);
    };
    let (_, rest) = text.split_once(close).ok_or_else(|| stops_inside(open))?;
    Ok(Some(rest))
}

pub(super) fn after_closing_tag(text: &str) -> Option<&str> {
    REASONING_TAGS
        .iter()
        .find_map(|(_, close)| text.strip_prefix(close))
}

/// Whether more text could make this the start of a reasoning block.
pub(super) fn may_become_tag(text: &str) -> bool {
    REASONING_TAGS
        .iter()
        .any(|(open, _)| open.starts_with(text))
}

fn stops_inside(block: &str) -> Error {
    let message = format!("the reply stops inside a {block} block");
    Error::new(Code::Truncated, message)
}

/// The text without the fence that opens it and, if there is one, the fence that ends it.
pub(super) fn unfenced(text: &str) -> &str {
    match after_fence(text) {
        Some(inside) => inside.trim().trim_end_matches(['`', '~']).trim_end(),
        None => text.trim_end(),
    }
}

/// What follows a fence and the name of its language.
pub(super) fn after_fence(text: &str) -> Option<&str> {
    let rest = FENCES.iter().find_map(|fence| text.strip_prefix(fence))?;
    let language = rest.trim_start_matches(['`', '~']);
    if !language.starts_with(char::is_alphabetic) {
        return Some(language);
    }
    let after = language.trim_start_matches(char::is_alphanumeric);
    let name = &language[..language.len() - after.len()];
    // Any other word on the line of the answer is prose, and could be "not".
    let ends_line = after
        .lines()
        .next()
        .is_none_or(|rest| rest.trim().is_empty());
    let is_language = ends_line || name.to_ascii_lowercase().starts_with("json");
    Some(if is_language { after } else { language })
}

pub(super) fn starts_fence(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t']);
    FENCES.iter().any(|fence| text.starts_with(fence))
}
