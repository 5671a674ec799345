use serde::Deserializer;
use serde_json::Value;
use typefence_engine::check::Context;
use typefence_engine::model::{Constraints, Type};
use typefence_engine::wire;
use typefence_engine::{Mode, SerdeFormat};

use crate::boundary::Boundary;
use crate::error::{Error, Errors};
use crate::read::{self, ReadOptions};
use crate::tree::Tree;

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
pub struct Parser(ReadOptions);

impl Default for Parser {
    fn default() -> Self {
        Self::new()
    }
}

impl Parser {
    /// A parser in [`Mode::Strict`] that keeps 100 problems, nests 128 deep and takes 64 MiB.
    pub const fn new() -> Self {
        Self(ReadOptions::DEFAULT)
    }

    /// Sets how much to forgive.
    pub const fn mode(mut self, mode: Mode) -> Self {
        self.0.limits.mode = mode;
        self
    }

    /// Sets how many problems are kept, at least one. The rest are only counted.
    pub const fn max_problems(mut self, problems: usize) -> Self {
        self.0.limits.max_problems = if problems == 0 { 1 } else { problems };
        self
    }

    /// Sets how deep arrays and objects may nest. Each level takes stack, so a limit in the
    /// thousands needs a thread with a larger one.
    pub const fn max_depth(mut self, levels: usize) -> Self {
        self.0.limits.max_depth = levels;
        self
    }

    /// Sets the size of the longest JSON text.
    pub const fn max_bytes(mut self, bytes: usize) -> Self {
        self.0.max_bytes = bytes;
        self
    }

    /// Refuses an object whose keys would all be skipped under `extra = "ignore"`. Otherwise
    /// `{"error": "I cannot"}` reads as a struct of defaults. An empty object still does.
    pub const fn require_known_key(mut self) -> Self {
        self.0.limits.requires_known_key = true;
        self
    }

    /// Says which format [`deserializer`](Self::deserializer) is given, for a crate that typefence
    /// does not recognize.
    ///
    /// ```
    /// use typefence::{Mode, Parser, SerdeFormat, serde_json::json};
    ///
    /// // In a query, a comma is part of the text. Elsewhere it separates items.
    /// let parser = Parser::new().mode(Mode::Text);
    /// assert_eq!(parser.deserializer::<Vec<String>>(json!("a,b"))?, ["a", "b"]);
    /// let parser = parser.serde_format(SerdeFormat::Query);
    /// assert_eq!(parser.deserializer::<Vec<String>>(json!("a,b"))?, ["a,b"]);
    /// # Ok::<(), typefence::Errors>(())
    /// ```
    pub const fn serde_format(mut self, format: SerdeFormat) -> Self {
        self.0.format = Some(format);
        self
    }

    /// Parses JSON text.
    ///
    /// # Errors
    ///
    /// Every problem in the text.
    pub fn json<T: Boundary>(&self, text: &str) -> Result<T, Errors> {
        self.0.json(text)
    }

    /// Parses JSON that is encoded as UTF-8.
    ///
    /// # Errors
    ///
    /// Every problem in the input.
    pub fn json_bytes<T: Boundary>(&self, bytes: &[u8]) -> Result<T, Errors> {
        self.json(self.0.utf8(bytes, T::WIRE_TYPE)?)
    }

    /// Parses a JSON value.
    ///
    /// # Errors
    ///
    /// Every problem in the value.
    pub fn value<T: Boundary>(&self, value: &Value) -> Result<T, Errors> {
        self.0.buffer(value, SerdeFormat::Json, None)
    }

    /// Parses any serde format. `Lenient` and `Text` need one that is self-describing.
    ///
    /// # Errors
    ///
    /// Every problem in the input, or the format's own complaint.
    pub fn deserializer<'de, T: Boundary>(
        &self,
        deserializer: impl Deserializer<'de>,
    ) -> Result<T, Errors> {
        if self.0.streams() {
            return match self.0.format {
                Some(format) => self.0.stream_as(deserializer, format),
                None => self.0.stream(deserializer),
            };
        }
        let guide = (self.0.limits.mode == Mode::Text).then_some(T::WIRE_TYPE);
        let format = self.0.format.unwrap_or(SerdeFormat::of(&deserializer));
        self.0.buffer(deserializer, format, guide)
    }

    /// Parses a tree of values that a boundary has gathered. Each problem gets the origin of the
    /// deepest node on its path that has one.
    ///
    /// # Errors
    ///
    /// Every problem in the tree.
    pub fn tree<T: Boundary>(&self, tree: &Tree) -> Result<T, Errors> {
        let node = tree.as_input(self.0.limits.max_depth);
        let node = node.map_err(|problem| Errors::of(problem.into(), T::WIRE_TYPE))?;
        (self.0.node(&node)).map_err(|errors| errors.map(|error| tree.locate(error)))
    }

    /// Reads JSON text as a tree, to be changed before it is parsed. Unlike a `Value`, the tree keeps
    /// repeated keys and every digit of a number.
    ///
    /// # Errors
    ///
    /// Text that is not JSON, or that is beyond the limits.
    pub fn json_tree(&self, text: &str) -> Result<Tree, Errors> {
        self.check_size(text.len())?;
        let node = wire::buffer_json(text, self.0.limits.max_depth);
        Ok(Tree::from_input(
            node.map_err(|problems| Errors::of(problems, Type::ANY))?,
            true,
        ))
    }

    /// Reads the start of a JSON text as a tree, and counts its open levels: the root, its last
    /// member, and so on. The count is zero if the value is whole.
    ///
    /// Reading stops at the end of the value or at the first syntax error. The tree holds the start
    /// of a string, but no number that may go on and no key whose value has not begun. There is no
    /// tree if no value has begun, or if the text is beyond the limits.
    ///
    /// ```
    /// use typefence::{Parser, serde_json::json};
    ///
    /// let (tree, open) = Parser::new().json_prefix(r#"{"ports": [80, 44"#).unwrap();
    /// assert_eq!((tree.into_json(), open), (json!({"ports": [80]}), 2));
    /// ```
    #[must_use]
    pub fn json_prefix(&self, text: &str) -> Option<(Tree, usize)> {
        self.check_size(text.len()).ok()?;
        let prefix = typefence_engine::json::Prefix::of(text, self.0.limits.max_depth);
        let mut closed = text[..prefix.end].to_owned();
        closed.extend(prefix.closers.iter().rev().copied().map(char::from));
        // The closers do not count towards the size.
        let tree = self.clone().max_bytes(usize::MAX).json_tree(&closed).ok()?;
        Some((tree, prefix.closers.len()))
    }

    /// Checks a value that was built in Rust, as a constructor checks its fields.
    ///
    /// A sealed type is always valid. This serves the others, which can hold a NaN, for example.
    ///
    /// ```
    /// assert!(typefence::Parser::new().check(vec![1.0, f64::NAN]).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Every problem in the value.
    pub fn check<T: Boundary>(&self, mut value: T) -> Result<T, Errors> {
        let mut cx = Context::new(self.0.limits);
        let is_valid = T::check_wire(&mut value, Constraints::NONE, &mut cx);
        read::finish(cx, is_valid.then_some(value))
    }

    /// Checks a size against [`max_bytes`](Self::max_bytes), for input that is read in parts.
    ///
    /// # Errors
    ///
    /// A [`Code::Limit`](crate::Code::Limit) problem.
    pub fn check_size(&self, bytes: usize) -> Result<(), Error> {
        self.0.check_size(bytes).map_err(Error::of)
    }
}
