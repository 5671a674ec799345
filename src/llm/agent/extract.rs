//! Reading the answer out of a reply.

use std::borrow::Cow;

use serde_json::Value;

use super::search::{self, JsonKind};
use super::{plain, wrapping};
use crate::dialect::EncodedLayout;
use crate::model::{self, Kind, Tagging, Type};
use crate::tool::sloppy;
use crate::{Boundary, Code, Error, Errors, Parser};

/// Reads a model's reply as the answer, apart from a reasoning block before it and a code fence.
///
/// A reply that says more is an error, so JSON that the model only quotes or declines is never
/// taken for its answer. Nothing is repaired. The time is linear in the length of the reply.
///
/// ```
/// use typefence::agent::extract;
///
/// assert_eq!(extract::<Vec<u16>>("<think>maybe [0]</think>[80, 443]")?, [80, 443]);
/// assert!(extract::<Vec<u16>>("I would not open [23].").is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// Every problem in the answer. The code is [`Code::Truncated`] if the answer or a reasoning block
/// never ends, and [`Code::Syntax`] if the reply is not one JSON value.
pub fn extract<T: Boundary>(reply: &str) -> Result<T, Errors> {
    Extractor::new().extract(reply)
}

/// Does what [`extract`] does, in the mode and within the limits of a parser.
///
/// [`Mode::Lenient`](crate::Mode::Lenient) also reads the [near-JSON](crate::manual::agents#near-json)
/// of small models.
///
/// ```
/// use typefence::{Mode, Parser, agent::extract_with};
///
/// let lenient = Parser::new().mode(Mode::Lenient);
/// assert_eq!(extract_with::<Vec<u16>>(&lenient, "['80',]")?, [80]);
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// Those of [`extract`].
pub fn extract_with<T: Boundary>(parser: &Parser, reply: &str) -> Result<T, Errors> {
    Extractor::new().parser(parser.clone()).extract(reply)
}

/// Reads replies as an agent does, for use with any other client.
///
/// ```
/// use typefence::agent::Extractor;
///
/// let extractor = Extractor::new().search_prose();
/// assert_eq!(extractor.extract::<Vec<u16>>("The ports are [80, 443].")?, [80, 443]);
/// assert!(extractor.extract::<Vec<u16>>("Either [80] or [443].").is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Extractor {
    pub(super) parser: Parser,
    searches_prose: bool,
    starts_in_reasoning: bool,
}

impl Extractor {
    /// One that reads as [`extract`] does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the mode and the limits.
    pub fn parser(mut self, parser: Parser) -> Self {
        self.parser = parser;
        self
    }

    /// Also takes a reply that says more, if it holds exactly one JSON value of the answer's shape.
    /// The words around it are not understood, so a value that they decline is taken too.
    pub fn search_prose(mut self) -> Self {
        self.searches_prose = true;
        self
    }

    /// Says that the model's chat template opens a reasoning block, so that a reply has only the
    /// closing tag. All before that tag is skipped, and a reply without it is cut short.
    pub fn starts_in_reasoning(mut self) -> Self {
        self.starts_in_reasoning = true;
        self
    }

    /// Reads the answer out of a reply.
    ///
    /// # Errors
    ///
    /// Those of [`extract`].
    pub fn extract<T: Boundary>(&self, reply: &str) -> Result<T, Errors> {
        let layout = EncodedLayout::default();
        let reader = ReplyReader::of::<T>(self, &layout);
        reader.answer(reply).map(|(answer, _)| answer)
    }
}

/// How the replies of one run are read.
pub(super) struct ReplyReader<'a> {
    pub extractor: &'a Extractor,
    pub layout: &'a EncodedLayout,
    pub is_text: bool,
}

impl<'a> ReplyReader<'a> {
    pub fn of<T: Boundary>(extractor: &'a Extractor, layout: &'a EncodedLayout) -> Self {
        let is_text = plain::is_text::<T>();
        Self {
            extractor,
            layout,
            is_text,
        }
    }

