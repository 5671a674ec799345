//! How a struct or a variant is written, one field at a time.

use serde::Serialize;

use crate::serde_format::SerdeFormat;

/// What is written in place of a value that must not be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Secrets {
    /// Secrets are masked, and sensitive values are written.
    Masked,
    /// Secrets are written too, and a value that would not be read back is an error.
    Exposed,
    /// Like `Exposed`, but with no check that the value reads back. That check itself writes so.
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

/// A struct or a variant, which hands its fields to a sink in order.
pub trait PutFields {
    fn put_fields<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error>;
}

/// Takes the fields of a value, and writes or counts them.
pub trait Sink {
    type Error;

    fn secrets(&self) -> Secrets;

    fn format(&self) -> SerdeFormat;

    /// Takes one field. The key of a tuple's field is empty.
    fn put(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), Self::Error>;

    /// Takes a field that is written by leaving its key out. A sink with no keys writes it anyway.
    fn skip(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), Self::Error> {
        self.put(key, value)
    }

    /// Takes a field whose key is data. Only the sink of an open record is given one.
    fn put_entry(&mut self, _key: &str, _value: &impl Serialize) -> Result<(), Self::Error> {
        Ok(())
    }
}
