//! Writing values out through serde.

use serde::Deserialize;
use serde::ser::{Error, Serialize, SerializeSeq, SerializeStruct, Serializer};
use serde_json::Value;

use crate::problem::Cause;

/// What is written in place of a value that must not be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Secrets {
    /// Secrets are masked, and sensitive values are written.
    Masked,
    /// Secrets are written too.
    Exposed,
    /// Sensitive values are masked too, and no field is left out for being `None` or its default.
    Redacted,
    /// Every field is written, even a `write_only` one. For comparing values inside this process.
    Whole,
}

/// The serializer's error for a value that has no wire form. It has neither words nor a path:
/// whoever began the write gets both by checking the value.
#[cold]
pub fn unwritable<E: Error>(cause: &Cause) -> E {
    E::custom(cause.code())
}

/// Goes through text, so that a foreign `f32` keeps its short digits instead of being widened.
pub(crate) fn to_value(value: &impl Serialize) -> serde_json::Result<Value> {
    fn parse(text: &str) -> serde_json::Result<Value> {
        let mut json = serde_json::Deserializer::from_str(text);
        json.disable_recursion_limit();
        Value::deserialize(&mut json)
    }
    parse(&serde_json::to_string(value)?)
}

/// A struct or a variant, which hands its members to a sink in order.
pub trait Parts {
    fn parts<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error>;
}

pub trait Sink {
    type Error;

    fn secrets(&self) -> Secrets;

    /// Takes one member. The key of a tuple's member is empty.
    fn put(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), Self::Error>;

    /// Takes a member that is written by leaving its key out. Where there is no key, it is put.
    fn skip(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), Self::Error> {
        self.put(key, value)
    }
}

/// Writes the parts as an object, after the key and name of a tag if there is one.
pub(crate) fn write_object<T: Parts, S: Serializer>(
    value: &T,
    name: &'static str,
    tag: Option<(&'static str, &str)>,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let length = count(value) + usize::from(tag.is_some());
    let mut object = ObjectSink(out.serialize_struct(name, length)?, secrets);
    if let Some((key, variant)) = tag {
        object.0.serialize_field(key, variant)?;
    }
    T::parts(value, &mut object)?;
    object.0.end()
}

pub(crate) fn write_array<T: Parts, S: Serializer>(
    value: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let mut array = ArraySink(out.serialize_seq(Some(count(value)))?, secrets);
    T::parts(value, &mut array)?;
    array.0.end()
}

/// Writes the only part as itself, and no part as null.
pub(crate) fn write_single<T: Parts, S: Serializer>(
    value: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let mut single = SingleSink {
        out: Some(out),
        written: None,
        secrets,
    };
    T::parts(value, &mut single)?;
    match (single.written, single.out) {
        (Some(written), _) => Ok(written),
        (None, out) => out.expect("nothing has taken it").serialize_unit(),
    }
}

fn count<T: Parts>(value: &T) -> usize {
    let mut count = Count(0);
    let Ok(()) = T::parts(value, &mut count);
    count.0
}

struct Count(usize);

impl Sink for Count {
    type Error = std::convert::Infallible;

    fn secrets(&self) -> Secrets {
        Secrets::Masked
    }

    fn put(&mut self, _: &'static str, _: &impl Serialize) -> Result<(), Self::Error> {
        self.0 += 1;
        Ok(())
    }

    fn skip(&mut self, _: &'static str, _: &impl Serialize) -> Result<(), Self::Error> {
        Ok(())
    }
}

struct ObjectSink<S>(S, Secrets);

impl<S: SerializeStruct> Sink for ObjectSink<S> {
    type Error = S::Error;

    fn secrets(&self) -> Secrets {
        self.1
    }

    fn put(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        self.0.serialize_field(key, value)
    }

    fn skip(&mut self, key: &'static str, _: &impl Serialize) -> Result<(), S::Error> {
        self.0.skip_field(key)
    }
}

struct ArraySink<S>(S, Secrets);

impl<S: SerializeSeq> Sink for ArraySink<S> {
    type Error = S::Error;

    fn secrets(&self) -> Secrets {
        self.1
    }

    fn put(&mut self, _: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        self.0.serialize_element(value)
    }
}

struct SingleSink<S: Serializer> {
    out: Option<S>,
    written: Option<S::Ok>,
    secrets: Secrets,
}

impl<S: Serializer> Sink for SingleSink<S> {
    type Error = S::Error;

    fn secrets(&self) -> Secrets {
        self.secrets
    }

    fn put(&mut self, _: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        if let Some(out) = self.out.take() {
            self.written = Some(value.serialize(out)?);
        }
        Ok(())
    }
}
