//! Writing members as a struct, a map, an array or one value.

use std::convert::Infallible;

use serde::ser::{Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer};

use super::{PutFields, Secrets, Sink};
use crate::serde_format::SerdeFormat;

#[inline]
pub(crate) fn write_struct<T: PutFields, S: Serializer>(
    value: &T,
    name: &'static str,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let manner = Manner::of(&out, secrets);
    let mut object = StructSink(out.serialize_struct(name, count(value, manner))?, manner);
    T::put_fields(value, &mut object)?;
    object.0.end()
}

/// Writes an object whose keys differ from one value to the next. Where a struct would lose its
/// keys, or where some are data (`is_open`), it is a map.
pub(crate) fn write_varying<T: PutFields, S: Serializer>(
    value: &T,
    (name, is_open): (&'static str, bool),
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let manner = Manner::of(&out, secrets);
    if !is_open && !manner.format.capabilities().is_positional {
        return write_struct(value, name, out, secrets);
    }
    let mut object = MapSink(out.serialize_map(Some(count(value, manner)))?, manner);
    T::put_fields(value, &mut object)?;
    object.0.end()
}

pub(crate) fn write_array<T: PutFields, S: Serializer>(
    value: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let manner = Manner::of(&out, secrets);
    let mut array = ArraySink(out.serialize_seq(Some(count(value, manner)))?, manner);
    T::put_fields(value, &mut array)?;
    array.0.end()
}

/// Writes the only part as itself, and no part as null.
pub(crate) fn write_single<T: PutFields, S: Serializer>(
    value: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let manner = Manner::of(&out, secrets);
    let mut single = SingleSink((Some(out), None), manner);
    T::put_fields(value, &mut single)?;
    match single.0 {
        (_, Some(written)) => Ok(written),
        (out, None) => out.expect("nothing has taken it").serialize_unit(),
    }
}

/// What decides which members are written, and how.
#[derive(Clone, Copy)]
struct Manner {
    secrets: Secrets,
    format: SerdeFormat,
}

impl Manner {
    #[inline(always)]
    fn of<S: Serializer>(out: &S, secrets: Secrets) -> Self {
        let format = SerdeFormat::of_writer(out);
        Self { secrets, format }
    }
}

macro_rules! in_its_manner {
    () => {
        #[inline]
        fn secrets(&self) -> Secrets {
            self.1.secrets
        }

        #[inline]
        fn format(&self) -> SerdeFormat {
            self.1.format
        }
    };
}

/// Whether no member of the value would be written to this sink.
pub(crate) fn is_empty<T: PutFields>(value: &T, sink: &impl Sink) -> bool {
    let manner = Manner {
        secrets: sink.secrets(),
        format: sink.format(),
    };
    count(value, manner) == 0
}

fn count<T: PutFields>(value: &T, manner: Manner) -> usize {
    let mut count = Count(0, manner);
    let Ok(()) = T::put_fields(value, &mut count);
    count.0
}

struct Count(usize, Manner);

impl Sink for Count {
    type Error = Infallible;
    in_its_manner!();

    fn put(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), Infallible> {
        self.put_entry(key, value)
    }

    fn skip(&mut self, _: &'static str, _: &impl Serialize) -> Result<(), Infallible> {
        Ok(())
    }

    fn put_entry(&mut self, _: &str, _: &impl Serialize) -> Result<(), Infallible> {
        self.0 += 1;
        Ok(())
    }
}

struct StructSink<S>(S, Manner);

impl<S: SerializeStruct> Sink for StructSink<S> {
    type Error = S::Error;
    in_its_manner!();

    #[inline(always)]
    fn put(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        self.0.serialize_field(key, value)
    }

    fn skip(&mut self, key: &'static str, _: &impl Serialize) -> Result<(), S::Error> {
        self.0.skip_field(key)
    }
}

struct MapSink<S>(S, Manner);

impl<S: SerializeMap> Sink for MapSink<S> {
    type Error = S::Error;
    in_its_manner!();

    fn put(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        self.put_entry(key, value)
    }

    fn skip(&mut self, _: &'static str, _: &impl Serialize) -> Result<(), S::Error> {
        Ok(())
    }

    fn put_entry(&mut self, key: &str, value: &impl Serialize) -> Result<(), S::Error> {
        self.0.serialize_entry(key, value)
    }
}

struct ArraySink<S>(S, Manner);

impl<S: SerializeSeq> Sink for ArraySink<S> {
    type Error = S::Error;
    in_its_manner!();

    fn put(&mut self, _: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        self.0.serialize_element(value)
    }
}

/// The serializer until it is used, and then what it gave.
struct SingleSink<S: Serializer>((Option<S>, Option<S::Ok>), Manner);

impl<S: Serializer> Sink for SingleSink<S> {
    type Error = S::Error;
    in_its_manner!();

    fn put(&mut self, _: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        if let Some(out) = self.0.0.take() {
            self.0.1 = Some(value.serialize(out)?);
        }
        Ok(())
    }
}
