//! A value that is held whole.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hasher};

use crate::model::{Kind, Literal, Number, Type};
use crate::problem::{Found, Problem};

/// A buffered value. Unlike `serde_json::Value`, it keeps duplicate keys and borrows its text.
#[derive(Clone)]
pub enum InputNode<'a> {
    Null,
    Boolean(bool),
    Integer(i128),
    Float(f64),
    /// A float, with the JSON text that it was rounded from.
    Rounded(f64, &'a str),
    /// A JSON number of any precision.
    Digits(Cow<'a, str>),
    Text(Cow<'a, str>),
    /// Text from a source with no types, such as the environment. It is read in `Mode::Text`
    /// whatever the mode around it.
    Untyped(Cow<'a, str>),
    Bytes(Cow<'a, [u8]>),
    Array(Vec<InputNode<'a>>),
    Object(Vec<(Cow<'a, str>, InputNode<'a>)>),
    /// A value that its source could not read. The problem is reported if the value is needed.
    Invalid(&'a Problem),
    /// A value borrowed from another buffer. It occurs only as an entry of a temporary object.
    Shared(&'a InputNode<'a>),
}

impl<'a> InputNode<'a> {
    pub(crate) fn of_literal(literal: &Literal, ty: &Type) -> Self {
        match *literal {
            // A declaration is written by a person, who may well write `30s`.
            Literal::Text(forms) if ty.is_duration() && !forms[0][0].is_empty() => {
                Self::Untyped(forms[0][0].into())
            }
            Literal::Boolean(boolean) => Self::Boolean(boolean),
            Literal::Number(Number::Int(int)) => Self::Integer(int),
            Literal::Number(Number::Float(float)) => Self::Float(float),
            Literal::Text(forms) => Self::Text(forms[0][0].into()),
            Literal::List(items) => {
                let ty = match ty.kind {
                    Kind::List { item, .. } => item(),
                    _ => Type::ANY,
                };
                Self::Array(
                    items
                        .iter()
                        .map(|item| Self::of_literal(item, ty))
                        .collect(),
                )
            }
        }
    }

    pub(super) fn unsigned(int: u128) -> Self {
        i128::try_from(int).map_or_else(|_| Self::Digits(int.to_string().into()), Self::Integer)
    }

    /// What a rounded number stands for where no type is known: an integer keeps all its digits.
    pub fn unrounded(float: f64, digits: &'a str) -> Self {
        match digits.parse() {
            _ if float == 0.0 || digits.contains(['.', 'e', 'E']) => Self::Float(float),
            Ok(int) => Self::Integer(int),
            Err(_) => Self::Digits(digits.into()),
        }
    }

    /// The node that a shared one stands for, and else itself.
    #[inline]
    pub(crate) fn resolved(&self) -> &Self {
        match self {
            Self::Shared(node) => node,
            own => own,
        }
    }

    /// Tells the node from all others for as long as its buffer lives. That is its address, but a
    /// temporary object comes and goes, and is known by the addresses of the values that it borrows.
    pub(crate) fn identity(&self) -> u64 {
        let address = |node: &Self| std::ptr::from_ref(node.resolved()).addr() as u64;
        match self {
            Self::Object(entries) if matches!(entries[..], [] | [(_, Self::Shared(_)), ..]) => {
                let mut hasher = DefaultHasher::new();
                (entries.iter()).for_each(|(_, value)| hasher.write_u64(address(value)));
                hasher.finish()
            }
            _ => address(self),
        }
    }

    pub(super) fn is_empty_text(&self) -> bool {
        matches!(self, Self::Text(text) if text.is_empty())
    }

    /// The value as a problem shows it.
    pub(crate) fn found(&self) -> Found {
        match self {
            Self::Null => Found::Null,
            Self::Boolean(boolean) => Found::Boolean(*boolean),
            Self::Integer(int) => Found::integer(*int),
            Self::Float(float) | Self::Rounded(float, _) => Found::Float(*float),
            // As a reader shows it, so that a problem does not depend on how its number was spelled.
            Self::Digits(digits) => (digits.parse().map(Found::integer))
                .unwrap_or_else(|_| Found::Float(digits.parse().unwrap_or(f64::NAN))),
            Self::Text(text) | Self::Untyped(text) => Found::text(text),
            Self::Bytes(_) => Found::Bytes,
            Self::Array(_) => Found::Array,
            Self::Object(_) => Found::Object,
            Self::Invalid(_) => Found::Nothing,
            Self::Shared(node) => node.found(),
        }
    }
}
