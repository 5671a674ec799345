//! Choosing how to read a serde format.

use serde::Deserializer;

use super::present::read_present;
use super::{Wire, read, read_node};
use crate::check::Context;
use crate::decode::{Asked, Asking, Decoded, Input, Stream};
use crate::family::Family;
use crate::model::Type;

/// Reads a format that the user handed over whole, and so reports all that it can.
#[inline]
pub fn read_serde<'de, T: Wire, D: Deserializer<'de>>(
    source: D,
    cx: &mut Context,
) -> Decoded<T, D::Error> {
    cx.family = Family::of::<D::Error>(source.is_human_readable());
    let asking =
        Asking::of::<D>(cx.family, T::WIRE_TYPE).filter(|&asking| asking != Asking::Scalar);
    read_asking(source, asking, cx)
}

/// The same in a mode that forgives. With a `guide`, the format is asked for text.
pub fn read_buffered<'de, T: Wire, D: Deserializer<'de>>(
    source: D,
    guide: Option<&'static Type>,
    cx: &mut Context,
) -> Decoded<T, D::Error> {
    cx.family = Family::of::<D::Error>(source.is_human_readable());
    Stream::new(source).with_node(guide, cx, read_node)
}

/// Reads a value among plain serde types, wherever the plain type of its shape could stand.
#[inline]
pub fn read_as_itself<'de, T: Wire, D: Deserializer<'de>>(
    source: D,
    cx: &mut Context,
) -> Decoded<T, D::Error> {
    cx.family = Family::of::<D::Error>(source.is_human_readable());
    if const { T::WIRE_TYPE.is_patch() } && !cx.family.is_positional() {
        return read_present(source, cx);
    }
    read_asking(source, Asking::of::<D>(cx.family, T::WIRE_TYPE), cx)
}

#[inline(always)]
fn read_asking<'de, T: Wire, D: Deserializer<'de>>(
    source: D,
    asking: Option<Asking>,
    cx: &mut Context,
) -> Decoded<T, D::Error> {
    match asking {
        Some(asking) => read(Asked::new(source, asking), cx),
        None => read(Stream::new(source), cx),
    }
}
