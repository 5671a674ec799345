//! Values with their origins: the way into and out of a boundary type for any other source.
//!
//! A boundary that is no serde format builds a [`Tree`] and gives it to
//! [`Parser::tree`](crate::Parser::tree). [`Tree::of`] goes the other way.
//!
//! ```
//! use typefence::tree::{Node, Origin, Tree};
//! use typefence::{Parser, prelude::*};
//!
//! #[boundary]
//! struct Server {
//!     port: u16,
//! }
//!
//! let port = Tree::new(Node::Untyped("70000".into())).with_origin(Origin::new("app.ini").with_line(2));
//! let tree = Tree::new(Node::Object(vec![("port".into(), port)]));
//! assert_eq!(
//!     Parser::new().tree::<Server>(&tree).unwrap_err().to_string(),
//!     "Server is invalid:\n- port (app.ini, line 2): must be at most 65535, found 70000",
//! );
//! ```

mod convert;
mod origin;

use std::fmt;

pub use origin::Origin;
use typefence_engine::{Segment, echo};

use crate::error::Error;

/// A value, and where it came from.
///
/// It converts to and from a `serde_json::Value`, and is read from any self-describing serde
/// format. `Debug` shows its shape but no scalar, as no type has yet said which are secret.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    node: Node,
    origin: Option<Origin>,
}

/// The value at the top of a [`Tree`].
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub enum Node {
    /// Null.
    Null,
    /// `true` or `false`.
    Boolean(bool),
    /// An integer.
    Integer(i128),
    /// A floating-point number.
    Float(f64),
    /// A number of any precision, as JSON spells it.
    Digits(String),
    /// Text.
    Text(String),
    /// Text from a source that has no types, such as a flag. It is read in
    /// [`Mode::Text`](crate::Mode::Text), whatever the parser's mode.
    Untyped(String),
    /// Binary data, for [`Bytes`](crate::types::Bytes). Any other type reads it as UTF-8 text.
    Bytes(Vec<u8>),
    /// A list.
    List(Vec<Tree>),
    /// Keys and their values, in order. A key that comes twice is reported when it is parsed.
    Object(Vec<(String, Tree)>),
    /// A value that the source could not read. The error is reported at its path, among the others.
    Invalid(Box<Error>),
}

impl Tree {
    /// A tree with no origin.
    #[must_use]
    pub const fn new(node: Node) -> Self {
        Self { node, origin: None }
    }

    /// Says where the value came from. That holds for all inside it that have no origin of their own.
    #[must_use]
    pub fn with_origin(mut self, origin: Origin) -> Self {
        self.origin = Some(origin);
        self
    }

    /// The value.
    #[must_use]
    pub const fn node(&self) -> &Node {
        &self.node
    }

    /// The value, to change it.
    pub const fn node_mut(&mut self) -> &mut Node {
        &mut self.node
    }

    /// Unwraps the value.
    #[must_use]
    pub fn into_node(self) -> Node {
        self.node
    }

    /// Where the value came from.
    #[must_use]
    pub const fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// The value of an object's key, or an item of a list.
    #[must_use]
    pub fn get(&self, segment: Segment<'_>) -> Option<&Self> {
        match (&self.node, segment) {
            (Node::List(items), Segment::Index(index)) => items.get(index),
            (Node::Object(entries), Segment::Key(wanted)) => {
                // The key in an error's path may be clipped.
                let is_wanted =
                    |key: &str| key == wanted || (key.len() > 64 && echo::clip(key) == wanted);
                entries
                    .iter()
                    .find(|(key, _)| is_wanted(key))
                    .map(|(_, value)| value)
            }
            _ => None,
        }
    }

    /// Gives an error the deepest origin on its path, unless it has one.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let mut segments = error.path().segments();
        let trees = std::iter::successors(Some(self), |tree| tree.get(segments.next()?));
        let origin = trees.filter_map(Self::origin).last();
        drop(segments);
        match origin.filter(|_| error.origin().is_none()) {
            Some(origin) => origin.attach(error),
            None => error,
        }
    }
}

impl From<Node> for Tree {
    fn from(node: Node) -> Self {
        Self::new(node)
    }
}

impl From<Error> for Node {
    fn from(error: Error) -> Self {
        Self::Invalid(error.into())
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::List(items) => return f.debug_list().entries(items).finish(),
            Self::Object(entries) => {
                return f
                    .debug_map()
                    .entries(entries.iter().map(|(key, value)| (key, value)))
                    .finish();
            }
            Self::Invalid(error) => return f.debug_tuple("Invalid").field(error).finish(),
            Self::Null => "Null",
            Self::Boolean(_) => "Boolean(..)",
            Self::Integer(_) => "Integer(..)",
            Self::Float(_) => "Float(..)",
            Self::Digits(_) => "Digits(..)",
            Self::Text(_) => "Text(..)",
            Self::Untyped(_) => "Untyped(..)",
            Self::Bytes(_) => "Bytes(..)",
        })
    }
}
