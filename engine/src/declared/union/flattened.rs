//! An enum whose keys share the object of the record that holds it.
//!
//! The enum reads its own entries as if they were an object of their own. In JSON text the record has
//! mostly found its variant by looking ahead. Otherwise the record is read from a buffer, and the
//! enum picks them out of that.

use std::borrow::Cow;

use super::Union;
use crate::check::Context;
use crate::declared::choice::ChoiceReader;
use crate::declared::keys::{Entry, as_standalone};
use crate::declared::{Draft, Flatten, Permit};
use crate::decode::{Entries, Input, InputNode, Runs};
use crate::model::{Constraints, Payload, Record, Tagging, UnionModel, Unknown};
use crate::problem::{Cause, Found};
use crate::wire::{ValueSeed, read_node};

/// The draft of a flattened enum.
pub struct FlattenedEnumDraft<T> {
    /// Known from the first key that is offered.
    own_keys: Option<EnumKeys>,
    /// Present from the first key that is its own.
    read: Option<Option<T>>,
    /// Its entries in JSON text, which have been read but which the record has yet to pass.
    runs: Runs,
}

/// The keys of an object that belong to a flattened enum.
#[derive(Default)]
struct EnumKeys {
    keys: Vec<&'static str>,
    /// The variant, where that can be asked about each key, so that they need no list.
    variant: Option<&'static Record>,
    /// Whether it also has each key that means nothing to the record around it.
    has_unnamed: bool,
    /// The keys of the variant that each enum of the record has here.
    of_any_enum: Vec<&'static str>,
}

impl<T: Union + Flatten> Draft for FlattenedEnumDraft<T> {
    type Value = T;
    const RECORD: &'static Record = T::RECORD;

    fn empty() -> Self {
        Self {
            own_keys: None,
            read: None,
            runs: Runs::default(),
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
        if const { E::IS_TEXT && matches!(T::MODEL.tagging, Tagging::Internal { .. }) } {
            return self.read_in_text(key, entries, cx);
        }
        let all = entries.remaining();
        let outer = cx.record;
        let union = const { T::RECORD.union.expect("it stands for an enum") };
        let own_keys = self.own_keys.get_or_insert_with(|| {
            let mut own_keys = EnumKeys {
                variant: plain_variant(union, all, cx),
                ..EnumKeys::default()
            };
            if own_keys.variant.is_none() {
                own_keys.add(union, all, cx);
            }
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
        let has = |key: &str| own_keys.has(key, union, outer);
        if self.read.is_none() && has(key) {
            let mut own = Vec::with_capacity(all.len());
            for (key, node) in all.iter().filter(|(key, _)| has(key)) {
                own.push((Cow::Borrowed(&**key), InputNode::Shared(node.resolved())));
            }
            let value = self.read.insert(read(own, cx));
            cx.record = outer;
            // The keys that an untagged variant ignored are left to the record around it.
            if let (Tagging::Untagged, Some(value)) = (union.tagging, value) {
                own_keys.keys.clear();
                own_keys.has_unnamed = false;
                own_keys.add_variant(&union.payloads[T::index(value)], all, cx);
            }
        }
        Ok(own_keys.has(key, union, outer))
    }

    fn fill_defaults(&mut self, cx: &mut Context) {
        self.read.get_or_insert_with(|| read(Vec::new(), cx));
    }

    fn build(&mut self, _: Permit<Self>, _: &mut Context) -> Option<T> {
        self.read.take()?
    }
}

impl<T: Union> FlattenedEnumDraft<T> {
    #[inline]
    fn read_in_text<E: Entries>(
        &mut self,
        key: &str,
        entries: &mut E,
        cx: &mut Context,
    ) -> Result<bool, E::Error> {
        let variant = cx.variant;
        if !variant.reserves(key) {
            return Ok(false);
        }
        if self.read.is_some() {
            entries.pass_run(&mut self.runs);
        } else {
            let seed = ValueSeed::<T>::new(Constraints::NONE);
            self.read = Some(entries.read_variant(key, variant, &mut self.runs, seed, cx)?);
        }
        Ok(true)
    }
}

fn read<T: Union>(own: Vec<Entry<'_>>, cx: &mut Context) -> Option<T> {
    if T::MODEL.tagging == Tagging::External && own.is_empty() {
        return cx.refuse(Cause::NoVariantKey(&T::MODEL.tags), Found::Nothing);
    }
    read_node(&as_standalone(own, Some(T::MODEL)), cx)
}

/// The variant that an internal tag names, if its keys are just those that its record reserves.
fn plain_variant(union: &UnionModel, all: &[Entry<'_>], cx: &Context) -> Option<&'static Record> {
    let (_, node) = all.iter().find(|(key, _)| Some(&**key) == union.tag())?;
    match node.resolved() {
        InputNode::Text(name) if cx.takes_aliases() => union.plain_variant(name),
        _ => None,
    }
}

impl EnumKeys {
    fn has(&self, key: &str, union: &UnionModel, outer: &Record) -> bool {
        if let Some(variant) = self.variant {
            return variant.reserves(key);
        }
        let is_unnamed =
            || union.claims(key) || !(outer.reserves(key) || self.of_any_enum.contains(&key));
        self.keys.contains(&key) || (self.has_unnamed && is_unnamed())
    }

    /// Adds the keys of whichever variant these entries hold. With no tag, that may be any of them.
    fn add(&mut self, union: &'static UnionModel, all: &[Entry<'_>], cx: &mut Context) {
        if union.tagging == Tagging::Untagged {
            return (union.payloads.iter()).for_each(|payload| self.add_variant(payload, all, cx));
        }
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
                cx.trial(0, |cx| {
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
            (Some(payload), _) => self.add_variant(payload, all, cx),
        }
    }

    fn add_variant(&mut self, payload: &Payload, all: &[Entry<'_>], cx: &mut Context) {
        let Payload::Record(record) = payload else {
            return;
        };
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
