//! Trees to and from values, JSON, and the decoder's own buffer.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::{Deserialize, Deserializer};
use serde::ser::{self, Serialize, Serializer};
use serde_json::Value;
use typefence_engine::check::Context;
use typefence_engine::decode::{InputNode, Replay};
use typefence_engine::encode::Secrets;
use typefence_engine::model::Number;
use typefence_engine::problem::{Cause, Problem};
use typefence_engine::wire;

use super::{Node, Tree};
use crate::boundary::Boundary;
use crate::error::{Error, Errors};
use crate::{read, write};

impl Tree {
    /// Takes a value apart into what its JSON holds, with secrets masked.
    ///
    /// ```
    /// use typefence::{prelude::*, serde_json::json, tree::Tree};
    ///
    /// #[boundary]
    /// struct Login {
    ///     #[field(sensitive)]
    ///     user: String,
    ///     password: Secret,
    /// }
    ///
    /// let login = Login::new(LoginFields::new("ada".into(), "hunter2".into()))?;
    /// let mask = "**********";
    /// assert_eq!(Tree::of(&login)?.into_json(), json!({"user": "ada", "password": mask}));
    /// assert_eq!(Tree::exposed(&login)?.into_json(), json!({"user": "ada", "password": "hunter2"}));
    /// assert_eq!(Tree::redacted(&login)?.into_json(), json!({"user": mask, "password": mask}));
    /// # Ok::<(), typefence::Errors>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A value that JSON cannot hold, such as a NaN. A sealed type holds none.
    pub fn of<T: Boundary>(value: &T) -> Result<Self, Errors> {
        Self::written(value, Secrets::Masked)
    }

    /// Takes a value apart with its secrets in clear, so that it can be stored and read back.
    ///
    /// # Errors
    ///
    /// Those of [`of`](Self::of).
    pub fn exposed<T: Boundary>(value: &T) -> Result<Self, Errors> {
        Self::written(value, Secrets::Exposed)
    }

    /// Does what [`exposed`](Self::exposed) does, and keeps the fields that output leaves out.
    ///
    /// # Errors
    ///
    /// Those of [`of`](Self::of).
    pub fn whole<T: Boundary>(value: &T) -> Result<Self, Errors> {
        Self::written(value, Secrets::Whole)
    }

    /// Takes a value apart for a log or a report: `sensitive` values are masked, as secrets are.
    ///
    /// # Errors
    ///
    /// Those of [`of`](Self::of).
    pub fn redacted<T: Boundary>(value: &T) -> Result<Self, Errors> {
        Self::written(value, Secrets::Redacted)
    }

    /// The tree as JSON, without its origins. Bytes become base64, what JSON cannot hold becomes
    /// null, and of two equal keys the later one stays.
    #[must_use]
    pub fn into_json(self) -> Value {
        match self.node {
            Node::Null | Node::Invalid(_) => Value::Null,
            Node::Boolean(boolean) => boolean.into(),
            Node::Integer(int) => Number::Int(int).to_json(),
            Node::Float(float) => float.into(),
            Node::Digits(digits) => digits.parse().map_or(Value::Null, Value::Number),
            Node::Text(text) | Node::Untyped(text) => text.into(),
            Node::Bytes(bytes) => STANDARD.encode(bytes).into(),
            Node::List(items) => items.into_iter().map(Self::into_json).collect(),
            Node::Object(entries) => entries
                .into_iter()
                .map(|(key, value)| (key, value.into_json()))
                .collect(),
        }
    }

    /// Goes through text, so that a foreign `f32` keeps its short digits instead of being widened.
    fn written<T: Boundary>(value: &T, secrets: Secrets) -> Result<Self, Errors> {
        let text = write::to_json(value, secrets)?;
        let node = wire::buffer_json(&text, usize::MAX)
            .map_err(|problems| Errors::of(problems, T::WIRE_TYPE))?;
        Ok(Self::from_input(node, false))
    }

