//! `{"kind": "resolve", "id": ..}`

use std::marker::PhantomData;

use serde::Serializer;

pub use super::is_set;
use super::tag::{Body, TagReader};
use super::{Union, name_of, type_name};
use crate::check::Context;
use crate::decode::{Decoded, Entries, Input};
use crate::encode::{self, Secrets};
use crate::model::{Constraints, Tagging};

/// A union whose variants are all records that share their object with the tag.
pub trait Records: Union {
    fn read_record<E: Entries>(
        index: usize,
        next: Option<E::Key>,
        entries: E,
        has_read_tag: bool,
        cx: &mut Context,
    ) -> Decoded<Self, E::Error>;
}

struct Internal;

impl<T: Records> Body<T> for Internal {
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
pub fn read<T: Records, I: Input>(
    input: I,
    _: &Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    input.read(TagReader::<T, Internal>(PhantomData), cx)
}

pub fn check<T: Records>(this: &mut T, _: &Constraints, cx: &mut Context) -> bool {
    T::check_payload(this, cx)
}

pub fn write<T: Records, S: Serializer>(
    this: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let tag = (<Internal as Body<T>>::TAG, name_of(this));
    encode::write_object(this, type_name::<T>(), Some(tag), out, secrets)
}
