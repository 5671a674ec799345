//! A variant as the entries of an object, its tag among them.

use serde::Serializer;
use serde_json::Value;

use super::{Held, PayloadOf, Union, is_unit, name_of, other};
use crate::declared::choice::Chosen;
use crate::encode::{self, Parts, Secrets, Sink, Walk};
use crate::model::{Payload, Tagging};
use crate::problem::Cause;
use crate::wire::Written;

/// Puts the entries of the variant. With an external tag, a unit variant is its name and a null.
#[inline]
pub fn put_all<T: Union, K: Sink>(this: &T, sink: &mut K) -> Result<(), K::Error> {
    let (tag, secrets) = (Chosen(&T::MODEL.tags, T::index(this)), sink.secrets());
    match (T::held(this), T::MODEL.tagging) {
        (Some(Held::Whole(value)), _) => {
            let mut entries = value.as_object().into_iter().flatten();
            entries.try_for_each(|(key, value)| {
                let value = Written::<Value>::new(value, secrets);
                match T::MODEL.tag() {
                    Some(tag) if tag == key => sink.put(tag, &value),
                    _ => sink.put_entry(key, &value),
                }
            })
        }
        (Some(Held::Name(name)), _) => sink.put(T::MODEL.tag().unwrap_or_default(), &name),
        (None, Tagging::Internal { tag: key }) => {
            sink.put(key, &tag)?;
            T::parts(this, sink)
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
        (None, Tagging::Untagged) => sink.put("", &PayloadOf(this, secrets)),
    }
}

struct Tagged<'a, T>(&'a T);

impl<T: Union> Parts for Tagged<'_, T> {
    #[inline]
    fn parts<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error> {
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
    match (T::held(this), &T::MODEL.payloads[T::index(this)]) {
        (Some(held), _) if !other::reads_back(held, T::MODEL) => {
            Err(encode::unwritable(&Cause::NotOther))
        }
        (_, Payload::Record(record))
            if record.is_open() && !encode::taken_keys(this, record).is_empty() =>
        {
            Err(encode::unwritable(&Cause::TakenKey))
        }
        _ => encode::write_varying(
            &Tagged(this),
            (name, const { T::MODEL.is_open() }),
            out,
            secrets,
        ),
    }
}

pub fn visit<T: Union>(this: &T, walk: &mut Walk<'_>) {
    walk.parts(&Tagged(this), None);
}
