//! The map that keeps the entries which no field takes.

use crate::check::{self, Context};
use crate::decode::Entries;
use crate::echo::MASK;
use crate::encode::{Secrets, Sink};
use crate::fields::Map;
use crate::model::Field;
use crate::wire::{FieldCodec, Written};

/// The slot of a `rest` field. It has no bound, so that a type that is no map is reported where
/// the user wrote it.
pub struct RestSlot<M> {
    map: Option<M>,
    count: usize,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Filling,
    Failed,
    Checked,
}

impl<M> RestSlot<M> {
    pub const EMPTY: Self = Self {
        map: None,
        count: 0,
        state: State::Filling,
    };

    pub fn get(&self) -> Option<&M> {
        self.map.as_ref()
    }

    pub fn take(&mut self) -> Option<M> {
        self.map.take()
    }

    /// `None` stands for a map whose problems have been reported.
    pub(super) fn checked(map: Option<M>) -> Self {
        Self {
            map,
            count: 0,
            state: State::Checked,
        }
    }
}

/// All that generated code does with a `rest` field.
#[diagnostic::on_unimplemented(
    message = "`rest` needs a map whose keys and values are `Boundary` types, and `{Self}` is not one",
    label = "use `serde_json::Map<String, Value>` or `BTreeMap<String, T>`"
)]
pub trait RestMap: Sized {
    fn read<E: Entries>(
        slot: &mut RestSlot<Self>,
        field: &'static Field,
        key: &str,
        entries: &mut E,
        cx: &mut Context,
    ) -> Result<bool, E::Error>;

    fn fill_defaults(slot: &mut RestSlot<Self>, field: &'static Field, cx: &mut Context);

    /// Makes a slot from a constructor's argument.
    fn check_argument(map: Self, field: &'static Field, cx: &mut Context) -> RestSlot<Self>;

    fn put_all<K: Sink>(map: &Self, field: &Field, sink: &mut K) -> Result<(), K::Error>;
}

#[diagnostic::do_not_recommend]
impl<M: Map> RestMap for M {
    fn read<E: Entries>(
        slot: &mut RestSlot<M>,
        field: &'static Field,
        key: &str,
        entries: &mut E,
        cx: &mut Context,
    ) -> Result<bool, E::Error> {
        // A table's empty cell belongs to another row's variant.
        if cx.record.reserves(key) || entries.is_empty_cell() && cx.record.claims(key) {
            return Ok(false);
        }
        let scope = cx.open(field.constraints);
        let map = slot.map.get_or_insert_default();
        if !map.read_entry(key, entries, field.constraints, cx)? {
            slot.state = State::Failed;
        }
        cx.close(scope, field.constraints);
        slot.count += 1;
        Ok(true)
    }

    #[inline]
    fn fill_defaults(slot: &mut RestSlot<M>, field: &'static Field, cx: &mut Context) {
        if slot.state != State::Checked {
            let scope = cx.open(field.constraints);
            let is_valid =
                check::length(slot.count, field.constraints, cx) && slot.state == State::Filling;
            let map = Some(slot.map.take().unwrap_or_default()).filter(|_| is_valid);
            slot.map = <M as FieldCodec>::check_function(map, field.constraints, cx);
            cx.close(scope, field.constraints);
        }
    }

    fn check_argument(map: M, field: &'static Field, cx: &mut Context) -> RestSlot<M> {
        RestSlot::checked(<M as FieldCodec>::checked(map, field.constraints, cx))
    }

    #[inline]
    fn put_all<K: Sink>(map: &M, field: &Field, sink: &mut K) -> Result<(), K::Error> {
        if field.constraints.sensitive && sink.secrets() == Secrets::Redacted {
            return (map.pairs().next()).map_or(Ok(()), |_| sink.put_entry(MASK, &MASK));
        }
        let secrets = sink.secrets();
        map.for_each_written(secrets, |key, value| {
            sink.put_entry(key, &Written::new(value, secrets))
        })
    }
}
