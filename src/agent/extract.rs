//! Choosing the answer among the JSON values of a reply.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use super::scan::{Candidate, Piece, Placement, Scan};
use super::sloppy::{self, Names};
use crate::dialect::Layout;
use crate::model::{self, Kind, Tagging, Type};
use crate::{Boundary, Code, Error, Errors, Parser};

/// Finds the answer in a model's reply, among code fences, think blocks and prose.
///
/// JSON that is fenced or has its own lines counts before JSON inside a sentence. Nothing is
/// repaired, and no part of a larger value is taken for the answer. The time is linear in the
/// length of the reply.
///
/// ```
/// use typefence::agent::extract;
///
/// let reply = "<think>maybe [0]</think>The ports are [80, 443].";
/// assert_eq!(extract::<Vec<u16>>(reply)?, [80, 443]);
/// assert!(extract::<Vec<u16>>("The ports are [80, 44").is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// Every problem in the answer. The code is [`Code::Truncated`] if the answer or a think block
/// never ends, and [`Code::Syntax`] if the reply holds no answer, or two that differ.
pub fn extract<T: Boundary>(reply: &str) -> Result<T, Errors> {
    extract_with(&Parser::new(), reply)
}

/// Does what [`extract`] does, in the mode and within the limits of a parser.
///
/// [`Mode::Lenient`](crate::Mode::Lenient) also reads comments, trailing commas, single quotes,
/// line breaks in strings, and keys and names of enums without quotes. It completes nothing.
///
/// ```
/// use typefence::{Mode, Parser, agent::extract_with};
///
/// let lenient = Parser::new().mode(Mode::Lenient);
/// assert_eq!(extract_with::<Vec<u16>>(&lenient, r#"Open ["80"]."#)?, [80]);
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// Those of [`extract`].
pub fn extract_with<T: Boundary>(parser: &Parser, reply: &str) -> Result<T, Errors> {
    extract_plain(parser, reply, false)
}

/// Does what [`extract_with`] does, if the reply is only the answer, apart from a fence or a
/// reasoning block. JSON that a model only quotes or declines is then never taken for its answer.
///
/// ```
/// use typefence::{Parser, agent::extract_whole};
///
/// assert_eq!(extract_whole::<Vec<u8>>(&Parser::new(), "```json\n[1]\n```")?, [1]);
/// assert!(extract_whole::<Vec<u8>>(&Parser::new(), "I cannot tell, see [1].").is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// Those of [`extract`], or [`Code::Syntax`] if the reply says more.
pub fn extract_whole<T: Boundary>(parser: &Parser, reply: &str) -> Result<T, Errors> {
    extract_plain(parser, reply, true)
}

fn extract_plain<T: Boundary>(
    parser: &Parser,
    reply: &str,
    wants_whole_reply: bool,
) -> Result<T, Errors> {
    let layout = &Layout::default();
    let reading = Reading {
        parser,
        layout,
        wants_whole_reply,
    };
    reading.find(reply).map(|(answer, _)| answer)
}

/// How replies are read.
pub(super) struct Reading<'a> {
    pub parser: &'a Parser,
    pub layout: &'a Layout,
    pub wants_whole_reply: bool,
}

