//! How a value hands itself over, member by member.

use std::any::Any;

use serde::Serialize;

use crate::check::Context;
use crate::family::Family;

/// What is written in place of a value that must not be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Secrets {
    /// Secrets are masked, and sensitive values are written.
    Masked,
    /// Secrets are written too, and a value that would not be read back is an error.
    Exposed,
    /// What `Exposed` writes, without asking whether it reads back. That is how it asks.
    Unchecked,
    /// Sensitive values are masked too, and no field is left out for being `None` or its default.
    Redacted,
    /// Every field is written, even a `write_only` one. For comparing values inside this process.
    Whole,
}

impl Secrets {
    #[inline]
    pub(crate) fn is_for_storage(self) -> bool {
        matches!(self, Self::Exposed | Self::Unchecked)
    }
}

/// A struct or a variant, which hands its members to a sink in order.
pub trait Parts {
    fn parts<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error>;
}

/// One member.
pub trait Part: Serialize {
    /// Runs the context rules of all that it holds.
    fn visit(&self, _walk: &mut Walk<'_>) {}
}

impl Part for () {}

impl Part for &str {}

pub trait Sink {
    type Error;

    fn secrets(&self) -> Secrets;

    fn family(&self) -> Family;

    /// Takes one member. The key of a tuple's member is empty.
    fn put(&mut self, key: &'static str, value: &impl Part) -> Result<(), Self::Error>;

    /// Takes a member that is written by leaving its key out. Where there is no key, it is put.
    fn skip(&mut self, key: &'static str, value: &impl Part) -> Result<(), Self::Error> {
        self.put(key, value)
    }

    /// Takes a member whose key is data. Only the sink of an open record is given one.
    fn put_entry(&mut self, _key: &str, _value: &impl Part) -> Result<(), Self::Error> {
        Ok(())
    }

    /// The walk of `verify`, if that is what this sink is for.
    #[inline]
    fn walk(&mut self) -> Option<Walk<'_>> {
        None
    }
}

/// One run of `verify`.
pub struct Walk<'a> {
    pub contexts: &'a [&'a dyn Any],
    pub cx: &'a mut Context,
}