    /// The answer, and the JSON that it was read from.
    pub fn answer<'r, T: Boundary>(&self, reply: &'r str) -> Result<(T, Cow<'r, str>), Errors> {
        let parser = self.extractor.parser.clone().require_known_key();
        let parse = |json: Cow<'r, str>| Ok((self.layout.parse(&parser, &json)?, json));
        let json = self.json::<T>(reply).map_err(Errors::from);
        json.and_then(parse).map_err(about_answer::<T>)
    }

    fn json<'r, T: Boundary>(&self, reply: &'r str) -> Result<Cow<'r, str>, Error> {
        let parser = &self.extractor.parser;
        let said = self.after_reasoning(reply)?;
        if said.is_empty() {
            return Err(Error::new(Code::Syntax, "the reply is empty"));
        }
        if self.is_text {
            return Ok(Value::from(said.trim_end()).to_string().into());
        }
        let whole = sloppy::to_json_if_near::<T>(parser, wrapping::unfenced(said));
        if sloppy::is_json(&whole) {
            Ok(whole)
        } else if self.extractor.searches_prose {
            let found = self.search(model::of::<T>(), said)?;
            Ok(sloppy::to_json_if_near::<T>(parser, found.trim_end()))
        } else if is_broken_json(parser, &whole) {
            // The parser says best what is wrong with it.
            Ok(whole)
        } else {
            let message = "the reply must be one JSON value and nothing else";
            Err(Error::new(Code::Syntax, message))
        }
    }

    pub fn after_reasoning<'r>(&self, reply: &'r str) -> Result<&'r str, Error> {
        self.extractor.parser.check_size(reply.len())?;
        wrapping::after_reasoning(reply, self.extractor.starts_in_reasoning)
    }

    /// The text from where the answer starts, in what has been said so far.
    pub fn start_of_json<'r>(&self, ty: Type, said: &'r str) -> Option<&'r str> {
        if self.extractor.searches_prose {
            self.search(ty, said).ok()
        } else {
            wrapping::after_fence(said).or(Some(said))
        }
    }

    fn search<'r>(&self, ty: Type, said: &'r str) -> Result<&'r str, Error> {
        search::only_value(said, |shape| self.has_shape(ty, shape))
    }

    fn has_shape(&self, ty: Type, shape: JsonKind) -> bool {
        let is_container = matches!(shape, JsonKind::Object | JsonKind::List);
        match (ty.kind(), ty.tagging()) {
            _ if self.layout.wraps_root() => shape == JsonKind::Object,
            _ if shape == JsonKind::Null => ty.is_nullable(),
            // A map may have become a list, and a tuple an object.
            (Kind::Map | Kind::Tuple, _) if !self.layout.is_plain() => is_container,
            (Kind::List | Kind::Tuple, _) => shape == JsonKind::List,
            (Kind::Any | Kind::Serde, _) | (_, Some(Tagging::Untagged)) => true,
            (_, Some(Tagging::External)) => matches!(shape, JsonKind::Object | JsonKind::Text),
            (Kind::Struct | Kind::Map | Kind::Union, _) => shape == JsonKind::Object,
            _ => !is_container,
        }
    }
}

/// Whether the text starts a JSON value that is never whole. Otherwise it is prose, or a value with
/// prose after it.
fn is_broken_json(parser: &Parser, text: &str) -> bool {
    text.starts_with(['{', '[', '"']) && parser.json_prefix(text).is_none_or(|(_, open)| open > 0)
}

/// A type with no name would be headed "Input", which a model takes for what it was sent.
pub(super) fn about_answer<T: Boundary>(errors: Errors) -> Errors {
    let ty = model::of::<T>();
    match ty.name() {
        Some(_) if !plain::is_text::<T>() => errors.about(ty),
        _ => errors.with_heading("The answer is invalid"),
    }
}
