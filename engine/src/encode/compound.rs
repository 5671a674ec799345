//! Writing fields as a struct, a map, an array or one value.

use std::convert::Infallible;

use serde::ser::{Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer};

use super::{PutFields, Secrets, Sink};
use crate::serde_format::{SerdeFormat, is_our_writer};

#[inline]
pub(crate) fn write_struct<T: PutFields, S: Serializer>(
    value: &T,
    name: &'static str,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let options = WriteOptions::of(&out, secrets);
    let mut object = StructSink {
        out: out.serialize_struct(name, length::<S>(value, options))?,
        options,
    };
    T::put_fields(value, &mut object)?;
    object.out.end()
}

/// Writes an object whose keys differ from one value to the next. Where a struct would lose its
/// keys, or where some are data (`is_open`), it is a map.
#[inline]
pub(crate) fn write_varying<T: PutFields, S: Serializer>(
    value: &T,
    name: &'static str,
    is_open: bool,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let options = WriteOptions::of(&out, secrets);
    if !is_open && !options.format.capabilities().is_positional {
        return write_struct(value, name, out, secrets);
    }
    let mut object = MapSink {
        out: out.serialize_map(Some(length::<S>(value, options)))?,
        options,
    };
    T::put_fields(value, &mut object)?;
    object.out.end()
}

pub(crate) fn write_array<T: PutFields, S: Serializer>(
    value: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let options = WriteOptions::of(&out, secrets);
    let mut array = ArraySink {
        out: out.serialize_seq(Some(length::<S>(value, options)))?,
        options,
    };
    T::put_fields(value, &mut array)?;
    array.out.end()
}

/// Writes the only part as itself, and no part as null.
#[inline]
pub(crate) fn write_single<T: PutFields, S: Serializer>(
    value: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let options = WriteOptions::of(&out, secrets);
    let mut single = SingleSink {
        out: Some(out),
        written: None,
        options,
    };
    T::put_fields(value, &mut single)?;
    match (single.out, single.written) {
        (_, Some(written)) => Ok(written),
        (out, None) => out.expect("nothing has taken it").serialize_unit(),
    }
}

/// What decides which fields are written, and how.
#[derive(Clone, Copy)]
struct WriteOptions {
    secrets: Secrets,
    format: SerdeFormat,
}

impl WriteOptions {
    #[inline(always)]
    fn of<S: Serializer>(out: &S, secrets: Secrets) -> Self {
        let format = SerdeFormat::of_writer(out);
        Self { secrets, format }
    }
}

macro_rules! option_getters {
    () => {
        #[inline]
        fn secrets(&self) -> Secrets {
            self.options.secrets
        }

        #[inline]
        fn format(&self) -> SerdeFormat {
            self.options.format
        }
    };
}

/// Whether no field of the value would be written to this sink.
pub(crate) fn is_empty<T: PutFields>(value: &T, sink: &impl Sink) -> bool {
    let options = WriteOptions {
        secrets: sink.secrets(),
        format: sink.format(),
    };
    count(value, options) == 0
}

/// The length to announce. Our own writer needs none, which spares a pass over the fields.
#[inline(always)]
fn length<S: Serializer>(value: &impl PutFields, options: WriteOptions) -> usize {
    if is_our_writer::<S>() {
        0
    } else {
        count(value, options)
    }
}

fn count<T: PutFields>(value: &T, options: WriteOptions) -> usize {
    let mut count = CountingSink { fields: 0, options };
    let Ok(()) = T::put_fields(value, &mut count);
    count.fields
}

struct CountingSink {
    fields: usize,
    options: WriteOptions,
}

impl Sink for CountingSink {
    type Error = Infallible;
    option_getters!();

    fn put(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), Infallible> {
        self.put_entry(key, value)
    }

    fn skip(&mut self, _: &'static str, _: &impl Serialize) -> Result<(), Infallible> {
        Ok(())
    }

    fn put_entry(&mut self, _: &str, _: &impl Serialize) -> Result<(), Infallible> {
        self.fields += 1;
        Ok(())
    }
}

struct StructSink<S> {
    out: S,
    options: WriteOptions,
}

impl<S: SerializeStruct> Sink for StructSink<S> {
    type Error = S::Error;
    option_getters!();

    #[inline(always)]
    fn put(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        self.out.serialize_field(key, value)
    }

    fn skip(&mut self, key: &'static str, _: &impl Serialize) -> Result<(), S::Error> {
        self.out.skip_field(key)
    }
}

struct MapSink<S> {
    out: S,
    options: WriteOptions,
}

impl<S: SerializeMap> Sink for MapSink<S> {
    type Error = S::Error;
    option_getters!();

    #[inline(always)]
    fn put(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        if !is_our_writer::<S>() {
            return self.put_entry(key, value);
        }
        self.out.serialize_key(&ConstantKey(key))?;
        self.out.serialize_value(value)
    }

    fn skip(&mut self, _: &'static str, _: &impl Serialize) -> Result<(), S::Error> {
        Ok(())
    }

    fn put_entry(&mut self, key: &str, value: &impl Serialize) -> Result<(), S::Error> {
        self.out.serialize_entry(key, value)
    }
}

/// Gives our writer the key of a field as a constant, which it need not search for escapes. A
/// variant's name is the only constant that serde lets the key of a map be.
struct ConstantKey(&'static str);

impl Serialize for ConstantKey {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_unit_variant("", 0, self.0)
    }
}

struct ArraySink<S> {
    out: S,
    options: WriteOptions,
}

impl<S: SerializeSeq> Sink for ArraySink<S> {
    type Error = S::Error;
    option_getters!();

    fn put(&mut self, _: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        self.out.serialize_element(value)
    }
}

struct SingleSink<S: Serializer> {
    /// The serializer, until it is used.
    out: Option<S>,
    written: Option<S::Ok>,
    options: WriteOptions,
}

impl<S: Serializer> Sink for SingleSink<S> {
    type Error = S::Error;
    option_getters!();

    fn put(&mut self, _: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        if let Some(out) = self.out.take() {
            self.written = Some(value.serialize(out)?);
        }
        Ok(())
    }
}
