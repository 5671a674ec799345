//! Reading a value whose key must have been sent.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserializer, Visitor};

use super::Wire;
use crate::check::Context;
use crate::decode::{Decoded, Stream};
use crate::model::Constraints;

/// serde's derive stands in for a missing key with a deserializer that answers `None` when it is
/// asked for an option, and fails otherwise. Asking for a newtype first keeps a key that was left
/// out from being read as null.
pub(super) fn read_present<'de, T: Wire, D: Deserializer<'de>>(
    source: D,
    cx: &mut Context,
) -> Decoded<T, D::Error> {
    source.deserialize_newtype_struct("Patch", PresentVisitor(cx, PhantomData))
}

struct PresentVisitor<'c, T>(&'c mut Context, PhantomData<T>);

impl<'de, T: Wire> Visitor<'de> for PresentVisitor<'_, T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or null")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Decoded<T, D::Error> {
        T::read_wire(Stream::new(inner), Constraints::NONE, self.0)
    }
}