impl Reading<'_> {
    /// The answer, and the JSON that it was read from.
    pub fn find<T: Boundary>(&self, reply: &str) -> Result<(T, String), Errors> {
        (self.parser.check_size(reply.len())).map_err(invalid::<T>)?;
        let names = self.forgives().then(|| Names::of(&T::schema()));
        let is_name = |word: &str| names.as_ref().is_some_and(|names| names.has(word));
        let (mut scan, mut best, mut candidates) = (Scan::new(reply, &is_name), None, 0);
        for piece in &mut scan {
            match piece {
                Piece::Json(candidate) => {
                    best = Some(self.read(candidate, names.as_ref()).after(best));
                    candidates += 1;
                }
                Piece::EndOfReasoning => (best, candidates) = (None, 0),
                Piece::Unclosed(tag) => {
                    let message = format!("the reply stops inside a {tag} block");
                    return Err(invalid::<T>(Error::new(Code::Truncated, message)));
                }
            }
        }
        let message = match best {
            Some(_) if self.wants_whole_reply && (scan.has_prose || candidates > 1) => {
                "the reply must be one JSON value and nothing else"
            }
            Some(answer) if answer.contested && answer.parsed.is_ok() => {
                "the reply holds different answers; give exactly one"
            }
            Some(answer) => return Ok((answer.parsed?, answer.json.into_owned())),
            None => "the reply holds no JSON",
        };
        Err(invalid::<T>(Error::new(Code::Syntax, message)))
    }

    /// Whether the parser is in a mode that reads text as the value that it spells.
    fn forgives(&self) -> bool {
        let unlimited = self.parser.clone().max_bytes(usize::MAX);
        unlimited.json::<bool>(r#""true""#).is_ok()
    }

    /// There are `names` only if sloppy JSON is forgiven.
    fn read<'r, T: Boundary>(
        &self,
        candidate: Candidate<'r>,
        names: Option<&Names>,
    ) -> Answer<'r, T> {
        let mut json = Cow::Borrowed(candidate.json.trim_ascii_end());
        let is_json = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
        let tidied =
            (names.filter(|_| !is_json(&json))).and_then(|names| sloppy::tidy(&json, names));
        // If it is still no JSON, the error should point into what the model wrote.
        if let Some(tidied) = tidied.filter(|tidied| is_json(tidied)) {
            json = tidied.into();
        }
        let parsed = self.layout.parse(self.parser, &json);
        let rank = if parsed.is_ok() || self.resembles(model::of::<T>(), &json) {
            Rank::Attempt(candidate.placement)
        } else {
            Rank::Unrelated { length: json.len() }
        };
        Answer {
            parsed,
            json,
            rank,
            is_denied: candidate.is_denied,
            contested: false,
        }
    }

    pub fn resembles(&self, ty: Type, json: &str) -> bool {
        match ty.kind() {
            _ if self.layout.wraps_root() => json.starts_with('{'),
            // A map may have become a list, and a tuple an object.
            Kind::Map | Kind::Tuple if !self.layout.is_plain() => json.starts_with(['{', '[']),
            _ => resembles(ty, json),
        }
    }
}

fn invalid<T: Boundary>(error: Error) -> Errors {
    Errors::from(error).about(model::of::<T>())
}

struct Answer<'r, T> {
    parsed: Result<T, Errors>,
    json: Cow<'r, str>,
    rank: Rank,
    is_denied: bool,
    /// Whether a valid and different value came earlier in the same rank, or later in any.
    contested: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// JSON about something else. If there is nothing better, the longest gives the errors.
    Unrelated {
        length: usize,
    },
    Attempt(Placement),
}

impl<T: Boundary> Answer<'_, T> {
    /// Among equals the last stands, so a draft never passes for a correction that failed.
    fn after(mut self, earlier: Option<Self>) -> Self {
        match earlier {
            // What stands apart may be a quotation, and the sentence after it the real answer.
            Some(mut earlier) if earlier.rank > self.rank => {
                let differs = self.parsed.is_ok() && self.parsed != earlier.parsed;
                earlier.contested |= differs && !self.is_denied;
                return earlier;
            }
            Some(earlier) if earlier.rank == self.rank => {
                let differs = earlier.parsed.is_ok() && earlier.parsed != self.parsed;
                self.contested = earlier.contested || differs;
            }
            _ => {}
        }
        self
    }
}

/// Whether JSON that is no valid `ty` was meant as one.
fn resembles(ty: Type, json: &str) -> bool {
    match ty.kind() {
        Kind::Struct => match serde_json::from_str::<BTreeMap<String, IgnoredAny>>(json) {
            Ok(object) => object.keys().any(|key| ty.member(key).is_some()),
            Err(_) => json.starts_with('{'),
        },
        Kind::Map => json.starts_with('{'),
        Kind::List | Kind::Tuple => json.starts_with('['),
        _ if ty.is_scalar() => !json.starts_with(['{', '[']),
        Kind::Union if ty.tagging() != Some(Tagging::Untagged) => json.starts_with(['{', '"']),
        _ => true,
    }
}
