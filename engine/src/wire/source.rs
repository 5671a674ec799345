//! Choosing how to read a serde format.

use serde::Deserializer;

use super::present::read_present;
use super::{Wire, read, read_node};
use crate::check::Context;
use crate::decode::{Decoded, Input, Stream, TypeHints};
use crate::model::Type;
use crate::serde_format::SerdeFormat;

/// Reads a whole document. A scalar gets no hint, so that a wrong type is our problem to report.
#[inline(always)]
pub fn read_serde<'de, T: Wire, D: Deserializer<'de>>(
    source: D,
    format: SerdeFormat,
    cx: &mut Context,
) -> Decoded<T, D::Error> {
    cx.format = format;
    let hints = TypeHints::needed_by::<D>(format, T::WIRE_TYPE);
    read_stream(
        source,
        hints.filter(|&hints| hints != TypeHints::Scalar),
        cx,
    )
}

/// Reads a whole document from a buffer, as the forgiving modes must. With a `guide`, the format is
/// asked for text wherever that type has a scalar.
pub fn read_buffered<'de, T: Wire, D: Deserializer<'de>>(
    source: D,
    format: SerdeFormat,
    guide: Option<&'static Type>,
    cx: &mut Context,
) -> Decoded<T, D::Error> {
    cx.format = format;
    Stream::new(source).with_node(guide, cx, read_node)
}

/// Reads a value for `Deserialize`, which must work wherever a plain serde type of its shape would.
#[inline]
pub fn read_for_deserialize<'de, T: Wire, D: Deserializer<'de>>(
    source: D,
    cx: &mut Context,
) -> Decoded<T, D::Error> {
    let format = SerdeFormat::of(&source);
    cx.format = format;
    if const { T::WIRE_TYPE.is_patch() } && !format.capabilities().is_positional {
        return read_present(source, cx);
    }
    read_stream(source, TypeHints::needed_by::<D>(format, T::WIRE_TYPE), cx)
}

#[inline(always)]
fn read_stream<'de, T: Wire, D: Deserializer<'de>>(
    source: D,
    hints: Option<TypeHints>,
    cx: &mut Context,
) -> Decoded<T, D::Error> {
    match hints {
        Some(hints) => read(Stream::with_hints(source, hints), cx),
        None => read(Stream::new(source), cx),
    }
}
