use std::fmt;
use std::marker::PhantomData;

use super::adapted::Adapted;
use super::layout::EncodedLayout;
use crate::{Boundary, Errors, Parser};

/// A schema that a provider takes, and the parser for what that schema allows.
///
/// Only what the provider cannot express changes its shape. A root that is no object is wrapped as
/// `{"value": ..}`, a map becomes a list of `{"key", "value"}`, and a tuple becomes an object with
/// the keys `"0"`, `"1"` and so on.
///
/// ```
/// use std::collections::BTreeMap;
/// use typefence::dialect::Dialect;
///
/// let encoding = Dialect::OpenAi.encoding::<BTreeMap<String, u8>>()?;
/// assert_eq!(encoding.schema().as_value()["properties"]["value"]["type"], "array");
///
/// let votes = encoding.parse(r#"{"value": [{"key": "yes", "value": 3}]}"#)?;
/// assert_eq!(votes["yes"], 3);
///
/// let errors = encoding.parse(r#"{"value": [{"key": "yes", "value": -3}]}"#).unwrap_err();
/// assert_eq!(errors.iter().next().unwrap().path().to_string(), "value[0].value");
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone)]
pub struct Encoding<T> {
    schema: Adapted,
    layout: EncodedLayout,
    value: PhantomData<fn() -> T>,
}

impl<T: Boundary> Encoding<T> {
    pub(super) fn new(schema: Adapted, layout: EncodedLayout) -> Self {
        Self {
            schema,
            layout,
            value: PhantomData,
        }
    }

    /// The schema to send, and the constraints that it relaxes.
    #[must_use]
    pub fn schema(&self) -> &Adapted {
        &self.schema
    }

    /// Parses JSON text that was written to the schema.
    ///
    /// # Errors
    ///
    /// The problems in the text, at the paths that they have there.
    pub fn parse(&self, text: &str) -> Result<T, Errors> {
        self.parse_with(&Parser::new(), text)
    }

    /// Does what [`parse`](Self::parse) does, in the mode and within the limits of a parser.
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse).
    pub fn parse_with(&self, parser: &Parser, text: &str) -> Result<T, Errors> {
        self.layout.parse(parser, text)
    }
}

impl<T> fmt::Debug for Encoding<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Encoding").field(&self.schema).finish()
    }
}
