//! Finding a key that is data and that would be read as something else.

use std::collections::HashSet;
use std::convert::Infallible;

use serde::Serialize;
use serde::ser::Error;

use super::{PutFields, Secrets, Sink, unwritable};
use crate::model::{Payload, Record, UnionModel};
use crate::problem::Cause;
use crate::serde_format::SerdeFormat;

/// The keys of a `rest` map or of an unknown variant that the record has another use for.
#[inline]
pub(crate) fn taken_keys<T: PutFields>(value: &T, record: &Record) -> Vec<String> {
    match T::put_fields(value, &mut KeyScreen(record)) {
        Ok(()) => Vec::new(),
        Err(MayBeTaken) => collect_taken_keys(value, record),
    }
}

#[cold]
fn collect_taken_keys<T: PutFields>(value: &T, record: &Record) -> Vec<String> {
    let mut keys = KeyCollector::default();
    let Ok(()) = T::put_fields(value, &mut keys);
    let mut seen: HashSet<&str> = keys.declared.iter().copied().collect();
    let is_read_by_enum = |key: &str| {
        let mut unions = record.unions().into_iter();
        record.claims(key) && unions.any(|(_, union)| would_read(union, key, &keys.declared))
    };
    let taken = (keys.open.iter())
        .filter(|key| record.reserves(key) || !seen.insert(key) || is_read_by_enum(key));
    taken.cloned().collect()
}

/// Fails the write of a value that no constructor has checked, if it has one of the [`taken_keys`].
pub(crate) fn refuse_taken_keys<T: PutFields, E: Error>(
    value: &T,
    record: &Record,
) -> Result<(), E> {
    if taken_keys(value, record).is_empty() {
        Ok(())
    } else {
        Err(unwritable(&Cause::TakenKey))
    }
}

/// Whether a flattened enum would take the key, in an object where it wrote the `declared` keys.
fn would_read(union: &UnionModel, key: &str, declared: &[&str]) -> bool {
    let Some(tag) = union.tag() else {
        return union.claims(key);
    };
    let has_tag = declared.contains(&tag);
    let would_read_in = |(index, payload): (usize, &Payload)| match payload {
        Payload::Record(record) if has_tag => record
            .field(key)
            .is_some_and(|field| declared.contains(&field.key)),
        // With no tag, a key of the default variant would make the enum that variant.
        Payload::Record(record) => union.default == Some(index) && record.claims(key),
        _ => false,
    };
    key == tag || union.payloads.iter().enumerate().any(would_read_in)
}

/// Clears nearly every value with no allocation, and stops at a key that needs a closer look.
struct KeyScreen<'r>(&'r Record);

struct MayBeTaken;

impl Sink for KeyScreen<'_> {
    type Error = MayBeTaken;

    fn secrets(&self) -> Secrets {
        Secrets::Masked
    }

    fn format(&self) -> SerdeFormat {
        SerdeFormat::Json
    }

    #[inline]
    fn put(&mut self, _: &'static str, _: &impl Serialize) -> Result<(), MayBeTaken> {
        Ok(())
    }

    fn put_entry(&mut self, key: &str, _: &impl Serialize) -> Result<(), MayBeTaken> {
        let record = self.0;
        let concerns_enum = record.has_enum() && (record.claims(key) || has_open_enum(record));
        if record.reserves(key) || concerns_enum {
            Err(MayBeTaken)
        } else {
            Ok(())
        }
    }
}

/// Whether a flattened enum may have keys that are data, which `rest` could then repeat.
fn has_open_enum(record: &Record) -> bool {
    let mut inner = record.fields.iter().filter_map(|field| field.flattened);
    record.union.is_some_and(UnionModel::is_open) || inner.any(has_open_enum)
}

#[derive(Default)]
struct KeyCollector {
    declared: Vec<&'static str>,
    open: Vec<String>,
}

impl Sink for KeyCollector {
    type Error = Infallible;

    fn secrets(&self) -> Secrets {
        Secrets::Whole
    }

    fn format(&self) -> SerdeFormat {
        SerdeFormat::Json
    }

    fn put(&mut self, key: &'static str, _: &impl Serialize) -> Result<(), Infallible> {
        self.declared.push(key);
        Ok(())
    }

    fn put_entry(&mut self, key: &str, _: &impl Serialize) -> Result<(), Infallible> {
        self.open.push(key.into());
        Ok(())
    }
}
