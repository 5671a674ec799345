//! Choosing the answer among the JSON values of a reply.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use super::scan::{Candidate, Piece, Placement, Scan};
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
    parser.check_size(reply.len()).map_err(invalid::<T>)?;
    let mut best = None;
    for piece in Scan::new(reply) {
        match piece {
            Piece::Json(candidate) => best = Some(Answer::read(parser, &candidate).after(best)),
            Piece::EndOfReasoning => best = None,
            Piece::Unclosed(tag) => {
                let message = format!("the reply stops inside a {tag} block");
                return Err(invalid::<T>(Error::new(Code::Truncated, message)));
            }
        }
    }
    let message = match best {
        Some(answer) if answer.contested && answer.parsed.is_ok() => {
            "the reply holds different answers; give exactly one"
        }
        Some(answer) => return answer.parsed,
        None => "the reply holds no JSON",
    };
    Err(invalid::<T>(Error::new(Code::Syntax, message)))
}

fn invalid<T: Boundary>(error: Error) -> Errors {
    Errors::from(error).about(model::of::<T>())
}

struct Answer<T> {
    parsed: Result<T, Errors>,
    rank: Rank,
    /// Whether an earlier value of the same rank is valid and different.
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

impl<T: Boundary> Answer<T> {
    fn read(parser: &Parser, candidate: &Candidate<'_>) -> Self {
        let Candidate { json, placement } = *candidate;
        let parsed = parser.json(json);
        let rank = if parsed.is_ok() || resembles(model::of::<T>(), json) {
            Rank::Attempt(placement)
        } else {
            Rank::Unrelated { length: json.len() }
        };
        Self {
            parsed,
            rank,
            contested: false,
        }
    }

    /// Among equals the last stands, so a draft never passes for a correction that failed.
    fn after(mut self, earlier: Option<Self>) -> Self {
        match earlier {
            Some(earlier) if earlier.rank > self.rank => return earlier,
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
