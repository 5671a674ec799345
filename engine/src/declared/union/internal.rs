//! `{"kind": "resolve", "id": ..}`

use std::marker::PhantomData;

pub use super::is_set;
use super::tag::{AfterTag, TagReader};
pub use super::tagged::{verify, write};
use super::{Union, check_payload, other};
use crate::check::Context;
use crate::decode::{Decoded, Entries, Input};

use crate::model::{Constraints, Tagging};

/// A union whose variants are all records that share their object with the tag.
pub trait ReadRecord: Union {
    fn read_record<E: Entries>(
        index: usize,
        next: Option<E::Key>,
        entries: E,
        has_read_tag: bool,
        cx: &mut Context,
    ) -> Decoded<Self, E::Error>;
}

struct Internal;

impl<T: ReadRecord> AfterTag<T> for Internal {
    const TAG: &'static str = match T::MODEL.tagging {
        Tagging::Internal { tag } => tag,
        _ => unreachable!(),
    };

    #[inline]
    fn read<E: Entries>(
        index: usize,
        next: Option<E::Key>,
        entries: E,
        has_read_tag: bool,
        cx: &mut Context,
    ) -> Decoded<T, E::Error> {
        T::read_record(index, next, entries, has_read_tag, cx)
    }
}

#[inline]
pub fn read<T: ReadRecord, I: Input>(
    input: I,
    _: &Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    input.read(TagReader::<T, Internal>(PhantomData), cx)
}

pub fn check<T: ReadRecord>(this: &mut T, _: &Constraints, cx: &mut Context) -> bool {
    other::check(this, cx).unwrap_or_else(|| check_payload(this, cx))
}
