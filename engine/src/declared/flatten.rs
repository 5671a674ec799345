//! A struct or an enum whose keys share the object of the record that holds it.

use super::{Draft, Permit};
use crate::check::Context;
use crate::decode::Entries;
use crate::encode::{self, Lost, PutFields, Secrets, Sink};
use crate::model::{Constraints, Record};
use crate::wire::Wire;

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no declared keys that could join another object",
    label = "`flatten` and an internally tagged variant need a `#[boundary]` struct with named fields, or an enum with data",
    note = "an untagged enum has keys only if each variant has named fields, or holds one such type",
    note = "give the value a field of its own, or for an enum, add `content = \"..\"` beside `tag`"
)]
pub trait Flatten: Wire {
    type Draft: Draft;
    const RECORD: &'static Record = <Self::Draft as Draft>::RECORD;

    fn assemble(value: <Self::Draft as Draft>::Value) -> Self;

    /// The value when none of its keys was sent, for a type such as `Option` that allows that.
    fn untouched() -> Option<Self> {
        None
    }

    fn put_all<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error>;

    /// Makes a slot from a constructor's argument.
    #[inline]
    fn check_argument(mut this: Self, cx: &mut Context) -> FlattenSlot<Self, Self::Draft> {
        FlattenSlot::given_whole(Self::check_wire(&mut this, Constraints::NONE, cx).then_some(this))
    }

    #[inline]
    fn read<E: Entries>(
        slot: &mut FlattenSlot<Self, Self::Draft>,
        key: &str,
        entries: &mut E,
        cx: &mut Context,
    ) -> Result<bool, E::Error> {
        let draft = slot.draft.get_or_insert_with(Draft::empty);
        let is_taken = match Self::Draft::find(key, cx) {
            Some(index) => draft.read_field(index, key, entries, cx).map(|()| true)?,
            None => draft.read_shared(key, entries, cx)?,
        };
        slot.is_touched |= is_taken;
        Ok(is_taken)
    }

    #[inline]
    fn fill_defaults(slot: &mut FlattenSlot<Self, Self::Draft>, cx: &mut Context) {
        if !slot.is_touched
            && let Some(value) = Self::untouched()
        {
            *slot = FlattenSlot::given_whole(Some(value));
        } else if !slot.was_given_whole {
            slot.draft
                .get_or_insert_with(Draft::empty)
                .fill_defaults(cx);
        }
    }

    /// Runs the inner struct's rules.
    #[inline]
    fn build(slot: &mut FlattenSlot<Self, Self::Draft>, cx: &mut Context) {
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
        let Some(value) = this else {
            return Ok(());
        };
        if sink.secrets() == Secrets::Exposed && encode::is_empty(&AllFields(value), sink) {
            let name = T::WIRE_TYPE.named.map_or("", |named| named.name);
            return sink.put(name, &Lost::EmptyGroup(name));
        }
        T::put_all(value, sink)
    }
}

/// Every entry of a struct's or an enum's object.
pub(super) struct AllFields<'a, T>(pub(super) &'a T);

impl<T: Flatten> PutFields for AllFields<'_, T> {
    fn put_fields<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error> {
        T::put_all(this.0, sink)
    }
}

/// The slot of a flattened field. It has no bound, so that a type that is not [`Flatten`] is
/// reported where the user wrote it.
pub struct FlattenSlot<T, D> {
    draft: Option<D>,
    value: Option<T>,
    /// Whether any of its keys came.
    is_touched: bool,
    /// Whether it was given whole, and so needs no draft.
    was_given_whole: bool,
}

impl<T, D> FlattenSlot<T, D> {
    pub const EMPTY: Self = Self {
        draft: None,
        value: None,
        is_touched: false,
        was_given_whole: false,
    };

    /// `None` stands for a value whose problems have been reported.
    pub(super) fn given_whole(value: Option<T>) -> Self {
        Self {
            draft: None,
            value,
            is_touched: true,
            was_given_whole: true,
        }
    }

    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub fn take(&mut self) -> Option<T> {
        self.value.take()
    }
}
