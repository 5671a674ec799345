//! A change whose keys share the object of the partial type that holds it.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::{Change, Sent};
use crate::check::Context;
use crate::declared::keys::{ObjectKeys, ValueShape, as_standalone};
use crate::declared::{Draft, Flatten, FlattenSlot, Permit};
use crate::decode::{Entries, InputNode, Replay};
use crate::encode::{self, Sink};
use crate::model::Record;
use crate::wire::read_node;

#[diagnostic::do_not_recommend]
impl<T: Flatten> Flatten for Change<T> {
    type Draft = ChangeDraft<T>;

    fn assemble(change: Self) -> Self {
        change
    }

    fn put_all<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error> {
        let is_whole = !sink.format().capabilities().is_self_describing && this.is_whole();
        let json = this.json(sink.secrets()).filter(|_| !is_whole);
        let Some(InputNode::Object(patch)) = json.as_deref().and_then(|json| this.patch(json))
        else {
            return T::put_all(&this.value, sink);
        };
        let keys = ObjectKeys::of(ValueShape::Type(T::WIRE_TYPE), &[&patch]);
        for (key, value) in &patch {
            match keys.find(key) {
                _ if !sink.format().capabilities().is_self_describing => {
                    sink.put("", &encode::Lost::PartOfValue)?
                }
                Some(declared) => sink.put(declared.name, &WrittenNode(value))?,
                None if T::RECORD.is_open() => sink.put_entry(key, &WrittenNode(value))?,
                None => {}
            }
        }
        Ok(())
    }
}

/// Picks the change's entries out of the buffered object, and reads them as one of their own.
pub struct ChangeDraft<T: Flatten> {
    /// Known from the first key that is offered.
    keys: Option<ObjectKeys>,
    /// Present from the first key that is its own.
    read: Option<Option<Change<T>>>,
    /// A format that cannot be buffered holds only whole values, which are read into this.
    whole: FlattenSlot<T, T::Draft>,
}

impl<T: Flatten> Draft for ChangeDraft<T> {
    type Value = Change<T>;
    const RECORD: &'static Record = &Record {
        is_change: true,
        ..*T::RECORD
    };

    fn empty() -> Self {
        Self {
            keys: None,
            read: None,
            whole: FlattenSlot::EMPTY,
        }
    }

    fn find(_: &str, _: &Context) -> Option<usize> {
        None
    }

    fn read_field<E: Entries>(
        &mut self,
        _: usize,
        _: &str,
        _: &mut E,
        _: &mut Context,
    ) -> Result<(), E::Error> {
        Ok(())
    }

    fn read_shared<E: Entries>(
        &mut self,
        key: &str,
        entries: &mut E,
        cx: &mut Context,
    ) -> Result<bool, E::Error> {
        let all = entries.remaining();
        if all.is_empty() {
            return <T as Flatten>::read(&mut self.whole, key, entries, cx);
        }
        let outer = cx.record;
        let shape = ValueShape::Type(T::WIRE_TYPE);
        let keys = (self.keys).get_or_insert_with(|| ObjectKeys::of(shape, &[all]));
        let is_own = |key: &str| {
            let is_free = || !outer.reserves(key) && !outer.claims(key);
            keys.find(key).is_some()
                || keys.is_of_another_variant(key)
                || (keys.takes(key) && is_free())
        };
        let is_taken = is_own(key);
        if is_taken && self.read.is_none() {
            let own = all.iter().filter(|(key, _)| is_own(key));
            let own =
                own.map(|(key, node)| (Cow::Borrowed(&**key), InputNode::Shared(node.resolved())));
            self.read = Some(read_node(
                &as_standalone(own.collect(), T::RECORD.union),
                cx,
            ));
            cx.record = outer;
        }
        Ok(is_taken)
    }

    fn fill_defaults(&mut self, cx: &mut Context) {
        if self.read.is_none() {
            <T as Flatten>::fill_defaults(&mut self.whole, cx);
        }
    }

    fn build(&mut self, _: Permit<Self>, cx: &mut Context) -> Option<Change<T>> {
        self.read.take().unwrap_or_else(|| {
            <T as Flatten>::build(&mut self.whole, cx);
            Some(Change::new(self.whole.take()?, Sent::All))
        })
    }
}

struct WrittenNode<'n>(&'n InputNode<'n>);

impl Serialize for WrittenNode<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        encode::write_foreign(&Replay(self.0), out)
    }
}
