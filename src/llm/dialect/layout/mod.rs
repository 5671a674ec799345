//! Converts an encoded value back to the shape that its type reads.

mod cursor;
mod decode;
mod paths;

use std::sync::Arc;

use serde_json::Value;

use self::cursor::SchemaCursor;
pub(super) use self::cursor::{KEY, MARK, Mark, VALUE, has_marks};
use crate::tree::Tree;
use crate::{Boundary, Errors, Parser, model};

/// Where a schema's shapes differ from its type's. By default they differ nowhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct EncodedLayout {
    /// The adapted schema, with a mark on each shape that was changed.
    marked: Option<Arc<Value>>,
}

impl EncodedLayout {
    /// Takes the marks out of a schema that the walker wrote.
    pub(super) fn take_from(schema: &mut Value) -> Self {
        let is_marked = schema.as_object().is_some_and(has_marks);
        let marked = is_marked.then(|| Arc::new(schema.clone()));
        cursor::remove_marks(schema);
        Self { marked }
    }

    /// Whether values are written as their type writes them.
    pub(crate) fn is_plain(&self) -> bool {
        self.marked.is_none()
    }

    #[cfg(feature = "agent")]
    pub(crate) fn wraps_root(&self) -> bool {
        self.marked
            .as_ref()
            .is_some_and(|marked| SchemaCursor::new(marked).mark() == Some(Mark::Wrapper))
    }

    pub(crate) fn parse<T: Boundary>(&self, parser: &Parser, text: &str) -> Result<T, Errors> {
        if self.is_plain() {
            return parser.json(text);
        }
        let about = |errors: Errors| errors.about(model::of::<T>());
        let written = parser.json_tree(text).map_err(about)?;
        let (decoded, _) = self.decode(&written, 0);
        parser
            .tree(&decoded.map_err(about)?)
            .map_err(|errors| self.restate_in(&written, errors))
    }

    /// Moves problems in the parsed value to where `text` has them.
    #[cfg(feature = "tool")]
    pub(crate) fn restate(&self, parser: &Parser, text: &str, errors: Errors) -> Errors {
        match self
            .marked
            .as_ref()
            .and_then(|_| parser.json_tree(text).ok())
        {
            Some(written) => self.restate_in(&written, errors),
            None => errors,
        }
    }

    /// The tree in the shapes of its type.
    ///
    /// In the start of a value, the last `open` levels down are unfinished. That count changes with
    /// the shapes, and is given back.
    pub(crate) fn decode(&self, written: &Tree, open: usize) -> (Result<Tree, Errors>, usize) {
        match &self.marked {
            Some(marked) => decode::decode(SchemaCursor::new(marked), written, open),
            None => (Ok(written.clone()), open),
        }
    }

    fn restate_in(&self, written: &Tree, errors: Errors) -> Errors {
        match &self.marked {
            Some(marked) => {
                errors.map(|error| paths::restate(SchemaCursor::new(marked), written, error))
            }
            None => errors,
        }
    }
}