    /// `keeps_digits` is whether a number may be more exact than a float, as one that we wrote is not.
    pub(crate) fn from_input(node: InputNode<'_>, keeps_digits: bool) -> Self {
        let own = |node| Self::from_input(node, keeps_digits);
        Self::new(match node {
            InputNode::Null => Node::Null,
            InputNode::Boolean(boolean) => Node::Boolean(boolean),
            InputNode::Integer(int) => Node::Integer(int),
            InputNode::Float(float) => Node::Float(float),
            InputNode::Rounded(_, digits) if keeps_digits => Node::Digits(digits.into()),
            InputNode::Rounded(float, digits) => {
                return own(InputNode::unrounded(float, digits));
            }
            InputNode::Digits(digits) => Node::Digits(digits.into()),
            InputNode::Text(text) => Node::Text(text.into()),
            InputNode::Untyped(text) => Node::Untyped(text.into()),
            InputNode::Bytes(bytes) => Node::Bytes(bytes.into()),
            InputNode::Array(items) => Node::List(items.into_iter().map(own).collect()),
            InputNode::Object(entries) => Node::Object(
                entries
                    .into_iter()
                    .map(|(key, value)| (key.into(), own(value)))
                    .collect(),
            ),
            InputNode::Shared(node) => return own(node.clone()),
            InputNode::Invalid(problem) => Error::of(problem.clone()).into(),
        })
    }

    /// The tree as the decoder reads it. The decoder trusts a buffer's depth, so that is checked here.
    pub(crate) fn as_input(&self, max_depth: usize) -> Result<InputNode<'_>, Problem> {
        self.as_input_within(max_depth)
            .ok_or_else(|| Cause::TooDeep(max_depth).into())
    }

    fn as_input_within<'t>(&'t self, levels: usize) -> Option<InputNode<'t>> {
        Some(match &self.node {
            Node::Null => InputNode::Null,
            Node::Boolean(boolean) => InputNode::Boolean(*boolean),
            Node::Integer(int) => InputNode::Integer(*int),
            Node::Float(float) => InputNode::Float(*float),
            Node::Digits(digits) => InputNode::Digits(digits.as_str().into()),
            Node::Text(text) => InputNode::Text(text.into()),
            Node::Untyped(text) => InputNode::Untyped(text.into()),
            Node::Bytes(bytes) => InputNode::Bytes(bytes.into()),
            Node::List(items) => {
                let levels = levels.checked_sub(1)?;
                InputNode::Array(
                    items
                        .iter()
                        .map(|item| item.as_input_within(levels))
                        .collect::<Option<_>>()?,
                )
            }
            Node::Object(entries) => {
                let levels = levels.checked_sub(1)?;
                let entry = |(key, value): &'t (String, Self)| {
                    Some((key.into(), value.as_input_within(levels)?))
                };
                InputNode::Object(entries.iter().map(entry).collect::<Option<_>>()?)
            }
            Node::Invalid(error) => InputNode::Invalid(error.problem()),
        })
    }
}

impl From<Value> for Tree {
    fn from(value: Value) -> Self {
        Self::new(match value {
            Value::Null => Node::Null,
            Value::Bool(boolean) => Node::Boolean(boolean),
            Value::Number(number) => match (number.as_i128(), number.as_f64()) {
                (Some(int), _) => Node::Integer(int),
                // With `arbitrary_precision`, a number may have more digits than a float.
                (_, Some(float)) if Value::from(float).as_number() == Some(&number) => {
                    Node::Float(float)
                }
                _ => Node::Digits(number.to_string()),
            },
            Value::String(text) => Node::Text(text),
            Value::Array(items) => Node::List(items.into_iter().map(Self::from).collect()),
            Value::Object(entries) => Node::Object(
                entries
                    .into_iter()
                    .map(|(key, value)| (key, value.into()))
                    .collect(),
            ),
        })
    }
}

/// Keeps repeated keys, and refuses input that nests more than 128 deep.
impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let mut cx = Context::strict();
        let read = InputNode::buffer(source, &mut cx);
        read.map(|node| Self::from_input(node, true))
            .map_err(|error| read::explained(error, &mut cx))
    }
}

/// Keeps repeated keys and integers of 128 bits, which [`into_json`](Tree::into_json) cannot.
impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let node = self.as_input(usize::MAX).map_err(Error::of);
        Replay(&node.map_err(ser::Error::custom)?).serialize(out)
    }
}
