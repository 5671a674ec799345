//! A struct whose fields share the object of the record that holds it.

use super::{Draft, Permit};
use crate::check::Context;
use crate::decode::Entries;
use crate::encode::Sink;
use crate::model::Record;

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `#[boundary]` struct, so its fields cannot be inlined",
    label = "`flatten` and an internally tagged variant need a struct with named fields",
    note = "give the value a field of its own, or for an enum, add `content = \"..\"` beside `tag`"
)]
pub trait Flatten: Sized {
    type Draft: Draft;
    const RECORD: &'static Record = <Self::Draft as Draft>::RECORD;

    fn assemble(value: <Self::Draft as Draft>::Value) -> Self;

    /// The value when none of its keys came, if it needs none.
    fn untouched() -> Option<Self> {
        None
    }

    fn put_all<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error>;

    #[inline]
    fn read<E: Entries>(
        slot: &mut Flat<Self, Self::Draft>,
        key: &str,
        entries: &mut E,
        cx: &mut Context,
    ) -> Result<bool, E::Error> {
        let is_first = slot.draft.is_none();
        let is_taken = slot
            .draft
            .get_or_insert_with(Draft::empty)
            .read(key, entries, cx)?;
        if is_first && !is_taken {
            slot.draft = None;
        }
        Ok(is_taken)
    }

    #[inline]
    fn settle(slot: &mut Flat<Self, Self::Draft>, cx: &mut Context) {
        if slot.draft.is_none() {
            slot.value = Self::untouched();
        }
        if slot.value.is_none() {
            slot.draft.get_or_insert_with(Draft::empty).settle(cx);
        }
    }

    /// Runs the inner struct's rules.
    #[inline]
    fn build(slot: &mut Flat<Self, Self::Draft>, cx: &mut Context) {
        if let Some(draft) = &mut slot.draft {
            let mark = cx.mark();
            slot.value = draft
                .build(Permit::NEW, cx)
                .filter(|_| cx.mark() == mark)
                .map(Self::assemble);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Flatten> Flatten for Box<T> {
    type Draft = T::Draft;

    fn assemble(value: <T::Draft as Draft>::Value) -> Self {
        Self::new(T::assemble(value))
    }

    fn untouched() -> Option<Self> {
        T::untouched().map(Self::new)
    }

    fn put_all<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error> {
        T::put_all(this, sink)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Flatten> Flatten for Option<T> {
    type Draft = T::Draft;

    fn assemble(value: <T::Draft as Draft>::Value) -> Self {
        Some(T::assemble(value))
    }

    fn untouched() -> Option<Self> {
        Some(None)
    }

    fn put_all<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error> {
        this.as_ref()
            .map_or(Ok(()), |value| T::put_all(value, sink))
    }
}

/// The slot of a flattened field. It has no bound, so that a type that is not [`Flatten`] is
/// reported where the user wrote it.
pub struct Flat<T, D> {
    /// Present from the first of its keys on.
    draft: Option<D>,
    value: Option<T>,
}

impl<T, D> Flat<T, D> {
    pub fn new(value: Option<T>) -> Self {
        Self { draft: None, value }
    }

    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub fn take(&mut self) -> Option<T> {
        self.value.take()
    }
}
