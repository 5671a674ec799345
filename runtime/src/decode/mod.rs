//! The one decoder. It reads from a serde stream or from a buffered [`Node`], notes each problem
//! in a [`Context`], and carries on.

mod buffer;
mod context;
mod input;
mod key;
mod loose;
mod node;
mod stream;

use serde::de::{Deserializer, Error as _};

pub use context::Context;
pub(crate) use context::{Outcome, Trial};
pub use input::{Decoded, Entries, Input, Items, Reader, Seed};
pub(crate) use input::{Skip, Unvetted, skip_entries};
pub use node::Node;
pub(crate) use node::NodeEntries;
pub(crate) use stream::Stream;

use crate::model::Constraints;
use crate::wire::Wire;

#[inline]
pub(crate) fn root<T: Wire, I: Input>(input: I, cx: &mut Context) -> Decoded<T, I::Error> {
    T::read_wire(input, Constraints::NONE, cx)
}

/// The body of every generated `Deserialize` impl.
#[inline]
pub fn deserialize<'de, T: Wire, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut cx = Context::strict();
    match root(Stream::new(deserializer), &mut cx) {
        Ok(Some(value)) if cx.mark() == 0 => Ok(value),
        Ok(_) => Err(D::Error::custom(cx.into_errors(T::WIRE_TYPE))),
        Err(error) => Err(error),
    }
}
