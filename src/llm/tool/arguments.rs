use std::borrow::Cow;
use std::fmt;

use serde_json::{Map, Value};

use super::contexts::Contexts;
use super::sloppy;
use crate::dialect::EncodedLayout;
use crate::{Boundary, Errors, Parser};

/// What a model sent to a tool, not yet checked: JSON text, a [`Value`], or `None`.
///
/// `None`, [`Value::Null`] and empty text are how providers say "no arguments", and are read
/// as `{}`.
#[derive(Clone)]
pub struct Arguments<'a>(RawArguments<'a>);

#[derive(Clone)]
enum RawArguments<'a> {
    Text(Cow<'a, str>),
    Value(Cow<'a, Value>),
}

impl Arguments<'_> {
    /// Reads the arguments, and runs their context rules.
    pub(super) fn parse<T: Boundary>(
        &self,
        parser: &Parser,
        layout: &EncodedLayout,
        contexts: &Contexts<'_>,
    ) -> Result<T, Errors> {
        let json = match &self.0 {
            RawArguments::Text(text) if !text.is_empty() => {
                sloppy::to_json_if_near::<T>(parser, text)
            }
            RawArguments::Value(value) if !value.is_null() && layout.is_plain() => {
                let parsed = parser.value(value)?;
                return contexts.verify(&parsed).map(|()| parsed);
            }
            RawArguments::Value(value) if !value.is_null() => value.to_string().into(),
            _ => "{}".into(),
        };
        let parsed = layout.parse(parser, &json)?;
        contexts
            .verify(&parsed)
            .map_err(|errors| layout.restate(parser, &json, errors))?;
        Ok(parsed)
    }
}

impl<'a> From<&'a str> for Arguments<'a> {
    fn from(text: &'a str) -> Self {
        Self(RawArguments::Text(text.into()))
    }
}

impl<'a> From<&'a String> for Arguments<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

impl From<String> for Arguments<'_> {
    fn from(text: String) -> Self {
        Self(RawArguments::Text(text.into()))
    }
}

impl<'a> From<&'a Value> for Arguments<'a> {
    fn from(value: &'a Value) -> Self {
        Self(RawArguments::Value(Cow::Borrowed(value)))
    }
}

impl From<Value> for Arguments<'_> {
    fn from(value: Value) -> Self {
        Self(RawArguments::Value(Cow::Owned(value)))
    }
}

impl From<Map<String, Value>> for Arguments<'_> {
    fn from(object: Map<String, Value>) -> Self {
        Value::Object(object).into()
    }
}

// A second impl for an `Option` would make a bare `None` ambiguous in every caller.
impl From<Option<Value>> for Arguments<'_> {
    fn from(value: Option<Value>) -> Self {
        value.unwrap_or_default().into()
    }
}

/// Shows nothing of the arguments, since no type has yet said which of them are secret.
impl fmt::Debug for Arguments<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arguments").finish_non_exhaustive()
    }
}
