use serde::Deserializer;
use serde_json::Value;

use crate::decode::{self, Context, Decoded, Input, Node, Stream};
use crate::error::syntax;
use crate::model::Constraints;
use crate::{Boundary, Code, Error, Errors};

/// How much a [`Parser`] forgives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Only what needs no normalizer or alias: the verdict of the schema.
    Exact,
    /// Declared normalizers and aliases apply, but `"3"` is never a number.
    #[default]
    Strict,
    /// Also numbers, booleans, lists and objects sent as strings, `null` for a default, and
    /// enums in any case.
    Lenient,
    /// Every scalar is text, read by its field's type, as in a query string or a CSV row.
    Text,
}

/// Parses in a chosen [`Mode`], within chosen limits.
///
/// ```
/// use typefence::{Mode, Parser};
///
/// let parser = Parser::new().mode(Mode::Lenient).max_depth(8);
/// assert_eq!(parser.json::<Vec<u32>>(r#"["1", 2]"#)?, [1, 2]);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Parser {
    pub(crate) mode: Mode,
    pub(crate) max_problems: usize,
    pub(crate) max_depth: usize,
    max_bytes: usize,
}

impl Default for Parser {
    fn default() -> Self {
        Self::new()
    }
}

impl Parser {
    /// A parser in [`Mode::Strict`] that keeps 100 problems, nests 128 deep and takes 64 MiB.
    pub const fn new() -> Self {
        Self {
            mode: Mode::Strict,
            max_problems: Errors::KEPT,
            max_depth: 128,
            max_bytes: 64 << 20,
        }
    }

    /// Sets how much to forgive.
    pub const fn mode(mut self, mode: Mode) -> Self {
        self.mode = mode;
        self
    }

    /// Sets how many problems are kept, at least one. The rest are only counted.
    pub const fn max_problems(mut self, problems: usize) -> Self {
        self.max_problems = if problems == 0 { 1 } else { problems };
        self
    }

    /// Sets how deep arrays and objects may nest. Each level takes stack, so a limit in the
    /// thousands needs a thread with a larger one.
    pub const fn max_depth(mut self, levels: usize) -> Self {
        self.max_depth = levels;
        self
    }

    /// Sets the size of the longest JSON text.
    pub const fn max_bytes(mut self, bytes: usize) -> Self {
        self.max_bytes = bytes;
        self
    }

    /// Parses JSON text.
    ///
    /// # Errors
    ///
    /// Every problem in the text.
    pub fn json<T: Boundary>(&self, text: &str) -> Result<T, Errors> {
        if self.streams() {
            return self.stream_json(text);
        }
        self.read_json(text, |json, cx| {
            Stream::new(json).with_node(None, cx, |node, cx| node.decode(cx))
        })
    }

    /// Parses JSON that is encoded as UTF-8.
    ///
    /// # Errors
    ///
    /// Every problem in the input.
    pub fn json_bytes<T: Boundary>(&self, bytes: &[u8]) -> Result<T, Errors> {
        self.json(self.utf8::<T>(bytes)?)
    }

    /// Parses a JSON value.
    ///
    /// # Errors
    ///
    /// Every problem in the value.
    pub fn value<T: Boundary>(&self, value: &Value) -> Result<T, Errors> {
        self.read(|cx| Stream::new(value).with_node(None, cx, |node, cx| node.decode(cx)))
    }

    /// Parses any self-describing serde format.
    ///
    /// # Errors
    ///
    /// Every problem in the input, or the format's own complaint.
    pub fn deserializer<'de, T: Boundary>(
        &self,
        deserializer: impl Deserializer<'de>,
    ) -> Result<T, Errors> {
        if self.streams() {
            return self.stream(deserializer);
        }
        let guide = (self.mode == Mode::Text).then_some(T::WIRE_TYPE);
        self.read(|cx| Stream::new(deserializer).with_node(guide, cx, |node, cx| node.decode(cx)))
    }

    /// Parses what a boundary has gathered itself.
    #[doc(hidden)]
    pub fn node<T: Boundary>(&self, node: &Node<'_>) -> Result<T, Errors> {
        let mut cx = Context::new(self);
        let value = node.decode(&mut cx);
        cx.conclude(value, T::WIRE_TYPE)
    }

    /// Checks a value that was built in Rust, as a sealed type checks its fields.
    #[doc(hidden)]
    pub fn admit<T: Boundary>(&self, mut value: T) -> Result<T, Errors> {
        let mut cx = Context::new(self);
        let admitted = T::admit_wire(&mut value, Constraints::NONE, &mut cx);
        cx.conclude(admitted.then_some(value), T::WIRE_TYPE)
    }

    /// The forgiving modes look at a value twice, so they read from a buffer.
    fn streams(&self) -> bool {
        matches!(self.mode, Mode::Exact | Mode::Strict)
    }

    #[inline]
    pub(crate) fn stream_json<T: Boundary>(&self, text: &str) -> Result<T, Errors> {
        self.read_json(text, |json, cx| decode::root(Stream::new(json), cx))
    }

    pub(crate) fn stream<'de, T: Boundary>(
        &self,
        deserializer: impl Deserializer<'de>,
    ) -> Result<T, Errors> {
        self.read(|cx| decode::root(Stream::new(deserializer), cx))
    }

    pub(crate) fn utf8<'a, T: Boundary>(&self, bytes: &'a [u8]) -> Result<&'a str, Errors> {
        self.fits(bytes)
            .and_then(|()| str::from_utf8(bytes).map_err(|error| syntax::utf8(bytes, error)))
            .map_err(|error| Errors::from(error).of(T::WIRE_TYPE))
    }

    /// Refuses input that is longer than the limit.
    #[doc(hidden)]
    #[inline]
    pub fn fits(&self, bytes: &[u8]) -> Result<(), Error> {
        if bytes.len() <= self.max_bytes {
            return Ok(());
        }
        let (limit, size) = (self.max_bytes, bytes.len());
        let message = format!("must be at most {limit} bytes long, found {size}");
        Err(Error::new(Code::Limit, message))
    }

    fn read<T: Boundary, E: std::fmt::Display>(
        &self,
        decode: impl FnOnce(&mut Context) -> Decoded<T, E>,
    ) -> Result<T, Errors> {
        let mut cx = Context::new(self);
        match decode(&mut cx) {
            Ok(value) => cx.conclude(value, T::WIRE_TYPE),
            Err(error) => Err(cx.abandon(syntax::foreign(&error), T::WIRE_TYPE)),
        }
    }

    #[inline]
    fn read_json<T: Boundary>(
        &self,
        text: &str,
        decode: impl FnOnce(&mut Json<'_>, &mut Context) -> Decoded<T, serde_json::Error>,
    ) -> Result<T, Errors> {
        if let Err(error) = self.fits(text.as_bytes()) {
            return Err(Errors::from(error).of(T::WIRE_TYPE));
        }
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut json = Json::from_str(text);
        // The context counts depth instead, against a limit that can be changed.
        json.disable_recursion_limit();
        let mut cx = Context::new(self);
        let read = decode(&mut json, &mut cx);
        if read.is_ok()
            && let Err(error) = json.end()
        {
            cx.push(syntax::json(text, &error));
        }
        match read {
            Ok(Some(value)) if cx.mark() == 0 => Ok(value),
            Ok(_) => Err(cx.into_errors(T::WIRE_TYPE)),
            Err(error) => Err(cx.abandon(syntax::json(text, &error), T::WIRE_TYPE)),
        }
    }
}

type Json<'a> = serde_json::Deserializer<serde_json::de::StrRead<'a>>;
