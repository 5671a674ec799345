//! Writing values out through serde.

use std::marker::PhantomData;

use serde::ser::{Serialize, SerializeSeq, SerializeStruct, Serializer};
use serde_json::Value;

use crate::declared::{Member, Native};
use crate::decode::Context;
use crate::model::Constraints;
use crate::wire::Wire;
use crate::{Code, Error, Errors};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Secrets {
    Masked,
    /// For comparing values inside this process. Never for output.
    Exposed,
}

/// A value as serde sees it.
pub(crate) struct Encoded<'a, T, Via = Native>(&'a T, Secrets, PhantomData<Via>);

impl<'a, T: Member<Via>, Via> Encoded<'a, T, Via> {
    pub(crate) fn via(value: &'a T, secrets: Secrets) -> Self {
        Self(value, secrets, PhantomData)
    }
}

impl<'a, T: Wire> Encoded<'a, T> {
    pub(crate) fn new(value: &'a T, secrets: Secrets) -> Self {
        Self::via(value, secrets)
    }
}

impl<T: Member<Via>, Via> Serialize for Encoded<'_, T, Via> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        T::encode(self.0, out, self.1)
    }
}

pub fn to_json<T: Wire>(value: &T, secrets: Secrets) -> Result<String, Errors> {
    serde_json::to_string(&Encoded::new(value, secrets)).map_err(|error| locate(value, &error))
}

pub fn to_value<T: Wire>(value: &T, secrets: Secrets) -> Result<Value, Errors> {
    // Through text, so that an `f32` keeps its short digits instead of being widened.
    let text = to_json(value, secrets)?;
    let mut json = serde_json::Deserializer::from_str(&text);
    json.disable_recursion_limit();
    serde::Deserialize::deserialize(&mut json).map_err(|error| locate(value, &error))
}

/// A serializer's error has no path, but admitting the value finds the same fault with one.
fn locate<T: Wire>(value: &T, error: &serde_json::Error) -> Errors {
    let mut cx = Context::strict();
    if T::admit_wire(&mut value.clone(), Constraints::NONE, &mut cx) {
        cx.push(Error::new(Code::Type, error.to_string()));
    }
    cx.into_errors(T::WIRE_TYPE)
}

/// A struct or a variant, which hands its members to a sink in order.
pub trait Parts {
    fn parts<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error>;
}

pub trait Sink {
    type Error;

    /// Takes one member. The key of a tuple's member is empty.
    fn put<T: Member<Via>, Via>(&mut self, key: &'static str, value: &T)
    -> Result<(), Self::Error>;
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

    fn put<T: Member<Via>, Via>(&mut self, _: &'static str, value: &T) -> Result<(), Self::Error> {
        self.0 += usize::from(!T::is_absent(value));
        Ok(())
    }
}

struct ObjectSink<S>(S, Secrets);

impl<S: SerializeStruct> Sink for ObjectSink<S> {
    type Error = S::Error;

    fn put<T: Member<Via>, Via>(&mut self, key: &'static str, value: &T) -> Result<(), S::Error> {
        if T::is_absent(value) {
            return self.0.skip_field(key);
        }
        self.0.serialize_field(key, &Encoded::via(value, self.1))
    }
}

struct ArraySink<S>(S, Secrets);

impl<S: SerializeSeq> Sink for ArraySink<S> {
    type Error = S::Error;

    fn put<T: Member<Via>, Via>(&mut self, _: &'static str, value: &T) -> Result<(), S::Error> {
        self.0.serialize_element(&Encoded::via(value, self.1))
    }
}

struct SingleSink<S: Serializer> {
    out: Option<S>,
    written: Option<S::Ok>,
    secrets: Secrets,
}

impl<S: Serializer> Sink for SingleSink<S> {
    type Error = S::Error;

    fn put<T: Member<Via>, Via>(&mut self, _: &'static str, value: &T) -> Result<(), S::Error> {
        if let Some(out) = self.out.take() {
            self.written = Some(T::encode(value, out, self.secrets)?);
        }
        Ok(())
    }
}
