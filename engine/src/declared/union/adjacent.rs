//! `{"kind": "resolve", "data": ..}`

use std::marker::PhantomData;
use std::mem;

pub use super::is_set;
use super::tag::{AfterTag, TagReader};
pub use super::tagged::{verify, write};
use super::{PayloadSeed, ReadPayload, Union, check_under, other};
use crate::check::Context;
use crate::decode::{Decoded, Entries, Input, Skip};

use crate::model::{Constraints, Tagging};
use crate::problem::{Cause, Found, Segment};

/// The keys of the tag and of the content.
const fn keys<T: Union>() -> (&'static str, &'static str) {
    match T::MODEL.tagging {
        Tagging::Adjacent { tag, content } => (tag, content),
        _ => unreachable!(),
    }
}

struct Adjacent;

impl<T: ReadPayload> AfterTag<T> for Adjacent {
    const TAG: &'static str = keys::<T>().0;

    fn read<E: Entries>(
        index: usize,
        mut next: Option<E::Key>,
        mut entries: E,
        mut has_read_tag: bool,
        cx: &mut Context,
    ) -> Decoded<T, E::Error> {
        let (tag, content) = keys::<T>();
        let start = cx.mark();
        let unit = T::unit(index);
        let mut payload = None;
        let has_keys = next.is_some();
        while let Some(key) = next {
            let is_content = *key == *content && unit.is_none();
            if is_content && payload.is_none() {
                let mark = cx.mark();
                payload = Some(entries.value(PayloadSeed::new(index), cx)?);
                if cx.mark() != mark {
                    cx.locate(mark, Segment::Key(content));
                }
            } else {
                if is_content || (*key == *tag && mem::replace(&mut has_read_tag, true)) {
                    cx.report_at(&key, Cause::DuplicateKey);
                } else if *key != *tag && !T::MODEL.ignores_extra && !entries.is_empty_cell() {
                    cx.report_at(&key, Cause::UnknownField(None));
                }
                cx.ignored_keys += usize::from(*key != *tag);
                entries.value(Skip, cx)?;
            }
            next = entries.next_key()?;
        }
        if cx.requires_known_key && has_keys && !has_read_tag && payload.is_none() {
            cx.report(Cause::NoKnownKey, Found::Nothing);
        }
        if unit.is_none() && payload.is_none() {
            cx.report_at(content, Cause::Missing);
        }
        Ok(unit.or(payload.flatten()).filter(|_| cx.mark() == start))
    }
}

pub fn read<T: ReadPayload, I: Input>(
    input: I,
    _: &Constraints,
    cx: &mut Context,
) -> Decoded<T, I::Error> {
    input.read(TagReader::<T, Adjacent>(PhantomData), cx)
}

pub fn check<T: ReadPayload>(this: &mut T, _: &Constraints, cx: &mut Context) -> bool {
    other::check(this, cx).unwrap_or_else(|| check_under(this, keys::<T>().1, cx))
}
