//! A variant as the entries of an object, its tag among them.

use serde::Serializer;
use serde_json::Value;

use super::{OtherContent, PayloadOf, Union, is_unit, name_of, other};
use crate::check::Verifier;
use crate::declared::choice::WrittenChoice;
use crate::encode::{self, PutFields, Secrets, Sink};
use crate::model::{Payload, Tagging};
use crate::problem::{Cause, Segment};
use crate::wire::Written;

/// Puts the entries of the variant. With an external tag, a unit variant is its name and a null.
#[inline]
pub fn put_all<T: Union, K: Sink>(this: &T, sink: &mut K) -> Result<(), K::Error> {
    let tag = WrittenChoice(&T::MODEL.tags, T::index(this));
    let secrets = sink.secrets();
    match (T::other_content(this), T::MODEL.tagging) {
        (Some(OtherContent::Whole(value)), _) => {
            let mut entries = value.as_object().into_iter().flatten();
            entries.try_for_each(|(key, value)| {
                let value = Written::<Value>::new(value, secrets);
                match T::MODEL.tag() {
                    Some(tag) if tag == key => sink.put(tag, &value),
                    _ => sink.put_entry(key, &value),
                }
            })
        }
        (Some(OtherContent::Name(name)), _) => sink.put(T::MODEL.tag().unwrap_or_default(), &name),
        (None, Tagging::Internal { tag: key }) => {
            sink.put(key, &tag)?;
            T::put_fields(this, sink)
        }
        (None, Tagging::Adjacent { tag: key, content }) => {
            sink.put(key, &tag)?;
            if is_unit(this) {
                Ok(())
            } else {
                sink.put(content, &PayloadOf(this, secrets))
            }
        }
        (None, Tagging::External) => sink.put(name_of(this), &PayloadOf(this, secrets)),
        (None, Tagging::Untagged) => T::put_fields(this, sink),
    }
}

struct Tagged<'a, T>(&'a T);

impl<T: Union> PutFields for Tagged<'_, T> {
    #[inline]
    fn put_fields<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error> {
        put_all(this.0, sink)
    }
}

/// Writes a variant whose tag has a key.
pub fn write<T: Union, S: Serializer>(
    this: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let name = T::WIRE_TYPE.named.map_or("", |named| named.name);
    if const { T::MODEL.is_fixed() } {
        return encode::write_struct(&Tagged(this), name, out, secrets);
    }
    // Anyone can build a variant, so nothing has checked these yet.
    if T::other_content(this).is_some_and(|content| !other::reads_back(content, T::MODEL)) {
        return Err(encode::unwritable(&Cause::NotOther));
    }
    if let Payload::Record(record) = T::MODEL.payloads[T::index(this)]
        && const { T::MODEL.is_open() }
        && record.is_open()
    {
        encode::refuse_taken_keys(this, record)?;
    }
    encode::write_varying(
        &Tagged(this),
        name,
        const { T::MODEL.is_open() },
        out,
        secrets,
    )
}

pub fn verify<T: Union>(this: &T, verifier: &mut Verifier<'_>) {
    let key = match T::MODEL.tagging {
        Tagging::Internal { .. } | Tagging::Untagged => return T::verify_payload(this, verifier),
        Tagging::Adjacent { content, .. } => content,
        Tagging::External => name_of(this),
    };
    verifier.at(Segment::Key(key), |verifier| {
        T::verify_payload(this, verifier)
    });
}
