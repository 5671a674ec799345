//! An enum whose keys share the object of the record that holds it.
//!
//! That record is read from a buffer. The enum picks its own entries out, and reads them as if
//! they were an object of their own.

use std::borrow::Cow;

use super::Union;
use crate::check::Context;
use crate::declared::choice::ChoiceReader;
use crate::declared::keys::{Entry, as_standalone};
use crate::declared::{Draft, Permit};
use crate::decode::{Entries, Input, InputNode};
use crate::model::{Payload, Record, Tagging, UnionModel, Unknown};
use crate::problem::{Cause, Found};
use crate::wire::read_node;

/// The draft of a flattened enum.
pub struct FlattenedEnumDraft<T> {
    /// Known from the first key that is offered.
    own_keys: Option<EnumKeys>,
    /// Present from the first key that is its own.
    read: Option<Option<T>>,
}

/// The keys of an object that belong to a flattened enum.
#[derive(Default)]
struct EnumKeys {
    keys: Vec<&'static str>,
    /// Whether it also has each key that means nothing to the record around it.
    has_unnamed: bool,
    /// The keys of the variant that each enum of the record has here.
    of_any_enum: Vec<&'static str>,
}

impl<T: Union> Draft for FlattenedEnumDraft<T> {
    type Value = T;
    const RECORD: &'static Record = &Record {
        union: Some(T::MODEL),
        ..Record::PLAIN
    };

    fn empty() -> Self {
        Self {
            own_keys: None,
            read: None,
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
        let outer = cx.record;
        let own_keys = self.own_keys.get_or_insert_with(|| {
            let mut own_keys = EnumKeys::default();
            own_keys.add(T::MODEL, all, cx);
            if own_keys.has_unnamed {
                let mut in_use = EnumKeys::default();
                outer
                    .unions()
                    .into_iter()
                    .for_each(|(_, union)| in_use.add(union, all, cx));
                own_keys.of_any_enum = in_use.keys;
            }
            own_keys
        });
        let has = |key: &str| {
            let is_unnamed = || {
                T::MODEL.claims(key)
                    || !(outer.reserves(key) || own_keys.of_any_enum.contains(&key))
            };
            own_keys.keys.contains(&key) || (own_keys.has_unnamed && is_unnamed())
        };
        let is_taken = has(key);
        if is_taken && self.read.is_none() {
            let own = all.iter().filter(|(key, _)| has(key));
            let own =
                own.map(|(key, node)| (Cow::Borrowed(&**key), InputNode::Shared(node.resolved())));
            self.read = Some(read(own.collect(), cx));
            cx.record = outer;
        }
        Ok(is_taken)
    }

    fn fill_defaults(&mut self, cx: &mut Context) {
        self.read.get_or_insert_with(|| read(Vec::new(), cx));
    }

    fn build(&mut self, _: Permit<Self>, _: &mut Context) -> Option<T> {
        self.read.take()?
    }
}

fn read<T: Union>(own: Vec<Entry<'_>>, cx: &mut Context) -> Option<T> {
    if T::MODEL.tagging == Tagging::External && own.is_empty() {
        return cx.refuse(Cause::NoVariantKey(&T::MODEL.tags), Found::Nothing);
    }
    read_node(&as_standalone(own, Some(T::MODEL)), cx)
}

impl EnumKeys {
    /// Adds the keys of whichever variant these entries hold.
    fn add(&mut self, union: &'static UnionModel, all: &[Entry<'_>], cx: &mut Context) {
        let Some(tag) = union.tag() else {
            return if cx.takes_aliases() {
                self.keys.extend(union.spellings())
            } else {
                self.keys.extend(union.tags.names())
            };
        };
        self.keys.push(tag);
        let index = match all.iter().find(|(key, _)| key == tag) {
            Some((_, node)) => {
                let reader = ChoiceReader(&union.tags, union.tags.form.ty());
                cx.trial(|cx| {
                    node.resolved()
                        .read(reader, cx)
                        .unwrap_or_else(|never| match never {})
                })
                .value
            }
            None => union.default,
        };
        match (index.map(|index| &union.payloads[index]), union.tagging) {
            // The bad tag is reported, so the keys of the variants are not also reported as
            // unknown.
            (None, _) => self.keys.extend(union.spellings()),
            _ if index == union.tags.other => {
                self.has_unnamed |=
                    union.unknown() == Some(Unknown::Whole) || cx.record.rest().is_none();
            }
            (Some(Payload::Unit), _) => {}
            (_, Tagging::Adjacent { content, .. }) => self.keys.push(content),
            (Some(Payload::Record(record)), _) => self.add_fields(record, all, cx),
            _ => {}
        }
    }

    fn add_fields(&mut self, record: &'static Record, all: &[Entry<'_>], cx: &mut Context) {
        for field in record
            .inlined_fields()
            .into_iter()
            .filter(|field| field.has_key())
        {
            self.keys.push(field.key);
            self.keys
                .extend(field.aliases.iter().filter(|_| cx.takes_aliases()));
        }
        self.keys
            .extend(record.all_removed().iter().map(|(key, _)| *key));
        self.has_unnamed |= record.rest().is_some();
        for (_, union) in record.unions() {
            self.add(union, all, cx);
        }
    }
}
