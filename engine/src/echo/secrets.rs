//! Keeping the text of secrets out of a message that a user's function wrote.

use std::collections::BTreeSet;
use std::ops::Bound::{Included, Unbounded};

use super::{MASK, MESSAGE_LIMIT, shown};

/// Every form in which a message may quote the secrets of one value.
#[derive(Default)]
pub struct SecretTexts {
    forms: BTreeSet<Vec<u8>>,
    /// Whether Rust prints some secret otherwise than the wire holds it, as it does a duration or
    /// bytes. Any digit in a message may then be a part of it.
    pub(crate) has_unknown_form: bool,
}

impl SecretTexts {
    pub(crate) fn add(&mut self, secret: &str) {
        if !secret.is_empty() {
            self.forms.insert(secret.into());
            // These are how `{:?}` and our own errors would show it.
            let debugged = format!("{secret:?}");
            self.forms.insert(debugged[1..debugged.len() - 1].into());
            self.forms.insert(shown(secret).as_str().into());
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.forms.is_empty()
    }

    pub(crate) fn contains(&self, text: &str) -> bool {
        self.forms.contains(text.as_bytes())
    }

    /// The message with each secret masked, in one pass that stops at the limit on messages.
    ///
    /// It is `None` if a mask might stand in the message's own words. A reader could fill that gap
    /// in, and would then know the secret.
    pub(crate) fn mask(&self, message: &str) -> Option<String> {
        let mut masked = String::new();
        let mut rest = message;
        for _ in 0..MESSAGE_LIMIT {
            let Some(next) = rest.chars().next() else {
                return Some(masked);
            };
            let Some(length) = self.longest_at_start(rest.as_bytes()) else {
                if self.has_unknown_form && next.is_ascii_digit() {
                    return None;
                }
                masked.push(next);
                rest = &rest[next.len_utf8()..];
                continue;
            };
            let (secret, after) = rest.split_at(length);
            let is_quoted = |quote| masked.ends_with(quote) && after.starts_with(quote);
            if !is_unlike_a_word(secret) && !['"', '\'', '`'].into_iter().any(is_quoted) {
                return None;
            }
            masked.push_str(MASK);
            rest = after;
        }
        Some(masked + if rest.is_empty() { "" } else { "…" })
    }

    /// The length of the longest secret that the text starts with.
    fn longest_at_start(&self, mut text: &[u8]) -> Option<usize> {
        loop {
            // Every start of the text sorts before it, and the longest sorts nearest.
            let mut before = self.forms.range::<[u8], _>((Unbounded, Included(text)));
            let nearest = before.next_back()?;
            if text.starts_with(nearest) {
                return Some(nearest.len());
            }
            let shared = text.iter().zip(nearest).take_while(|(a, b)| a == b).count();
            text = &text[..shared];
        }
    }
}

fn is_unlike_a_word(text: &str) -> bool {
    text.len() >= 4 && text.contains(|c: char| c.is_ascii_digit()) && !text.contains(' ')
}
